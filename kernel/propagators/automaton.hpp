// A sequence of unknowns spells a word that an automaton accepts. Its transitions vary by position.
//
// This is Pesant's regular constraint. Say that a word has exactly one 1, and that its three
// unknowns are {0, 1}, {1} and {0, 1}. Reading forward, only the path 0, 1, 0 ends in the state
// "one seen". Reading back along it keeps the 0 of the first and the last unknown, and drops their
// 1s.
#pragma once

#include <map>

#include "lists.hpp"
#include "propagator.hpp"

namespace cluesmith {

// A set of states is a bit for each, in words of 64. Arrows that read one value and lead equally
// far are followed together, as a rotation of their word.
class Transitions {
 public:
  struct Arrow {
    int from, value, to;
  };

  struct Arrows {
    Mask from;
    int value, to_word, rotation;
  };

  Transitions(int states, const std::vector<Arrow>& arrows) : states(states) {
    std::map<std::array<int, 4>, Mask> alike;
    for (auto [from, value, to] : arrows) {
      alike[{from / 64, value, to / 64, (to - from) & 63}] |= bit(from % 64);
    }
    std::vector<std::pair<int, Arrows>> by_word;
    for (auto [key, from] : alike) by_word.push_back({key[0], {from, key[1], key[2], key[3]}});
    from_word = {words(), by_word};
  }

  size_t words() const { return (states + 63) / 64; }

  int states;
  Lists<Arrows> from_word;
};

// Reads forward from state 0 and backward from the accepting states. A move is a run of consecutive
// positions that lose candidates; its witness is the first and the last of them.
class Automaton final : public Propagator {
 public:
  using Tables = std::vector<std::shared_ptr<const Transitions>>;

  Automaton(std::vector<int> sequence, Tables tables, const std::vector<int>& accepting)
      : sequence_(std::move(sequence)),
        tables_(std::move(tables)),
        words_(tables_[0]->words()),
        accepting_(words_) {
    for (int state : accepting) {
      if (state >= 0 && state < tables_[0]->states) accepting_[state / 64] |= bit(state % 64);
    }
    for (int unknown : sequence_) watches.push_back({unknown});
    idempotent = true;
  }

  bool propagate(Store& store) override {
    read_forward(store);
    const size_t last = sequence_.size();
    for (size_t w = 0; w < words_; ++w) alive_[last * words_ + w] &= accepting_[w];
    for (size_t at = last; at-- > 0;) {
      const Mask *next = &alive_[(at + 1) * words_], candidates = store[sequence_[at]];
      Mask used = 0;
      for (size_t w = 0; w < words_; ++w) {
        const Mask reached = alive_[at * words_ + w];
        if (!reached) continue;
        Mask leading_on = 0;
        for (auto [from, value, to_word, rotation] : tables_[at]->from_word[w]) {
          const Mask states = reached & from & std::rotr(next[to_word], rotation);
          leading_on |= states & all_if(candidates, value);
          used |= Mask{states != 0} << value;
        }
        alive_[at * words_ + w] = leading_on;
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
    int clutter = 0;
    for (Mask states : alive_) clutter += size(states);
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
  // Marks alive every state that some reading of the candidates reaches.
  void read_forward(Store& store) {
    alive_.assign((sequence_.size() + 1) * words_, 0);
    alive_[0] = 1;
    size_t work = alive_.size();
    for (size_t at = 0; at < sequence_.size(); ++at) {
      const Mask candidates = store[sequence_[at]];
      Mask* next = &alive_[(at + 1) * words_];
      for (size_t w = 0; w < words_; ++w) {
        const Mask reached = alive_[at * words_ + w];
        if (!reached) continue;
        for (auto [from, value, to_word, rotation] : tables_[at]->from_word[w]) {
          next[to_word] |= std::rotl(reached & from & all_if(candidates, value), rotation);
          ++work;
        }
      }
    }
    store.budget.tick(work);
  }

  static Mask all_if(Mask candidates, int value) { return candidates & bit(value) ? kAll : 0; }

  std::vector<int> sequence_;
  Tables tables_;
  size_t words_;
  std::vector<Mask> accepting_;
  std::vector<Mask> alive_;  // Before each position and after the last, a set of states.
};

}  // namespace cluesmith
