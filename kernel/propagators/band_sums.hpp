// Bins stand in a row. Each group picks so many of its edges, and an edge that is picked adds one
// to the bin at each of its two ends. Some bins show their totals, and the others hide them.
//
// A band is a run of bins that holds none of the hidden bins or all of them, or it is the hidden
// bins together. So its total is known. An edge weighs 0, 1 or 2 in a band, and each group has a
// set of sums that its picks can reach. A value stays if, with it, one sum from each group makes
// the total. Say that bins 0 and 1 total 3, and each of these groups picks one edge:
//
//   edges            weights   sums
//   0-1  2-3         2  0      0, 2
//   1-1  1-2  2-2    2  1  0   0, 1, 2
//
// Only the second group can make the total odd, so it picks 1-2, and then the first picks 0-1.
#pragma once

#include <array>
#include <optional>

#include "propagators/move_finder.hpp"

namespace cluesmith {

struct Edge {
  Literal literal;
  int first, second;  // Its bins, which may be the same.

  int weight(Mask band) const { return int((band >> first & 1) + (band >> second & 1)); }
};

struct EdgeGroup {
  int picks;
  std::vector<Edge> edges;
};

// A set of reachable sums. With weights of 0, 1 and 2 it is always an arithmetic progression: a
// group that has a choice and an edge of weight 1 reaches every number between its bounds, any
// other group every second number, and one of the first kind fills the holes of all the rest.
struct Sums {
  int least = 0, most = 0;
  int by_ones = 0;  // How many of its groups are of the first kind.

  // Of so many `picks` among edges of which `edges[w]` weigh w.
  static Sums of(int picks, const std::array<int, 3>& edges) {
    const int least = std::max(0, picks - edges[0]) + std::max(0, picks - edges[0] - edges[1]);
    const int most = std::min(picks, edges[2]) + std::min(picks, edges[2] + edges[1]);
    return {least, most, edges[1] > 0 && least < most};
  }

  Sums operator+(Sums o) const { return {least + o.least, most + o.most, by_ones + o.by_ones}; }
  Sums operator-(Sums o) const { return {least - o.least, most - o.most, by_ones - o.by_ones}; }
};

// The witness is the bins of the band, or nothing if a group's own count makes the move.
class BandSums final : public MoveFinder {
 public:
  BandSums(const std::vector<std::optional<int>>& totals, std::vector<EdgeGroup> groups)
      : groups_(std::move(groups)) {
    for (const std::optional<int>& total : totals) {
      if (!total) never_shown_ |= bit(int(totals_.size()));
      all_ |= bit(int(totals_.size()));
      totals_.push_back(total.value_or(0));
    }
    for (const EdgeGroup& group : groups_) {
      for (const Edge& edge : group.edges) {
        watches.push_back({edge.literal.unknown, bit(edge.literal.value), bit(edge.literal.value)});
      }
    }
    hide(0);
  }

  // Hides the totals of these bins, and shows again any others that it was given.
  void hide(Mask bins) {
    hidden_ = (bins | never_shown_) & all_;
    bands_.clear();
    for (int first = 0; first < int(totals_.size()); ++first) {
      Mask run = 0;
      for (int last = first; last < int(totals_.size()); ++last) {
        run |= bit(last);
        if (!(run & hidden_) || (run & hidden_) == hidden_) bands_.push_back(run);
      }
    }
    if (hidden_ && std::ranges::count(bands_, hidden_) == 0) bands_.push_back(hidden_);
  }

 private:
  enum Fault { kTooMany, kTooFew, kOddOrEven, kNone };

  // What a group has still to decide: `picks` of the open edges from `begin` to `end`.
  struct Choice {
    int picks, begin, end;
    Mask bins;  // All that those edges reach.
  };

  // A choice whose edges lie partly in the band at hand.
  struct Share {
    const Choice* choice;
    std::array<int, 3> edges;  // By weight.
    Sums sums;
  };

  static Fault fault(Sums sums, int total) {
    if (sums.least > total) return kTooMany;
    if (sums.most < total) return kTooFew;
    return sums.by_ones == 0 && (total - sums.least) % 2 ? kOddOrEven : kNone;
  }

  void find_moves(const Store& store, Witness only, std::vector<Move>& moves) override {
    if (!read(store, moves)) return;
    Mask named = 0;
    for (int bin : only) named |= bit(bin);
    if (named) return weigh(store, named, moves);
    for (Mask band : bands_) {
      store.budget.tick(choices_.size() + 1);
      weigh(store, band, moves);
    }
  }

  // Lists the choices, and what each bin still needs. False if some group cannot have its picks.
  bool read(const Store& store, std::vector<Move>& moves) {
    open_.clear();
    choices_.clear();
    needs_ = totals_;
    hidden_need_ = 0;
    for (const EdgeGroup& group : groups_) {
      Choice choice{group.picks, int(open_.size()), 0, 0};
      for (const Edge& edge : group.edges) {
        if (store.certain(edge.literal)) {
          --choice.picks;
          --needs_[edge.first];
          --needs_[edge.second];
        } else if (store.possible(edge.literal)) {
          open_.push_back(edge);
          choice.bins |= bit(edge.first) | bit(edge.second);
        }
      }
      choice.end = int(open_.size());
      const int open = choice.end - choice.begin;
      if (choice.picks < 0 || choice.picks > open) {
        moves.assign(1, Move{});
        return false;
      }
      if (open == 0) continue;
      if (choice.picks == 0 || choice.picks == open) {
        Move& move = moves.emplace_back();
        for (int e = choice.begin; e < choice.end; ++e) {
          move.removed.push_back(removal(store, open_[e].literal, choice.picks == 0));
        }
      }
      choices_.push_back(choice);
      hidden_need_ += 2 * choice.picks;
    }
    hidden_need_ -= need_of(all_ & ~hidden_);
    return true;
  }

  int need_of(Mask shown) const {
    int need = 0;
    for (; shown; shown &= shown - 1) need += needs_[lowest(shown)];
    return need;
  }

  // Adds the moves of one band: a contradiction, or a move for each fault that rules out a value.
  void weigh(const Store& store, Mask band, std::vector<Move>& moves) {
    const int need = need_of(band & ~hidden_) + (band & hidden_ ? hidden_need_ : 0);
    const Sums all = share_out(band);
    if (const Fault now = fault(all, need); now != kNone) {
      moves.push_back(move_of(band, now, {}));
      return;
    }
    // One edge moves a bound by 2 at most, and takes away one group's choice.
    if (all.least + 2 <= need && need <= all.most - 2 && all.by_ones != 1) return;

    std::array<std::vector<Removal>, kNone> removed;
    for (const Share& share : shares_) {
      const auto [picks, begin, end, _] = *share.choice;
      if (picks == 0 || picks == end - begin) continue;  // Its own count has decided it.
      for (int e = begin; e < end; ++e) {
        const int weight = open_[e].weight(band);
        std::array<int, 3> others = share.edges;
        --others[weight];
        const Sums rest = all - share.sums;
        const Fault if_picked = fault(rest + Sums::of(picks - 1, others), need - weight);
        const Fault if_not = fault(rest + Sums::of(picks, others), need);
        if (if_picked != kNone)
          removed[if_picked].push_back(removal(store, open_[e].literal, true));
        if (if_not != kNone) removed[if_not].push_back(removal(store, open_[e].literal, false));
      }
    }
    for (Fault why : {kTooMany, kTooFew, kOddOrEven}) {
      if (!removed[why].empty()) moves.push_back(move_of(band, why, std::move(removed[why])));
    }
  }

  // The sums that all the choices together can put in the band. Lists their shares.
  Sums share_out(Mask band) {
    Sums all;
    shares_.clear();
    inside_ = 0;
    for (const Choice& choice : choices_) {
      if (!(choice.bins & band)) continue;
      if (!(choice.bins & ~band)) {
        all = all + Sums{2 * choice.picks, 2 * choice.picks};
        ++inside_;
        continue;
      }
      std::array<int, 3> edges{};
      for (int e = choice.begin; e < choice.end; ++e) ++edges[open_[e].weight(band)];
      shares_.push_back({&choice, edges, Sums::of(choice.picks, edges)});
      all = all + shares_.back().sums;
    }
    return all;
  }

  // A reader holds in mind each border of the band, and each group that adds to the bound or is
  // odd. A bound may as well be read off the bins outside the band, if fewer groups add to it
  // there.
  Move move_of(Mask band, Fault why, std::vector<Removal> removed) const {
    int within = inside_, without = int(choices_.size() - shares_.size()) - inside_, odd = 0;
    for (const auto& [choice, _, sums] : shares_) {
      const int bound = why == kTooMany ? sums.least : sums.most;
      within += bound > 0;
      without += bound < 2 * choice->picks;
      odd += sums.by_ones || sums.least % 2;
    }
    Move move{.removed = std::move(removed)};
    const int borders = size((band ^ band >> 1) & all_ >> 1);
    move.length = std::max(1, borders + (why == kOddOrEven ? odd : std::min(within, without)));
    move.clutter = std::min(size(band), size(all_ & ~band));
    for (; band; band &= band - 1) move.witness.push_back(lowest(band));
    return move;
  }

  std::vector<EdgeGroup> groups_;
  std::vector<int> totals_;
  Mask all_ = 0, never_shown_ = 0, hidden_ = 0;
  std::vector<Mask> bands_;

  // Scratch space: the position at hand, and then the band at hand.
  std::vector<Edge> open_;
  std::vector<Choice> choices_;
  std::vector<int> needs_;
  int hidden_need_ = 0;
  std::vector<Share> shares_;
  int inside_ = 0;  // How many choices lie wholly in the band.
};

}  // namespace cluesmith
