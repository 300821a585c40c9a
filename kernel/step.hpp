// A move as the log keeps it.
#pragma once

#include <cmath>
#include <optional>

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
  std::optional<double> bits{};  // The fall in log2 of the ways to make the model's selections.

  static Gain since(size_t mark, const Model& model, const Store& store, bool contradiction) {
    Gain gain{.contradiction = contradiction};
    for (size_t at = mark; at < store.mark(); ++at) {
      const auto [unknown, values] = store.trail()[at];
      const Mask pinned = store.pinned_by(at);
      gain.removed += size(values);
      gain.decided += pinned != 0;
      gain.entries += (pinned & model.entries[unknown]) != 0;
    }
    if (!contradiction && !model.measured.empty()) gain.bits = bits_since(mark, model, store);
    return gain;
  }

  // Removals count for a little, so that a move which decides nothing yet still has a rank.
  double worth() const {
    if (contradiction) return 1e6;
    return bits ? *bits + 0.02 * removed : decided + entries + 0.1 * removed;
  }

 private:
  static double bits_since(size_t mark, const Model& model, const Store& store) {
    std::vector<Mask> before = store.domains();
    for (auto [unknown, lost] : std::span(store.trail()).subspan(mark)) before[unknown] |= lost;
    double bits = 0;
    for (const Selection& selection : model.measured) {
      bits += std::log2(ways(selection, before) / ways(selection, store.domains()));
    }
    // Libraries differ in the last digits of a logarithm, and no route should turn on those.
    return std::round(bits * 1024) / 1024;
  }

  // C(open, owed), and 1 if there is no way.
  static double ways(const Selection& selection, const std::vector<Mask>& domains) {
    int open = 0, owed = selection.total;
    for (auto [unknown, value] : selection.literals) {
      const bool certain = domains[unknown] == bit(value);
      owed -= certain, open += int(domains[unknown] >> value & 1) - certain;
    }
    double ways = 1;
    for (int i = 0; i < std::min(owed, open - owed); ++i) ways = ways * (open - i) / (i + 1);
    return ways;
  }
};

}  // namespace cluesmith
