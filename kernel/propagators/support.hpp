// Keeps a candidate only if some filling of a few unknowns uses it and satisfies their constraints.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

// A constraint that reaches outside the unknowns counts only once all that it reaches is pinned.
class Support final : public Propagator {
 public:
  Support(std::vector<int> unknowns, Propagators constraints)
      : unknowns_(std::move(unknowns)), constraints_(std::move(constraints)) {
    for (int unknown : unknowns_) watches.push_back({unknown});
    for (const auto& constraint : constraints_) {
      outside_.emplace_back();
      for (const Watch& watch : constraint->watches) {
        if (std::ranges::count(unknowns_, watch.unknown)) continue;
        outside_.back().push_back(watch.unknown);
        watches.push_back({watch.unknown, 0, kAll});
      }
    }
    idempotent = true;
  }

  bool propagate(Store& store) override {
    in_force_.clear();
    for (size_t c = 0; c < constraints_.size(); ++c) {
      auto pinned = [&](int unknown) { return store.pinned(unknown); };
      if (std::ranges::all_of(outside_[c], pinned)) in_force_.push_back(constraints_[c].get());
    }
    used_.assign(unknowns_.size(), 0);
    if (!fill(store)) return false;
    for (size_t i = 0; i < unknowns_.size(); ++i) {
      while (const Mask untried = store[unknowns_[i]] & ~used_[i]) {
        const Literal candidate{unknowns_[i], lowest(untried)};
        if (!fill_with(store, candidate)) store.strike(candidate);
      }
    }
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    Propagator::offer(store, moves);
    for (Move& move : moves) {
      for (int unknown : unknowns_) move.clutter += size(store[unknown]) - 1;
    }
  }

  uint64_t nodes() const override { return nodes_; }

 private:
  // Looks for one filling and notes the candidates that it uses. Leaves the store as it was.
  bool fill(Store& store) {
    const Supposing supposing(store);
    return settle(store) && branch(store);
  }

  bool fill_with(Store& store, Literal candidate) {
    ++nodes_;
    const Supposing supposing(store);
    return store.place(candidate) && fill(store);
  }

  bool settle(Store& store) {
    for (size_t mark = -1; mark != store.mark();) {
      mark = store.mark();
      store.budget.tick(watches.size() * unknowns_.size());
      for (Propagator* constraint : in_force_) {
        if (!constraint->propagate(store)) return false;
      }
    }
    return true;
  }

  bool branch(Store& store) {
    int best = -1, fewest = kValues + 1;
    for (int i = 0; i < int(unknowns_.size()); ++i) {
      const int left = size(store[unknowns_[i]]);
      if (left > 1 && left < fewest) best = i, fewest = left;
    }
    if (best < 0) {
      for (size_t i = 0; i < unknowns_.size(); ++i) used_[i] |= store[unknowns_[i]];
      return true;
    }
    // Candidates that no filling has used go first, so that each filling vouches for many.
    const Mask candidates = store[unknowns_[best]];
    for (Mask values : {candidates & ~used_[best], candidates & used_[best]}) {
      for (; values; values &= values - 1) {
        if (fill_with(store, {unknowns_[best], lowest(values)})) return true;
      }
    }
    return false;
  }

  std::vector<int> unknowns_;
  Propagators constraints_;
  std::vector<std::vector<int>> outside_;
  std::vector<Propagator*> in_force_;
  std::vector<Mask> used_;
  uint64_t nodes_ = 0;
};

}  // namespace cluesmith
