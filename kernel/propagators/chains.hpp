// Alternating inference chains. A literal that conflicts with both ends of one is false.
//
// Write = for a strong link (not both false), and - for a weak one (not both true):
//
//     a = b - c = d        z conflicts with a and with d
//
// If z is true, then a is false, so b is true, so c is false, so d is true, and that rules z out.
// So a chain is a path from "z is true" to "z is false". One breadth-first search finds the length
// of the shortest for every z at once, with a set of the z's at each node. Only then is a path
// traced, for those that are to be shown.
#pragma once

#include <queue>

#include "chain_links.hpp"

namespace cluesmith {

template <size_t kWords>
class ChainSearch {
  using Set = Bits<kWords>;

 public:
  ChainSearch(const ChainModel& model, const Store& store) : store_(store), links_(model, store) {
    index_strong_links();
    find_weak_links();
  }

  // The false literals, by the strong links that their shortest chain has, for so many lengths.
  std::vector<Set> false_by_length(size_t lengths) const {
    const auto& nodes = links_.nodes;
    // For each node, the literals whose truth is known to make it false, and to make it true.
    std::vector<Set> falsifiers(nodes.size()), verifiers(nodes.size());
    for (int node : linked_) falsifiers[node] = nodes[node].rivals;
    std::vector<Set> found;
    Set known;
    std::vector<int> changed;
    for (bool grew = true; grew;) {
      store_.budget.tick(links_.links.size());
      changed.clear();
      Set fresh;
      for (int node : linked_) {
        Set now = verifiers[node];
        for (auto [other, _] : strong_[node]) now |= falsifiers[other];
        if (now != std::exchange(verifiers[node], now)) changed.push_back(node);
        fresh |= now & nodes[node].rivals & ~known;
      }
      if (fresh) found.push_back(fresh);
      if (found.size() == lengths) break;
      for (int node : changed) {
        for (int other : weak_[node]) falsifiers[other] |= verifiers[node];
      }
      known |= fresh;
      grew = !changed.empty();
    }
    return found;
  }

  bool strike_all(Store& store) const {
    bool fits = true;
    for (const Set& targets : false_by_length(SIZE_MAX)) {
      targets.each([&](size_t at) { fits &= store.strike(links_.literals[at]); });
    }
    return fits;
  }

  // A shortest chain for each false literal, up to so many lengths. Unless `every` is wanted, a
  // literal that an earlier chain removes gets none of its own.
  void offer(size_t lengths, bool every, std::vector<Move>& moves) const {
    Set removed;
    for (const Set& targets : false_by_length(lengths)) {
      targets.each([&](size_t target) {
        if (removed[target] && !every) return;
        const std::vector<Hop> chain = trace(target);
        const Set caught = rivals(chain.front().from) & rivals(chain.back().to);
        removed |= caught;
        moves.push_back(move_of(chain, caught));
      });
    }
  }

 private:
  struct Edge {
    int to, link;
  };

  // One strong link of a chain: if `from` is false, `to` is true.
  struct Hop {
    int from = -1, to = -1, link = -1;
  };

  const Set& rivals(int node) const { return links_.nodes[node].rivals; }

  void index_strong_links() {
    std::vector<std::pair<int, Edge>> edges(2 * links_.links.size());
    for (int at = 0; at < int(links_.links.size()); ++at) {
      const auto& link = links_.links[at];
      edges[2 * at] = {link.first, {link.second, at}};
      edges[2 * at + 1] = {link.second, {link.first, at}};
    }
    strong_ = {links_.nodes.size(), edges};
    for (int node = 0; node < int(links_.nodes.size()); ++node) {
      if (!strong_[node].empty()) linked_.push_back(node);
    }
  }

  // Two nodes are weakly linked if the members of one are all rivals of the other.
  void find_weak_links() {
    const auto& nodes = links_.nodes;
    std::vector<std::pair<int, int>> firsts, weak;
    for (int node : linked_) firsts.emplace_back(nodes[node].members.first(), node);
    const Lists<int> starting_with(links_.literals.size(), firsts);
    size_t found = 0;
    for (int node : linked_) {
      store_.budget.tick(nodes.size());
      if (weak.size() < found + linked_.size()) weak.resize(2 * (found + linked_.size()));
      const Set friends = ~nodes[node].rivals;
      nodes[node].rivals.each([&](size_t rival) {
        for (int other : starting_with[rival]) {
          weak[found] = {node, other};  // With no branch, which could not be predicted.
          found += !(nodes[other].members & friends);
        }
      });
    }
    weak.resize(found);
    weak_ = {nodes.size(), weak};
  }

  // Dijkstra's search from "the target is true": the fewest links, and then the least clutter.
  std::vector<Hop> trace(size_t target) const {
    constexpr int kLinkCost = 1 << 12;
    const size_t nodes = links_.nodes.size();
    std::vector<Hop> made_true(nodes);
    std::vector<int> made_false_by(nodes, -1), cost(nodes, INT32_MAX);
    std::vector<char> is_false(nodes);
    using Reached = std::pair<int, int>;  // A cost, and a node that is true.
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
    auto falsify = [&](int node, int by, int so_far) {
      if (is_false[node]) return;
      is_false[node] = true;
      made_false_by[node] = by;
      for (auto [to, link] : strong_[node]) {
        const int total = so_far + kLinkCost + links_.links[link].clutter;
        if (total >= cost[to]) continue;
        cost[to] = total;
        made_true[to] = {node, to, link};
        queue.emplace(total, to);
      }
    };
    for (int node : linked_) {
      if (rivals(node)[target]) falsify(node, -1, 0);
    }
    store_.budget.tick(links_.links.size());
    while (!rivals(queue.top().second)[target]) {
      const auto [so_far, node] = queue.top();
      queue.pop();
      for (int other : weak_[node]) falsify(other, node, so_far);
    }
    std::vector<Hop> chain;
    for (int node = queue.top().second; node >= 0; node = made_false_by[chain.back().from]) {
      chain.push_back(made_true[node]);
    }
    std::ranges::reverse(chain);
    return chain;
  }

  Move move_of(const std::vector<Hop>& chain, const Set& caught) const {
    Move move{.length = int(chain.size())};
    move.witness.reserve(8 * chain.size());
    auto write = [&](const Set& set) {
      move.witness.push_back(set.count());
      set.each([&](size_t at) {
        move.witness.push_back(links_.literals[at].unknown * kValues + links_.literals[at].value);
      });
    };
    for (auto [from, to, at] : chain) {
      const auto& link = links_.links[at];
      move.clutter += link.clutter;
      move.witness.push_back(link.constraint);
      write(links_.nodes[from].members);
      write(links_.nodes[to].members);
      write(link.within);
    }
    caught.each([&](size_t at) { add_removal(move, links_.literals[at], store_); });
    return move;
  }

  const Store& store_;
  ChainLinks<kWords> links_;
  std::vector<int> linked_;  // The nodes that have a strong link.
  Lists<Edge> strong_;
  Lists<int> weak_;
};

// A move is one chain. For each strong link, its witness has the link's constraint and three lists:
// its two nodes, and its almost locked set. A list is its length, and then its literals, each as
// 64 * unknown + value.
class Chains final : public Propagator {
 public:
  Chains(const Model& model, Rungs rungs, bool with_sets) : model_(model, rungs, with_sets) {
    if (model_.graph.literals.size() > kMostLiterals) {
      throw std::invalid_argument("a search for chains takes at most 4096 literals");
    }
    watches = model_.graph.watches();
    has_witness = true;
  }

  bool propagate(Store& store) override {
    bool fits = true;
    search(store, [&](const auto& found) { fits = found.strike_all(store); });
    return fits;
  }

  void offer(Store& store, std::vector<Move>& moves) override {
    search(store, [&](const auto& found) { found.offer(1, false, moves); });
  }

  void offer_more(Store& store, std::vector<Move>& moves, bool every) override {
    search(store, [&](const auto& found) { found.offer(SIZE_MAX, every, moves); });
  }

  // Weak links hold on any board. A strong link needs all that it leaves out to be gone.
  std::vector<Removal> reason(Store& store, const Move& move, size_t mark) override {
    if (move.witness.empty()) return Propagator::reason(store, move, mark);
    const LinkGraph& graph = model_.graph;
    std::vector<Mask> absent(store.unknowns());
    for (auto at = move.witness.begin(); at != move.witness.end();) {
      const int constraint = *at++;
      const std::vector<Literal> first = read(at), second = read(at), within = read(at);
      if (constraint < 0) {
        absent[first[0].unknown] = kAll;
      } else if (!within.empty()) {
        for (Literal literal : within) absent[literal.unknown] = kAll;
      } else {
        auto count = std::ranges::find(graph.counts, constraint, &LinkGraph::OneOf::constraint);
        for (int member : count->members) {
          absent[graph.literals[member].unknown] |= bit(graph.literals[member].value);
        }
      }
    }
    return store.removals_among(absent, mark);
  }

 private:
  static constexpr size_t kMostLiterals = 4096;

  static std::vector<Literal> read(std::vector<int>::const_iterator& at) {
    std::vector<Literal> literals(*at++);
    for (Literal& literal : literals) {
      literal = {*at / kValues, *at % kValues};
      ++at;
    }
    return literals;
  }

  template <class Use>
  void search(const Store& store, Use use) const {
    const auto open = std::ranges::count_if(model_.graph.literals,
                                            [&](Literal literal) { return store.open(literal); });
    if (open <= 128) return use(ChainSearch<2>(model_, store));
    if (open <= 256) return use(ChainSearch<4>(model_, store));
    if (open <= 1024) return use(ChainSearch<16>(model_, store));
    use(ChainSearch<kMostLiterals / 64>(model_, store));
  }

  ChainModel model_;
};

}  // namespace cluesmith
