// Assume a candidate and run some cheap rungs. On a contradiction, the candidate is false.
//
// The proof is cut from the log of those runs, backward. Say that assuming a=1 ran
//
//     b=2 (from a),  c=3 (from a),  d=4 (from b),  and then a count failed on a and d.
//
// The failure needs d, and d needs b. Nothing needs c, so the proof is b, d, and the failure.
#pragma once

#include <optional>

#include "search.hpp"
#include "step.hpp"

namespace cluesmith {

// What these removals lead to under the agenda's rungs. Leaves the store as it was.
inline Gain gain_of(const std::vector<Removal>& removals, const Model& model, Store& store,
                    Agenda& agenda, Rungs rungs) {
  const Agenda::Mark mark = agenda.mark();
  const bool fits = !removals.empty() && store.remove(removals) && agenda.settle(rungs);
  const Gain gain = Gain::since(mark.trail, model, store, !fits);
  agenda.undo(mark);
  return gain;
}

// Leaves the store as it was. Only if the store is at the fixed point of the rungs that the probe
// runs is every failure found. One of those rungs may be a probe itself: the inner one.
//
// Some rungs may be held in reserve, since they are slow to run and long to read. They run only
// where the others find no contradiction, and never in an inner probe.
class Probe {
 public:
  struct Failure {
    Literal assumed;
    size_t runs;  // A rough measure of its proof, before that is cut.
  };

  // Of the rungs that it would run, it keeps to those `allowed`.
  Probe(Model& model, Store& store, int rung, Rungs allowed = kAll)
      : model_(model),
        store_(store),
        supposing_(store),
        rung_(rung),
        allowed_(allowed),
        rules_(model.uses[rung] & allowed & ~model.probes & ~model.reserve[rung]),
        reserve_(model.reserve[rung] & allowed),
        inner_(model.uses[rung] & allowed & model.probes),
        agenda_(model, store) {
    agenda_.follow(rules_, /*settled=*/true);
    start_ = agenda_.mark();
  }

  bool nests() const { return inner_ != 0; }

  // Up to `most` candidates that fail, going once round the board from the unknown `first`. Those
  // that are `safe` are known not to. If two values of an unknown are, there are several answers.
  std::vector<Failure> survey(int first, size_t most, const std::vector<Mask>& safe = {}) {
    std::vector<Failure> failures = survey_with(0, first, most, safe);
    return failures.empty() && reserve_ ? survey_with(reserve_, first, most, safe) : failures;
  }

  // Every candidate that fails, even if some do so without the reserve.
  std::vector<Failure> survey_all(const std::vector<Mask>& safe) {
    return survey_with(reserve_, 0, SIZE_MAX, safe);
  }

  // For a probe that nests, where every try is dear: up to `most` candidates that only it refutes,
  // trying first those whose loss leads furthest.
  std::vector<Failure> survey_best(size_t most, std::vector<Mask> safe) {
    const bool several = !std::ranges::all_of(safe, single);
    safe.resize(store_.unknowns());
    std::vector<std::pair<double, Literal>> ranked;
    for (int unknown = 0; unknown < store_.unknowns(); ++unknown) {
      if (store_.pinned(unknown)) continue;
      for (Mask rest = store_[unknown] & ~safe[unknown]; rest; rest &= rest - 1) {
        const Literal candidate{unknown, lowest(rest)};
        if (!fails_alone(candidate))
          ranked.emplace_back(-gain_without(candidate).worth(), candidate);
      }
    }
    std::ranges::sort(ranked);
    std::vector<Failure> failures;
    for (size_t tried = 0; tried < ranked.size() && failures.size() < most; ++tried) {
      if (tried >= kEnoughTried && !failures.empty()) break;
      const Literal candidate = ranked[tried].second;
      if (safe[candidate.unknown] & bit(candidate.value)) continue;
      if (!survives(candidate, safe, several)) failures.push_back({candidate, runs_.size()});
    }
    return failures;
  }

  // What these removals lead to with the inner probe run too.
  Gain reach(const std::vector<Removal>& removals, const std::vector<Mask>& safe) {
    const bool fits = !removals.empty() && store_.remove(removals) && agenda_.settle(rules_) &&
                      (!nests() || probe_on(safe));
    const Gain gain = Gain::since(start_.trail, model_, store_, !fits);
    agenda_.undo(start_);
    return gain;
  }

  // The step that strikes a candidate, if it fails with a proof no longer than `longest`. The
  // reasons of its links go back to this `mark` on the trail.
  std::optional<Step> prove(Literal candidate, const Script& script, int longest, size_t mark) {
    std::optional<Step> step;
    agenda_.avoided = script.avoided;
    agenda_.with_witnesses = true;
    if (fails(candidate, script.inner)) step = cut(candidate, longest, mark);
    if (step) step->script = script;
    agenda_.avoided.clear();
    agenda_.with_witnesses = false;
    agenda_.undo(start_);
    return step;
  }

  // A proof follows whichever constraint spoke first. Doing without that one often finds a shorter.
  Step shortened(Step step) {
    for (size_t at = step.proof.size(); at-- > 0;) {
      if (at >= step.proof.size() || step.proof[at].constraint == kByProbe) continue;
      Script script = step.script;
      script.avoided.push_back(step.proof[at].constraint);
      auto other = prove(step.assumed(), script, step.move.length, store_.mark());
      if (other && other->move.clutter < step.move.clutter) step = std::move(*other);
    }
    return step;
  }

  // Some script for a candidate that fails: the inner failures in the order that they turn up.
  Script any_script_for(Literal candidate) {
    Script script;
    if (nests() && assume(candidate)) probe_on({}, &script.inner);
    agenda_.undo(start_);
    return script;
  }

  // A short script for a candidate that fails: take the inner failure that leads furthest until
  // there is a contradiction, and then drop each that the others can do without.
  Script script_for(Literal candidate) {
    std::vector<Literal> struck, endings;
    for (bool fits = nests() && assume(candidate); fits; fits = strike_inner(struck.back())) {
      const std::vector<Failure> failures = inner().survey(0, SIZE_MAX);
      if (failures.empty()) break;
      std::vector<double> merits;
      for (auto [literal, runs] : failures) {
        const Gain gain = gain_without(literal);
        merits.push_back(gain.worth() / (4 + runs));
        if (gain.contradiction) endings.push_back(literal);
      }
      struck.push_back(failures[std::ranges::max_element(merits) - merits.begin()].assumed);
    }
    agenda_.undo(start_);
    if (endings.empty()) return {struck};
    for (size_t at = struck.size() - 1; at-- > 0;) {
      std::vector<Literal> fewer = struck;
      fewer.erase(fewer.begin() + at);
      if (fails(candidate, fewer)) struck = std::move(fewer);
      agenda_.undo(start_);
    }
    // Of the inner failures that would end it, take the one that makes the whole proof shortest.
    Script best{struck};
    int shortest = INT32_MAX;
    for (Literal ending : endings) {
      struck.back() = ending;
      const auto step = prove(candidate, {struck}, shortest - 1, store_.mark());
      if (!step) continue;
      shortest = step->move.length;
      best = {struck};
    }
    return best;
  }

 private:
  static constexpr int kBookkeepingInALink = 5;  // So many easy strikes weigh as one real link.
  static constexpr size_t kEnoughTried = 80;
  static constexpr uint64_t kNodes = 200;

  Rungs allowed_inside() const { return allowed_ & ~model_.reserve[lowest(inner_)]; }
  Probe inner() { return {model_, store_, lowest(inner_), allowed_inside()}; }

  std::vector<Failure> survey_with(Rungs reserve, int first, size_t most, std::vector<Mask> safe) {
    const bool several = !std::ranges::all_of(safe, single);
    safe.resize(store_.unknowns());
    std::vector<Failure> failures;
    for (int i = 0; i < store_.unknowns(); ++i) {
      const int unknown = (first + i) % store_.unknowns();
      if (store_.pinned(unknown)) continue;
      for (Mask rest = store_[unknown]; (rest &= ~safe[unknown]); rest &= rest - 1) {
        const Literal candidate{unknown, lowest(rest)};
        if (survives(candidate, safe, several, reserve)) continue;
        failures.push_back({candidate, runs_.size()});
        if (failures.size() == most) return failures;
      }
    }
    return failures;
  }

  Gain gain_without(Literal candidate) {
    return gain_of({{candidate.unknown, bit(candidate.value)}}, model_, store_, agenda_, rules_);
  }

  // Whatever a surviving assumption pins would survive too, and so becomes `safe`.
  bool survives(Literal candidate, std::vector<Mask>& safe, bool several, Rungs reserve = 0) {
    const bool fits =
        assume(candidate, reserve) && (!nests() || (several && extends(safe)) || probe_on({}));
    for (size_t at = start_.trail; fits && at < store_.mark(); ++at) {
      safe[store_.trail()[at].unknown] |= store_.pinned_by(at);
    }
    agenda_.undo(start_);
    return fits;
  }

  // These three return false on a contradiction.
  bool assume(Literal candidate, Rungs reserve = 0) {
    runs_.clear();
    agenda_.follow(reserve, /*settled=*/true);
    store_.place(candidate);
    return agenda_.settle(rules_, &runs_) && agenda_.settle(rules_ | reserve, &runs_);
  }

  bool strike_inner(Literal failed) {
    runs_.push_back({kByProbe, store_.mark()});
    store_.strike(failed);
    return agenda_.settle(rules_, &runs_);
  }

  bool probe_on(const std::vector<Mask>& safe, std::vector<Literal>* struck = nullptr) {
    for (int resume = 0;;) {
      const std::vector<Failure> failures = inner().survey(resume, 1, safe);
      if (failures.empty()) return true;
      if (struck) struck->push_back(failures[0].assumed);
      if (!strike_inner(failures[0].assumed)) return false;
      resume = failures[0].assumed.unknown;
    }
  }

  // Whether a short search finds a filling from here. No probing can refute any part of one.
  bool extends(std::vector<Mask>& safe) {
    SearchStats found;
    const Rungs rules = rules_ | (model_.uses[lowest(inner_)] & allowed_inside());
    search_from(model_, store_, rules, {1, kNodes, {}, 1}, found);
    for (const Filling& values : found.answers) {
      for (size_t unknown = 0; unknown < safe.size(); ++unknown) {
        safe[unknown] |= bit(values[unknown]);
      }
    }
    return found.count > 0;
  }

  bool fails(Literal candidate, const std::vector<Literal>& struck) {
    if (!assume(candidate, reserve_)) return true;
    for (Literal literal : struck) {
      // Apart, since the inner probe takes back all that is done while it lives.
      const bool is_refuted = store_.open(literal) && inner().fails_alone(literal);
      if (is_refuted && !strike_inner(literal)) return true;
    }
    return false;
  }

  // Whether a candidate fails without the inner probe.
  bool fails_alone(Literal candidate) {
    const bool failed = !assume(candidate);
    agenda_.undo(start_);
    return failed;
  }

  // At the contradiction: the step, with just the links that the contradiction depends on.
  std::optional<Step> cut(Literal candidate, int longest, size_t mark) {
    Step step{rung_, kByProbe, {.removed = {{candidate.unknown, bit(candidate.value)}}}};
    std::vector<Mask> needed(store_.unknowns());
    int weight = 0;
    auto take = [&](Step link) {
      for (auto [unknown, values] : link.reason) needed[unknown] |= values;
      weight += weight_of(link);
      step.proof.push_back(std::move(link));
    };
    take(link_of(agenda_.culprit.constraint, agenda_.culprit.move, mark));
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
      Move move{.witness = run->move.witness, .length = run->move.length};
      for (size_t at = run->mark; at < store_.mark(); ++at) {
        // A removal is kept whole, so that a placement still reads as one.
        const Removal removal = store_.trail()[at];
        if (removal.values & needed[removal.unknown]) move.removed.push_back(removal);
      }
      store_.undo(run->mark);
      if (!move.removed.empty()) take(link_of(run->constraint, std::move(move), mark));
      if (weight / kBookkeepingInALink > longest) return {};
    }
    if (weight / kBookkeepingInALink > longest) return {};
    std::ranges::reverse(step.proof);
    step.move.length = weight / kBookkeepingInALink;
    step.move.clutter = weight;
    store_.undo(start_.trail);
    step.reason = store_.removals_among(needed, mark);
    return step;
  }

  Step link_of(int constraint, Move move, size_t mark) {
    if (constraint == kByProbe) {
      const Literal assumed{move.removed[0].unknown, lowest(move.removed[0].values)};
      return inner().prove(assumed, {}, INT32_MAX, mark).value();
    }
    const Constraint& author = model_.constraints[constraint];
    std::vector<Removal> reason = author.propagator->reason(store_, move, mark);
    return {author.rung, constraint, std::move(move), std::move(reason)};
  }

  int weight_of(const Step& link) const {
    if (link.constraint == kByProbe) return kBookkeepingInALink * (link.move.length + 1);
    if (!(model_.easy & bit(link.rung))) return (1 + link.move.length) * kBookkeepingInALink;
    auto is_entry = [&](Removal removal) { return model_.makes_entry(store_, removal); };
    const bool is_real =
        link.move.contradiction() || std::ranges::any_of(link.move.removed, is_entry);
    return is_real ? kBookkeepingInALink : 1;
  }

  Model& model_;
  Store& store_;
  Supposing supposing_;
  int rung_;
  Rungs allowed_, rules_, reserve_, inner_;
  Agenda agenda_;
  Agenda::Mark start_;
  std::vector<Run> runs_;
};

}  // namespace cluesmith
