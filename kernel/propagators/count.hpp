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

  Slack slack(const Store& store) const override {
    Slack slack{-total_, total_};
    for (Literal literal : literals_) {
      slack.lost += store.possible(literal);
      slack.pinned -= store.certain(literal);
    }
    return slack;
  }

  bool propagate(Store& store) override {
    const auto [can_lose, can_pin] = slack(store);
    if (can_lose < 0 || can_pin < 0) return false;
    if ((can_lose == 0) == (can_pin == 0)) return true;
    for (Literal literal : literals_) {
      if (store.open(literal)) can_pin == 0 ? store.strike(literal) : store.place(literal);
    }
    return true;
  }

 private:
  int total_;
  std::vector<Literal> literals_;
};

}  // namespace cluesmith
