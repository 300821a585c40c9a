// Two unknowns hold one of the allowed pairs of values.
#pragma once

#include <array>

#include "propagator.hpp"

namespace cluesmith {

// The allowed pairs, shared by all the relations that use them.
struct Pairs {
  explicit Pairs(const std::vector<std::pair<int, int>>& allowed) {
    for (auto [first, second] : allowed) {
      seconds[first] |= bit(second);
      firsts[second] |= bit(first);
    }
  }

  std::array<Mask, kValues> seconds{}, firsts{};  // The partners of each value.
};

class Relation final : public Propagator {
 public:
  Relation(int first, int second, std::shared_ptr<const Pairs> pairs)
      : first_(first), second_(second), pairs_(std::move(pairs)) {
    watches = {{first}, {second}};
    idempotent = first != second;
  }

  bool propagate(Store& store) override {
    return narrow(store, first_, second_, pairs_->seconds) &&
           narrow(store, second_, first_, pairs_->firsts);
  }

 private:
  static bool narrow(Store& store, int from, int to, const std::array<Mask, kValues>& partners) {
    Mask lonely = store[to];
    for (Mask rest = store[from]; rest && lonely; rest &= rest - 1) {
      lonely &= ~partners[lowest(rest)];
    }
    return store.keep(to, ~lonely);
  }

  int first_, second_;
  std::shared_ptr<const Pairs> pairs_;
};

}  // namespace cluesmith
