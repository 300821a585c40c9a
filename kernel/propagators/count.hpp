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
      if (!store.open(literal)) continue;
      if (can_pin == 0) {
        store.strike(literal);
      } else {
        store.place(literal);
      }
    }
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    const size_t before = moves.size();
    Propagator::offer(store, moves);
    if (moves.size() > before) moves.back().places = slack(store).pinned > 0;
  }

  std::span<const Literal> one_of() const override {
    // A literal that is listed twice counts twice.
    if (total_ != 1 || std::ranges::adjacent_find(literals_) != literals_.end()) return {};
    return literals_;
  }

 private:
  int total_;
  std::vector<Literal> literals_;
};

}  // namespace cluesmith
