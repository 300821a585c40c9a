// The easy rungs as a person runs them: notice what can be noticed, and write one entry at a time.
//
// Propagation would run on through a cell as soon as it has one candidate left. A person has first
// to see that, and to write it down. So a removal that would make an entry is held back. It stays
// on offer until it is taken, and nothing can rest on it before then.
#pragma once

#include "position.hpp"

namespace cluesmith {

// What it took to run some rungs until they stalled.
struct Work {
  std::array<int, kRungs> steps{};
  double scan = 0;  // How hard the entries were to find.
};

class Player {
 public:
  Player(Position& position, Rungs rungs)
      : position_(position), model_(position.model), store_(position.store), rungs_(rungs) {}

  // Takes every move that makes no entry, cheapest rung first. The last may be a contradiction.
  std::vector<Step> notice(bool with_reasons) {
    std::vector<Step> steps;
    while (std::optional<Step> step = next_note()) {
      take_note(*step, with_reasons);
      steps.push_back(std::move(*step));
    }
    return steps;
  }

  // Takes what is left of a move, short of any entry.
  void take_note(Step& step, bool with_reason) {
    if (!step.move.contradiction()) {
      position_.trim(step.move);
      hold_back_entries(step.move);
      if (step.move.removed.empty()) return;
    }
    position_.take(step, with_reason);
  }

  // A move that makes no entry, and that has not been looked at since it came on offer.
  std::optional<Step> unseen_note() {
    for (Rungs rest = rungs_; rest && !position_.broken; rest &= rest - 1) {
      for (Position::Offer& offer : position_.offers(lowest(rest))) {
        if (offer.is_seen || !has_note(offer.move)) continue;
        offer.is_seen = true;
        Step note{lowest(rest), offer.constraint, offer.move};
        hold_back_entries(note.move);
        return note;
      }
    }
    return {};
  }

  // The moves on offer that make no entry, and those that make one. None is taken.
  std::vector<Step> notes() {
    std::vector<Step> steps;
    for (Rungs rest = rungs_; rest && !position_.broken; rest &= rest - 1) {
      for (const auto& [constraint, move, _] : position_.offers(lowest(rest))) {
        if (!has_note(move)) continue;
        steps.push_back({lowest(rest), constraint, move});
        hold_back_entries(steps.back().move);
      }
    }
    return steps;
  }

  std::vector<Step> entries() {
    std::vector<Step> steps;
    for (Rungs rest = rungs_; rest && !position_.broken; rest &= rest - 1) {
      for (const auto& [constraint, move, _] : position_.offers(lowest(rest))) {
        if (move.places) {
          if (!has_note(move)) steps.push_back({lowest(rest), constraint, move});
          continue;
        }
        for (Removal removal : move.removed) {
          if (!model_.makes_entry(store_, removal)) continue;
          steps.push_back({lowest(rest), constraint, {{removal}, move.witness}});
        }
      }
    }
    return steps;
  }

  float salience(const Step& entry) const {
    return entry.move.places ? model_.constraints[entry.constraint].salience : kNaked;
  }

  // Writes the most salient entry until there is none. An entry is the harder to find, the more
  // places there are to look at and the fewer of them have one on offer.
  void fill(Work& work) {
    std::vector<float> best(store_.unknowns());
    while (true) {
      for (const Step& step : notice(false)) ++work.steps[step.rung];
      std::vector<Step> offered = entries();
      if (offered.empty()) return;
      add_hidden(offered);
      double on_offer = 0;
      for (const Step& entry : offered) {
        float& so_far = best[entry.move.removed[0].unknown];
        on_offer += std::max(0.f, salience(entry) - so_far);
        so_far = std::max(so_far, salience(entry));
      }
      for (const Step& entry : offered) best[entry.move.removed[0].unknown] = 0;
      work.scan += position_.open_places() / (on_offer + kNaked);
      Step& entry = *std::ranges::max_element(offered, {}, [&](auto& s) { return salience(s); });
      ++work.steps[entry.rung];
      position_.take(entry, false);
    }
  }

 private:
  // A strike that is held back is seen all the same, and may leave its value one place elsewhere.
  void add_hidden(std::vector<Step>& offered) {
    Store& store = position_.store;
    const size_t mark = store.mark();
    for (const Step& entry : offered) {
      if (!entry.move.places) store.remove(entry.move.removed);
    }
    std::vector<Move> moves;
    for (size_t at = mark, end = store.mark(); at < end; ++at) {
      const auto [unknown, lost] = store.trail()[at];
      for (const Watcher& watcher : position_.model.watchers(unknown)) {
        const Constraint& constraint = model_.constraints[watcher.constraint];
        if (!(rungs_ & bit(watcher.rung)) || !(watcher.lost & lost) || !constraint.in_force)
          continue;
        constraint.propagator->offer(store, moves);
        for (Move& move : moves) {
          if (!move.places || has_note(move)) continue;
          offered.push_back({watcher.rung, watcher.constraint, std::move(move)});
        }
        moves.clear();
      }
    }
    store.undo(mark);
  }

  void hold_back_entries(Move& move) const {
    std::erase_if(move.removed,
                  [&](Removal removal) { return model_.makes_entry(store_, removal); });
  }

  // Whether a move removes anything without making an entry.
  bool has_note(const Move& move) const {
    auto is_entry = [&](Removal removal) { return model_.makes_entry(store_, removal); };
    const size_t entries = std::ranges::count_if(move.removed, is_entry);
    return move.contradiction() || (move.places ? entries == 0 : entries < move.removed.size());
  }

  std::optional<Step> next_note() {
    for (Rungs rest = rungs_; rest && !position_.broken; rest &= rest - 1) {
      const Position::Offer* next = nullptr;
      for (const Position::Offer& offer : position_.offers(lowest(rest))) {
        if (offer.move.contradiction() || (!next && has_note(offer.move))) next = &offer;
      }
      if (next) return Step{lowest(rest), next->constraint, next->move};
    }
    return {};
  }

  Position& position_;
  const Model& model_;
  const Store& store_;
  Rungs rungs_;
};

}  // namespace cluesmith
