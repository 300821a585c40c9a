// Each group picks so many of its items, and an item that is picked adds one to each count that it
// lists. A count has a total; or it is a seat, which takes one item at most, and exactly one if its
// literal is true.
//
// A sum is one count; or a total, with another count added or taken away, once or twice. A value
// stays if, with it, the most and the least that the groups can give each sum are within its
// bounds. Say that t totals 2, that s is a seat, and that each of these groups picks one item:
//
//   items    weights in t - s   most
//   t,s  -   0  0               0
//   t,s  -   0  0               0
//   t    -   1  0               1
//
// By itself t has 1 to spare. But t - s is at least 1, so the third group picks its first item.
#pragma once

#include <array>
#include <numeric>
#include <optional>

#include "propagators/move_finder.hpp"

namespace cluesmith {

struct Item {
  Literal literal;
  std::vector<int> counts;  // The totals are numbered first, and then the seats. They may repeat.
};

struct ItemGroup {
  int picks;
  std::vector<Item> items;
};

// The witness is a sum that the groups can hardly make large enough: a count and its factor, and
// then another, whose factor may be 0. It is nothing if a group's own count makes the move.
class PairedSums final : public MoveFinder {
 public:
  using Totals = std::vector<std::optional<int>>;

  PairedSums(Totals totals, std::vector<Literal> seats, std::vector<ItemGroup> groups)
      : totals_(std::move(totals)),
        seats_(std::move(seats)),
        groups_(std::move(groups)),
        counts_(totals_.size() + seats_.size()) {
    for (const ItemGroup& group : groups_) {
      for (const auto& [literal, _] : group.items) {
        watches.push_back({literal.unknown, bit(literal.value), bit(literal.value)});
      }
    }
    for (Literal seat : seats_) watches.push_back({seat.unknown, 0, bit(seat.value)});
  }

  // A total that is hidden takes part in no sum.
  void show(const Totals& totals) {
    for (size_t at = 0; at < totals_.size(); ++at) totals_[at] = totals.at(at);
  }

 private:
  struct Term {
    int count = 0, factor = 0;
  };

  // What a group has still to decide: `picks` of the open items from `begin` to `end`.
  struct Choice {
    int picks, begin, end;
  };

  // A count in the position at hand. The pairs are for the factors -1 and 1.
  struct State {
    int made = 0;                // By the items that are sure to be picked.
    std::vector<int> choices{};  // Those that can add to it, in order.
    std::vector<int> ranges{};   // For each, the most that it can add less the least.
    std::array<int, 2> room{};   // What it has to spare after the most costly value.
    std::array<int, 2> risk{};   // How far the worst picks would leave it short.
  };

  // What a choice can give a sum at most, and how much of that one value can lose.
  struct Reach {
    int most, loss;
  };

  void find_moves(const Store& store, Witness only, std::vector<Move>& moves) override {
    if (!read(store, moves)) return;
    if (!only.empty()) return weigh(store, {only[0], only[1]}, {only[2], only[3]}, moves);
    for (int count = 0; count < int(counts_.size()); ++count) {
      if (is_known(count)) weigh_alone(store, count, moves);
    }
    for (int total = 0; total < int(totals_.size()); ++total) {
      if (is_known(total)) weigh_with_others(store, total, moves);
    }
  }

  // Lists the choices, and what each count has. False if some group cannot have its picks.
  bool read(const Store& store, std::vector<Move>& moves) {
    open_.clear();
    choices_.clear();
    for (State& count : counts_) count.made = 0, count.choices.clear();
    auto pick = [&](const Item& item) {
      for (int count : item.counts) ++counts_[count].made;
    };
    for (const ItemGroup& group : groups_) {
      int picks = group.picks;
      const int begin = int(open_.size());
      for (const Item& item : group.items) {
        if (store.certain(item.literal)) --picks, pick(item);
        if (store.open(item.literal)) open_.push_back(&item);
      }
      const std::span open = std::span(open_).subspan(begin);
      if (picks < 0 || picks > int(open.size())) {
        moves.assign(1, Move{});
        return false;
      }
      if (open.empty()) continue;
      if (picks == 0 || picks == int(open.size())) {
        Move& move = moves.emplace_back();
        for (const Item* item : open) {
          move.removed.push_back(removal(store, item->literal, picks == 0));
          if (picks) pick(*item);
        }
        continue;
      }
      for (const Item* item : open) {
        for (int count : item->counts) {
          std::vector<int>& its = counts_[count].choices;
          if (its.empty() || its.back() != int(choices_.size()))
            its.push_back(int(choices_.size()));
        }
      }
      choices_.push_back({picks, begin, int(open_.size())});
    }
    return true;
  }

  bool is_total(int count) const { return count < int(totals_.size()); }
  bool is_known(int count) const { return !is_total(count) || totals_[count]; }

  // The least that the choices must give a term.
  int need(const Store& store, Term term) const {
    if (term.factor == 0) return 0;
    const int bound = is_total(term.count)
                          ? *totals_[term.count]
                          : term.factor < 0 || store.certain(seats_[term.count - totals_.size()]);
    return term.factor * (bound - counts_[term.count].made);
  }

  static int weight(const Item& item, Term one, Term other) {
    int weight = 0;
    for (int count : item.counts) {
      weight += (count == one.count) * one.factor + (count == other.count) * other.factor;
    }
    return weight;
  }

  // Leaves the weights of the choice's items in `weights_`, the heaviest first.
  Reach reach(int choice, Term one, Term other) {
    const auto [picks, begin, end] = choices_[choice];
    weights_.clear();
    for (int at = begin; at < end; ++at) weights_.push_back(weight(*open_[at], one, other));
    std::ranges::sort(weights_, std::greater{});
    return {std::accumulate(weights_.begin(), weights_.begin() + picks, 0),
            std::max(weights_[picks - 1] - weights_.back(), weights_[0] - weights_[picks])};
  }

  // Adds the moves of one count, and notes how near it is to having any.
  void weigh_alone(const Store& store, int count, std::vector<Move>& moves) {
    State& state = counts_[count];
    state.ranges.assign(state.choices.size(), 0);
    for (int up : {0, 1}) {
      const Term term{count, 2 * up - 1};
      int most = 0, loss = 0;
      for (size_t at = 0; at < state.choices.size(); ++at) {
        const Reach its = reach(state.choices[at], term, {});
        most += its.most, loss = std::max(loss, its.loss);
        state.ranges[at] += its.most;
      }
      state.room[up] = most - loss - need(store, term);
      state.risk[!up] = most + need(store, {count, -term.factor});
      if (state.room[up] < 0) weigh(store, term, {}, moves);
    }
  }

  // Two counts say more together only where a choice cannot do its best for both. That costs the
  // sum at most the lesser of the two ranges, which is seldom more than the counts have to spare.
  void weigh_with_others(const Store& store, int total, std::vector<Move>& moves) {
    const State& own = counts_[total];
    if (own.choices.empty()) return;
    store.budget.tick(counts_.size());
    range_in_.assign(choices_.size(), 0);
    for (size_t at = 0; at < own.choices.size(); ++at) range_in_[own.choices[at]] = own.ranges[at];
    for (int count = 0; count < int(counts_.size()); ++count) {
      if (count == total || !is_known(count)) continue;
      const State& other = counts_[count];
      for (int times = count < total ? 2 : 1; times <= 2; ++times) {
        int cost = 0;
        for (size_t at = 0; at < other.choices.size(); ++at) {
          cost += std::min(range_in_[other.choices[at]], times * other.ranges[at]);
        }
        if (cost == 0) break;
        for (int up : {0, 1}) {
          for (int other_up : {0, 1}) {
            if (own.room[up] + times * other.room[other_up] >= cost) continue;
            if (own.room[up] >= times * other.risk[other_up]) continue;
            weigh(store, {total, 2 * up - 1}, {count, (2 * other_up - 1) * times}, moves);
          }
        }
      }
    }
  }

  // Adds the move of one sum, if it has one.
  void weigh(const Store& store, Term one, Term other, std::vector<Move>& moves) {
    involved_.clear();
    std::ranges::set_union(counts_[one.count].choices,
                           counts_[other.factor ? other.count : one.count].choices,
                           std::back_inserter(involved_));
    int spare = -need(store, one) - need(store, other), loss = 0, named = 0;
    for (int choice : involved_) {
      const Reach its = reach(choice, one, other);
      spare += its.most, loss = std::max(loss, its.loss), named += its.most != 0;
    }
    if (loss <= spare) return;
    // A reader holds in mind each count, as often as it is taken, and each group that adds to it.
    Move move{.witness = {one.count, one.factor, other.count, other.factor},
              .length = 1 + std::abs(other.factor) + named,
              .clutter = int(involved_.size())};
    for (int choice : involved_) {
      if (spare < 0 || reach(choice, one, other).loss <= spare) continue;
      const auto [picks, begin, end] = choices_[choice];
      for (const Item* item : std::span(open_).subspan(begin, end - begin)) {
        const int its = weight(*item, one, other);
        const bool cannot_pick = weights_[picks - 1] - its > spare;
        if (cannot_pick || its - weights_[picks] > spare) {
          move.removed.push_back(removal(store, item->literal, cannot_pick));
        }
      }
    }
    moves.push_back(std::move(move));
  }

  Totals totals_;
  std::vector<Literal> seats_;
  std::vector<ItemGroup> groups_;

  // Scratch space: the position at hand, and then the sum at hand.
  std::vector<State> counts_;
  std::vector<const Item*> open_;
  std::vector<Choice> choices_;
  std::vector<int> range_in_, involved_, weights_;
};

}  // namespace cluesmith
