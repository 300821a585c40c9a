// Each group picks so many of its literals, and the weights of all that are picked sum to `total`.
#pragma once

#include "propagator.hpp"

namespace cluesmith {

struct Weighted {
  Literal literal;
  int weight;
};

struct Group {
  int picks;
  std::vector<Weighted> members;
};

// Keeps a value only if, with it, the total lies between the least and the most that can be picked.
class WeightedSum final : public Propagator {
 public:
  WeightedSum(int total, std::vector<Group> groups) : total_(total), groups_(std::move(groups)) {
    for (Group& group : groups_) {
      std::ranges::stable_sort(group.members, {}, &Weighted::weight);
      for (auto [literal, _] : group.members) {
        watches.push_back({literal.unknown, bit(literal.value), bit(literal.value)});
      }
    }
    open_.resize(watches.size());
    choices_.resize(groups_.size());
  }

  bool propagate(Store& store) override {
    int64_t least = 0, most = 0;
    Weighted* end = open_.data();
    for (size_t g = 0; g < groups_.size(); ++g) {
      Weighted* open = end;
      int picks = groups_[g].picks;
      int64_t picked = 0;
      // Without branches: this loop is most of a probe's time, and cannot be predicted.
      for (const Weighted& member : groups_[g].members) {
        const bool certain = store.certain(member.literal);
        picks -= certain, picked += certain * member.weight;
        *end = member;
        end += store.possible(member.literal) - certain;
      }
      least += picked, most += picked;
      if (picks < 0 || picks > end - open) return false;
      for (int i = 0; i < picks; ++i) least += open[i].weight, most += end[-1 - i].weight;
      choices_[g] = {open, int(end - open), picks};
    }
    if (total_ < least || total_ > most) return false;
    return std::ranges::all_of(choices_, [&](const Choice& choice) {
      return narrow(store, choice, total_ - least, most - total_);
    });
  }

 private:
  // What a group has still to decide: `picks` of `size` open members, the lightest first.
  struct Choice {
    const Weighted* open;
    int size, picks;
  };

  // The least can rise by `rise`, and the most can fall by `fall`, before the total is missed.
  static bool narrow(Store& store, Choice choice, int64_t rise, int64_t fall) {
    const auto [open, size, picks] = choice;
    if (picks > 0 && picks < size && open[size - 1].weight - open[0].weight <= std::min(rise, fall))
      return true;
    for (int i = 0; i < size; ++i) {
      const auto [literal, weight] = open[i];
      const bool can_pick = picks > 0 && weight - open[picks - 1].weight <= rise &&
                            open[size - picks].weight - weight <= fall;
      const bool can_skip = picks < size && (i >= picks || open[picks].weight - weight <= rise) &&
                            (i < size - picks || weight - open[size - picks - 1].weight <= fall);
      if (!can_pick && !store.strike(literal)) return false;
      if (!can_skip && !store.place(literal)) return false;
    }
    return true;
  }

  int total_;
  std::vector<Group> groups_;
  std::vector<Weighted> open_;
  std::vector<Choice> choices_;
};

}  // namespace cluesmith
