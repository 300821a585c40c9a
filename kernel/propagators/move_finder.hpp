// A propagator that tries many sums on one position. Each of its moves names one as its witness.
#pragma once

#include <set>

#include "propagator.hpp"

namespace cluesmith {

class MoveFinder : public Propagator {
 public:
  MoveFinder() { needs_witness = true; }

  bool propagate(Store& store) final { return propagate_by(store, {}); }

  bool propagate_by(Store& store, Witness witness) final {
    std::vector<Move> moves;
    find_moves(store, witness, moves);
    return std::ranges::all_of(moves, [&](const Move& move) {
      return !move.contradiction() && store.remove(move.removed);
    });
  }

  // Of the moves that remove the same, only the easiest is offered.
  void offer(Store& store, std::vector<Move>& moves) final {
    std::vector<Move> found;
    find_moves(store, {}, found);
    std::ranges::stable_sort(found, {}, [](auto& m) { return std::pair(m.length, m.clutter); });
    std::set<std::vector<std::pair<int, Mask>>> seen;
    for (Move& move : found) {
      std::vector<std::pair<int, Mask>> removed;
      for (auto [unknown, values] : move.removed) removed.emplace_back(unknown, values);
      std::ranges::sort(removed);
      if (seen.insert(std::move(removed)).second) moves.push_back(std::move(move));
    }
  }

 protected:
  // The moves of one witness; or of all, if that is empty.
  virtual void find_moves(const Store& store, Witness only, std::vector<Move>& moves) = 0;

  // What goes if the literal cannot be true, or else if it cannot be false.
  static Removal removal(const Store& store, Literal literal, bool is_false) {
    const Mask value = bit(literal.value);
    return {literal.unknown, is_false ? value : store[literal.unknown] & ~value};
  }
};

}  // namespace cluesmith
