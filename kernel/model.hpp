// A board as the kernel sees it: unknowns, and constraints that each stand on a numbered rung.
#pragma once

#include <array>
#include <span>

#include "propagator.hpp"

namespace cluesmith {

using Rungs = uint64_t;  // A set of rungs; a lower number is a cheaper rung.
constexpr int kRungs = 64;

// How readily a player notices an unknown that has one value left.
constexpr float kNaked = 0.25;

struct Constraint {
  OwnedPropagator propagator;
  int rung;
  bool in_force = true;     // False while a clue that it rests on is switched off.
  float salience = kNaked;  // How readily a player notices what it places.
};

struct Watcher {
  Mask lost, pinned;
  int constraint, rung;
};

// So many of these literals are true.
struct Selection {
  int total;
  std::vector<Literal> literals;
};

// Propagators use scratch space, so one thread at a time may work on a model.
class Model {
  // With `malloc`, making and freeing propagators takes longer than an easy board's search.
  // This stands first, so that it outlives them.
  std::pmr::monotonic_buffer_resource memory_;

 public:
  explicit Model(std::vector<Mask> domains)
      : domains(domains), start(domains), entries(std::move(domains)) {}
  Model(const Model&) = delete;

  template <class Kind, class... Arguments>
  void add(int rung, Arguments&&... arguments) {
    OwnedPropagator propagator(
        Allocator(&memory_).new_object<Kind>(std::forward<Arguments>(arguments)...));
    on_rung[rung].push_back(int(constraints.size()));
    constraints.push_back({std::move(propagator), rung});
    first_watcher_.clear();
    ++version;
  }

  void set_in_force(size_t constraint, bool on) {
    version += std::exchange(constraints.at(constraint).in_force, on) != on;
  }

  // Takes back the constraints added last, for one that is made of them.
  Propagators take_last(size_t count) {
    Propagators taken(count);
    for (; count > 0; constraints.pop_back()) {
      on_rung[constraints.back().rung].pop_back();
      taken[--count] = std::move(constraints.back().propagator);
    }
    return taken;
  }

  // The watchers of an unknown, cheapest rung first.
  std::span<const Watcher> watchers(int unknown) {
    if (first_watcher_.empty()) index_watchers();
    return {watchers_.data() + first_watcher_[unknown],
            watchers_.data() + first_watcher_[unknown + 1]};
  }

  // Whether a removal would leave its unknown with an entry.
  bool makes_entry(const Store& store, Removal removal) const {
    const Mask left = store[removal.unknown] & ~removal.values;
    return single(left) && (left & entries[removal.unknown]);
  }

  const std::vector<Mask> domains;  // Before any clue.
  std::vector<Mask> start;          // With the givens.
  std::vector<Mask> entries;        // The values that a player writes to fill the board.
  std::vector<Constraint> constraints;
  std::array<std::vector<int>, kRungs> on_rung;
  Rungs probes = 0;  // The rungs that are probes.
  Rungs easy = 0;    // Those that a player runs without planning.
  std::array<Rungs, kRungs>
      uses{};  // The rungs that a probe runs, or that a chain's links are from.
  std::array<Rungs, kRungs> reserve{};  // Those that a probe runs only where the rest fall short.
  std::vector<Selection> measured;      // If any: progress is the fall in the ways to make these.
  uint64_t version = 0;                 // It grows whenever the constraints in force change.

 private:
  void index_watchers() {
    first_watcher_.assign(domains.size() + 2, 0);
    for (const Constraint& constraint : constraints) {
      for (const Watch& watch : constraint.propagator->watches) ++first_watcher_[watch.unknown + 2];
    }
    for (size_t i = 1; i < first_watcher_.size(); ++i) first_watcher_[i] += first_watcher_[i - 1];
    watchers_.resize(first_watcher_.back());
    for (int rung = 0; rung < kRungs; ++rung) {
      for (int c : on_rung[rung]) {
        for (auto [unknown, lost, pinned] : constraints[c].propagator->watches) {
          watchers_[first_watcher_[unknown + 1]++] = {lost, pinned, c, rung};
        }
      }
    }
  }

  std::vector<Watcher> watchers_;
  std::vector<int> first_watcher_;
};

}  // namespace cluesmith
