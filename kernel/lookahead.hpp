// The inner loops of planning a route: what moves there are, what each leads to, and whether a
// route still holds once a step is left out.
#pragma once

#include <cmath>
#include <numeric>

#include "position.hpp"

namespace cluesmith {

// Works on a position that is at the fixed point of the `easy` rungs, and follows no others.
class Lookahead {
 public:
  using Ranked = std::pair<Step, Gain>;

  Lookahead(Position& position, Rungs easy)
      : position_(position),
        model_(position.model),
        store_(position.store),
        easy_(easy),
        start_(position.agenda.mark()) {}

  int unknowns() const { return store_.unknowns(); }

  Gain gain(const Step& step) {
    return gain_of(step.move.removed, model_, store_, position_.agenda, easy_);
  }

  // What a step leads to with all that a probe runs, an inner probe included.
  Gain reach(const Step& step, int probe) {
    return Probe(model_, store_, probe).reach(step.move.removed, position_.safe);
  }

  // The moves of a rung, with their reasons. With `every`, also those that add no removal.
  std::vector<Step> moves(int rung, bool every) {
    if (!(model_.probes & bit(rung))) {
      std::vector<Step> steps = offers(rung, every);
      for (Step& step : steps) position_.explain(step);
      return steps;
    }
    Probe probe(model_, store_, rung);
    std::vector<Step> steps;
    for (auto [assumed, _] : probe.survey_all(position_.safe)) {
      auto step = probe.prove(assumed, probe.script_for(assumed), INT32_MAX, 0);
      if (step) steps.push_back(std::move(*step));
    }
    return steps;
  }

  // The few moves of a rung that promise most for their length, with their reasons. If only the
  // `next_entry` matters, all moves that lead to one are worth the same.
  std::vector<Ranked> best(int rung, size_t most, bool next_entry) {
    auto worth = [&](const Gain& gain) {
      return next_entry && gain.entries && !gain.contradiction ? 1e3 : gain.worth();
    };
    auto price = [&](const Ranked& ranked) {
      const Move& move = ranked.first.move;
      return std::pair(std::pow(1 + move.length, 2) / worth(ranked.second), move.clutter);
    };
    std::vector<Ranked> kept;
    auto keep = [&](Ranked ranked) {
      kept.insert(std::ranges::upper_bound(kept, price(ranked), {}, price), std::move(ranked));
      if (kept.size() > most) kept.pop_back();
    };
    if (!(model_.probes & bit(rung))) {
      for (Step& step : offers(rung, false, kMovesCompared)) {
        const Gain gained = gain(step);
        keep({std::move(step), gained});
      }
      for (Ranked& ranked : kept) position_.explain(ranked.first);
      return kept;
    }
    // Cutting a proof is dear, so the failures that lead furthest go first and set a limit.
    Probe probe(model_, store_, rung);
    if (probe.nests()) most = 1;
    std::vector<std::pair<Probe::Failure, Gain>> failures;
    for (auto failure : probe.nests() ? probe.survey_best(kNestedTried, position_.safe)
                        : next_entry  ? probe.survey(0, SIZE_MAX, position_.safe)
                                      : probe.survey_all(position_.safe)) {
      const Step step{rung, kByProbe, {{{failure.assumed.unknown, bit(failure.assumed.value)}}}};
      failures.emplace_back(failure, probe.nests() ? reach(step, rung) : gain(step));
    }
    std::ranges::stable_sort(failures, {}, [&](const auto& failure) {
      return std::pair(-worth(failure.second), failure.first.runs);
    });
    for (auto [failure, gained] : failures) {
      int longest = INT32_MAX;
      if (kept.size() == most)
        longest = int(std::sqrt(price(kept.back()).first * worth(gained))) - 1;
      if (longest < 1) break;
      const Script script = probe.script_for(failure.assumed);
      if (auto step = probe.prove(failure.assumed, script, longest, store_.mark())) {
        keep({std::move(*step), gained});
      }
    }
    for (Ranked& ranked : kept) {
      const Step step = next_entry ? ranked.first : probe.shortened(ranked.first);
      ranked.first = again(step, true).value();
    }
    return kept;
  }

  // The shortest move of a rung that makes all of this removal, with its reason.
  std::optional<Step> making(int rung, Removal wanted) {
    if (!wanted.values) return {};
    if (model_.probes & bit(rung)) {
      const Literal candidate{wanted.unknown, lowest(wanted.values)};
      if (!single(wanted.values) || !store_.open(candidate)) return {};
      Probe probe(model_, store_, rung);
      auto step = probe.prove(candidate, probe.script_for(candidate), INT32_MAX, store_.mark());
      return step ? again(probe.shortened(*step), true) : step;
    }
    std::vector<Step> steps = offers(rung, true);
    std::erase_if(steps, [&](const Step& step) {
      return step.move.contradiction() || overlap(step.move, {{wanted}}) < size(wanted.values);
    });
    if (steps.empty()) return {};
    Step& best = *std::ranges::min_element(
        steps, {}, [](const Step& step) { return std::pair(step.move.length, step.move.clutter); });
    position_.explain(best);
    return best;
  }

  // A step of another position as it would be made in this one, if it can be.
  std::optional<Step> again(const Step& step, bool with_reason) {
    if (step.constraint == kByProbe) {
      if (!store_.open(step.assumed())) return {};
      return Probe(model_, store_, step.rung)
          .prove(step.assumed(), step.script, step.move.length + kLongerBy,
                 with_reason ? 0 : store_.mark());
    }
    if (step.constraint == kByTechnique ||
        model_.constraints[step.constraint].propagator->has_witness) {
      Step same = step;
      const bool acts = step.move.contradiction() || position_.trim(same.move);
      if (acts && store_.gone(step.reason)) return same;
      return {};
    }
    std::vector<Move> moves;
    model_.constraints[step.constraint].propagator->offer(store_, moves);
    auto best = std::ranges::max_element(moves, {}, [&](auto& m) { return overlap(m, step.move); });
    if (best == moves.end() || overlap(*best, step.move) == 0) return {};
    Step same{step.rung, step.constraint, std::move(*best)};
    if (with_reason) position_.explain(same);
    return same;
  }

  // Whether a step has nothing left to do.
  bool is_spent(const Step& step) const {
    return position_.broken || (!step.move.contradiction() && store_.gone(step.move.removed));
  }

  // At the end of a route: the steps to keep, so that none can go with the rest still following to
  // the same end. If only the `next_entry` matters, any entry will do; or, failing that, the last
  // step. Leaves the position where the route began.
  std::vector<int> prune(std::vector<const Step*> route, bool next_entry) {
    const bool was_broken = position_.broken, to_entry = next_entry && has_entry();
    std::vector<Removal> goal(store_.trail().begin() + start_.trail, store_.trail().end());
    if (next_entry && !route.empty()) goal = route.back()->move.removed;
    auto has_arrived = [&] {
      if (was_broken) return position_.broken;
      return to_entry ? has_entry() : store_.gone(goal);
    };
    go_back(start_);
    std::vector<int> kept(route.size());
    std::iota(kept.begin(), kept.end(), 0);
    for (size_t before = SIZE_MAX; route.size() < before;) {
      before = route.size();
      std::vector<Agenda::Mark> marks;
      for (size_t at = 0; at < route.size(); ++at) {
        marks.push_back(position_.agenda.mark());
        if (at + 1 < route.size()) replay(std::span(route).subspan(at, 1));
        if (position_.broken) break;
      }
      // Last first, so that a step has gone before those that only it needed are tried.
      for (size_t at = marks.size(); at-- > 0;) {
        go_back(marks[at]);
        if (follows_without(*route[at], std::span(route).subspan(at + 1)) && has_arrived()) {
          route.erase(route.begin() + at);
          kept.erase(kept.begin() + at);
        }
        go_back(marks[at]);
      }
    }
    return kept;
  }

 private:
  static constexpr size_t kNestedTried = 8;  // Each takes several surveys of plain probes.
  static constexpr int kLongerBy = 2;        // A proof may grow by this much, if that saves a step.
  // These two keep the work for a step from growing with the board. One of some 300 places or
  // more is planned from the top down, and a step is dropped only if the next few can do its work.
  static constexpr size_t kMovesCompared = 100, kStepsAhead = 40;

  // Whether the rest of a route follows without this step.
  bool follows_without(const Step& dropped, std::span<const Step* const> rest) {
    if (rest.size() <= kStepsAhead) return replay(rest);
    return replay(rest.first(kStepsAhead)) && is_spent(dropped) &&
           replay(rest.subspan(kStepsAhead));
  }

  // Takes each step of a route that is not spent, and the easy rungs after it. Stops, and returns
  // false, at one that does not follow.
  bool replay(std::span<const Step* const> route) {
    for (const Step* step : route) {
      store_.budget.tick(step->move.removed.size());
      if (is_spent(*step)) continue;
      std::optional<Step> same = again(*step, false);
      if (!same) return false;
      position_.take(*same, false);
      position_.settle(easy_);
    }
    return true;
  }

  // No more constraints are asked once there are `enough` moves.
  std::vector<Step> offers(int rung, bool every, size_t enough = SIZE_MAX) {
    std::vector<Step> steps;
    std::vector<Move> moves;
    quiet_with_.resize(model_.constraints.size(), -1);
    for (int c : model_.on_rung[rung]) {
      if (!model_.constraints[c].in_force) continue;
      Propagator& propagator = *model_.constraints[c].propagator;
      store_.budget.tick(propagator.watches.size());
      int candidates = 0;
      for (const Watch& watch : propagator.watches) candidates += size(store_[watch.unknown]);
      if (!every && quiet_with_[c] == candidates) continue;
      propagator.offer_more(store_, moves, every);
      if (moves.empty()) quiet_with_[c] = candidates;
      for (Move& move : moves) steps.push_back({rung, c, std::move(move)});
      moves.clear();
      if (steps.size() >= enough) break;
    }
    return steps;
  }

  static int overlap(const Move& one, const Move& other) {
    if (one.contradiction()) return INT32_MAX;
    int shared = 0;
    for (Removal a : one.removed) {
      for (Removal b : other.removed) {
        if (a.unknown == b.unknown) shared += size(a.values & b.values);
      }
    }
    return shared;
  }

  bool has_entry() const {
    for (size_t at = start_.trail; at < store_.mark(); ++at) {
      if (store_.pinned_by(at) & model_.entries[store_.trail()[at].unknown]) return true;
    }
    return false;
  }

  void go_back(Agenda::Mark mark) {
    position_.agenda.undo(mark);
    position_.broken = false;
    quiet_with_.clear();
  }

  Position& position_;
  Model& model_;
  Store& store_;
  Rungs easy_;
  Agenda::Mark start_;
  // For each constraint, how many candidates it watched when it last had no move. Candidates only
  // go until `go_back`, so while it has as many, it need not be asked again.
  std::vector<int> quiet_with_;
};

}  // namespace cluesmith
