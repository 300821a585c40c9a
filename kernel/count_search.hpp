// Where the laws are all counts, two searches are quicker than the general one. This picks one.
#pragma once

#include "cover_search.hpp"
#include "learning.hpp"

namespace cluesmith {

// It belongs to one model, and keeps its exact cover for the next search.
class CountSearch {
 public:
  explicit CountSearch(const Model& model) : model_(model) {}

  // Gives up at once where neither search suits.
  void run(const Store& store, Rungs rungs, SearchLimits limits, SearchStats& found) {
    if (const auto& search = cover_of(rungs)) {
      if (search->cover.start(state_, store.domains())) {
        search->run(state_, limits, store.budget, found);
      }
      return;
    }
    // Learning keeps a nogood for each answer, so it is no way to count many.
    found.gave_up = !are_counts_ || limits.limit == 0 || limits.limit > 2;
    if (found.gave_up) return;
    std::vector<const Count*> counts;
    for (int c : in_force_) counts.push_back(static_cast<const Count*>(&propagator(c)));
    LearningSearch(store, counts).run(limits, found);
  }

  // Null unless these rungs are an exact cover.
  const std::shared_ptr<CoverSearch>& cover_of(Rungs rungs) {
    if (rungs != rungs_ || model_.version != version_) {
      rungs_ = rungs, version_ = model_.version;
      std::vector<int> in_force = in_force_on(rungs);
      if (in_force != in_force_) read(std::move(in_force));
    }
    return search_;
  }

  // If a search has made an exact cover of some of these rungs, takes the store to their fixed
  // point, far sooner than their propagators would. Returns those rungs.
  Rungs settle_some(Store& store, Rungs rungs) {
    if (!search_ || (rungs_ & ~rungs) || !cover_of(rungs_)) return 0;
    ExactCover& cover = search_->cover;
    // The propagators are left to meet a contradiction, since they can tell where it is.
    if (!cover.start(state_, store.domains()) || !cover.settle(state_)) return 0;
    for (int u = 0; u < store.unknowns(); ++u) store.keep(u, cover.values(state_, u));
    return rungs_;
  }

 private:
  const Propagator& propagator(int c) const { return *model_.constraints[c].propagator; }

  std::vector<int> in_force_on(Rungs rungs) const {
    std::vector<int> found;
    for (; rungs; rungs &= rungs - 1) {
      for (int c : model_.on_rung[lowest(rungs)]) {
        if (model_.constraints[c].in_force) found.push_back(c);
      }
    }
    return found;
  }

  void read(std::vector<int> in_force) {
    in_force_ = std::move(in_force);
    are_counts_ = std::ranges::all_of(in_force_, [&](int c) {
      const Propagator& each = propagator(c);
      return typeid(each) == typeid(Count);
    });
    auto cover = ExactCover::of(model_, in_force_);
    search_ = cover ? std::make_shared<CoverSearch>(std::move(*cover)) : nullptr;
  }

  const Model& model_;
  Rungs rungs_ = 0;  // Those that were last asked about, when the model had this version.
  uint64_t version_ = 0;
  std::vector<int> in_force_;
  bool are_counts_ = true;
  std::shared_ptr<CoverSearch> search_;
  ExactCover::State state_;
};

}  // namespace cluesmith
