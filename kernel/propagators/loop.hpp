// The true edges make one closed loop, which neither branches nor meets itself.
//
// Three rules are applied. A point has two true edges or none. An edge may not close a loop that
// leaves out a true edge. And an edge that no possible path joins to the true ones is false.
//
//     +===+ . +     The true edges (=, H) make two paths. Edge a would close the left one
//     H   a   H     without the right one, so it is false.
//     +===+ . +
#pragma once

#include <numeric>

#include "propagator.hpp"

namespace cluesmith {

// Union-find, with path halving.
class DisjointSets {
 public:
  void reset(size_t members) {
    parent_.resize(members);
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  int find(int member) {
    while (parent_[member] != member) {
      parent_[member] = parent_[parent_[member]];
      member = parent_[member];
    }
    return member;
  }

  // Returns false if the two were in one set already.
  bool join(int a, int b) {
    a = find(a);
    b = find(b);
    parent_[b] = a;
    return a != b;
  }

 private:
  std::vector<int> parent_;
};

class Loop final : public Propagator {
 public:
  struct Edge {
    Literal literal;
    int from, to;  // Two different points.
  };

  // No two edges share an unknown.
  Loop(std::vector<Edge> edges, int points) : edges_(std::move(edges)), at_point_(points) {
    for (auto [literal, from, to] : edges_) {
      watches.push_back({literal.unknown, bit(literal.value), bit(literal.value)});
      at_point_[from].push_back(literal);
      at_point_[to].push_back(literal);
    }
  }

  bool propagate(Store& store) override {
    if (!survey(store)) return false;
    // Where two moves disagree the first stands, and the next run meets a plain contradiction.
    for (const Move& move : found_) store.remove(move.removed);
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    if (survey(store)) {
      moves.insert(moves.end(), found_.begin(), found_.end());
    } else {
      moves.emplace_back();
    }
  }

 private:
  // Fills `found_` with what each rule says of the store as it stands. False on a contradiction.
  bool survey(const Store& store) {
    found_.clear();
    for (const auto& literals : at_point_) {
      if (!pass_through(store, literals)) return false;
    }
    return close_once(store) && stay_together(store);
  }

  bool pass_through(const Store& store, const std::vector<Literal>& literals) {
    int certain = 0, open = 0;
    for (Literal literal : literals) {
      certain += store.certain(literal);
      open += store.open(literal);
    }
    if (certain > 2 || (certain == 1 && open == 0)) return false;
    if (open == 0 || (open > 1 && certain < 2)) return true;
    Move& move = found_.emplace_back();
    for (Literal literal : literals) {
      if (!store.open(literal)) continue;
      const Mask value = bit(literal.value), rivals = store[literal.unknown] & ~value;
      move.removed.push_back({literal.unknown, certain == 1 ? rivals : value});
    }
    return true;
  }

  bool close_once(const Store& store) {
    sets_.reset(at_point_.size());
    bool is_closed = false;
    for (auto [literal, from, to] : edges_) {
      if (store.certain(literal)) is_closed |= !sets_.join(from, to);
    }
    const bool in_pieces = true_edges_lie_apart(store);
    if (is_closed && in_pieces) return false;
    Move after_the_end;
    for (auto [literal, from, to] : edges_) {
      if (!store.open(literal)) continue;
      const Removal removal{literal.unknown, bit(literal.value)};
      if (is_closed) {
        after_the_end.removed.push_back(removal);
      } else if (in_pieces && sets_.find(from) == sets_.find(to)) {
        found_.push_back({.removed = {removal}});
      }
    }
    if (!after_the_end.removed.empty()) found_.push_back(std::move(after_the_end));
    return true;
  }

  // It goes on from the sets that `close_once` has made.
  bool stay_together(const Store& store) {
    bool any_possible = false;
    int anchor = -1;  // A point on the loop.
    for (auto [literal, from, to] : edges_) {
      if (store.open(literal)) sets_.join(from, to);
      if (store.certain(literal)) anchor = from;
      any_possible |= store.possible(literal);
    }
    if (anchor < 0) return any_possible;
    if (true_edges_lie_apart(store)) return false;
    Move unreached;
    for (auto [literal, from, to] : edges_) {
      if (store.open(literal) && sets_.find(from) != sets_.find(anchor)) {
        unreached.removed.push_back({literal.unknown, bit(literal.value)});
      }
    }
    if (!unreached.removed.empty()) found_.push_back(std::move(unreached));
    return true;
  }

  bool true_edges_lie_apart(const Store& store) {
    int first = -1;
    for (auto [literal, from, to] : edges_) {
      if (!store.certain(literal)) continue;
      if (first < 0) first = sets_.find(from);
      if (sets_.find(from) != first) return true;
    }
    return false;
  }

  std::vector<Edge> edges_;
  std::vector<std::vector<Literal>> at_point_;
  DisjointSets sets_;
  std::vector<Move> found_;
};

}  // namespace cluesmith
