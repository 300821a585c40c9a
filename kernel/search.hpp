// Backtracking over the laws, branching where constraints have failed most.
#pragma once

#include <optional>
#include <random>

#include "agenda.hpp"

namespace cluesmith {

struct Plan {
  uint64_t limit;                // Stop at this many answers; 0 for all of them.
  uint64_t node_limit;           // Give up past this many nodes an answer; 0 for never.
  std::optional<uint64_t> seed;  // Choose values at random, to draw an answer.
  size_t keep;                   // How many of the answers to keep.
};

struct SearchStats {
  uint64_t count = 0;
  uint64_t nodes = 0;
  bool gave_up = false;
  std::vector<std::vector<int>> answers;
};

class Search {
 public:
  Search(Model& model, Store store, Rungs rungs, Plan plan)
      : model_(model),
        store_(std::move(store)),
        rungs_(rungs),
        plan_(plan),
        agenda_(model, store_),
        random_(plan.seed.value_or(0)),
        blame_(store_.unknowns(), 1) {
    agenda_.follow(rungs);
  }

  // `found` is kept up to date, so that it tells how far a search got before its budget ran out.
  void run(SearchStats& found) {
    std::vector<std::pair<Literal, Agenda::Mark>> guesses;
    while (true) {
      if (!agenda_.settle(rungs_)) {
        blame(agenda_.culprit);
      } else if (const int unknown = most_blamed(); unknown >= 0) {
        found.gave_up = plan_.node_limit && found.nodes / (found.count + 1) >= plan_.node_limit;
        if (found.gave_up) return;
        ++found.nodes;
        guesses.emplace_back(Literal{unknown, choose(store_[unknown])}, agenda_.mark());
        store_.place(guesses.back().first);
        continue;
      } else {
        if (found.answers.size() < plan_.keep) found.answers.push_back(answer());
        if (++found.count == plan_.limit) return;
      }
      if (guesses.empty()) return;
      agenda_.undo(guesses.back().second);
      store_.strike(guesses.back().first);
      guesses.pop_back();
    }
  }

 private:
  void blame(int constraint) {
    for (const Watch& watch : model_.constraints[constraint].propagator->watches) {
      blame_[watch.unknown] += fresh_blame_;
    }
    // Each failure counts for a little more than the last, so old ones fade.
    if ((fresh_blame_ += fresh_blame_ / 32) >> 40) {
      fresh_blame_ >>= 30;
      for (uint64_t& blame : blame_) blame = (blame >> 30) + 1;
    }
  }

  // The open unknown with the most blame for each candidate, or -1 if none is open.
  int most_blamed() {
    store_.budget.tick(store_.unknowns());
    int best = -1;
    uint64_t best_blame = 0, best_size = 1;
    for (int unknown = 0; unknown < store_.unknowns(); ++unknown) {
      if (store_.pinned(unknown)) continue;
      const uint64_t left = size(store_[unknown]);
      if (blame_[unknown] * best_size > best_blame * left) {
        best = unknown, best_blame = blame_[unknown], best_size = left;
      }
    }
    return best;
  }

  int choose(Mask values) {
    // The engine's raw output is the same on every platform; the standard distributions are not.
    if (plan_.seed) {
      for (uint64_t skip = random_() % size(values); skip > 0; --skip) values &= values - 1;
    }
    return lowest(values);
  }

  std::vector<int> answer() const {
    std::vector<int> values;
    for (Mask domain : store_.domains()) values.push_back(lowest(domain));
    return values;
  }

  Model& model_;
  Store store_;
  Rungs rungs_;
  Plan plan_;
  Agenda agenda_;
  std::mt19937_64 random_;
  std::vector<uint64_t> blame_;
  uint64_t fresh_blame_ = 1 << 10;
};

}  // namespace cluesmith
