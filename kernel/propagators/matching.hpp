// A bipartite matching: each demand needs so many resources, and a resource serves one at most.
//
// This is the part of Regin's matching filter that finds the resources which every matching uses.
// Say that A and B need one each, and that A can have x or y, and so can B. Match A to x and B to
// y. No alternating path leads from either to a free resource, so both are used: {A, B} is a Hall
// set.
#pragma once

#include <optional>

#include "propagator.hpp"

namespace cluesmith {

struct Option {
  Literal literal;  // True if the demand takes the resource.
  int resource;
};

struct Demand {
  int total;
  std::vector<Option> options;
};

// Fails if the demands cannot all be met, and marks as taken each resource that every matching
// uses. The witness is a Hall set: demands that together have no resource to spare, or too few.
class Matching final : public Propagator {
 public:
  Matching(std::vector<Demand> demands, std::vector<std::optional<Literal>> taken)
      : demands_(std::move(demands)), taken_(std::move(taken)) {
    for (const Demand& demand : demands_) {
      for (const Option& option : demand.options) watches.push_back({option.literal.unknown});
    }
    for (const auto& literal : taken_) {
      if (literal) watches.push_back({literal->unknown});
    }
    needs_witness = true;
  }

  bool propagate(Store& store) override { return propagate_by(store, {}); }

  bool propagate_by(Store& store, Witness hall_set) override {
    if (!match_all(store, hall_set)) return false;
    const std::vector<bool> spare = spare_resources(store);
    for (size_t resource = 0; resource < taken_.size(); ++resource) {
      if (!spare[resource] && taken_[resource] && !store.place(*taken_[resource])) return false;
    }
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    if (!match_all(store)) return moves.push_back({.witness = hall_set()});
    const std::vector<bool> spare = spare_resources(store);
    for (size_t resource = 0; resource < taken_.size(); ++resource) {
      if (spare[resource] || !taken_[resource] || store.certain(*taken_[resource])) continue;
      // Asking its holder to move fails, and visits just those who stand in the way.
      visited_.assign(demands_.size(), false);
      if (holder_[resource] != kSettled) augment(store, holder_[resource]);
      Move move = use_resources(store, int(resource));
      auto same = [&](const Move& other) { return other.witness == move.witness; };
      if (move.witness.empty() || std::ranges::none_of(moves, same)) moves.push_back(move);
    }
  }

 private:
  static constexpr int kFree = -1, kSettled = -2;

  // Meets all the demands, or `only` these if any are named.
  bool match_all(const Store& store, Witness only = {}) {
    holder_.assign(taken_.size(), kFree);
    visited_.assign(demands_.size(), false);
    std::vector<int> owed;
    for (const Demand& demand : demands_) {
      owed.push_back(demand.total);
      for (auto [literal, resource] : demand.options) {
        if (!store.certain(literal)) continue;
        if (holder_[resource] == kSettled || --owed.back() < 0) return false;
        holder_[resource] = kSettled;
      }
    }
    for (size_t demand = 0; demand < demands_.size(); ++demand) {
      if (!only.empty() && !std::ranges::count(only, int(demand))) continue;
      for (; owed[demand] > 0; --owed[demand]) {
        visited_.assign(demands_.size(), false);
        if (!augment(store, int(demand))) return false;
      }
    }
    return true;
  }

  // One more resource for the demand, by an alternating path.
  bool augment(const Store& store, int demand) {
    visited_[demand] = true;
    for (auto [literal, resource] : demands_[demand].options) {
      const int holder = holder_[resource];
      if (!store.possible(literal) || holder == kSettled) continue;
      if (holder == kFree || (!visited_[holder] && augment(store, holder))) {
        holder_[resource] = demand;
        return true;
      }
    }
    return false;
  }

  // A resource is spare if it is free, or if its holder can move to a spare one.
  std::vector<bool> spare_resources(const Store& store) const {
    std::vector<bool> spare(taken_.size()), can_move(demands_.size());
    auto within_reach = [&](Option c) { return spare[c.resource] && store.possible(c.literal); };
    for (bool grew = true; std::exchange(grew, false);) {
      for (size_t resource = 0; resource < spare.size(); ++resource) {
        spare[resource] =
            holder_[resource] == kFree || (holder_[resource] >= 0 && can_move[holder_[resource]]);
      }
      for (size_t demand = 0; demand < demands_.size(); ++demand) {
        if (!can_move[demand] && std::ranges::any_of(demands_[demand].options, within_reach)) {
          can_move[demand] = grew = true;
        }
      }
    }
    return spare;
  }

  std::vector<int> hall_set() const {
    std::vector<int> demands;
    for (size_t demand = 0; demand < visited_.size(); ++demand) {
      if (visited_[demand]) demands.push_back(int(demand));
    }
    return demands;
  }

  // The move that takes `first` and every other resource of the Hall set just visited.
  Move use_resources(Store& store, int first) const {
    Move move{.witness = hall_set()};
    move.length = std::max(1, int(move.witness.size()));
    const size_t mark = store.mark();
    bool fits = true;
    for (int resource = 0; resource < int(taken_.size()); ++resource) {
      const bool held =
          resource == first || (holder_[resource] >= 0 && visited_[holder_[resource]]);
      if (held && taken_[resource]) fits &= store.place(*taken_[resource]);
    }
    if (fits) move.removed.assign(store.trail().begin() + mark, store.trail().end());
    store.undo(mark);
    return move;
  }

  std::vector<Demand> demands_;
  std::vector<std::optional<Literal>> taken_;  // For each resource, what is true once it is taken.
  std::vector<int> holder_;
  std::vector<bool> visited_;
};

}  // namespace cluesmith
