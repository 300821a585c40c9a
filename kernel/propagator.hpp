// What every kind of constraint does: remove candidates, offer moves, and give reasons.
#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <vector>

#include "store.hpp"

namespace cluesmith {

// Wakes a constraint when `unknown` loses one of `lost`, or is pinned to one of `pinned`.
struct Watch {
  int unknown;
  Mask lost = kAll;
  Mask pinned = 0;
};

// How many watches must fire, in either way, before a constraint can have anything to say.
struct Slack {
  int lost = 0, pinned = 0;
};

// One deduction, of the size that a person would make at a time.
struct Move {
  std::vector<Removal> removed{};  // Nothing, for a contradiction.
  std::vector<int> witness{};      // For the wording; each propagator says what it holds.
  int length = 1;                  // How many things its proof holds in mind.
  int clutter = 0;                 // Among moves of one length, less is easier to see.
  bool places = false;  // It says what some unknowns are, and not just what they are not.

  bool contradiction() const { return removed.empty(); }
};

using Witness = std::span<const int>;

// A kind of propagator that comes in hundreds names this as its `allocator_type`, and is then
// handed its model's memory for its own lists.
using Allocator = std::pmr::polymorphic_allocator<>;

// A propagator keeps no state between calls, and fewer candidates never make it deduce less.
class Propagator {
 public:
  explicit Propagator(Allocator memory = {}) : watches(memory) {}
  virtual ~Propagator() = default;

  // Removes candidates that the constraint rules out. Returns false on a contradiction.
  virtual bool propagate(Store& store) = 0;

  // The same, by just the argument of one of its moves, if it can tell its arguments apart.
  virtual bool propagate_by(Store& store, Witness) { return propagate(store); }

  virtual Slack slack(const Store&) const { return {}; }

  // The moves that the constraint has to offer; by default, all of its removals as one.
  virtual void offer(Store& store, std::vector<Move>& moves) {
    const size_t mark = store.mark();
    if (!propagate(store)) {
      moves.emplace_back();
    } else if (store.mark() > mark) {
      moves.push_back({.removed = {store.trail().begin() + mark, store.trail().end()}});
    }
    store.undo(mark);
  }

  // For a propagator whose `offer` keeps to its shortest moves: longer ones too, at least one for
  // each candidate that it can remove. With `every`, also those that add no removal to the others.
  virtual void offer_more(Store& store, std::vector<Move>& moves, bool /*every*/) {
    offer(store, moves);
  }

  // For chains: the literals of which exactly one is true, and the pairs that cannot both be.
  virtual std::span<const Literal> one_of() const { return {}; }
  virtual std::vector<std::pair<Literal, Literal>> conflicts(const std::vector<Mask>&) const {
    return {};
  }

  // The removals since `mark` that `move` needs. Each is taken back in turn, the latest first, and
  // stays so if the move survives. So no propagator explains itself, and none can do so wrongly.
  virtual std::vector<Removal> reason(Store& store, const Move& move, size_t mark) {
    std::vector<Removal> needed, spare;
    auto survives_without = [&](Removal removal) {
      store.flip(removal);
      const bool survives = repeats(store, move);
      if (survives) {
        spare.push_back(removal);
      } else {
        store.flip(removal);
      }
      return survives;
    };
    if (watches.empty()) return needed;
    const auto [least, most] = std::ranges::minmax(watches, {}, &Watch::unknown);
    for (size_t at = store.mark(); at-- > mark;) {
      auto [unknown, values] = store.trail()[at];
      if (unknown < least.unknown || unknown > most.unknown) continue;  // Most of a large board.
      if (!reads(unknown) || survives_without({unknown, values})) continue;
      for (Mask rest = single(values) ? 0 : values; rest; rest &= rest - 1) {
        if (survives_without({unknown, bit(lowest(rest))})) values &= ~bit(lowest(rest));
      }
      needed.push_back({unknown, values});
    }
    for (Removal removal : spare) store.flip(removal);
    return needed;
  }

  // Search nodes spent inside the propagator, if it searches.
  virtual uint64_t nodes() const { return 0; }

  std::pmr::vector<Watch> watches;
  bool idempotent = false;  // A second run in a row never removes more.
  bool has_witness =
      false;  // A move's witness is its whole proof, and holds while its reason does.
  bool needs_witness = false;  // Its removals cannot be put in words without their move's witness.

 private:
  bool reads(int unknown) const {
    return std::ranges::find(watches, unknown, &Watch::unknown) != watches.end();
  }

  bool repeats(Store& store, const Move& move) {
    store.budget.tick(watches.size());
    const size_t mark = store.mark();
    const bool repeated =
        !propagate_by(store, move.witness) || (!move.contradiction() && store.gone(move.removed));
    store.undo(mark);
    return repeated;
  }
};

// A propagator's memory is its model's, and is freed with it.
struct Destroy {
  void operator()(Propagator* propagator) const { std::destroy_at(propagator); }
};
using OwnedPropagator = std::unique_ptr<Propagator, Destroy>;
using Propagators = std::vector<OwnedPropagator>;

}  // namespace cluesmith
