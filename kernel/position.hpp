// A board part-way through a solve: straight to a fixed point, or one easiest move at a time.
#pragma once

#include "probe.hpp"

namespace cluesmith {

// The rungs given to a position only ever grow. Use it either to settle or to walk.
class Position {
 public:
  struct Offer {
    int constraint;
    Move move;
    bool is_seen = false;  // A player has looked at it, and has let it be.
  };

  Position(Model& model, Budget& budget)
      : model(model), store(model.domains, budget), agenda(model, store) {
    for (int unknown = 0; unknown < store.unknowns(); ++unknown) {
      keep(unknown, model.start[unknown]);
    }
  }

  void keep(int unknown, Mask values) { broken |= !store.keep(unknown, values); }

  // An answer that fits the position. No probe need try its values.
  void know(const Filling& answer) {
    safe.resize(store.unknowns());
    for (size_t unknown = 0; unknown < safe.size(); ++unknown) {
      safe[unknown] |= bit(answer.at(unknown) % kValues);
    }
  }

  // Goes to the fixed point of these rungs, by the quickest way.
  void settle(Rungs rungs) {
    agenda.follow(rungs);
    for (int resume = 0; !broken;) {
      broken = !agenda.settle(rungs);
      std::vector<Probe::Failure> failures;
      for (Rungs rest = rungs & model.probes; rest && !broken && failures.empty();
           rest &= rest - 1) {
        failures = Probe(model, store, lowest(rest), rungs).survey(resume, 1, safe);
      }
      if (failures.empty()) return;
      store.strike(failures[0].assumed);
      resume = failures[0].assumed.unknown;
    }
  }

  // Takes an easy move of a rung, if it has one. The rungs below it must have stalled.
  std::optional<Step> step(int rung) {
    std::optional<Step> step = model.probes & bit(rung) ? easy_probe(rung) : easiest(rung);
    if (step) take(*step, /*with_reason=*/false);
    return step;
  }

  // The unknowns that may still get an entry.
  int open_places() const {
    int open = 0;
    for (int unknown = 0; unknown < store.unknowns(); ++unknown) {
      open += !store.pinned(unknown) && (store[unknown] & model.entries[unknown]);
    }
    return open;
  }

  void explain(Step& step) {
    if (step.constraint < 0) return;
    step.reason = model.constraints[step.constraint].propagator->reason(store, step.move, 0);
  }

  void take(Step& step, bool with_reason) {
    if (with_reason) explain(step);
    broken |= step.move.contradiction() || !store.remove(step.move.removed);
  }

  // A rung's offers are kept from step to step. Only constraints that were woken are asked again.
  std::vector<Offer>& offers(int rung) {
    agenda.follow(bit(rung));
    std::vector<Offer>& offers = offers_[rung];
    std::erase_if(offers, [&](Offer& offer) {
      if (agenda.waits(offer.constraint)) return true;
      return !offer.move.contradiction() && !trim(offer.move);
    });
    store.budget.tick(offers.size());
    std::vector<Move> moves;
    for (int c; (c = agenda.pop(bit(rung))) >= 0; moves.clear()) {
      Propagator& propagator = *model.constraints[c].propagator;
      store.budget.tick(propagator.watches.size());
      propagator.offer(store, moves);
      for (Move& move : moves) offers.push_back({c, std::move(move)});
    }
    return offers;
  }

  // Drops from a move what is gone already. Returns whether anything is left.
  bool trim(Move& move) const {
    for (auto& [unknown, values] : move.removed) values &= store[unknown];
    std::erase_if(move.removed, [](Removal removal) { return removal.values == 0; });
    return !move.removed.empty();
  }

  Model& model;
  Store store;
  Agenda agenda;
  std::vector<Mask> safe;  // The values of the answers that are known.
  bool broken = false;     // A contradiction has been met.

 private:
  static constexpr size_t kProofsCompared = 3;

  std::optional<Step> easiest(int rung) {
    const std::vector<Offer>& all = offers(rung);
    if (all.empty()) return {};
    auto best = std::ranges::min_element(all, {}, [](const Offer& offer) {
      const Move& move = offer.move;
      return std::tuple(!move.contradiction(), move.length, move.clutter, offer.constraint);
    });
    return Step{rung, best->constraint, best->move, {}, {}, int(all.size())};
  }

  // What has failed once fails again, so a survey's failures are used up before the next.
  std::optional<Step> easy_probe(int rung) {
    Probe probe(model, store, rung);
    std::vector<Probe::Failure>& failures = failures_[rung];
    std::erase_if(failures, [&](Probe::Failure failure) { return !store.open(failure.assumed); });
    if (failures.empty()) {
      failures = probe.survey(resume_[rung], probe.nests() ? 1 : SIZE_MAX, safe);
      std::ranges::stable_sort(failures, {}, &Probe::Failure::runs);
    }
    std::optional<Step> best;
    for (size_t at = 0; at < std::min(failures.size(), kProofsCompared); ++at) {
      const Literal assumed = failures[at].assumed;
      const int longest = best ? best->move.length - 1 : INT32_MAX;
      auto step = probe.prove(assumed, probe.any_script_for(assumed), longest, store.mark());
      if (step && step->move.length <= longest) best = std::move(step);
    }
    if (!best) return {};
    best->on_offer = int(failures.size());
    resume_[rung] = best->assumed().unknown;
    return best;
  }

  std::array<std::vector<Offer>, kRungs> offers_;
  std::array<std::vector<Probe::Failure>, kRungs> failures_;
  std::array<int, kRungs> resume_{};
};

}  // namespace cluesmith
