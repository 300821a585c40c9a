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
    std::vector<std::pair<int, Mask>> counts;  // The number of each, and its value.
  };
  static constexpr size_t kLargestHouse = 16;  // Every subset of a house is tried.

  ChainModel(const Model& model, Rungs rungs, bool with_sets)
      : graph(model, rungs), groups(graph.counts.size()) {
    find_groups();
    if (with_sets) find_houses();
  }

  LinkGraph graph;
  std::vector<std::vector<std::vector<int>>> groups;  // For each count, where it meets others.
  std::vector<House> houses;

 private:
  void find_groups() {
    std::vector<std::vector<int>> counts_of(graph.literals.size());
    for (int at = 0; at < int(graph.counts.size()); ++at) {
      for (int member : graph.counts[at].members) counts_of[member].push_back(at);
    }
    for (int at = 0; at < int(graph.counts.size()); ++at) {
      std::map<int, std::vector<int>> shared;
      for (int member : graph.counts[at].members) {
        for (int other : counts_of[member]) shared[other].push_back(member);
      }
      for (auto& [other, members] : shared) {
        if (other != at && members.size() > 1) groups[at].push_back(std::move(members));
      }
    }
  }

  void find_houses() {
    std::map<std::vector<int>, decltype(House::counts)> by_unknowns;
    for (const auto& [constraint, members] : graph.counts) {
      std::vector<int> unknowns;
      Mask values = 0;
      for (int member : members) {
        unknowns.push_back(graph.literals[member].unknown);
        values |= bit(graph.literals[member].value);
      }
      if (!single(values)) continue;
      if (unknowns.size() > kLargestHouse) {
        throw std::invalid_argument("a house with almost locked sets has at most 16 unknowns");
      }
      by_unknowns[unknowns].emplace_back(constraint, values);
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
      : graph_(model.graph), store_(store), number_(graph_.literals.size(), -1) {
    add_single_nodes();
    for (int at = 0; at + 1 < int(literals.size()); ++at) {
      const int unknown = literals[at].unknown;
      if (size(store[unknown]) == 2 && literals[at + 1].unknown == unknown) {
        links.push_back({at, at + 1, -1, {}, 1});
      }
    }
    for (size_t at = 0; at < graph_.counts.size(); ++at) link(graph_.counts[at], model.groups[at]);
    for (const auto& house : model.houses) link(house);
  }

  std::vector<Literal> literals;  // Literal i is also node i.
  std::vector<Node> nodes;
  std::vector<Link> links;

 private:
  void add_single_nodes() {
    for (size_t at = 0; at < graph_.literals.size(); ++at) {
      if (!store_.open(graph_.literals[at])) continue;
      number_[at] = int(literals.size());
      literals.push_back(graph_.literals[at]);
    }
    for (Literal literal : literals) {
      Node& node = nodes.emplace_back();
      node.members.set(nodes.size() - 1);
      graph_.each_rival(graph_.number(literal), [&](int rival) {
        if (number_[rival] >= 0) node.rivals.set(number_[rival]);
      });
    }
  }

  Set open_among(const std::vector<int>& members) const {
    Set open;
    for (int member : members) {
      if (number_[member] >= 0) open.set(number_[member]);
    }
    return open;
  }

  int node_of(const Set& members) {
    if (members.single()) return int(members.first());
    const auto [known, is_new] = node_numbers_.try_emplace(members, int(nodes.size()));
    if (is_new) {
      Set rivals = ~Set{};
      members.each([&](size_t at) { rivals = rivals & nodes[at].rivals; });
      nodes.push_back({members, rivals});
    }
    return known->second;
  }

  void link(const LinkGraph::OneOf& count, const std::vector<std::vector<int>>& groups) {
    auto certain = [&](int member) { return store_.certain(graph_.literals[member]); };
    if (!graph_.in_force(count.constraint) || std::ranges::any_of(count.members, certain)) return;
    const Set open = open_among(count.members);
    std::vector<Set> parts;
    open.each([&](size_t at) { parts.push_back(nodes[at].members); });
    for (const auto& group : groups) {
      const Set part = open_among(group);
      if (part.count() > 1 && part != open) parts.push_back(part);
    }
    for (size_t a = 0; a < parts.size(); ++a) {
      for (size_t b = a + 1; b < parts.size(); ++b) {
        if ((parts[a] | parts[b]) != open) continue;
        links.push_back({node_of(parts[a]), node_of(parts[b]), count.constraint, {}, open.count()});
      }
    }
  }

  void link(const ChainModel::House& house) {
    Mask counted = 0;
    for (auto [constraint, value] : house.counts) {
      if (graph_.in_force(constraint)) counted |= value;
    }
    std::vector<int> open;
    for (int unknown : house.unknowns) {
      if (!store_.pinned(unknown) && !(store_[unknown] & ~counted)) open.push_back(unknown);
    }
    std::vector<Mask> values(bit(int(open.size())));  // For each subset of the open unknowns.
    store_.budget.tick(values.size());
    for (Mask subset = 1; subset < values.size(); ++subset) {
      values[subset] = values[subset & (subset - 1)] | store_[open[lowest(subset)]];
      if (single(subset) || size(values[subset]) != size(subset) + 1) continue;
      Set within;
      std::vector<int> by_value;
      for (Mask rest = values[subset]; rest; rest &= rest - 1) {
        const Set holders = holding(lowest(rest), open, subset);
        within |= holders;
        by_value.push_back(node_of(holders));
      }
      for (size_t a = 0; a < by_value.size(); ++a) {
        for (size_t b = a + 1; b < by_value.size(); ++b) {
          links.push_back(
              {by_value[a], by_value[b], house.counts[0].first, within, 2 * size(subset)});
        }
      }
    }
  }

  Set holding(int value, const std::vector<int>& unknowns, Mask subset) const {
    Set holders;
    for (; subset; subset &= subset - 1) {
      const Literal literal{unknowns[lowest(subset)], value};
      if (store_.possible(literal)) holders.set(number_[graph_.number(literal)]);
    }
    return holders;
  }

  const LinkGraph& graph_;
  const Store& store_;
  std::vector<int> number_;  // From the graph's numbers to ours; -1 if the literal is not open.
  std::map<Set, int> node_numbers_;
};

}  // namespace cluesmith
