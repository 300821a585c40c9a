// Which bundles of givens some rungs can do without, when they are tried one after another.
//
// A bundle is tried with those after it, and those before it that were kept. Trials of neighbours
// thus share most of their clues, and halving lets them share the propagation too. Of a, b, c, d:
// settle c and d once, and on top of that try a (adding b) and b (adding a, if it was kept). Then
// take all that back, settle what was kept of a and b, and try c and d in the same way.
#pragma once

#include "agenda.hpp"

namespace cluesmith {

class SpareClues {
 public:
  using Bundle = std::vector<Removal>;  // What its givens strike.

  // The store has none of the bundles. With all of them the board must have an answer.
  SpareClues(Model& model, Store store, Rungs rungs, std::vector<Bundle> bundles)
      : store_(std::move(store)),
        rungs_(rungs),
        agenda_(model, store_),
        bundles_(std::move(bundles)),
        spare_(bundles_.size()) {}

  std::vector<bool> run() {
    agenda_.follow(rungs_);
    if (!bundles_.empty() && agenda_.settle(rungs_)) decide(0, bundles_.size());
    return spare_;
  }

 private:
  // The store is settled with every bundle outside this range, less those found to be spare.
  void decide(size_t first, size_t end) {
    if (std::ranges::all_of(store_.domains(), single)) {
      std::fill(spare_.begin() + first, spare_.begin() + end, true);
    } else if (end - first > 1) {
      const size_t middle = (first + end) / 2;
      const Agenda::Mark mark = agenda_.mark();
      if (settle_with(middle, end)) decide(first, middle);
      agenda_.undo(mark);
      if (settle_with(first, middle)) decide(middle, end);
      agenda_.undo(mark);
    }
  }

  bool settle_with(size_t first, size_t end) {
    for (size_t at = first; at < end; ++at) {
      if (!spare_[at] && !store_.remove(bundles_[at])) return false;
    }
    return agenda_.settle(rungs_);
  }

  Store store_;
  Rungs rungs_;
  Agenda agenda_;
  std::vector<Bundle> bundles_;
  std::vector<bool> spare_;
};

}  // namespace cluesmith
