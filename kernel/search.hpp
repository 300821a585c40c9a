// Backtracking over the laws, branching where constraints have failed most: the dom/wdeg
// heuristic of Boussemart, Hemery, Lecoutre and Sais, with weights that fade.
#pragma once

#include <optional>
#include <random>

#include "agenda.hpp"

namespace cluesmith {

using Filling = std::vector<uint8_t>;  // The value of each unknown.

struct SearchStats {
  uint64_t count = 0;
  uint64_t nodes = 0;
  bool gave_up = false;
  std::vector<Filling> answers;

  void keep(const std::vector<Mask>& pinned) {
    std::ranges::transform(pinned, answers.emplace_back(pinned.size()).begin(),
                           [](Mask value) { return uint8_t(lowest(value)); });
  }
};

struct SearchLimits {
  uint64_t limit;                // Stop at this many answers; 0 for all of them.
  uint64_t node_limit;           // Give up past this many nodes an answer; 0 for never.
  std::optional<uint64_t> seed;  // Choose values at random, to draw an answer.
  size_t keep;                   // How many of the answers to keep.

  bool spent(const SearchStats& found) const {
    return node_limit && found.nodes / (found.count + 1) >= node_limit;
  }
};

// How often each of some things has had a part in a contradiction.
class FailureWeights {
 public:
  void reset(size_t things) {
    weights_.assign(things, 1);
    increment_ = kFirstIncrement;
  }

  uint64_t operator[](int thing) const { return weights_[thing]; }
  void bump(int thing) { weights_[thing] += increment_; }

  // Each failure counts for a little more than the last, so old ones fade.
  void fade() {
    if (!((increment_ += increment_ / 32) >> 40)) return;
    increment_ >>= 30;
    for (uint64_t& weight : weights_) weight = (weight >> 30) + 1;
  }

 private:
  static constexpr uint64_t kFirstIncrement = 1 << 10;

  std::vector<uint64_t> weights_;
  uint64_t increment_ = kFirstIncrement;
};

// The agenda follows the rungs. A search leaves it, and the store, wherever it stops. It keeps
// `found` up to date, so that it tells how far the search got before its budget ran out.
class Search {
 public:
  Search(Model& model, Store& store, Agenda& agenda, Rungs rungs)
      : model_(model), store_(store), agenda_(agenda), rungs_(rungs) {
    weights_.reset(store.unknowns());
  }

  void run(SearchLimits limits, SearchStats& found) {
    std::optional<std::mt19937_64> random;
    if (limits.seed) random.emplace(*limits.seed);
    backtrack(limits, found, [&]() -> Literal {
      store_.budget.tick(store_.unknowns());
      Heaviest best;
      for (int unknown = 0; unknown < store_.unknowns(); ++unknown) consider(unknown, best);
      if (best.unknown < 0) return kNoGuess;
      Mask values = store_[best.unknown];
      // The engine's raw output is the same on every platform; the standard distributions are not.
      for (uint64_t skip = random ? (*random)() % size(values) : 0; skip > 0; --skip) {
        values &= values - 1;
      }
      return {best.unknown, lowest(values)};
    });
  }

  // Whether there is any answer, given one that fitted the store up to this `mark` on its trail.
  //
  // That one still satisfies each constraint whose unknowns all keep its values. So only the other
  // constraints are filled in, and a change in one corner of a large board is settled there.
  void run_near(const Filling& known, size_t mark, uint64_t node_limit, SearchStats& found) {
    visited_.resize(model_.constraints.size());
    backtrack({1, node_limit, {}, 0}, found, [&]() -> Literal {
      Heaviest best;
      ++visit_;
      for (auto [changed, lost] : std::span(store_.trail()).subspan(mark)) {
        if (lost & bit(known[changed])) consider_around(changed, best);
      }
      if (best.unknown < 0) return kNoGuess;
      const Literal as_known{best.unknown, known[best.unknown]};
      return store_.possible(as_known) ? as_known
                                       : Literal{best.unknown, lowest(store_[best.unknown])};
    });
  }

 private:
  static constexpr Literal kNoGuess{-1, 0};

  // The open unknown with the most weight for each candidate, or -1 if none is open.
  struct Heaviest {
    int unknown = -1;
    uint64_t weight = 0, size = 1;
  };

  template <class Guess>
  void backtrack(SearchLimits limits, SearchStats& found, Guess next_guess) {
    std::vector<std::pair<Literal, Agenda::Mark>> guesses;
    while (true) {
      if (!agenda_.settle(rungs_)) {
        for (const Watch& watch : watches_of(agenda_.culprit.constraint)) {
          weights_.bump(watch.unknown);
        }
        weights_.fade();
      } else if (const Literal guess = next_guess(); guess != kNoGuess) {
        found.gave_up = limits.spent(found);
        if (found.gave_up) return;
        ++found.nodes;
        guesses.emplace_back(guess, agenda_.mark());
        store_.place(guess);
        continue;
      } else {
        if (found.answers.size() < limits.keep) found.keep(store_.domains());
        if (++found.count == limits.limit) return;
      }
      if (guesses.empty()) return;
      agenda_.undo(guesses.back().second);
      store_.strike(guesses.back().first);
      guesses.pop_back();
    }
  }

  void consider(int unknown, Heaviest& best) const {
    if (store_.pinned(unknown)) return;
    const uint64_t left = size(store_[unknown]);
    if (weights_[unknown] * best.size > best.weight * left)
      best = {unknown, weights_[unknown], left};
  }

  // Each unknown that shares a constraint with this one.
  void consider_around(int unknown, Heaviest& best) {
    for (const Watcher& watcher : model_.watchers(unknown)) {
      if (!(rungs_ & bit(watcher.rung)) || visited_[watcher.constraint] == visit_) continue;
      visited_[watcher.constraint] = visit_;
      store_.budget.tick(watches_of(watcher.constraint).size());
      for (const Watch& watch : watches_of(watcher.constraint)) consider(watch.unknown, best);
    }
  }

  std::span<const Watch> watches_of(int constraint) const {
    return model_.constraints[constraint].propagator->watches;
  }

  Model& model_;
  Store& store_;
  Agenda& agenda_;
  Rungs rungs_;
  FailureWeights weights_;
  std::vector<uint64_t> visited_;  // For each constraint, the last `visit_` that took it in.
  uint64_t visit_ = 0;
};

// Searches from the candidates of a store, which is left as it was.
inline void search_from(Model& model, const Store& start, Rungs rungs, SearchLimits limits,
                        SearchStats& found) {
  Store store(start.domains(), start.budget);
  Agenda agenda(model, store);
  agenda.follow(rungs);
  Search(model, store, agenda, rungs).run(limits, found);
}

}  // namespace cluesmith
