// The constraints that may have something new to say, cheapest rung first, and their fixed point.
#pragma once

#include "model.hpp"

namespace cluesmith {

// One run of a constraint that removed something: its removals start at `mark` on the trail.
struct Run {
  int constraint;
  size_t mark;
  Move move{};  // What it took, if it took just one move.
};

class Agenda {
 public:
  // A point to come back to. Nothing waits there.
  struct Mark {
    size_t trail, spent;
  };

  Agenda(Model& model, Store& store) : model_(model), store_(store), seen_(store.mark()) {}

  // Starts to follow these rungs too. Unless they are known to be `settled`, their constraints
  // wait.
  void follow(Rungs rungs, bool settled = false) {
    wake();
    if (!(rungs & ~followed_)) return;
    next_.resize(model_.constraints.size(), kIdle);
    slack_.resize(model_.constraints.size());
    for (Rungs fresh = rungs & ~followed_; fresh; fresh &= fresh - 1) {
      for (int c : model_.on_rung[lowest(fresh)]) {
        slack_[c] = model_.constraints[c].propagator->slack(store_);
        const auto [lost, pinned] = slack_[c];
        if (!settled && (lost <= 0 || pinned <= 0)) push(c, lowest(fresh));
      }
    }
    followed_ |= rungs;
  }

  // Tells the watchers of the removals made since the last call. The `author` is not woken.
  void wake(int author = -1) {
    if (!followed_) seen_ = store_.mark();
    for (; seen_ < store_.mark(); ++seen_) {
      const auto [unknown, lost] = store_.trail()[seen_];
      const Mask pinned = store_.pinned_by(seen_);
      for (const Watcher& watcher : model_.watchers(unknown)) {
        const Rungs from_here = followed_ >> watcher.rung;
        if (!from_here) break;
        const bool is_lost = lost & watcher.lost;
        if (!(from_here & 1) || !(is_lost || (pinned & watcher.pinned))) continue;
        int& slack = is_lost ? slack_[watcher.constraint].lost : slack_[watcher.constraint].pinned;
        if (slack > 0) {
          --slack;
          spent_.push_back(2 * watcher.constraint + is_lost);
        }
        if (slack <= 0 && watcher.constraint != author) push(watcher.constraint, watcher.rung);
      }
    }
  }

  bool follows_any() const { return followed_ != 0; }
  bool waits(int c) const { return next_[c] != kIdle; }

  // The next constraint that waits on one of these rungs and is in force, or -1.
  int pop(Rungs rungs) {
    while (const Rungs ready = waiting_ & rungs) {
      const int rung = lowest(ready), c = head_[rung];
      if (c == tail_[rung]) waiting_ &= ~bit(rung);
      head_[rung] = std::exchange(next_[c], kIdle);
      if (model_.constraints[c].in_force && !std::ranges::count(avoided, c)) return c;
    }
    return -1;
  }

  // Runs these rungs to their fixed point. Returns false on a contradiction, which `culprit` met.
  bool settle(Rungs rungs, std::vector<Run>* log = nullptr) {
    wake();
    for (int c; (c = pop(rungs)) >= 0;) {
      Propagator& propagator = *model_.constraints[c].propagator;
      store_.budget.tick(propagator.watches.size() + 1);
      const size_t mark = store_.mark();
      const bool is_one_move = with_witnesses && propagator.needs_witness;
      Move move;
      if (!(is_one_move ? take_easiest(propagator, move) : propagator.propagate(store_))) {
        store_.undo(mark);
        culprit = {c, mark, {.witness = std::move(move.witness), .length = move.length}};
        return false;
      }
      if (store_.mark() == mark) continue;
      if (log) log->push_back({c, mark, std::move(move)});
      if (is_one_move) push(c, model_.constraints[c].rung);
      wake(propagator.idempotent ? c : -1);
    }
    return true;
  }

  Mark mark() const { return {store_.mark(), spent_.size()}; }

  void undo(Mark mark) {
    while (pop(kAll) >= 0) continue;
    for (; spent_.size() > mark.spent; spent_.pop_back()) {
      Slack& slack = slack_[spent_.back() / 2];
      int& given_back = spent_.back() % 2 ? slack.lost : slack.pinned;
      ++given_back;
    }
    seen_ = mark.trail;
    store_.undo(mark.trail);
  }

  Run culprit{-1, 0};
  bool with_witnesses = false;  // Whether a constraint that needs a witness makes one move a run.
  std::vector<int> avoided;     // Constraints that are not to run for now.

 private:
  static constexpr int kIdle = -1, kLast = -2;

  // Returns false if that move is a contradiction.
  bool take_easiest(Propagator& propagator, Move& taken) {
    std::vector<Move> moves;
    propagator.offer(store_, moves);
    if (moves.empty()) return true;
    taken = std::move(*std::ranges::min_element(moves, {}, [](const Move& move) {
      return std::tuple(!move.contradiction(), move.length, move.clutter);
    }));
    return !taken.contradiction() && store_.remove(taken.removed);
  }

  // Each rung's queue is a list threaded through `next_`.
  void push(int c, int rung) {
    if (waits(c)) return;
    if (waiting_ & bit(rung)) {
      next_[tail_[rung]] = c;
    } else {
      head_[rung] = c;
    }
    tail_[rung] = c;
    next_[c] = kLast;
    waiting_ |= bit(rung);
  }

  Model& model_;
  Store& store_;
  size_t seen_;
  Rungs followed_ = 0, waiting_ = 0;
  std::array<int, kRungs> head_{}, tail_{};
  std::vector<int> next_;
  std::vector<Slack> slack_;
  std::vector<unsigned> spent_;  // The slack used up, in order, so that it can be given back.
};

}  // namespace cluesmith
