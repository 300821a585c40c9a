// What some rungs say about pairs of literals: which conflict, and of which just one is true.
#pragma once

#include "model.hpp"

namespace cluesmith {

// Numbers the literals of a model, and reads its counts of one and its relations. Whether a
// constraint is in force is asked at each use, so that clues can be switched off and on.
class LinkGraph {
 public:
  struct OneOf {
    int constraint;
    std::vector<int> members;  // Ascending.
  };

  LinkGraph(const Model& model, Rungs rungs) : model_(model) {
    for (int unknown = 0; unknown < int(model.domains.size()); ++unknown) {
      first_.push_back(int(literals.size()));
      for (Mask rest = model.domains[unknown]; rest; rest &= rest - 1) {
        literals.push_back({unknown, lowest(rest)});
      }
    }
    conflicts_.resize(literals.size());
    for (int a = 0; a < int(literals.size()); ++a) {
      for (int b = first_[literals[a].unknown]; b < a; ++b) add_conflict(a, b, kAlways);
    }
    for (; rungs; rungs &= rungs - 1) {
      for (int c : model.on_rung[lowest(rungs)]) read(c);
    }
  }

  bool in_force(int c) const { return c == kAlways || model_.constraints[c].in_force; }
  Mask domain(int unknown) const { return model_.domains[unknown]; }

  int number(Literal l) const {
    return first_[l.unknown] + size(domain(l.unknown) & (bit(l.value) - 1));
  }

  // Visits each literal that cannot be true together with this one, perhaps more than once.
  template <class Visit>
  void each_rival(int literal, Visit visit) const {
    for (auto [rival, constraint] : conflicts_[literal]) {
      if (in_force(constraint)) visit(rival);
    }
  }

  std::pmr::vector<Watch> watches() const {
    std::pmr::vector<Watch> all;
    for (int unknown = 0; unknown < int(first_.size()); ++unknown) all.push_back({unknown});
    return all;
  }

  std::vector<Literal> literals;
  std::vector<OneOf> counts;

 private:
  static constexpr int kAlways = -1;  // Two values of one unknown need no constraint to conflict.

  struct Conflict {
    int rival, constraint;
  };

  void read(int c) {
    const Propagator& propagator = *model_.constraints[c].propagator;
    OneOf count{c, {}};
    for (Literal literal : propagator.one_of()) {
      if (domain(literal.unknown) & bit(literal.value)) count.members.push_back(number(literal));
    }
    for (int a : count.members) {
      for (int b : count.members) {
        if (a < b) add_conflict(a, b, c);
      }
    }
    if (!count.members.empty()) counts.push_back(std::move(count));
    for (auto [a, b] : propagator.conflicts(model_.domains)) add_conflict(number(a), number(b), c);
  }

  void add_conflict(int a, int b, int constraint) {
    if (a == b) return;
    conflicts_[a].push_back({b, constraint});
    conflicts_[b].push_back({a, constraint});
  }

  const Model& model_;
  std::vector<int> first_;  // For each unknown, the number of its first literal.
  std::vector<std::vector<Conflict>> conflicts_;
};

// Adds a literal to a move's removals, which are kept in order. An unknown's last value is spared:
// the rungs that were read find that contradiction, and can put it in words.
inline void add_removal(Move& move, Literal literal, const Store& store) {
  if (move.removed.empty() || move.removed.back().unknown != literal.unknown) {
    move.removed.push_back({literal.unknown, 0});
  }
  Mask& values = move.removed.back().values;
  if ((values | bit(literal.value)) != store[literal.unknown]) values |= bit(literal.value);
}

}  // namespace cluesmith
