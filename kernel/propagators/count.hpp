// From `least` to `most` of these literals are true.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

class Count final : public Propagator {
 public:
  using allocator_type = Allocator;

  Count(int least, int most, std::span<const Literal> literals, Allocator memory)
      : Propagator(memory),
        least_(least),
        most_(most),
        literals_(literals.begin(), literals.end(), memory) {
    watches.resize(literals.size());
    std::ranges::transform(literals, watches.begin(), [](Literal literal) {
      return Watch{literal.unknown, bit(literal.value), bit(literal.value)};
    });
    // Only where two literals share an unknown can deciding one decide the other.
    std::ranges::sort(literals_);
    idempotent = std::ranges::adjacent_find(literals_, {}, &Literal::unknown) == literals_.end();
  }

  int least() const { return least_; }
  int most() const { return most_; }
  std::span<const Literal> literals() const { return literals_; }

  Slack slack(const Store& store) const override {
    Slack slack{-least_, most_};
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
    const bool repeats = std::ranges::adjacent_find(literals_) != literals_.end();
    if (least_ != 1 || most_ != 1 || repeats) return {};
    return literals_;
  }

  std::vector<std::pair<Literal, Literal>> conflicts(
      const std::vector<Mask>& domains) const override {
    if (least_ > 0 || most_ != 1) return {};
    std::vector<std::pair<Literal, Literal>> found;
    auto exists = [&](Literal literal) { return domains[literal.unknown] & bit(literal.value); };
    for (Literal a : literals_) {
      for (Literal b : literals_) {
        if (a < b && exists(a) && exists(b)) found.push_back({a, b});
      }
    }
    return found;
  }

 private:
  int least_, most_;
  std::pmr::vector<Literal> literals_;
};

}  // namespace cluesmith
