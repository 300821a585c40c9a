// Exactly `total` of these literals are true.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

class Count final : public Propagator {
 public:
  Count(int total, std::vector<Literal> literals) : total_(total), literals_(std::move(literals)) {
    watches.reserve(literals_.size());
    for (auto [unknown, value] : literals_) watches.push_back({unknown, bit(value), bit(value)});
    // Only where two literals share an unknown can deciding one decide the other.
    std::ranges::sort(literals_);
    idempotent = std::ranges::adjacent_find(literals_, {}, &Literal::unknown) == literals_.end();
  }

  bool propagate(Store& store) override {
    int certain = 0, possible = 0;
    for (Literal literal : literals_) {
      certain += store.certain(literal);
      possible += store.possible(literal);
    }
    if (certain > total_ || possible < total_) return false;
    if (certain == possible || (certain != total_ && possible != total_)) return true;
    for (Literal literal : literals_) {
      if (store.open(literal)) certain == total_ ? store.strike(literal) : store.place(literal);
    }
    return true;
  }

 private:
  int total_;
  std::vector<Literal> literals_;
};

}  // namespace cluesmith
