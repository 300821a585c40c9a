// Fish: count constraints taken as bases, whose candidates all lie in others taken as covers.
//
// A literal's excess is the covers that hold it less the bases that hold it. With no excess below
// zero, the excesses of the true literals sum to the fins: the covers' totals less the bases'. So a
// literal with more excess than there are fins is false.
//
// An X-Wing: the bases are rows 1 and 5, whose 7s all lie in columns 2 and 8, the covers. Those
// four cells have excess 0, the rest of the columns have 1, and there are no fins. So the rest
// lose 7.
#pragma once

#include <stdexcept>

#include "fish_search.hpp"

namespace cluesmith {

struct Sector {
  int total;
  std::vector<Literal> literals;
  bool base, cover;  // The parts that it may play.
};

// A move is one fish. Its witness is the number of bases, the bases, and then the covers.
class BaseAndCover final : public Propagator {
  using Wanted = WantedFish;

 public:
  BaseAndCover(const std::vector<Sector>& sectors, int fewest_bases, int most_bases,
               int most_fins) {
    model_.fewest_bases = fewest_bases, model_.most_bases = most_bases,
    model_.most_fins = most_fins;
    read_literals(sectors);
    read_sectors(sectors);
    index_sectors();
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
    std::vector<int> excess(model_.literals.size());
    int fins = 0;
    for (size_t i = 1; i < witness.size(); ++i) {
      const int sign = int(i) <= witness[0] ? -1 : 1;
      fins += sign * model_.sectors[witness[i]].total;
      for (int at : model_.sectors[witness[i]].members) excess[at] += sign;
    }
    std::vector<Mask> absent(store.unknowns()), struck(store.unknowns());
    for (size_t at = 0; at < model_.literals.size(); ++at) {
      const auto [unknown, value] = model_.literals[at];
      if (excess[at] < 0) absent[unknown] |= bit(value);
      if (excess[at] > fins) struck[unknown] |= bit(value);
    }
    for (int u = 0; move.contradiction() && fins >= 0 && u < store.unknowns(); ++u) {
      if (!(store[u] & ~struck[u])) absent[u] = ~struck[u];
    }
    return store.removals_among(absent, mark);
  }

 private:
  static constexpr size_t kMostLiterals = 2048;

  void read_literals(const std::vector<Sector>& sectors) {
    std::vector<Literal>& literals = model_.literals;
    for (const Sector& sector : sectors) {
      literals.insert(literals.end(), sector.literals.begin(), sector.literals.end());
    }
    std::ranges::sort(literals);
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    if (literals.size() > kMostLiterals) {
      throw std::invalid_argument("a search for fish takes at most 2048 literals");
    }
    for (auto [unknown, value] : literals) watches.push_back({unknown, bit(value)});
  }

  void read_sectors(const std::vector<Sector>& sectors) {
    for (const auto& [total, literals, base, cover] : sectors) {
      std::vector<int> members;
      for (Literal literal : literals) {
        members.push_back(
            int(std::ranges::lower_bound(model_.literals, literal) - model_.literals.begin()));
      }
      std::ranges::sort(members);
      if (std::ranges::adjacent_find(members) != members.end()) {
        throw std::invalid_argument("a sector holds a literal twice");
      }
      if (total < 1) throw std::invalid_argument("a sector's total must be positive");
      model_.sectors.push_back({total, base, cover, std::move(members)});
      model_.all_of_one &= total == 1;
    }
  }

  void index_sectors() {
    const int none = int(model_.sectors.size());
    std::vector<size_t> holders(model_.literals.size()), covers(holders);
    for (const auto& sector : model_.sectors) {
      for (int at : sector.members) model_.depth = std::max(model_.depth, ++holders[at]);
    }
    model_.sectors_of.assign(holders.size() * model_.depth, none);
    model_.covers_of = model_.sectors_of;
    for (int s = 0; s < none; ++s) {
      for (int at : model_.sectors[s].members) {
        model_.sectors_of[at * model_.depth + --holders[at]] = s;
        if (model_.sectors[s].cover) model_.covers_of[at * model_.depth + covers[at]++] = s;
      }
    }
  }

  std::vector<Move> search(Store& store, Wanted wanted) {
    live_.resize(model_.literals.size());
    size_t live = 0;
    for (int at = 0; at < int(live_.size()); ++at) {
      live_[live] = at;
      live += store.possible(model_.literals[at]);
    }
    live_.resize(live);
    if (live <= 64) return search_with<1>(store, wanted);
    if (live <= 256) return search_with<4>(store, wanted);
    return search_with<kMostLiterals / 64>(store, wanted);
  }

  template <size_t kWords>
  std::vector<Move> search_with(Store& store, Wanted wanted) {
    thread_local FishSearch<kWords> search;  // For its memory, which all constraints share.
    return search.run(model_, live_, store, wanted);
  }

  FishModel model_;
  std::vector<int> live_;
};

}  // namespace cluesmith
