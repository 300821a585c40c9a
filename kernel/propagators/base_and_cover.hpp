// Fish: count constraints taken as bases, whose candidates all lie in others taken as covers.
//
// A literal's excess is the covers that hold it less the bases that hold it. With no excess below
// zero, the excesses of the true literals sum to the fins: the covers' totals less the bases'. So a
// literal with more excess than there are fins is false.
//
// An X-Wing: the bases are rows 1 and 5, whose 7s all lie in columns 2 and 8, the covers. Those
// four cells have excess 0, the rest of the columns have 1, and there are no fins. So the rest
// lose 7.
//
// The search picks the bases, and then covers the first literal that still lacks a cover in each
// way that it can, as in an exact cover search.
#pragma once

#include <optional>
#include <stdexcept>

#include "bits.hpp"
#include "propagator.hpp"

namespace cluesmith {

struct Sector {
  int total;
  std::vector<Literal> literals;
  bool base, cover;  // The parts that it may play.
};

struct FishLimits {
  int fewest_bases, most_bases, most_fins;
};

// A move is one fish. Its witness is the number of bases, the bases, and then the covers.
template <size_t kWords>
class BaseAndCover final : public Propagator {
  using Set = Bits<kWords>;

 public:
  // `literals` are those of the sectors, sorted, each once.
  BaseAndCover(std::vector<Literal> literals, const std::vector<Sector>& sectors, FishLimits limits)
      : literals_(std::move(literals)), limits_(limits), covers_of_(literals_.size()) {
    for (auto [unknown, value] : literals_) watches.push_back({unknown, bit(value)});
    for (const Sector& sector : sectors) {
      Set members;
      for (Literal literal : sector.literals) {
        const size_t at = std::ranges::lower_bound(literals_, literal) - literals_.begin();
        if (members[at]) throw std::invalid_argument("a sector holds a literal twice");
        members.set(at);
        if (sector.cover) covers_of_[at].push_back(int(sectors_.size()));
      }
      if (sector.total < 1) throw std::invalid_argument("a sector's total must be positive");
      sectors_.push_back({members, sector.total, sector.base});
      all_of_one_ &= sector.total == 1;
    }
    has_witness = true;
  }

  // One fish at a time, so that cheaper rungs go first, and a probe can tell each run as one step.
  bool propagate(Store& store) override {
    return std::ranges::all_of(search(store, Wanted::kFirst), [&](const Move& move) {
      return !move.contradiction() && store.remove(move.removed);
    });
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    std::ranges::move(search(store, Wanted::kSmallest), std::back_inserter(moves));
  }

  void offer_more(Store& store, std::vector<Move>& moves, bool every) override {
    const Wanted wanted = every ? Wanted::kEvery : Wanted::kEverySize;
    std::ranges::move(search(store, wanted), std::back_inserter(moves));
  }

  // A fish needs only that its bases hold nothing outside its covers. If it is a contradiction
  // because it would empty an unknown, it also needs the loss of that unknown's other values.
  std::vector<Removal> reason(Store& store, const Move& move, size_t mark) override {
    // A probe keeps no witness, but the same search finds the same fish again.
    const std::vector<int> witness =
        move.witness.empty() ? search(store, Wanted::kFirst).at(0).witness : move.witness;
    std::vector<int> excess(literals_.size());
    int fins = 0;
    for (size_t i = 1; i < witness.size(); ++i) {
      const int sign = int(i) <= witness[0] ? -1 : 1;
      fins += sign * sectors_[witness[i]].total;
      sectors_[witness[i]].members.each([&](size_t at) { excess[at] += sign; });
    }
    std::vector<Mask> absent(store.unknowns()), struck(store.unknowns());
    for (size_t at = 0; at < literals_.size(); ++at) {
      const auto [unknown, value] = literals_[at];
      if (excess[at] < 0) absent[unknown] |= bit(value);
      if (excess[at] > fins) struck[unknown] |= bit(value);
    }
    for (int u = 0; move.contradiction() && fins >= 0 && u < store.unknowns(); ++u) {
      if (!(store[u] & ~struck[u])) absent[u] = ~struck[u];
    }
    return store.removals_among(absent, mark);
  }

 private:
  // One fish; those of the fewest bases; a smallest for each literal; or also each that has a name.
  enum class Wanted { kFirst, kSmallest, kEverySize, kEvery };

  // Finned fish of three bases or more are legion, and differ in nothing that a player cares for.
  bool lists_all(int bases) const {
    return wanted_ == Wanted::kEvery && (limits_.most_fins == 0 || bases <= 2);
  }

  struct Members {
    Set members;
    int total;
    bool base;
  };

  // Iterative deepening on the number of bases, so that each literal falls to a smallest fish. The
  // fish come in order of their bases, and then of their fins.
  std::vector<Move> search(Store& store, Wanted wanted) {
    store_ = &store;
    wanted_ = wanted;
    moves_.clear(), bases_.clear(), covers_.clear();  // The last search may have run out of time.
    barred_.assign(sectors_.size(), 0);
    live_ = caught_ = {};
    for (size_t at = 0; at < literals_.size(); ++at) {
      if (store.possible(literals_[at])) live_.set(at);
    }
    suspects_ = limits_.most_fins > 0 && all_of_one_ ? outside_every_template(store.budget) : live_;
    targets_ = suspects_;
    if (!targets_ && live_) return {};
    choose_bases();
    if (!live_) {  // Then any bases need no cover at all.
      if (int(usable_.size()) < limits_.fewest_bases) return {};
      usable_.resize(limits_.fewest_bases);
      usable_.insert(usable_.begin(), limits_.fewest_bases);
      return {{.witness = usable_}};
    }
    for (int size = limits_.fewest_bases; size <= limits_.most_bases && targets_; ++size) {
      grow_base(size, 0, {}, targets_);
      if (!lists_all(size + 1)) targets_ = targets_ & ~caught_;
      if (wanted <= Wanted::kSmallest && !moves_.empty()) break;
    }
    std::ranges::stable_sort(moves_, {},
                             [](const Move& move) { return std::pair(move.length, move.clutter); });
    return std::move(moves_);
  }

  // A sector is no use as a base once its one literal stands alone in all that could cover it.
  void choose_bases() {
    usable_.clear();
    for (int s = 0; s < int(sectors_.size()); ++s) {
      if (!sectors_[s].base) continue;
      const Set members = sectors_[s].members & live_;
      auto same = [&](int c) { return (sectors_[c].members & live_) == members; };
      const bool solved =
          all_of_one_ && members.single() && std::ranges::all_of(covers_of_[members.first()], same);
      if (!solved) usable_.push_back(s);
    }
  }

  // The bases so far hold the literals `held`, and leave hope only for the targets `in_reach`.
  void grow_base(int size, size_t from, const Set& held, const Set& in_reach) {
    if (int(bases_.size()) == size) return cover_base();
    for (size_t i = from; i < usable_.size() && targets_; ++i) {
      bases_.push_back(usable_[i]);
      ++barred_[usable_[i]];  // As a cover too, it would only cancel.
      const Set more = held | (sectors_[usable_[i]].members & live_);
      if (const Set still = still_in_reach(in_reach & targets_, more, size)) {
        // A sector may repeat, but without fins a repeat never removes more.
        grow_base(size, limits_.most_fins > 0 ? i : i + 1, more, still);
      }
      --barred_[usable_[i]];
      bases_.pop_back();
    }
  }

  // The targets, less some that no fish of this size can catch if its bases hold these literals.
  // One that falls lies in more covers than there are fins, so fewer than `size` covers miss it.
  Set still_in_reach(Set targets, const Set& held, int size) const {
    if (!all_of_one_) return targets;
    if (!may_fit(held, size + limits_.most_fins)) return {};
    while (limits_.most_fins > 0 && targets) {
      if (may_fit(apart_from(targets.first(), held), size - 1)) break;
      targets.reset(targets.first());
    }
    return targets;
  }

  // False if more than `covers` of these literals would each need a cover of their own.
  bool may_fit(Set literals, int covers) const {
    for (; literals && covers > 0; --covers) literals = apart_from(literals.first(), literals);
    return !literals;
  }

  // Those of the literals that can share no cover with this one.
  Set apart_from(size_t at, Set literals) const {
    for (int c : covers_of_[at]) {
      if (barred_[c] == 0) literals = literals & ~sectors_[c].members;
    }
    return literals;
  }

  // Counts are kept in layers of bits, `weight_` of them for each of two questions. Layer j of
  // `lacking` has the literals that lack more than j covers. Layer j of `hopes` has the suspects
  // that at most j of the covers' total has missed, counting each base that holds one as a miss. A
  // suspect falls if it is missed fewer than `weight_` times.
  //
  // With the bases row 1 and column 1, `lacking` starts as {both lines, r1c1}, since r1c1 lacks two
  // covers. Box 1 as a cover takes its cells one layer down: {the lines outside the box and r1c1,
  // nothing}. It misses the suspects outside the box, which then need every cover still to come.
  void cover_base() {
    weight_ = 0;
    for (int s : bases_) weight_ += sectors_[s].total;
    layers_.assign(2 * weight_, {});
    Set *lacking = layers_.data(), *hopes = lacking + weight_;
    for (int s : bases_) {
      const Set members = sectors_[s].members & live_;
      for (int j = int(bases_.size()) - 1; j > 0; --j) lacking[j] |= lacking[j - 1] & members;
      lacking[0] |= members;
    }
    for (int j = 0; j < weight_; ++j) hopes[j] = suspects_ & ~lacking[j];
    grow_cover(0);
  }

  void grow_cover(int weight) {
    store_->budget.tick(weight_);
    const size_t at = 2 * weight_ * covers_.size();
    if (!layers_[at]) return record(layers_[at + 2 * weight_ - 1], weight - weight_);
    if (layers_.size() < at + 4 * weight_) layers_.resize(at + 4 * weight_);
    // Once every fish with one more of a cover has been tried, the later branches do without it.
    const std::vector<int>& choices = covers_of_[layers_[at].first()];
    for (int c : choices) {
      if (barred_[c] == 0 && weight + sectors_[c].total - weight_ <= limits_.most_fins &&
          lay_cover(at, sectors_[c])) {
        covers_.push_back(c);
        grow_cover(weight + sectors_[c].total);
        covers_.pop_back();
      }
      ++barred_[c];
    }
    for (int c : choices) --barred_[c];
  }

  // Makes the next layers from those `at` this depth. Returns whether a target may still fall.
  bool lay_cover(size_t at, const Members& cover) {
    const Set members = cover.members, *lacking = &layers_[at], *hopes = lacking + weight_;
    Set *still_lacking = &layers_[at + 2 * weight_], *hopes_left = still_lacking + weight_;
    const int total = cover.total, last = weight_ - 1;
    auto hope = [&](int j) {
      return (j + 1 >= total ? hopes[j + 1 - total] & members : Set{}) |
             (j >= total ? hopes[j - total] : Set{});
    };
    if (!(hope(last) & targets_)) return false;
    for (int j = 0; j <= last; ++j) {
      still_lacking[j] = (lacking[j] & ~members) | (j < last ? lacking[j + 1] : Set{});
      hopes_left[j] = hope(j);
    }
    return true;
  }

  void record(Set caught, int fins) {
    const bool all = lists_all(int(bases_.size()));
    if (fins >= 0 && !improves(caught & targets_, fins) && !(all && caught)) return;
    Move move{.witness = {int(bases_.size())}, .length = int(bases_.size()), .clutter = fins};
    move.witness.insert(move.witness.end(), bases_.begin(), bases_.end());
    move.witness.insert(move.witness.end(), covers_.begin(), covers_.end());
    // With less cover than base there is no answer at all.
    if (fins >= 0) move.removed = removals(caught);
    caught_ |= caught;
    if (fins == 0 && !all) targets_ = targets_ & ~caught;
    if (move.contradiction() || wanted_ == Wanted::kFirst) targets_ = {};
    moves_.push_back(std::move(move));
  }

  // Whether some of these targets has not yet been caught with so few fins.
  bool improves(Set targets, int fins) {
    bool improved = false;
    targets.each([&](size_t at) {
      if (caught_[at] && fins >= fewest_fins_[at]) return;
      fewest_fins_[at] = fins;
      improved = true;
    });
    return improved;
  }

  // Nothing, if an unknown would lose all that it has: that is a contradiction.
  std::vector<Removal> removals(Set caught) const {
    std::vector<Removal> removed;
    caught.each([&](size_t at) {
      const auto [unknown, value] = literals_[at];
      if (removed.empty() || removed.back().unknown != unknown) removed.push_back({unknown, 0});
      removed.back().values |= bit(value);
    });
    auto empties = [&](Removal removal) { return (*store_)[removal.unknown] == removal.values; };
    if (std::ranges::any_of(removed, empties)) removed.clear();
    return removed;
  }

  // A template is one literal from each sector. No fish removes a literal that some template uses,
  // and templates are far cheaper to look for than finned fish.
  Set outside_every_template(Budget& budget) {
    Set unused, eliminated;
    for (const Members& sector : sectors_) unused |= sector.members & live_;
    while (unused) {
      const size_t at = unused.first();
      if (!finish_template(at, live_, {}, unused, budget)) eliminated.set(at);
      unused.reset(at);
    }
    return eliminated;
  }

  bool finish_template(size_t at, Set open, Set chosen, Set& unused, Budget& budget) const {
    budget.tick(sectors_.size());
    chosen.set(at);
    for (const Members& sector : sectors_) {
      if (sector.members[at]) open = open & ~sector.members;
    }
    std::optional<Set> narrowest;
    for (const Members& sector : sectors_) {
      if (sector.members & chosen) continue;
      const Set choices = sector.members & open;
      if (!narrowest || choices.count() < narrowest->count()) narrowest = choices;
      if (!choices || choices.single()) break;
    }
    if (!narrowest) {
      unused = unused & ~chosen;
      return true;
    }
    for (Set choices = *narrowest; choices;) {
      const size_t next = (choices & unused ? choices & unused : choices).first();
      if (finish_template(next, open, chosen, unused, budget)) return true;
      choices.reset(next);
    }
    return false;
  }

  std::vector<Literal> literals_;
  FishLimits limits_;
  std::vector<Members> sectors_;
  std::vector<std::vector<int>> covers_of_;
  bool all_of_one_ = true;

  // The state of one search.
  Store* store_ = nullptr;
  Wanted wanted_ = Wanted::kFirst;
  std::vector<Move> moves_;
  Set live_, suspects_, caught_;
  Set targets_;  // The suspects for which a better fish may still be found.
  std::vector<int> usable_, bases_, covers_;
  std::vector<int> barred_;  // For each sector, the number of reasons not to take it as a cover.
  std::array<int, 64 * kWords> fewest_fins_{};
  std::vector<Set> layers_;
  int weight_ = 0;
};

// The literals of some sectors, in order and each once.
inline std::vector<Literal> literals_of(const std::vector<Sector>& sectors) {
  std::vector<Literal> literals;
  for (const Sector& sector : sectors) {
    literals.insert(literals.end(), sector.literals.begin(), sector.literals.end());
  }
  std::ranges::sort(literals);
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  return literals;
}

}  // namespace cluesmith
