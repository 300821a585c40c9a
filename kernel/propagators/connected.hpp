// The true literals make one connected area, or there is none.
//
// Hopcroft and Tarjan's search for cut vertices runs from a true literal, through all that may be
// true. Here T is true, # is false, and the letters are open:
//
//     T a # c     No path reaches c, so it is false.
//     # b T #     Every path between the two Ts has a and b, so they are true.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

class Connected final : public Propagator {
 public:
  // No two literals share an unknown. `neighbours` are pairs of their numbers.
  Connected(std::vector<Literal> literals, const std::vector<std::pair<int, int>>& neighbours)
      : literals_(std::move(literals)), neighbours_(literals_.size()) {
    for (auto [unknown, value] : literals_) watches.push_back({unknown, bit(value), bit(value)});
    for (auto [a, b] : neighbours) {
      neighbours_[a].push_back(b);
      neighbours_[b].push_back(a);
    }
    idempotent = true;
  }

  bool propagate(Store& store) override {
    if (!survey(store)) return false;
    for (Literal literal : cuts_) store.place(literal);
    for (Literal literal : unreached_) store.strike(literal);
    return true;
  }

  // A move for each cut vertex, and one for all that is out of reach.
  void offer(Store& store, std::vector<Move>& moves) override {
    if (!survey(store)) {
      moves.emplace_back();
      return;
    }
    for (auto [unknown, value] : cuts_) {
      moves.push_back({.removed = {{unknown, store[unknown] & ~bit(value)}}});
    }
    if (unreached_.empty()) return;
    Move& move = moves.emplace_back();
    for (auto [unknown, value] : unreached_) move.removed.push_back({unknown, bit(value)});
  }

 private:
  // What the search finds from one literal onward.
  struct Subtree {
    int earliest;  // The least `order_` of any neighbour of its members.
    bool has_true;
  };

  // Fills `cuts_` and `unreached_`. Returns false if two true literals cannot be joined.
  bool survey(const Store& store) {
    cuts_.clear();
    unreached_.clear();
    auto root = std::ranges::find_if(literals_, [&](Literal l) { return store.certain(l); });
    if (root == literals_.end()) return true;
    order_.assign(literals_.size(), 0);
    visited_ = 0;
    visit(store, int(root - literals_.begin()));
    for (size_t at = 0; at < literals_.size(); ++at) {
      if (order_[at] || !store.possible(literals_[at])) continue;
      if (store.certain(literals_[at])) return false;
      unreached_.push_back(literals_[at]);
    }
    return true;
  }

  Subtree visit(const Store& store, int at) {
    order_[at] = ++visited_;
    Subtree here{order_[at], store.certain(literals_[at])};
    bool is_cut = false;
    for (int next : neighbours_[at]) {
      if (order_[next]) {
        here.earliest = std::min(here.earliest, order_[next]);
      } else if (store.possible(literals_[next])) {
        const Subtree below = visit(store, next);
        is_cut |= below.has_true && below.earliest >= order_[at];
        here = {std::min(here.earliest, below.earliest), here.has_true || below.has_true};
      }
    }
    if (is_cut && store.open(literals_[at])) cuts_.push_back(literals_[at]);
    return here;
  }

  std::vector<Literal> literals_;
  std::vector<std::vector<int>> neighbours_;
  std::vector<int> order_;  // When the search came to each literal, from 1; or 0.
  int visited_ = 0;
  std::vector<Literal> cuts_, unreached_;
};

}  // namespace cluesmith
