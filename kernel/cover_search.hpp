// Knuth's Algorithm X on an exact cover. Of the counts with the fewest literals, it branches on the
// one that has lately failed most, which halves the guesses on a hard Sudoku.
#pragma once

#include "exact_cover.hpp"
#include "search.hpp"
#include "vectors.hpp"

namespace cluesmith {

// It keeps its memory for the next search.
class CoverSearch {
 public:
  explicit CoverSearch(ExactCover cover) : cover(std::move(cover)) {}

  // The state is used up.
  void run(ExactCover::State& state, SearchLimits limits, Budget& budget, SearchStats& found) {
    with_widest_vectors([&] { backtrack(state, limits, budget, found); });
  }

  ExactCover cover;

 private:
  void backtrack(ExactCover::State& state, SearchLimits limits, Budget& budget,
                 SearchStats& found) {
    weights_.reset(cover.counts());
    for (size_t depth = 0;;) {
      budget.tick(cover.counts());
      if (!cover.settle(state)) {
        weights_.bump(cover.culprit);
        weights_.fade();
      } else if (const int count = heaviest(state); count >= 0) {
        found.gave_up = limits.spent(found);
        if (found.gave_up) return;
        ++found.nodes;
        if (depth == guesses_.size()) guesses_.emplace_back();
        auto& [before, guess] = guesses_[depth++];
        before = state;
        guess = cover.live_literal(state, count);
        cover.choose(state, guess);
        continue;
      } else {
        if (found.answers.size() < limits.keep) found.keep(cover.domains(state));
        if (++found.count == limits.limit) return;
      }
      if (depth == 0) return;
      auto& [before, guess] = guesses_[--depth];
      std::swap(state, before);
      cover.strike(state, guess);
    }
  }

  int heaviest(const ExactCover::State& state) const {
    int best = -1;
    uint64_t best_weight = 0;
    cover.each_tightest(state, [&](int count) {
      if (weights_[count] > best_weight) best = count, best_weight = weights_[count];
    });
    return best;
  }

  FailureWeights weights_;
  std::vector<std::pair<ExactCover::State, int>> guesses_;  // Each with the state before it.
};

}  // namespace cluesmith
