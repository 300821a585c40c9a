// Builds a model from Python's data. Every index that the kernel will trust is checked here.
#pragma once

#include <nanobind/nanobind.h>

#include <set>
#include <unordered_map>

#include "count_search.hpp"
#include "model.hpp"
#include "places.hpp"
#include "propagators/automaton.hpp"
#include "propagators/band_sums.hpp"
#include "propagators/base_and_cover.hpp"
#include "propagators/chains.hpp"
#include "propagators/connected.hpp"
#include "propagators/count.hpp"
#include "propagators/loop.hpp"
#include "propagators/matching.hpp"
#include "propagators/paired_sums.hpp"
#include "propagators/relation.hpp"
#include "propagators/support.hpp"
#include "propagators/touch.hpp"
#include "propagators/weighted_sum.hpp"

namespace cluesmith {

inline int below(int limit, int number, const char* what) {
  if (number < 0 || number >= limit) throw std::out_of_range(std::string(what) + " out of range");
  return number;
}

inline Pairs make_pairs(const std::vector<std::pair<int, int>>& allowed) {
  for (auto [first, second] : allowed) {
    below(kValues, first, "value");
    below(kValues, second, "value");
  }
  return Pairs(allowed);
}

inline Transitions make_transitions(int states, const std::vector<std::array<int, 3>>& arrows) {
  below(1 << 20, states - 1, "number of states");
  std::vector<Transitions::Arrow> checked;
  for (auto [from, value, to] : arrows) {
    checked.push_back(
        {below(states, from, "state"), below(kValues, value, "value"), below(states, to, "state")});
  }
  return {states, checked};
}

// Python names an unknown by any hashable key, and a literal by a pair of a key and a value.
class Builder {
 public:
  // `unknowns` maps each key to its values.
  explicit Builder(nb::dict unknowns)
      : model(masks_of(unknowns)), count_search(model), places(unknowns) {}

  // From now on these unknowns start with these values, and all others with all of their own.
  void start_with(nb::dict givens) {
    model.start = model.domains;
    for (auto [key, values] : givens) model.start[unknown(key)] = mask_of(values);
  }

  // The same from a byte for each unknown: its one value, or any higher number for none.
  void start_from(nb::bytes givens) {
    if (givens.size() != model.start.size()) throw std::invalid_argument("expected a byte each");
    const auto* given = static_cast<const uint8_t*>(givens.data());
    for (size_t at = 0; at < model.start.size(); ++at) {
      model.start[at] = given[at] < kValues ? bit(given[at]) : kAll;
    }
  }

  // A given is a key and the mask of the values that it allows.
  void switch_givens(nb::handle givens, bool on) {
    for (nb::handle given : givens) {
      const auto [unknown, struck] = struck_by(given);
      model.start[unknown] = on ? ~struck : kAll;
    }
  }

  Removal struck_by(nb::handle given) const {
    auto [key, mask] = both(given);
    return {unknown(key), ~nb::cast<Mask>(mask)};
  }

  void count(int rung, int total, nb::handle literals) {
    count_between(rung, total, total, literals);
  }

  // A count for each pair of a key and some unknowns, which count if they hold `value`. So does the
  // key, if it holds `or_key`.
  void counts(int rung, int total, nb::handle groups, int value, std::optional<int> or_key) {
    below(kValues, value, "value");
    std::vector<Literal> literals;
    for (nb::handle group : groups) {
      auto [key, members] = both(group);
      literals.clear();
      if (or_key) literals.push_back({unknown(key), below(kValues, *or_key, "value")});
      for (nb::handle member : members) literals.push_back({unknown(member), value});
      add<Count>(rung, total, total, literals);
    }
  }

  void count_between(int rung, int least, int most, nb::handle literals) {
    add<Count>(rung, least, most, read_literals(literals));
  }

  // Neighbours are pairs of positions in the list of literals.
  void connected(int rung, nb::handle literals,
                 const std::vector<std::pair<int, int>>& neighbours) {
    std::vector<Literal> all = distinct_literals(literals);
    for (auto [a, b] : neighbours) {
      below(int(all.size()), a, "neighbour");
      below(int(all.size()), b, "neighbour");
    }
    add<Connected>(rung, std::move(all), neighbours);
  }

  // Each literal is an edge, whose ends are two points, numbered from 0.
  void loop(int rung, nb::handle literals, const std::vector<std::pair<int, int>>& ends) {
    std::vector<Loop::Edge> edges;
    int points = 0;
    for (Literal literal : distinct_literals(literals)) {
      const auto [from, to] = ends.at(edges.size());
      if (from == to) throw std::invalid_argument("an edge joins a point to itself");
      edges.push_back({literal, below(1 << 20, from, "point"), below(1 << 20, to, "point")});
      points = std::max({points, from + 1, to + 1});
    }
    add<Loop>(rung, std::move(edges), points);
  }

  // For each value, a count of one over these unknowns.
  void once_each(int rung, nb::handle keys, const std::vector<int>& values) {
    std::vector<Literal> literals;
    literals.reserve(nb::len_hint(keys));
    for (nb::handle key : keys) literals.push_back({unknown(key), 0});
    for (int value : values) {
      for (Literal& literal : literals) literal.value = below(kValues, value, "value");
      add<Count>(rung, 1, 1, literals);
    }
  }

  // A relation for each pair of keys.
  void relations(int rung, nb::handle couples, std::shared_ptr<const Pairs> pairs) {
    for (nb::handle couple : couples) {
      auto [first, second] = both(couple);
      add<Relation>(rung, unknown(first), unknown(second), pairs);
    }
  }

  // A demand is (total, [(literal, resource), ...]); a resource is a literal or None.
  void matching(int rung, nb::handle demands, nb::handle resources) {
    std::vector<std::optional<Literal>> taken;
    for (nb::handle resource : resources) {
      taken.push_back(resource.is_none() ? std::nullopt : std::optional(literal(resource)));
    }
    auto all = read_groups<Demand>(demands);
    for (const Demand& demand : all) {
      for (Option option : demand.options) below(int(taken.size()), option.resource, "resource");
    }
    add<Matching>(rung, std::move(all), std::move(taken));
  }

  // A group is (picks, [(literal, weight), ...]).
  void weighted_sum(int rung, int total, nb::handle groups) {
    add<WeightedSum>(rung, total, read_groups<Group>(groups));
  }

  // A total is None if it is hidden. A group is (picks, [(literal, first bin, second bin), ...]).
  void band_sums(int rung, const std::vector<std::optional<int>>& totals, nb::handle groups) {
    const int bins = below(kValues, int(totals.size()) - 1, "number of bins") + 1;
    auto bin = [&](nb::handle number) { return below(bins, nb::cast<int>(number), "bin"); };
    std::vector<EdgeGroup> all;
    for (nb::handle group : groups) {
      auto& [picks, edges] = all.emplace_back();
      picks = nb::cast<int>(group[0]);
      for (nb::handle edge : group[1])
        edges.push_back({literal(edge[0]), bin(edge[1]), bin(edge[2])});
    }
    add<BandSums>(rung, checked(totals), std::move(all));
  }

  void hide_totals(size_t constraint, Mask bins) {
    dynamic_cast<BandSums&>(*model.constraints.at(constraint).propagator).hide(bins);
  }

  // A total is None if it is hidden. A group is (picks, [(literal, counts), ...]).
  void paired_sums(int rung, const PairedSums::Totals& totals, nb::handle seats,
                   nb::handle groups) {
    std::vector<Literal> taken = read_literals(seats);
    std::vector<ItemGroup> all;
    for (nb::handle group : groups) {
      auto& [picks, items] = all.emplace_back();
      picks = nb::cast<int>(group[0]);
      for (nb::handle item : group[1]) {
        auto [pair, counts] = both(item);
        items.push_back({literal(pair), nb::cast<std::vector<int>>(counts)});
        for (int count : items.back().counts) {
          below(int(totals.size() + taken.size()), count, "count");
        }
      }
    }
    add<PairedSums>(rung, checked(totals), std::move(taken), std::move(all));
  }

  void show_totals(size_t constraint, const PairedSums::Totals& totals) {
    dynamic_cast<PairedSums&>(*model.constraints.at(constraint).propagator).show(checked(totals));
  }

  // Made of the constraints that were added since there were `before` of them.
  void support(int rung, nb::handle keys, int before) {
    const int now = int(model.constraints.size()), parts = now - below(now + 1, before, "part");
    add<Support>(rung, distinct_unknowns(keys), model.take_last(parts));
  }

  void automaton(int rung, nb::handle keys, Automaton::Tables tables,
                 const std::vector<int>& accepting) {
    std::vector<int> sequence = distinct_unknowns(keys);
    auto unlike = [&](const auto& table) { return !table || table->states != tables[0]->states; };
    if (tables.empty() || tables.size() != sequence.size() || std::ranges::any_of(tables, unlike)) {
      throw std::invalid_argument("each position needs a table over the same states");
    }
    add<Automaton>(rung, std::move(sequence), std::move(tables), accepting);
  }

  // A sector is (total, literals, may be a base, may be a cover).
  void fish(int rung, nb::handle sectors, int fewest_bases, int most_bases, int most_fins) {
    std::vector<Sector> all;
    for (nb::handle s : sectors) {
      all.push_back({below(1 << 10, nb::cast<int>(s[0]), "total"), read_literals(s[1]),
                     nb::cast<bool>(s[2]), nb::cast<bool>(s[3])});
    }
    below(below(kValues, most_bases, "number of bases"), fewest_bases - 1, "number of bases");
    add<BaseAndCover>(rung, all, fewest_bases, most_bases, most_fins);
  }

  // These three work on the rungs that their own rung `uses`.
  void touch(int rung) { add<Touch>(rung, LinkGraph(model, used_by(rung))); }
  void chains(int rung, bool with_sets) { add<Chains>(rung, model, used_by(rung), with_sets); }
  void probe(int rung, Rungs reserve) {
    model.probes |= bit(below(kRungs, rung, "rung"));
    model.reserve[rung] = reserve;
  }

  void uses(int rung, Rungs others) { model.uses[below(kRungs, rung, "rung")] = others; }

  // The values that are entries, for the unknowns that have any.
  void set_entries(nb::handle entries) {
    std::ranges::fill(model.entries, 0);
    for (auto [key, values] : nb::cast<nb::dict>(entries)) {
      model.entries[unknown(key)] = mask_of(values);
    }
  }

  // A count is (total, literals).
  void measure_by(nb::handle counts) {
    model.measured.clear();
    for (nb::handle count : counts) {
      auto [total, literals] = both(count);
      model.measured.push_back({nb::cast<int>(total), read_literals(literals)});
    }
  }

  std::vector<Removal> read_removals(nb::handle pairs) const {
    std::vector<Removal> removals;
    for (auto [unknown, value] : read_literals(pairs)) removals.push_back({unknown, bit(value)});
    return removals;
  }

  int unknown(nb::handle key) const { return places[key]; }

  Model model;
  CountSearch count_search;

 private:
  Rungs used_by(int rung) const { return model.uses[below(kRungs, rung, "rung")]; }

  static std::vector<std::optional<int>> checked(std::vector<std::optional<int>> totals) {
    for (const std::optional<int>& total : totals) below(1 << 20, total.value_or(0), "total");
    return totals;
  }

  static Mask mask_of(nb::handle values) {
    Mask mask = 0;
    for (nb::handle value : values) mask |= bit(below(kValues, nb::cast<int>(value), "value"));
    return mask;
  }

  static std::vector<Mask> masks_of(nb::dict unknowns) {
    std::vector<Mask> masks;
    masks.reserve(unknowns.size());
    std::unordered_map<PyObject*, Mask> known;  // Most unknowns share their list of values.
    for (auto [_, values] : unknowns) {
      Mask& mask = known[values.ptr()];
      if (!mask) mask = mask_of(values);
      masks.push_back(mask);
    }
    if (std::ranges::count(masks, 0)) throw std::invalid_argument("an unknown has no values");
    return masks;
  }

  static std::pair<nb::handle, nb::handle> both(nb::handle pair) {
    if (!PyTuple_Check(pair.ptr()) || PyTuple_GET_SIZE(pair.ptr()) != 2) {
      throw nb::type_error("expected a tuple of two");
    }
    return {PyTuple_GET_ITEM(pair.ptr(), 0), PyTuple_GET_ITEM(pair.ptr(), 1)};
  }

  template <class Kind, class... Arguments>
  void add(int rung, Arguments&&... arguments) {
    model.add<Kind>(below(kRungs, rung, "rung"), std::forward<Arguments>(arguments)...);
  }

  Literal literal(nb::handle pair) const {
    auto [key, value] = both(pair);
    return {unknown(key), below(kValues, nb::cast<int>(value), "value")};
  }

  std::vector<Literal> read_literals(nb::handle pairs) const {
    std::vector<Literal> literals;
    literals.reserve(nb::len_hint(pairs));
    for (nb::handle pair : pairs) literals.push_back(literal(pair));
    return literals;
  }

  std::vector<Literal> distinct_literals(nb::handle pairs) const {
    std::vector<Literal> literals = read_literals(pairs);
    std::set<int> unknowns;
    for (Literal literal : literals) unknowns.insert(literal.unknown);
    if (unknowns.size() != literals.size())
      throw std::invalid_argument("an unknown is named twice");
    return literals;
  }

  template <class Kind>
  std::vector<Kind> read_groups(nb::handle groups) const {
    std::vector<Kind> all;
    for (nb::handle group : groups) {
      auto& [total, members] = all.emplace_back();
      total = nb::cast<int>(group[0]);
      for (nb::handle member : group[1]) {
        auto [pair, number] = both(member);
        members.push_back({literal(pair), below(1 << 20, nb::cast<int>(number), "number")});
      }
    }
    return all;
  }

  std::vector<int> distinct_unknowns(nb::handle keys) const {
    std::vector<int> unknowns;
    for (nb::handle key : keys) unknowns.push_back(unknown(key));
    if (std::set(unknowns.begin(), unknowns.end()).size() != unknowns.size()) {
      throw std::invalid_argument("an unknown is named twice");
    }
    return unknowns;
  }

  Places places;
};

}  // namespace cluesmith
