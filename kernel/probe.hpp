// Assume a candidate and run some cheap rungs. On a contradiction, the candidate is false.
#pragma once

#include <limits>
#include <optional>

#include "agenda.hpp"

namespace cluesmith {

// A move as the log keeps it.
struct Step {
  int rung;
  int constraint;  // -1 for a probe.
  Move move;
  std::vector<Removal> reason{};  // The earlier removals that it needs, if they were asked for.
  std::vector<Step> proof{};      // For a probe, from the assumption to the contradiction.
  int on_offer = 1;               // How many moves its rung had at the time.
};

// Works on a store that is at the fixed point of `rungs`, and leaves it as it was.
class Probe {
 public:
  Probe(Model& model, Store& store, Rungs rungs)
      : model_(model), store_(store), rungs_(rungs), agenda_(model, store) {
    agenda_.follow(rungs, /*settled=*/true);
    start_ = agenda_.mark();
  }

  // The next candidate that fails, going once round the board from the unknown `first`.
  std::optional<Literal> find(int first) {
    std::optional<Literal> found;
    survey(first, [&](Literal assumed) { return found = assumed, false; });
    return found;
  }

  // Of all the candidates that fail, the one with the shortest proof, and that proof.
  std::optional<Step> easiest(int rung) {
    std::optional<Literal> best;
    size_t shortest = std::numeric_limits<size_t>::max();
    int on_offer = 0;
    survey(0, [&](Literal assumed) {
      ++on_offer;
      const size_t length = cut(shortest, false).size();
      if (length < shortest) best = assumed, shortest = length;
      return true;
    });
    if (!best) return {};
    Step step{rung, -1, {.removed = {{best->unknown, bit(best->value)}}, .length = int(shortest)}};
    step.on_offer = on_offer;
    assume(*best);
    step.proof = cut(shortest + 1, true);
    std::ranges::reverse(step.proof);
    agenda_.undo(start_);
    return step;
  }

 private:
  bool assume(Literal candidate) {
    runs_.clear();
    store_.place(candidate);
    return agenda_.settle(rungs_, &runs_);
  }

  // Calls `failed`, at the contradiction, for each candidate that fails, until it returns false.
  template <class Failed>
  void survey(int first, Failed failed) {
    // Whatever a surviving assumption pins would survive too, and need not be tried.
    std::vector<Mask> cleared(store_.unknowns());
    for (int i = 0; i < store_.unknowns(); ++i) {
      const int unknown = (first + i) % store_.unknowns();
      if (store_.pinned(unknown)) continue;
      for (Mask rest = store_[unknown]; (rest &= ~cleared[unknown]); rest &= rest - 1) {
        const Literal candidate{unknown, lowest(rest)};
        bool go_on = true;
        if (assume(candidate)) {
          for (size_t at = start_.trail; at < store_.mark(); ++at) {
            const int touched = store_.trail()[at].unknown;
            if (store_.pinned(touched)) cleared[touched] |= store_[touched];
          }
        } else {
          go_on = failed(candidate);
        }
        agenda_.undo(start_);
        if (!go_on) return;
      }
    }
  }

  // The steps that the contradiction depends on, last first. Gives up at `limit` steps.
  std::vector<Step> cut(size_t limit, bool with_reasons) {
    std::vector<Step> proof;
    needed_.assign(store_.unknowns(), 0);
    auto take = [&](int c, Move move) {
      auto& [propagator, rung, _] = model_.constraints[c];
      auto reason = propagator->reason(store_, move, with_reasons ? 0 : start_.trail);
      for (auto [unknown, values] : reason) needed_[unknown] |= values;
      proof.push_back({rung, c, std::move(move), std::move(reason)});
    };
    take(agenda_.culprit, {});
    for (auto run = runs_.rbegin(); run != runs_.rend() && proof.size() < limit; ++run) {
      Move move;
      for (size_t at = run->mark; at < store_.mark(); ++at) {
        // A removal is kept whole, so that a placement still reads as one.
        const Removal removal = store_.trail()[at];
        if (removal.values & needed_[removal.unknown]) move.removed.push_back(removal);
      }
      store_.undo(run->mark);
      if (!move.removed.empty()) take(run->constraint, std::move(move));
    }
    return proof;
  }

  Model& model_;
  Store& store_;
  Rungs rungs_;
  Agenda agenda_;
  Agenda::Mark start_;
  std::vector<Run> runs_;
  std::vector<Mask> needed_;
};

}  // namespace cluesmith
