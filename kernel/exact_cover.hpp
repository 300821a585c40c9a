// The search for a board whose laws are all counts of one. That is an exact cover: choose literals
// so that each count, and each unknown, has exactly one. This is Knuth's Algorithm X, on bitsets.
//
// Take the counts {a, b}, {b, c, d} and {a, d}. The rivals of a are b and d, so choosing a strikes
// both with one AND. That leaves c alone in the second count, so c is chosen without a guess.
#pragma once

#include "search.hpp"

namespace cluesmith {

class ExactCover {
 public:
  // Nothing, unless these constraints are all counts of one, on a board that is small enough.
  static std::optional<ExactCover> of(const Model& model, std::span<const int> constraints) {
    for (int c : constraints) {
      const size_t members = model.constraints[c].propagator->one_of().size();
      if (members == 0 || members > kValues) return {};
    }
    size_t literals = 0;
    for (Mask domain : model.domains) literals += size(domain);
    if (literals > kMostLiterals) return {};
    return ExactCover(model, constraints);
  }

  void search(const Store& store, SearchLimits limits, SearchStats& found) const {
    State state{std::vector<Mask>(words_), std::vector<uint8_t>(members_.size())};
    std::vector<int> due(members_.size() + 1);
    // The states to come back to, each with the literal that was guessed there.
    std::vector<std::pair<State, int>> guesses;
    size_t depth = 0;
    for (bool fits = start(store, state, due);;) {
      store.budget.tick(members_.size());
      if (const int count = fits ? tightest(state) : -1; count >= 0) {
        found.gave_up = limits.spent(found);
        if (found.gave_up) return;
        ++found.nodes;
        if (depth == guesses.size()) guesses.emplace_back();
        guesses[depth].first = state;
        guesses[depth++].second = first_live(state, count);
        due[0] = count;
        fits = settle(state, due.data(), 1);
        continue;
      }
      if (fits) {
        if (found.answers.size() < limits.keep) found.answers.push_back(answer(state));
        if (++found.count == limits.limit) return;
      }
      if (depth == 0) return;
      auto& [before, guess] = guesses[--depth];
      std::swap(state, before);
      state.live[guess / 64] &= ~bit(guess % 64);
      int waiting = 0;
      fits = uncount(state.left.data(), guess, due.data(), waiting) &&
             settle(state, due.data(), waiting);
    }
  }

 private:
  static constexpr size_t kMostLiterals = 4096;  // The rivals then take 2 MB.
  static constexpr uint8_t kMet = 128;           // Added to `left` once a count has its literal.

  struct State {
    std::vector<Mask> live;     // The literals that are not struck.
    std::vector<uint8_t> left;  // How many of them each count has.
  };

  ExactCover(const Model& model, std::span<const int> constraints) {
    const std::vector<Mask>& domains = model.domains;
    for (int unknown = 0; unknown < int(domains.size()); ++unknown) {
      members_.emplace_back();
      for (Mask rest = domains[unknown]; rest; rest &= rest - 1) {
        members_.back().push_back(int(literals_.size()));
        literals_.push_back({unknown, lowest(rest)});
      }
    }
    for (int c : constraints) {
      members_.emplace_back();
      for (auto [unknown, value] : model.constraints[c].propagator->one_of()) {
        if (!(domains[unknown] & bit(value))) continue;
        members_.back().push_back(members_[unknown][size(domains[unknown] & (bit(value) - 1))]);
      }
    }
    words_ = (literals_.size() + 63) / 64;
    rivals_.resize(literals_.size() * words_);
    counts_of_.resize(literals_.size());
    for (int count = 0; count < int(members_.size()); ++count) {
      for (int literal : members_[count]) {
        counts_of_[literal].push_back(count);
        for (int rival : members_[count]) {
          if (rival != literal) rivals_[literal * words_ + rival / 64] |= bit(rival % 64);
        }
      }
    }
  }

  bool start(const Store& store, State& state, std::vector<int>& due) const {
    for (size_t literal = 0; literal < literals_.size(); ++literal) {
      if (!store.possible(literals_[literal])) continue;
      state.live[literal / 64] |= bit(literal % 64);
      for (int count : counts_of_[literal]) ++state.left[count];
    }
    int waiting = 0;
    for (int count = 0; count < int(members_.size()); ++count) {
      if (state.left[count] == 0) return false;
      if (state.left[count] == 1) due[waiting++] = count;
    }
    return settle(state, due.data(), waiting);
  }

  // Chooses the first live literal of each count that is due. False on a contradiction.
  bool settle(State& state, int* due, int waiting) const {
    Mask* live = state.live.data();
    uint8_t* left = state.left.data();
    const size_t words = words_;
    for (int next = 0; next < waiting; ++next) {
      if (left[due[next]] >= kMet) continue;
      const int chosen = first_live(state, due[next]);
      for (int count : counts_of_[chosen]) left[count] += kMet;
      const Mask* rivals = &rivals_[chosen * words];
      for (size_t w = 0; w < words; ++w) {
        Mask struck = live[w] & rivals[w];
        for (live[w] ^= struck; struck; struck &= struck - 1) {
          if (!uncount(left, int(64 * w) + lowest(struck), due, waiting)) return false;
        }
      }
    }
    return true;
  }

  // Takes a struck literal out of its counts. One that is left with a single literal falls due.
  bool uncount(uint8_t* left, int literal, int* due, int& waiting) const {
    bool fits = true;
    // Without branches, which could not be predicted. A count falls to one only once.
    for (int count : counts_of_[literal]) {
      const int now = --left[count];
      due[waiting] = count;
      waiting += now == 1;
      fits &= now != 0;
    }
    return fits;
  }

  int first_live(const State& state, int count) const {
    auto is_live = [&](unsigned literal) { return state.live[literal / 64] & bit(literal % 64); };
    return *std::ranges::find_if(members_[count], is_live);
  }

  // The open count with the fewest literals, or -1 if all are met.
  static int tightest(const State& state) {
    const auto& left = state.left;
    auto best = std::ranges::find(left, 2);
    if (best == left.end()) best = std::ranges::min_element(left);
    return best == left.end() || *best >= kMet ? -1 : int(best - left.begin());
  }

  std::vector<int> answer(const State& state) const {
    std::vector<int> values;
    for (size_t w = 0; w < words_; ++w) {
      for (Mask rest = state.live[w]; rest; rest &= rest - 1) {
        values.push_back(literals_[64 * w + lowest(rest)].value);
      }
    }
    return values;
  }

  std::vector<Literal> literals_;            // By unknown, then by value.
  std::vector<std::vector<int>> members_;    // Of each count. Each unknown is one too.
  std::vector<std::vector<int>> counts_of_;  // Of each literal.
  std::vector<Mask> rivals_;                 // For each literal, those that share a count with it.
  size_t words_ = 0;
};

}  // namespace cluesmith
