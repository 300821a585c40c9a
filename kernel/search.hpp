// Backtracking over the laws, branching where constraints have failed most: the dom/wdeg
// heuristic of Boussemart, Hemery, Lecoutre and Sais, with weights that fade.
#pragma once

#include <optional>
#include <random>

#include "agenda.hpp"

namespace cluesmith {

struct SearchStats {
  uint64_t count = 0;
  uint64_t nodes = 0;
  bool gave_up = false;
  std::vector<std::vector<int>> answers;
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

class Search {
 public:
  // The agenda follows the rungs. The search leaves it, and the store, wherever it stops.
  Search(const Model& model, Store& store, Agenda& agenda, Rungs rungs, SearchLimits limits)
      : model_(model),
        store_(store),
        agenda_(agenda),
        rungs_(rungs),
        limits_(limits),
        failure_weight_(store.unknowns(), 1) {
    if (limits.seed) random_.emplace(*limits.seed);
  }

  // `found` is kept up to date, so that it tells how far a search got before its budget ran out.
  void run(SearchStats& found) {
    std::vector<std::pair<Literal, Agenda::Mark>> guesses;
    while (true) {
      if (!agenda_.settle(rungs_)) {
        bump_weights(agenda_.culprit.constraint);
      } else if (const int unknown = heaviest(); unknown >= 0) {
        found.gave_up = limits_.spent(found);
        if (found.gave_up) return;
        ++found.nodes;
        guesses.emplace_back(Literal{unknown, choose(store_[unknown])}, agenda_.mark());
        store_.place(guesses.back().first);
        continue;
      } else {
        if (found.answers.size() < limits_.keep) found.answers.push_back(answer());
        if (++found.count == limits_.limit) return;
      }
      if (guesses.empty()) return;
      agenda_.undo(guesses.back().second);
      store_.strike(guesses.back().first);
      guesses.pop_back();
    }
  }

 private:
  void bump_weights(int constraint) {
    for (const Watch& watch : model_.constraints[constraint].propagator->watches) {
      failure_weight_[watch.unknown] += increment_;
    }
    // Each failure counts for a little more than the last, so old ones fade.
    if ((increment_ += increment_ / 32) >> 40) {
      increment_ >>= 30;
      for (uint64_t& weight : failure_weight_) weight = (weight >> 30) + 1;
    }
  }

  // The open unknown with the most weight for each candidate, or -1 if none is open.
  int heaviest() {
    store_.budget.tick(store_.unknowns());
    int best = -1;
    uint64_t best_weight = 0, best_size = 1;
    for (int unknown = 0; unknown < store_.unknowns(); ++unknown) {
      if (store_.pinned(unknown)) continue;
      const uint64_t left = size(store_[unknown]);
      if (failure_weight_[unknown] * best_size > best_weight * left) {
        best = unknown, best_weight = failure_weight_[unknown], best_size = left;
      }
    }
    return best;
  }

  int choose(Mask values) {
    // The engine's raw output is the same on every platform; the standard distributions are not.
    if (random_) {
      for (uint64_t skip = (*random_)() % size(values); skip > 0; --skip) values &= values - 1;
    }
    return lowest(values);
  }

  std::vector<int> answer() const {
    std::vector<int> values;
    for (Mask domain : store_.domains()) values.push_back(lowest(domain));
    return values;
  }

  const Model& model_;
  Store& store_;
  Agenda& agenda_;
  Rungs rungs_;
  SearchLimits limits_;
  std::optional<std::mt19937_64> random_;
  std::vector<uint64_t> failure_weight_;
  uint64_t increment_ = 1 << 10;
};

// Searches from the candidates of a store, which is left as it was.
inline void search_from(Model& model, const Store& start, Rungs rungs, SearchLimits limits,
                        SearchStats& found) {
  Store store(start.domains(), start.budget);
  Agenda agenda(model, store);
  agenda.follow(rungs);
  Search(model, store, agenda, rungs, limits).run(found);
}

}  // namespace cluesmith
