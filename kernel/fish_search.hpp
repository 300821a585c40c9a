// The search for the fish of one position. `base_and_cover.hpp` says what a fish is.
//
// It picks the bases, and then covers the first literal that still lacks a cover in each way that
// it can, as in an exact cover search.
#pragma once

#include "bits.hpp"
#include "propagator.hpp"

namespace cluesmith {

// What the fish of every position are drawn from.
struct FishModel {
  struct Sector {
    int total;
    bool base, cover;  // The parts that it may play.
    std::vector<int> members{};
  };

  std::vector<Literal> literals;  // In order, and each once.
  std::vector<Sector> sectors;
  // For each literal, `depth` sectors that hold it, and as many covers. Short lists are filled up
  // with a sector past the last.
  std::vector<int> sectors_of, covers_of;
  size_t depth = 0;
  int fewest_bases, most_bases, most_fins;
  bool all_of_one = true;
};

// One fish; those of the fewest bases; a smallest for each literal; or also each that has a name.
enum class WantedFish { kFirst, kSmallest, kEverySize, kEvery };

// Sets hold the live literals of the position, numbered afresh so that few words will do.
template <size_t kWords>
class FishSearch {
  using Set = Bits<kWords>;
  using Wanted = WantedFish;

 public:
  // Iterative deepening on the number of bases, so that each literal falls to a smallest fish. The
  // fish come in order of their bases, and then of their fins.
  std::vector<Move> run(const FishModel& model, std::span<const int> live, Store& store,
                        Wanted wanted) {
    model_ = &model, live_ = live, store_ = &store, wanted_ = wanted;
    moves_.clear(), bases_.clear(), covers_.clear();  // The last search may have run out of time.
    const Set all = read_sectors();
    caught_ = {};
    targets_ = suspects_ = model.most_fins > 0 && model.all_of_one ? outside_every_template() : all;
    if (!targets_ && all) return {};
    choose_bases();
    if (!all) {  // Then any bases need no cover at all.
      if (int(usable_.size()) < model.fewest_bases) return {};
      usable_.resize(model.fewest_bases);
      usable_.insert(usable_.begin(), model.fewest_bases);
      return {{.witness = usable_}};
    }
    for (int size = model.fewest_bases; size <= model.most_bases && targets_; ++size) {
      start_bounds(size);
      grow_base(size, 0, 0, bounds_.size());
      if (!lists_all(size + 1)) targets_ = targets_ & ~caught_;
      if (wanted <= Wanted::kSmallest && !moves_.empty()) break;
    }
    std::ranges::stable_sort(moves_, {},
                             [](const Move& move) { return std::pair(move.length, move.clutter); });
    return std::move(moves_);
  }

 private:
  // Finned fish of three bases or more are legion, and differ in nothing that a player cares for.
  bool lists_all(int bases) const {
    return wanted_ == Wanted::kEvery && (model_->most_fins == 0 || bases <= 2);
  }

  int sectors() const { return int(model_->sectors.size()); }
  int total(int sector) const { return model_->sectors[sector].total; }
  std::span<const int> sectors_of(size_t at) const {
    return {model_->sectors_of.data() + live_[at] * model_->depth, model_->depth};
  }
  std::span<const int> covers_of(size_t at) const {
    return {model_->covers_of.data() + live_[at] * model_->depth, model_->depth};
  }

  // Returns all the live literals.
  Set read_sectors() {
    Set all;
    members_.assign(sectors() + 1, {});
    for (size_t at = 0; at < live_.size(); ++at) {
      all.set(at);
      for (int s : sectors_of(at)) members_[s].set(at);
    }
    members_.back() = {};
    coverable_ = members_;
    barred_.assign(sectors() + 1, 0);
    barred_.back() = 1;
    return all;
  }

  // A sector is no use as a base once its one literal stands alone in all that could cover it.
  void choose_bases() {
    usable_.clear();
    for (int s = 0; s < sectors(); ++s) {
      if (!model_->sectors[s].base) continue;
      const Set members = members_[s];
      const bool solved = model_->all_of_one && members.single() &&
                          (covered_with(members.first()) | members) == members;
      if (!solved) usable_.push_back(s);
    }
  }

  // A lower bound on the covers that some targets need. Literals of the bases that can share no
  // cover each need their own, one for each base that holds them. They are `picked` greedily, and
  // `reach` is what their covers could take in.
  struct Bound {
    Set targets, picked, reach;
    int covers_left;
  };

  // With fins, a target that falls lies in more covers than there are fins. So fewer than `size`
  // covers are left for the literals that share none with it, which is a bound of its own.
  void start_bounds(int size) {
    bounds_.clear();
    if (!model_->all_of_one) {
      bounds_.push_back({targets_, {}, ~Set{}, 0});  // With all in reach, it never prunes.
    } else if (model_->most_fins == 0) {
      bounds_.push_back({targets_, {}, {}, size});
    } else {
      targets_.each([&](size_t at) {
        bounds_.push_back({{}, {}, covered_with(at), size - 1});
        bounds_.back().targets.set(at);
      });
    }
  }

  Bound with_base(Bound bound, const Set& members) const {
    (bound.picked & members).each([&](size_t) { --bound.covers_left; });
    for (Set rest; bound.covers_left >= 0 && (rest = members & ~bound.reach); --bound.covers_left) {
      bound.picked.set(rest.first());
      bound.reach |= covered_with(rest.first());
    }
    return bound;
  }

  // The bases so far keep to the bounds from `first` to `end`.
  void grow_base(int size, size_t from, size_t first, size_t end) {
    if (int(bases_.size()) == size) return cover_base(first, end);
    if (bounds_.size() < 2 * end - first) bounds_.resize(2 * end - first);
    for (size_t i = from; i < usable_.size() && targets_; ++i) {
      const int base = usable_[i];
      // As a cover too, it would only cancel.
      const Set was_coverable = std::exchange(coverable_[base], {});
      size_t kept = end;
      for (size_t at = first; at < end; ++at) {
        bounds_[kept] = with_base(bounds_[at], members_[base]);
        // It is kept if it still holds. A branch here could not be predicted.
        kept += bounds_[kept].covers_left >= 0 && (bounds_[kept].targets & targets_);
      }
      if (kept > end) {
        bases_.push_back(base), ++barred_[base];
        // A sector may repeat, but without fins a repeat never removes more.
        grow_base(size, model_->most_fins > 0 ? i : i + 1, end, kept);
        bases_.pop_back(), --barred_[base];
      }
      coverable_[base] = was_coverable;
    }
  }

  // The same bound, afresh: false if so many covers are too few for the literals that lack some.
  bool may_fit(const Set* lacking, Set reach, int covers) const {
    for (int j = weight_ - 1; j >= 0; --j) {
      for (Set rest; (rest = lacking[j] & ~reach);) {
        if ((covers -= j + 1) < 0) return false;
        reach |= covered_with(rest.first());
      }
    }
    return true;
  }

  // The targets that may still fall, once the covers so far have this total weight.
  Set still_in_reach(const Set* lacking, Set targets, int weight) const {
    if (!model_->all_of_one) return targets;
    const Set* hopes = lacking + weight_;
    if (model_->most_fins > 0) {
      (Set{targets}).each([&](size_t at) {
        int misses_left = -1;
        for (int j = 0; j < weight_; ++j) misses_left += hopes[j][at];
        if (!may_fit(lacking, covered_with(at), misses_left)) targets.reset(at);
      });
    }
    return targets && may_fit(lacking, {}, weight_ + model_->most_fins - weight) ? targets : Set{};
  }

  // The literals that can share a cover with this one.
  Set covered_with(size_t at) const {
    Set covered;
    for (int c : covers_of(at)) covered |= coverable_[c];
    return covered;
  }

  // Counts are kept in layers of bits, `weight_` of them for each of two questions. Layer j of
  // `lacking` has the literals that lack more than j covers. Layer j of `hopes` has the suspects
  // that at most j of the covers' total has missed, counting each base that holds one as a miss. A
  // suspect falls if it is missed fewer than `weight_` times.
  //
  // With the bases row 1 and column 1, `lacking` starts as {both lines, r1c1}, since r1c1 lacks two
  // covers. Box 1 as a cover takes its cells one layer down: {the lines outside the box and r1c1,
  // nothing}. It misses the suspects outside the box, which then need every cover still to come.
  void cover_base(size_t first, size_t end) {
    weight_ = 0;
    for (int s : bases_) weight_ += total(s);
    layers_.assign(2 * weight_, {});
    Set *lacking = layers_.data(), *hopes = lacking + weight_;
    for (int s : bases_) {
      const Set members = members_[s];
      for (int j = int(bases_.size()) - 1; j > 0; --j) lacking[j] |= lacking[j - 1] & members;
      lacking[0] |= members;
    }
    for (int j = 0; j < weight_; ++j) hopes[j] = suspects_ & ~lacking[j];
    Set in_reach;
    for (size_t at = first; at < end; ++at) in_reach |= bounds_[at].targets;
    grow_cover(0, in_reach & hopes[weight_ - 1]);
  }

  void grow_cover(int weight, Set in_reach) {
    store_->budget.tick(weight_);
    const size_t at = 2 * weight_ * covers_.size();
    if (!layers_[at]) return record(layers_[at + 2 * weight_ - 1], weight - weight_);
    if (!(in_reach = still_in_reach(&layers_[at], in_reach & targets_, weight))) return;
    if (layers_.size() < at + 4 * weight_) layers_.resize(at + 4 * weight_);
    // Once every fish with one more of a cover has been tried, the later branches do without it.
    const std::span<const int> choices = covers_of(layers_[at].first());
    for (int c : choices) {
      if (barred_[c] == 0 && weight + total(c) - weight_ <= model_->most_fins &&
          lay_cover(at, c, in_reach)) {
        covers_.push_back(c);
        grow_cover(weight + total(c), in_reach & layers_[at + 4 * weight_ - 1]);
        covers_.pop_back();
      }
      ++barred_[c];
    }
    for (int c : choices) --barred_[c];
  }

  // Makes the next layers from those `at` this depth. Returns whether a target may still fall.
  bool lay_cover(size_t at, int cover, const Set& in_reach) {
    const Set members = members_[cover], *lacking = &layers_[at], *hopes = lacking + weight_;
    Set *still_lacking = &layers_[at + 2 * weight_], *hopes_left = still_lacking + weight_;
    const int total = this->total(cover), last = weight_ - 1;
    auto hope = [&](int j) {
      return (j + 1 >= total ? hopes[j + 1 - total] & members : Set{}) |
             (j >= total ? hopes[j - total] : Set{});
    };
    if (!(hope(last) & targets_ & in_reach)) return false;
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
      const auto [unknown, value] = model_->literals[live_[at]];
      if (removed.empty() || removed.back().unknown != unknown) removed.push_back({unknown, 0});
      removed.back().values |= bit(value);
    });
    auto empties = [&](Removal removal) { return (*store_)[removal.unknown] == removal.values; };
    if (std::ranges::any_of(removed, empties)) removed.clear();
    return removed;
  }

  // A template is one literal from each sector. No fish removes a literal that some template uses,
  // and templates are far cheaper to look for than finned fish.
  Set outside_every_template() {
    Set live, eliminated;
    for (const Set& members : members_) live |= members;
    for (Set unused = live; unused;) {
      const size_t at = unused.first();
      if (!finish_template(at, live, {}, unused)) eliminated.set(at);
      unused.reset(at);
    }
    return eliminated;
  }

  bool finish_template(size_t at, Set open, Set chosen, Set& unused) const {
    store_->budget.tick(members_.size());
    chosen.set(at);
    for (int s : sectors_of(at)) open = open & ~members_[s];
    Set narrowest;
    int fewest = INT32_MAX;
    for (int s = 0; s < sectors() && fewest > 1; ++s) {
      if (members_[s] & chosen) continue;
      const Set choices = members_[s] & open;
      if (const int count = choices.count(); count < fewest) narrowest = choices, fewest = count;
    }
    if (fewest == INT32_MAX) {
      unused = unused & ~chosen;
      return true;
    }
    for (Set choices = narrowest; choices;) {
      const size_t next = (choices & unused ? choices & unused : choices).first();
      if (finish_template(next, open, chosen, unused)) return true;
      choices.reset(next);
    }
    return false;
  }

  const FishModel* model_ = nullptr;
  std::span<const int> live_;  // For each of our numbers, the model's.
  Store* store_ = nullptr;
  Wanted wanted_ = Wanted::kFirst;
  std::vector<Move> moves_;
  std::vector<Set> members_, coverable_;  // Of each sector. The second is empty for a base.
  Set suspects_, caught_;
  Set targets_;  // The suspects for which a better fish may still be found.
  std::vector<int> usable_, bases_, covers_;
  std::vector<int> barred_;  // For each sector, the number of reasons not to take it as a cover.
  std::array<int, 64 * kWords> fewest_fins_{};
  std::vector<Bound> bounds_;
  std::vector<Set> layers_;
  int weight_ = 0;
};

}  // namespace cluesmith
