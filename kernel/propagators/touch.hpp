// A literal that conflicts with every member of a count is false.
//
// Say that the 2 of a region is in x or in y, and that z shares an edge with both. Whichever of
// them is 2, z is not.
#pragma once

#include "link_graph.hpp"

namespace cluesmith {

// A move's witness is the number of its count.
class Touch final : public Propagator {
 public:
  explicit Touch(LinkGraph graph) : graph_(std::move(graph)), hits_(graph_.literals.size()) {
    watches = graph_.watches();
    has_witness = true;
  }

  bool propagate(Store& store) override {
    std::vector<Move> moves;
    offer(store, moves);
    return std::ranges::all_of(moves, [&](const Move& move) { return store.remove(move.removed); });
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    for (const auto& count : graph_.counts) {
      if (!graph_.in_force(count.constraint)) continue;
      Move move = move_of(count, store);
      if (!move.removed.empty()) moves.push_back(std::move(move));
    }
  }

  // It needs the loss of the count's other members.
  std::vector<Removal> reason(Store& store, const Move& move, size_t mark) override {
    if (move.witness.empty()) return Propagator::reason(store, move, mark);
    std::vector<Mask> absent(store.unknowns());
    auto count = std::ranges::find(graph_.counts, move.witness[0], &LinkGraph::OneOf::constraint);
    for (int member : count->members) {
      const Literal literal = graph_.literals[member];
      if (!store.possible(literal)) absent[literal.unknown] |= bit(literal.value);
    }
    return store.removals_among(absent, mark);
  }

 private:
  Move move_of(const LinkGraph::OneOf& count, const Store& store) {
    // A literal's hits are the members so far that it conflicts with, while it has missed none.
    int members = 0;
    touched_.clear();
    for (int member : count.members) {
      if (!store.possible(graph_.literals[member])) continue;
      graph_.each_rival(member, [&](int rival) {
        if (hits_[rival] != members) return;
        if (members == 0) {
          if (!store.open(graph_.literals[rival])) return;
          touched_.push_back(rival);
        }
        ++hits_[rival];
      });
      if (touched_.empty()) return {};
      ++members;
    }
    Move move{.witness = {count.constraint}, .clutter = members};
    std::ranges::sort(touched_);
    for (int rival : touched_) {
      const Literal literal = graph_.literals[rival];
      if (hits_[rival] == members) add_removal(move, literal, store);
      hits_[rival] = 0;
    }
    return move;
  }

  LinkGraph graph_;
  std::vector<int> hits_, touched_;
};

}  // namespace cluesmith
