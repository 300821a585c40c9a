// What some rungs say about pairs of literals: which conflict, and of which just one is true.
#pragma once

#include "lists.hpp"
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
    std::vector<std::pair<int, int>> memberships;
    std::vector<std::pair<int, Conflict>> conflicts;
    for (; rungs; rungs &= rungs - 1) {
      for (int c : model.on_rung[lowest(rungs)]) {
        const Propagator& propagator = *model.constraints[c].propagator;
        OneOf count{c, {}};
        for (Literal literal : propagator.one_of()) {
          if (!(domain(literal.unknown) & bit(literal.value))) continue;
          count.members.push_back(number(literal));
          memberships.emplace_back(number(literal), int(counts.size()));
        }
        if (!count.members.empty()) counts.push_back(std::move(count));
        for (auto [a, b] : propagator.conflicts(model.domains)) {
          if (a == b) continue;
          conflicts.push_back({number(a), {number(b), c}});
          conflicts.push_back({number(b), {number(a), c}});
        }
      }
    }
    counts_of = {literals.size(), memberships};
    conflicts_ = {literals.size(), conflicts};
  }

  bool in_force(int c) const { return model_.constraints[c].in_force; }
  Mask domain(int unknown) const { return model_.domains[unknown]; }

  int number(Literal l) const {
    return first_[l.unknown] + size(domain(l.unknown) & (bit(l.value) - 1));
  }

  // Visits each literal that cannot be true together with this one, perhaps more than once.
  template <class Visit>
  void each_rival(int literal, Visit visit) const {
    auto if_other = [&](int rival) {
      if (rival != literal) visit(rival);
    };
    const int unknown = literals[literal].unknown;
    for (int at = 0; at < size(domain(unknown)); ++at) if_other(first_[unknown] + at);
    for (int count : counts_of[literal]) {
      if (in_force(counts[count].constraint))
        std::ranges::for_each(counts[count].members, if_other);
    }
    each_related_rival(literal, visit);
  }

  // The same, except those that share its unknown or a count of one.
  template <class Visit>
  void each_related_rival(int literal, Visit visit) const {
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
  Lists<int> counts_of;  // For each literal, the counts that hold it.

 private:
  struct Conflict {
    int rival, constraint;
  };

  const Model& model_;
  std::vector<int> first_;  // For each unknown, the number of its first literal.
  Lists<Conflict> conflicts_;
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
