// Claimants compete for seats. Each needs so many, and a seat goes to one at most.
#pragma once

#include <optional>

#include "propagator.hpp"

namespace cluesmith {

struct Claim {
  Literal literal;  // True if the claimant takes the seat.
  int seat;
};

struct Claimant {
  int total;
  std::vector<Claim> claims;
};

// Fails if the claimants cannot all be seated, and marks as taken each seat that every seating
// uses. The witness is a Hall set: claimants that together have no seat to spare, or too few.
class Matching final : public Propagator {
 public:
  Matching(std::vector<Claimant> claimants, std::vector<std::optional<Literal>> taken)
      : claimants_(std::move(claimants)), taken_(std::move(taken)) {
    for (const Claimant& claimant : claimants_) {
      for (const Claim& claim : claimant.claims) watches.push_back({claim.literal.unknown});
    }
    for (const auto& literal : taken_) {
      if (literal) watches.push_back({literal->unknown});
    }
  }

  bool propagate(Store& store) override {
    if (!seat_everyone(store)) return false;
    const std::vector<bool> spare = spare_seats(store);
    for (size_t seat = 0; seat < taken_.size(); ++seat) {
      if (!spare[seat] && taken_[seat] && !store.place(*taken_[seat])) return false;
    }
    return true;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    if (!seat_everyone(store)) return moves.push_back({.witness = hall_set()});
    const std::vector<bool> spare = spare_seats(store);
    for (size_t seat = 0; seat < taken_.size(); ++seat) {
      if (spare[seat] || !taken_[seat] || store.certain(*taken_[seat])) continue;
      // Asking its holder to move fails, and visits just those who stand in the way.
      visited_.assign(claimants_.size(), false);
      if (holder_[seat] != kSettled) find_seat(store, holder_[seat]);
      Move move = fill_seats(store, int(seat));
      auto same = [&](const Move& other) { return other.witness == move.witness; };
      if (move.witness.empty() || std::ranges::none_of(moves, same)) moves.push_back(move);
    }
  }

 private:
  static constexpr int kFree = -1, kSettled = -2;

  bool seat_everyone(const Store& store) {
    holder_.assign(taken_.size(), kFree);
    visited_.assign(claimants_.size(), false);
    std::vector<int> owed;
    for (const Claimant& claimant : claimants_) {
      owed.push_back(claimant.total);
      for (auto [literal, seat] : claimant.claims) {
        if (!store.certain(literal)) continue;
        if (holder_[seat] == kSettled || --owed.back() < 0) return false;
        holder_[seat] = kSettled;
      }
    }
    for (size_t claimant = 0; claimant < claimants_.size(); ++claimant) {
      for (; owed[claimant] > 0; --owed[claimant]) {
        visited_.assign(claimants_.size(), false);
        if (!find_seat(store, int(claimant))) return false;
      }
    }
    return true;
  }

  // One more seat for the claimant, by an alternating path.
  bool find_seat(const Store& store, int claimant) {
    visited_[claimant] = true;
    for (auto [literal, seat] : claimants_[claimant].claims) {
      const int holder = holder_[seat];
      if (!store.possible(literal) || holder == kSettled) continue;
      if (holder == kFree || (!visited_[holder] && find_seat(store, holder))) {
        holder_[seat] = claimant;
        return true;
      }
    }
    return false;
  }

  // A seat is spare if it is free, or if its holder can move to a spare one.
  std::vector<bool> spare_seats(const Store& store) const {
    std::vector<bool> spare(taken_.size()), can_move(claimants_.size());
    auto within_reach = [&](Claim c) { return spare[c.seat] && store.possible(c.literal); };
    for (bool grew = true; std::exchange(grew, false);) {
      for (size_t seat = 0; seat < spare.size(); ++seat) {
        spare[seat] = holder_[seat] == kFree || (holder_[seat] >= 0 && can_move[holder_[seat]]);
      }
      for (size_t claimant = 0; claimant < claimants_.size(); ++claimant) {
        if (!can_move[claimant] && std::ranges::any_of(claimants_[claimant].claims, within_reach)) {
          can_move[claimant] = grew = true;
        }
      }
    }
    return spare;
  }

  std::vector<int> hall_set() const {
    std::vector<int> claimants;
    for (size_t claimant = 0; claimant < visited_.size(); ++claimant) {
      if (visited_[claimant]) claimants.push_back(int(claimant));
    }
    return claimants;
  }

  // The move that takes `first` and every other seat of the Hall set just visited.
  Move fill_seats(Store& store, int first) const {
    Move move{.witness = hall_set()};
    move.length = std::max(1, int(move.witness.size()));
    const size_t mark = store.mark();
    bool fits = true;
    for (int seat = 0; seat < int(taken_.size()); ++seat) {
      const bool held = seat == first || (holder_[seat] >= 0 && visited_[holder_[seat]]);
      if (held && taken_[seat]) fits &= store.place(*taken_[seat]);
    }
    if (fits) move.removed.assign(store.trail().begin() + mark, store.trail().end());
    store.undo(mark);
    return move;
  }

  std::vector<Claimant> claimants_;
  std::vector<std::optional<Literal>> taken_;  // For each seat, what is true once it is taken.
  std::vector<int> holder_;
  std::vector<bool> visited_;
};

}  // namespace cluesmith
