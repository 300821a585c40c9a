// Where the laws are all counts, two searches are quicker than the general one. This picks one.
#pragma once

#include "exact_cover.hpp"
#include "learning.hpp"

namespace cluesmith {

// It belongs to one model, and keeps its exact cover for the next search.
class CountSearch {
 public:
  // Gives up at once where neither search suits.
  void run(const Model& model, const Store& store, Rungs rungs, SearchLimits limits,
           SearchStats& found) {
    std::vector<int> in_force;
    std::vector<const Count*> counts;
    found.gave_up = true;
    for (; rungs; rungs &= rungs - 1) {
      for (int c : model.on_rung[lowest(rungs)]) {
        if (!model.constraints[c].in_force) continue;
        const Propagator& propagator = *model.constraints[c].propagator;
        if (typeid(propagator) != typeid(Count)) return;
        in_force.push_back(c);
        counts.push_back(static_cast<const Count*>(&propagator));
      }
    }
    if (in_force != covered_) {
      cover_ = ExactCover::of(model, in_force);
      covered_ = std::move(in_force);
    }
    // Learning keeps a nogood for each answer, so it is no way to count many.
    found.gave_up = !cover_ && (limits.limit == 0 || limits.limit > 2);
    if (cover_) {
      cover_->search(store, limits, found);
    } else if (!found.gave_up) {
      LearningSearch(store, counts).run(limits, found);
    }
  }

 private:
  std::vector<int> covered_;  // The constraints that `cover_` was made of.
  std::optional<ExactCover> cover_;
};

}  // namespace cluesmith
