// A board part-way through a solve: straight to a fixed point, or one easiest move at a time.
#pragma once

#include "probe.hpp"

namespace cluesmith {

// The rungs given to a position only ever grow. Use it either to settle or to walk.
class Position {
 public:
  Position(Model& model, Budget& budget)
      : store(model.domains, budget), model_(model), agenda_(model, store) {
    for (int unknown = 0; unknown < store.unknowns(); ++unknown) {
      keep(unknown, model.start[unknown]);
    }
  }

  void keep(int unknown, Mask values) { broken |= !store.keep(unknown, values); }

  // Goes to the fixed point of these rungs, by the quickest way.
  void settle(Rungs rungs) {
    agenda_.follow(rungs);
    for (int resume = 0; !broken && !(broken = !agenda_.settle(rungs));) {
      std::optional<Literal> failed;
      for (Rungs probes = rungs & model_.probes; probes && !failed; probes &= probes - 1) {
        failed = probe(lowest(probes), rungs).find(resume);
      }
      if (!failed) return;
      store.strike(*failed);
      resume = failed->unknown;
    }
  }

  // Takes up to `limit` steps, each the easiest move of the cheapest rung that has one.
  std::vector<Step> walk(Rungs rungs, size_t limit, bool with_reasons) {
    agenda_.follow(rungs);
    std::vector<Step> steps;
    while (!broken && steps.size() < limit) {
      agenda_.wake();
      std::optional<Step> step;
      for (Rungs rest = rungs; rest && !step; rest &= rest - 1) {
        step = easiest(lowest(rest), rungs, with_reasons);
      }
      if (!step) break;
      broken = step->move.contradiction();
      for (auto [unknown, values] : step->move.removed) keep(unknown, ~values);
      steps.push_back(std::move(*step));
    }
    return steps;
  }

  // Every move that the constraints of a rung have, none of them taken.
  std::vector<Step> offers(int rung) {
    agenda_.follow(bit(rung));
    agenda_.wake();
    std::vector<Step> steps;
    for (const auto& [c, move] : renew_offers(rung)) steps.push_back({rung, c, move});
    return steps;
  }

  Store store;
  bool broken = false;  // A contradiction has been met.

 private:
  struct Offer {
    int constraint;
    Move move;
  };

  Probe probe(int rung, Rungs rungs) { return {model_, store, model_.probe_runs[rung] & rungs}; }

  std::optional<Step> easiest(int rung, Rungs rungs, bool with_reasons) {
    if (model_.probes & bit(rung)) return probe(rung, rungs).easiest(rung);
    std::vector<Offer>& offers = renew_offers(rung);
    if (offers.empty()) return {};
    auto best = std::ranges::min_element(offers, {}, [](const Offer& offer) {
      const Move& move = offer.move;
      return std::tuple(!move.contradiction(), move.length, move.clutter, offer.constraint);
    });
    Step step{rung, best->constraint, std::move(best->move)};
    step.on_offer = int(offers.size());
    offers.erase(best);
    if (with_reasons) {
      step.reason = model_.constraints[step.constraint].propagator->reason(store, step.move, 0);
    }
    return step;
  }

  // A rung's offers are kept from step to step. Only constraints that were woken are asked again.
  std::vector<Offer>& renew_offers(int rung) {
    std::vector<Offer>& offers = offers_[rung];
    std::erase_if(offers, [&](Offer& offer) {
      if (agenda_.waits(offer.constraint)) return true;
      for (auto& [unknown, values] : offer.move.removed) values &= store[unknown];
      auto done = [](Removal removal) { return removal.values == 0; };
      return std::erase_if(offer.move.removed, done) && offer.move.removed.empty();
    });
    store.budget.tick(offers.size());
    std::vector<Move> moves;
    for (int c; (c = agenda_.pop(bit(rung))) >= 0; moves.clear()) {
      Propagator& propagator = *model_.constraints[c].propagator;
      store.budget.tick(propagator.watches.size());
      propagator.offer(store, moves);
      for (Move& move : moves) offers.push_back({c, std::move(move)});
    }
    return offers;
  }

  Model& model_;
  Agenda agenda_;
  std::array<std::vector<Offer>, kRungs> offers_;
};

}  // namespace cluesmith
