// The candidates left to each unknown, and the trail of removals that led there.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "budget.hpp"

namespace cluesmith {

using Mask = uint64_t;  // A set of values: bit v stands for the value v.
constexpr int kValues = 64;
constexpr Mask kAll = ~Mask{0};

constexpr Mask bit(int value) { return Mask{1} << value; }
constexpr int lowest(Mask values) { return std::countr_zero(values); }
constexpr bool single(Mask values) { return (values & (values - 1)) == 0; }

// std::popcount is a library call on plain x86-64; this stays inline.
constexpr int size(Mask values) {
  values -= values >> 1 & 0x5555555555555555;
  values = (values & 0x3333333333333333) + (values >> 2 & 0x3333333333333333);
  return int(((values + (values >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// "This unknown holds this value."
struct Literal {
  int unknown;
  int value;
  auto operator<=>(const Literal&) const = default;
};

struct Removal {
  int unknown;
  Mask values;
};

class Store {
 public:
  Store(std::vector<Mask> domains, Budget& budget)
      : budget(budget), domains_(std::move(domains)), pinned_at_(domains_.size()) {
    trail_.reserve(2 * domains_.size());
  }

  Mask operator[](int unknown) const { return domains_[unknown]; }
  int unknowns() const { return int(domains_.size()); }
  const std::vector<Mask>& domains() const { return domains_; }
  const std::vector<Removal>& trail() const { return trail_; }

  bool pinned(int unknown) const { return single(domains_[unknown]); }
  bool possible(Literal l) const { return domains_[l.unknown] >> l.value & 1; }
  bool certain(Literal l) const { return domains_[l.unknown] == bit(l.value); }
  bool open(Literal l) const { return possible(l) && !certain(l); }

  // The value that the removal at this point of the trail left alone, if it was the one that did.
  Mask pinned_by(size_t at) const {
    const int unknown = trail_[at].unknown;
    return pinned(unknown) && pinned_at_[unknown] == at ? domains_[unknown] : 0;
  }

  // These return false, and leave the unknown as it was, if no candidate would be left.
  bool keep(int unknown, Mask values) {
    const Mask before = domains_[unknown], after = before & values;
    if (after == before) return true;
    if (after == 0) return false;
    domains_[unknown] = after;
    if (single(after)) pinned_at_[unknown] = trail_.size();
    const Removal removal{unknown, before ^ after};
    trail_.push_back(removal);  // Unlike that of a temporary, this call is inlined.
    return true;
  }
  bool place(Literal l) { return keep(l.unknown, bit(l.value)); }
  bool strike(Literal l) { return keep(l.unknown, ~bit(l.value)); }

  bool remove(std::span<const Removal> removals) {
    return std::ranges::all_of(removals, [&](Removal r) { return keep(r.unknown, ~r.values); });
  }
  bool gone(const std::vector<Removal>& removals) const {
    return std::ranges::none_of(removals,
                                [&](Removal r) { return domains_[r.unknown] & r.values; });
  }

  // The removals since `mark` of these values of each unknown.
  std::vector<Removal> removals_among(const std::vector<Mask>& values, size_t mark) const {
    std::vector<Removal> found;
    for (auto [unknown, lost] : std::span(trail_).subspan(mark)) {
      if (lost & values[unknown]) found.push_back({unknown, lost & values[unknown]});
    }
    return found;
  }

  size_t mark() const { return trail_.size(); }
  void undo(size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) flip(trail_.back());
  }

  // Takes a removal back, or makes it again, behind the trail's back: for asking "what if".
  void flip(Removal removal) { domains_[removal.unknown] ^= removal.values; }

  Budget& budget;

 private:
  std::vector<Mask> domains_;
  std::vector<size_t> pinned_at_;  // For a pinned unknown, where on the trail that happened.
  std::vector<Removal> trail_;
};

// Takes back all removals since it was made, even if the budget runs out. So an assumption is never
// left in a store, to pass for a deduction.
class Supposing {
 public:
  explicit Supposing(Store& store) : store_(store), mark_(store.mark()) {}
  Supposing(const Supposing&) = delete;
  ~Supposing() { store_.undo(mark_); }

 private:
  Store& store_;
  size_t mark_;
};

}  // namespace cluesmith
