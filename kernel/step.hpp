// A move as the log keeps it.
#pragma once

#include "model.hpp"

namespace cluesmith {

// In place of a constraint's number: a probe made the step, or a rung in Python did.
constexpr int kByProbe = -1, kByTechnique = -2;

// How to come by a probe's proof again.
struct Script {
  std::vector<Literal> inner{};  // The candidates that its inner probe strikes, in order.
  std::vector<int> avoided{};    // The constraints that it does without.
};

struct Step {
  int rung;
  int constraint;
  Move move;
  std::vector<Removal> reason{};  // The earlier removals that it needs, if they were asked for.
  std::vector<Step> proof{};      // For a probe, from the assumption to the contradiction.
  int on_offer = 1;               // How many moves its rung had at the time.
  Script script{};

  Literal assumed() const { return {move.removed[0].unknown, lowest(move.removed[0].values)}; }
};

// What follows from a move, once some rungs have run.
struct Gain {
  int removed = 0, decided = 0, entries = 0;
  bool contradiction = false;

  static Gain since(size_t mark, const Model& model, const Store& store, bool contradiction) {
    Gain gain{.contradiction = contradiction};
    for (size_t at = mark; at < store.mark(); ++at) {
      const auto [unknown, values] = store.trail()[at];
      const Mask pinned = store.pinned_by(at);
      gain.removed += size(values);
      gain.decided += pinned != 0;
      gain.entries += (pinned & model.entries[unknown]) != 0;
    }
    return gain;
  }

  // Removals count for a little, so that a move which decides nothing yet still has a rank.
  double worth() const { return contradiction ? 1e6 : decided + entries + 0.1 * removed; }
};

}  // namespace cluesmith
