// A sequence of unknowns spells a word that an automaton accepts. Its transitions vary by position.
//
// This is Pesant's regular constraint. Say that a word has exactly one 1, and that its three
// unknowns are {0, 1}, {1} and {0, 1}. Reading forward, only the path 0, 1, 0 ends in the state
// "one seen". Reading back along it keeps the 0 of the first and the last unknown, and drops their
// 1s.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

// For each state, the values that it can read and where each leads.
struct Transitions {
  struct Arrow {
    int value, to;
  };
  std::vector<std::vector<Arrow>> from;
};

// Reads forward from state 0 and backward from the accepting states. A move is a run of consecutive
// positions that lose candidates; its witness is the first and the last of them.
class Automaton final : public Propagator {
 public:
  using Tables = std::vector<std::shared_ptr<const Transitions>>;

  Automaton(std::vector<int> sequence, Tables tables, int states, std::vector<int> accepting)
      : sequence_(std::move(sequence)),
        tables_(std::move(tables)),
        accepting_(std::move(accepting)),
        starts_(sequence_.size() + 1),
        node_of_(states, -1) {
    for (int unknown : sequence_) watches.push_back({unknown});
    idempotent = true;
  }

  bool propagate(Store& store) override {
    read_forward(store);
    if (std::ranges::count(alive_, true) == 0) return false;
    for (size_t at = sequence_.size(); at-- > 0;) {
      Mask used = 0;
      for (size_t a = starts_[at]; a < starts_[at + 1]; ++a) {
        if (!alive_[arcs_[a].to]) continue;
        alive_[arcs_[a].from] = true;
        used |= bit(arcs_[a].value);
      }
      if (!store.keep(sequence_[at], used)) return false;
    }
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    const size_t mark = store.mark();
    const bool fits = propagate(store);
    std::vector<Mask> after;
    for (int unknown : sequence_) after.push_back(store[unknown]);
    store.undo(mark);
    if (!fits) return moves.push_back({});
    // The fewer readings stay alive, the fewer cases a person has to tell apart.
    const int clutter = int(std::ranges::count(alive_, true));
    for (int at = 0; at < int(sequence_.size()); ++at) {
      const Mask lost = store[sequence_[at]] & ~after[at];
      if (!lost) continue;
      if (moves.empty() || moves.back().witness[1] != at - 1) {
        moves.push_back({.witness = {at, at}, .clutter = clutter});
      }
      moves.back().witness[1] = at;
      moves.back().removed.push_back({sequence_[at], lost});
    }
  }

 private:
  struct Arc {
    int from, value, to;  // Between nodes: a node is a state reached at a position.
  };

  // Lays out every reading that fits the candidates, and marks alive the nodes that end one well.
  void read_forward(Store& store) {
    arcs_.clear();
    state_of_.assign(1, 0);
    int layer = 0;
    for (size_t at = 0; at < sequence_.size(); ++at) {
      starts_[at] = arcs_.size();
      const int next_layer = int(state_of_.size());
      const Mask candidates = store[sequence_[at]];
      for (int node = layer; node < next_layer; ++node) {
        for (auto [value, to] : tables_[at]->from[state_of_[node]]) {
          if (!(candidates >> value & 1)) continue;
          if (!is_node(to, next_layer)) {
            node_of_[to] = int(state_of_.size());
            state_of_.push_back(to);
          }
          arcs_.push_back({node, value, node_of_[to]});
        }
      }
      layer = next_layer;
    }
    starts_.back() = arcs_.size();
    alive_.assign(state_of_.size(), false);
    for (size_t node = layer; node < state_of_.size(); ++node) {
      alive_[node] = std::ranges::count(accepting_, state_of_[node]) > 0;
    }
    store.budget.tick(arcs_.size());
  }

  // Whether the layer that starts at `layer` has this state yet. `node_of_` is never cleared.
  bool is_node(int state, int layer) const {
    const int node = node_of_[state];
    return node >= layer && node < int(state_of_.size()) && state_of_[node] == state;
  }

  std::vector<int> sequence_;
  Tables tables_;
  std::vector<int> accepting_;
  std::vector<size_t> starts_;
  std::vector<int> node_of_, state_of_;
  std::vector<Arc> arcs_;
  std::vector<char> alive_;
};

}  // namespace cluesmith
