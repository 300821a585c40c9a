// The strong links of a position, from which chains are made.
//
// A node is a set of open literals, and is true if one of them is. Two nodes are strongly linked if
// they cannot both be false:
//
//   - the two values left to an unknown;
//   - two nodes that hold all that is left of a count of one. A node of several literals is where
//     that count meets another, as a box meets a row;
//   - two values of an almost locked set: n unknowns that all differ, with n + 1 values between
//     them. If x is 1 or 2 and y is 2 or 3, then without the 1 they need the 3.
#pragma once

#include <map>
#include <stdexcept>

#include "bits.hpp"
#include "link_graph.hpp"

namespace cluesmith {

// What the links of every position are drawn from.
struct ChainModel {
  // Unknowns that have a count of one for each of some values, and so cannot share any of them.
  struct House {
    std::vector<int> unknowns;
    std::vector<std::pair<int, int>> counts;  // The place of each in the graph, and its value.
  };
  static constexpr size_t kLargestHouse = 16;  // Every subset of a house is tried.

  ChainModel(const Model& model, Rungs rungs, bool with_sets)
      : graph(model, rungs), overlapping(graph.counts.size()) {
    find_overlaps();
    if (with_sets) find_houses();
  }

  LinkGraph graph;
  std::vector<std::vector<int>> overlapping;  // For each count, those that share several literals.
  std::vector<House> houses;

 private:
  void find_overlaps() {
    for (int at = 0; at < int(graph.counts.size()); ++at) {
      std::map<int, int> shared;
      for (int member : graph.counts[at].members) {
        for (int other : graph.counts_of[member]) ++shared[other];
      }
      for (auto [other, members] : shared) {
        if (other != at && members > 1) overlapping[at].push_back(other);
      }
    }
  }

  void find_houses() {
    std::map<std::vector<int>, decltype(House::counts)> by_unknowns;
    for (int at = 0; at < int(graph.counts.size()); ++at) {
      std::vector<int> unknowns;
      Mask values = 0;
      for (int member : graph.counts[at].members) {
        unknowns.push_back(graph.literals[member].unknown);
        values |= bit(graph.literals[member].value);
      }
      if (!single(values)) continue;
      if (unknowns.size() > kLargestHouse) {
        throw std::invalid_argument("a house with almost locked sets has at most 16 unknowns");
      }
      by_unknowns[unknowns].emplace_back(at, lowest(values));
    }
    for (auto& [unknowns, counts] : by_unknowns) houses.push_back({unknowns, counts});
  }
};

// Sets hold the open literals of the position, numbered afresh so that few words will do.
template <size_t kWords>
class ChainLinks {
 public:
  using Set = Bits<kWords>;

  struct Node {
    Set members;
    Set rivals;  // The literals that conflict with every member.
  };

  struct Link {
    int first, second;  // Nodes.
    int constraint;     // Its count, or one of its house; -1 inside an unknown.
    Set within;         // For an almost locked set, all of its literals.
    int clutter;        // The unknowns that a reader has to look at.
  };

  ChainLinks(const ChainModel& model, const Store& store)
      : graph_(model.graph),
        store_(store),
        in_count_(graph_.counts.size()),
        in_unknown_(store.unknowns()) {
    add_single_nodes();
    for (int at = 0; at + 1 < int(literals.size()); ++at) {
      const int unknown = literals[at].unknown;
      if (size(store[unknown]) == 2 && literals[at + 1].unknown == unknown) {
        links.push_back({at, at + 1, -1, {}, 1});
      }
    }
    for (size_t at = 0; at < graph_.counts.size(); ++at) link(at, model.overlapping[at]);
    for (const auto& house : model.houses) link(house);
  }

  std::vector<Literal> literals;  // Literal i is also node i.
  std::vector<Node> nodes;
  std::vector<Link> links;

 private:
  void add_single_nodes() {
    std::vector<int> ours(graph_.literals.size(), -1), theirs;  // The numbers of open literals.
    for (int at = 0; at < int(ours.size()); ++at) {
      if (!store_.open(graph_.literals[at])) continue;
      ours[at] = int(literals.size());
      theirs.push_back(at), literals.push_back(graph_.literals[at]);
      in_unknown_[literals.back().unknown].set(ours[at]);
      for (int count : graph_.counts_of[at]) in_count_[count].set(ours[at]);
    }
    nodes.resize(literals.size());
    for (size_t at = 0; at < literals.size(); ++at) {
      Set rivals = in_unknown_[literals[at].unknown];
      for (int count : graph_.counts_of[theirs[at]]) {
        if (is_in_force(count)) rivals |= in_count_[count];
      }
      graph_.each_related_rival(theirs[at], [&](int rival) {
        if (ours[rival] >= 0) rivals.set(ours[rival]);
      });
      rivals.reset(at);
      nodes[at].members.set(at), nodes[at].rivals = rivals;
    }
  }

  bool is_in_force(size_t count) const { return graph_.in_force(graph_.counts[count].constraint); }

  // Nodes of several literals are looked up in a hash table with linear probing.
  int node_of(const Set& members) {
    if (members.single()) return int(members.first());
    if (slots_.size() < 2 * nodes.size()) {
      slots_.assign(std::bit_ceil(8 * nodes.size()), -1);
      for (size_t at = literals.size(); at < nodes.size(); ++at)
        slot_of(nodes[at].members) = int(at);
    }
    int& node = slot_of(members);
    if (node < 0) {
      node = int(nodes.size());
      Set rivals = ~Set{};
      members.each([&](size_t at) { rivals = rivals & nodes[at].rivals; });
      nodes.push_back({members, rivals});
    }
    return node;
  }

  int& slot_of(const Set& members) {
    for (size_t at = members.hash();; ++at) {
      int& slot = slots_[at & (slots_.size() - 1)];
      if (slot < 0 || nodes[slot].members == members) return slot;
    }
  }

  void link(size_t count, const std::vector<int>& overlapping) {
    const Set open = in_count_[count];
    if (!open || !is_in_force(count)) return;
    const auto& [constraint, members] = graph_.counts[count];
    auto certain = [&](int member) { return store_.certain(graph_.literals[member]); };
    if (std::ranges::any_of(members, certain)) return;
    parts_.clear();
    open.each([&](size_t at) { parts_.push_back(nodes[at].members); });
    const size_t singles = parts_.size();
    for (int other : overlapping) {
      const Set part = open & in_count_[other];
      if (part.count() > 1 && part != open) parts_.push_back(part);
    }
    const size_t first_partner = singles > 2 ? singles : 0;  // Two single nodes hold just two.
    for (size_t a = 0; a < parts_.size(); ++a) {
      for (size_t b = std::max(a + 1, first_partner); b < parts_.size(); ++b) {
        if ((parts_[a] | parts_[b]) != open) continue;
        links.push_back({node_of(parts_[a]), node_of(parts_[b]), constraint, {}, int(singles)});
      }
    }
  }

  void link(const ChainModel::House& house) {
    Mask counted = 0;
    std::array<int, kValues> count_of;
    for (auto [count, value] : house.counts) {
      if (is_in_force(count)) counted |= bit(value), count_of[value] = count;
    }
    std::vector<int> open;
    for (int unknown : house.unknowns) {
      if (!store_.pinned(unknown) && !(store_[unknown] & ~counted)) open.push_back(unknown);
    }
    const int constraint = graph_.counts[house.counts[0].first].constraint;
    std::vector<Mask> values(bit(int(open.size())));  // For each subset of the open unknowns.
    store_.budget.tick(values.size());
    for (Mask subset = 1; subset < values.size(); ++subset) {
      values[subset] = values[subset & (subset - 1)] | store_[open[lowest(subset)]];
      if (single(subset) || size(values[subset]) != size(subset) + 1) continue;
      Set within;
      for (Mask rest = subset; rest; rest &= rest - 1) within |= in_unknown_[open[lowest(rest)]];
      std::array<int, ChainModel::kLargestHouse + 1> by_value;
      size_t found = 0;
      for (Mask rest = values[subset]; rest; rest &= rest - 1) {
        by_value[found++] = node_of(within & in_count_[count_of[lowest(rest)]]);
      }
      for (size_t a = 0; a < found; ++a) {
        for (size_t b = a + 1; b < found; ++b) {
          links.push_back({by_value[a], by_value[b], constraint, within, 2 * int(found - 1)});
        }
      }
    }
  }

  const LinkGraph& graph_;
  const Store& store_;
  std::vector<Set> in_count_, in_unknown_;  // The open literals of each.
  std::vector<Set> parts_;
  std::vector<int> slots_;
};

}  // namespace cluesmith
