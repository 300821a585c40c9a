// Which bundles of givens some rungs can do without, when they are tried one after another.
//
// A bundle is tried with those after it, and those before it that were kept. Trials of neighbours
// thus share most of their clues, and halving lets them share the propagation too. Of a, b, c, d:
// settle c and d once, and on top of that try a (adding b) and b (adding a, if it was kept). Then
// take all that back, settle what was kept of a and b, and try c and d in the same way.
//
// Only cheap rungs run here. A bundle that they deduce is spare. Where they do not, there is nearly
// always a second answer, which a short search finds. The caller's expensive rungs are asked about
// the few trials that are left.
#pragma once

#include <functional>
#include <span>

#include "cover_search.hpp"

namespace cluesmith {

// Bundle b strikes `struck[starts[b]]` and so on up to `starts[b + 1]`.
struct Bundles {
  std::vector<Removal> struck;
  std::vector<size_t> starts{0};

  size_t size() const { return starts.size() - 1; }
  std::span<const Removal> operator[](size_t at) const { return between(at, at + 1); }
  std::span<const Removal> between(size_t first, size_t end) const {
    return std::span(struck).subspan(starts[first], starts[end] - starts[first]);
  }
};

// A board under any rungs, for `SpareClues`.
class AgendaBoard {
 public:
  using Mark = Agenda::Mark;

  AgendaBoard(Model& model, const Store& start, Rungs rungs)
      : store_(start.domains(), start.budget),
        agenda_(model, store_),
        search_(model, store_, agenda_, rungs),
        rungs_(rungs) {
    agenda_.follow(rungs);
  }

  Mark mark() const { return agenda_.mark(); }
  void undo(const Mark& mark) { agenda_.undo(mark); }

  bool keep(int unknown, Mask values) { return store_.keep(unknown, values); }
  bool settle() { return agenda_.settle(rungs_); }
  Mask values(int unknown) const { return store_[unknown]; }
  std::vector<Mask> domains() const { return store_.domains(); }

  // These two leave the board in any state, so the caller must undo.
  SearchStats answers(SearchLimits limits) {
    SearchStats found;
    search_.run(limits, found);
    return found;
  }
  SearchStats rival(const Filling& answer, Removal among, uint64_t node_limit) {
    SearchStats found;
    const size_t mark = store_.mark();
    if (keep(among.unknown, among.values)) search_.run_near(answer, mark, node_limit, found);
    return found;
  }

 private:
  Store store_;
  Agenda agenda_;
  Search search_;
  Rungs rungs_;
};

// The same under rungs that are an exact cover.
class CoverBoard {
 public:
  using Mark = ExactCover::State;

  CoverBoard(std::shared_ptr<CoverSearch> search, const Store& start)
      : search_(std::move(search)), cover_(search_->cover), budget_(start.budget) {
    fits_ = cover_.start(state_, start.domains());
  }

  Mark mark() const { return state_; }
  void undo(const Mark& mark) { state_ = mark; }

  bool keep(int unknown, Mask values) { return cover_.keep(state_, unknown, values); }
  bool settle() { return fits_ && cover_.settle(state_); }
  Mask values(int unknown) const { return cover_.values(state_, unknown); }
  std::vector<Mask> domains() const { return cover_.domains(state_); }

  SearchStats answers(SearchLimits limits) {
    SearchStats found;
    search_->run(state_, limits, budget_, found);
    return found;
  }
  SearchStats rival(const Filling&, Removal among, uint64_t node_limit) {
    return keep(among.unknown, among.values) ? answers({1, node_limit, {}, 0}) : SearchStats{};
  }

 private:
  std::shared_ptr<CoverSearch> search_;
  ExactCover& cover_;
  Budget& budget_;
  ExactCover::State state_;
  bool fits_;
};

// Whether the caller's rungs finish from these candidates, which may be known to have one answer.
using AskRungs = std::function<bool(const std::vector<Mask>& candidates, bool is_unique)>;

// The board starts with none of the bundles. With no `ask`, its own rungs have the last word. Only
// if they `are_laws`, and all of them, can a search on them find an answer.
template <class Board>
class SpareClues {
 public:
  SpareClues(Board& board, const Bundles& bundles, bool are_laws, const AskRungs& ask)
      : board_(board), bundles_(bundles), are_laws_(are_laws), ask_(ask), spare_(bundles.size()) {}

  std::vector<bool> run() {
    if (!spare_.empty() && board_.settle() && finishes_with_all()) decide(0, spare_.size());
    return spare_;
  }

 private:
  static constexpr uint64_t kNodesForAnswer = 2000, kNodesForRival = 100;

  bool finishes_with_all() {
    const auto mark = board_.mark();
    if (!settle_with(0, spare_.size())) return false;
    const std::vector<Mask> left = board_.domains();
    if (ask_ && are_laws_) {
      const SearchStats found = board_.answers({2, kNodesForAnswer, {}, 1});
      if (found.count == 1 && !found.gave_up) answer_ = found.answers[0];
    }
    board_.undo(mark);
    return std::ranges::all_of(left, single) || (ask_ && ask_(left, answer_.has_value()));
  }

  // The board is settled with every bundle outside this range, less those found to be spare.
  void decide(size_t first, size_t end) {
    auto is_made = [&](Removal struck) { return !(board_.values(struck.unknown) & struck.values); };
    if (std::ranges::all_of(bundles_.between(first, end), is_made)) {
      std::fill(spare_.begin() + first, spare_.begin() + end, true);
    } else if (end - first == 1) {
      spare_[first] = ask_ && finishes_without(first);
    } else {
      const size_t middle = (first + end) / 2;
      const auto mark = board_.mark();
      if (settle_with(middle, end)) decide(first, middle);
      board_.undo(mark);
      if (settle_with(first, middle)) decide(middle, end);
      board_.undo(mark);
    }
  }

  bool settle_with(size_t first, size_t end) {
    for (size_t at = first; at < end; ++at) {
      if (spare_[at]) continue;
      for (auto [unknown, values] : bundles_[at]) {
        if (!board_.keep(unknown, ~values)) return false;
      }
    }
    return board_.settle();
  }

  // With the bundle there is one answer, so any other has a value that the bundle strikes.
  bool finishes_without(size_t bundle) {
    if (!answer_) return ask_(board_.domains(), false);
    const auto mark = board_.mark();
    bool is_unique = true;
    for (Removal struck : bundles_[bundle]) {
      const SearchStats found = board_.rival(*answer_, struck, kNodesForRival);
      board_.undo(mark);
      if (found.count > 0) return false;
      is_unique &= !found.gave_up;
    }
    return ask_(board_.domains(), is_unique);
  }

  Board& board_;
  const Bundles& bundles_;
  bool are_laws_;
  const AskRungs& ask_;
  std::vector<bool> spare_;
  std::optional<Filling> answer_;  // If a search has proved that all the bundles leave just one.
};

}  // namespace cluesmith
