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
    Mask values = 0;
    for (auto [first, second] : allowed) values |= bit(first) | bit(second);
    for (Mask rest = values; rest; rest &= rest - 1) {
      one_rival &=
          single(values & ~seconds[lowest(rest)]) && single(values & ~firsts[lowest(rest)]);
    }
  }

  std::array<Mask, kValues> seconds{}, firsts{};  // The partners of each value.
  bool one_rival = true;  // As with "differ": a value goes only when the other unknown is pinned.
};

class Relation final : public Propagator {
 public:
  using allocator_type = Allocator;

  Relation(int first, int second, std::shared_ptr<const Pairs> pairs, Allocator memory)
      : Propagator(memory), first_(first), second_(second), pairs_(std::move(pairs)) {
    const Mask lost = pairs_->one_rival ? 0 : kAll;
    watches = {{first, lost, kAll}, {second, lost, kAll}};
    idempotent = first != second;
  }

  bool propagate(Store& store) override {
    return narrow(store, first_, second_, pairs_->seconds) &&
           narrow(store, second_, first_, pairs_->firsts);
  }

  std::vector<std::pair<Literal, Literal>> conflicts(
      const std::vector<Mask>& domains) const override {
    std::vector<std::pair<Literal, Literal>> found;
    for (Mask firsts = domains[first_]; firsts; firsts &= firsts - 1) {
      const int value = lowest(firsts);
      for (Mask rest = domains[second_] & ~pairs_->seconds[value]; rest; rest &= rest - 1) {
        found.push_back({{first_, value}, {second_, lowest(rest)}});
      }
    }
    return found;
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
