// Rungs that are all counts of one are an exact cover: choose literals so that each count, and each
// unknown, has exactly one. This propagates all of those counts at once, bit-parallel.
//
// The state has 16 bits for each count, one for each of its live literals. Each literal has a mask
// of the same shape, without its rivals. Take three counts, and choose a, whose rivals are b and d:
//
//     counts     a b    b c d    a d
//     state      1 1    1 1 1    1 1
//     a's mask   1 0    0 1 0    1 0
//
// One AND strikes b and d everywhere, and one scan then finds c alone in the second count. Both
// are plain loops that compilers turn into vector instructions.
#pragma once

#include <optional>

#include "lists.hpp"
#include "model.hpp"

namespace cluesmith {

class ExactCover {
  using Lane = uint16_t;
  static constexpr int kMembers = 16, kLanes = 32;
  static constexpr int kFlagsInABlock = kMembers * kLanes;

  struct alignas(64) Block {
    std::array<Lane, kLanes> lanes;
  };

 public:
  // A lane for each count, and then a flag for each that is still open.
  using State = std::vector<Block>;

  // Nothing, unless the constraints are all short counts of one, on a board that is small enough.
  static std::optional<ExactCover> of(const Model& model, std::span<const int> constraints) {
    for (int c : constraints) {
      const size_t members = model.constraints[c].propagator->one_of().size();
      if (members == 0 || members > kMembers) return {};
    }
    size_t literals = 0;
    for (Mask domain : model.domains) {
      if (size(domain) > kMembers) return {};
      literals += size(domain);
    }
    if (literals * (model.domains.size() + constraints.size()) > kMostLanes) return {};
    return ExactCover(model, constraints);
  }

  // Counts go by numbers below this.
  size_t counts() const { return flag_blocks_ * kFlagsInABlock; }

  // Those that change a state return false on a contradiction, and leave it of no use.
  bool start(State& state, std::span<const Mask> domains) {
    state = blank_;
    for (int unknown = 0; unknown < int(domains.size()); ++unknown) {
      if (!keep(state, unknown, domains[unknown])) return false;
    }
    return true;
  }

  bool keep(State& state, int unknown, Mask values) {
    const Mask domain = domains_[unknown], kept = domain & values;
    if (kept == domain) return true;
    if (kept && single(kept)) {
      const int rank = size(domain & (kept - 1));
      if (!(lane(state, own_count_[unknown]) & bit(rank))) return false;
      choose(state, first_literal_[unknown] + rank);
      return true;
    }
    for (int at = first_literal_[unknown]; at < first_literal_[unknown + 1]; ++at) {
      if (!(kept & bit(values_[at]))) strike(state, at);
    }
    return lane(state, own_count_[unknown]) != 0;
  }

  Mask values(const State& state, int unknown) const {
    Mask left = 0;
    for (Mask rest = lane(state, own_count_[unknown]); rest; rest &= rest - 1) {
      left |= bit(values_[first_literal_[unknown] + lowest(rest)]);
    }
    return left;
  }

  std::vector<Mask> domains(const State& state) const {
    std::vector<Mask> all(domains_.size());
    for (int unknown = 0; unknown < int(all.size()); ++unknown)
      all[unknown] = values(state, unknown);
    return all;
  }

  // The literal must be live.
  void choose(State& state, int literal) {
    if (!has_mask_[literal]) make_mask(literal);
    intersect(state.data(), &masks_[literal * state.size()], state.size());
  }

  void strike(std::span<Block> state, int literal) const {
    for (auto [count, member] : seats_[literal]) lane(state, count) &= Lane(~member);
  }

  // Chooses each literal that is alone in a count. If a count has none, it is the `culprit`.
  bool settle(State& state) {
    for (bool goes_on = true; goes_on;) {
      goes_on = false;
      auto is_due = [](Lane live) { return !without_first(live); };
      const bool fits = each_open(state, is_due, [&](int count) {
        if (!lane(state, count)) return culprit = count, false;
        if (is_open(state, count)) choose(state, live_literal(state, count));
        return goes_on = true;
      });
      if (!fits) return false;
    }
    return true;
  }

  // Visits the open counts of a settled state that have the fewest literals.
  template <class Visit>
  void each_tightest(const State& state, Visit visit) const {
    bool found = false;
    auto take = [&](int count) { return visit(count), found = true; };
    each_open(state, [](Lane live) { return !without_first(without_first(live)); }, take);
    if (found) return;
    int16_t fewest = kMembers;
    for (size_t b = 0; b < lane_blocks_; ++b) {
      for (Lane live : state[b].lanes) {
        fewest = std::min(fewest, int16_t(without_first(live) ? members_in(live) : kMembers));
      }
    }
    each_open(state, [most = Lane(fewest)](Lane live) { return members_in(live) == most; }, take);
  }

  int live_literal(const State& state, int count) const {
    return members_[count * kMembers + lowest(lane(state, count))];
  }

  int culprit = -1;

 private:
  static constexpr size_t kMostLanes = 4096 * 1024;  // The masks then take 8 MB.

  // Where a literal stands in a count.
  struct Seat {
    int count;
    Lane member;
  };

  ExactCover(const Model& model, std::span<const int> constraints) : domains_(model.domains) {
    const size_t all = domains_.size() + constraints.size();
    lane_blocks_ = (all + kLanes - 1) / kLanes;
    flag_blocks_ = (lane_blocks_ + kMembers - 1) / kMembers;
    blank_.resize(lane_blocks_ + flag_blocks_);
    members_.resize(counts() * kMembers);
    std::vector<std::pair<int, Seat>> seats;
    size_t added = 0;
    auto new_count = [&] {
      const size_t block = added / kLanes, place = added++ % kLanes;
      const int count =
          int(block / kMembers * kFlagsInABlock + place * kMembers + block % kMembers);
      flags(blank_, count) |= flag(count);
      return count;
    };
    auto seat = [&](int literal, int count) {
      const int at = members_in(lane(blank_, count));
      lane(blank_, count) |= Lane(bit(at));
      members_[count * kMembers + at] = literal;
      seats.push_back({literal, {count, Lane(bit(at))}});
    };
    for (Mask domain : domains_) {
      first_literal_.push_back(int(values_.size()));
      own_count_.push_back(new_count());
      for (; domain; domain &= domain - 1) {
        seat(int(values_.size()), own_count_.back());
        values_.push_back(lowest(domain));
      }
    }
    first_literal_.push_back(int(values_.size()));
    for (int c : constraints) {
      const int count = new_count();
      for (auto [unknown, value] : model.constraints[c].propagator->one_of()) {
        const int rank = size(domains_[unknown] & (bit(value) - 1));
        if (domains_[unknown] & bit(value)) seat(first_literal_[unknown] + rank, count);
      }
    }
    seats_ = {values_.size(), seats};
    has_mask_.resize(values_.size());
    masks_.reset(new Block[values_.size() * blank_.size()]);  // Left as it comes.
  }

  // A mask is made when it is first needed, since one search needs few of them.
  void make_mask(int literal) {
    has_mask_[literal] = true;
    const std::span<Block> mask(&masks_[literal * blank_.size()], blank_.size());
    std::ranges::copy(blank_, mask.begin());
    for (auto [count, member] : seats_[literal]) {
      flags(mask, count) &= Lane(~flag(count));
      for (Mask rivals = lane(blank_, count) ^ member; rivals; rivals &= rivals - 1) {
        strike(mask, members_[count * kMembers + lowest(rivals)]);
      }
    }
  }

  static void intersect(Block* __restrict state, const Block* __restrict mask, size_t blocks) {
    for (size_t b = 0; b < blocks; ++b) {
      for (int i = 0; i < kLanes; ++i) state[b].lanes[i] &= mask[b].lanes[i];
    }
  }

  // Sixteen blocks of lanes share a block of flags: lane i of the b-th has bit b of lane i there.
  // So a scan sets flags without moving anything across lanes. A count's number is its flag's.
  template <class Blocks>
  static auto lane(Blocks& state, unsigned count) -> decltype(state[0].lanes[0]) {
    return state[count / kFlagsInABlock * kMembers + count % kMembers].lanes[place_of(count)];
  }
  static unsigned place_of(unsigned count) { return count / kMembers % kLanes; }
  static Lane flag(unsigned count) { return Lane(bit(count % kMembers)); }
  Lane& flags(std::span<Block> state, unsigned count) const {
    return state[lane_blocks_ + count / kFlagsInABlock].lanes[place_of(count)];
  }
  bool is_open(State& state, int count) const { return flags(state, count) & flag(count); }

  static Lane without_first(Lane live) { return live & Lane(live - 1); }

  // As `size`, in a form that fits a lane.
  static Lane members_in(Lane live) {
    live = Lane(live - (live >> 1 & 0x5555));
    live = Lane((live & 0x3333) + (live >> 2 & 0x3333));
    live = Lane((live + (live >> 4)) & 0x0f0f);
    return Lane(live * 0x0101) >> 8;
  }

  // Visits the open counts whose lanes pass a test, until a visit returns false.
  template <class Test, class Visit>
  bool each_open(const State& state, Test test, Visit visit) const {
    static_assert(std::endian::native == std::endian::little);
    for (size_t group = 0; group < flag_blocks_; ++group) {
      Block passed{};
      const size_t first = group * kMembers;
      for (size_t b = std::min(first + kMembers, lane_blocks_); b-- > first;) {
        for (int i = 0; i < kLanes; ++i) {
          passed.lanes[i] = Lane(2 * passed.lanes[i] + test(state[b].lanes[i]));
        }
      }
      for (int i = 0; i < kLanes; ++i) passed.lanes[i] &= state[lane_blocks_ + group].lanes[i];
      const auto words = std::bit_cast<std::array<Mask, kFlagsInABlock / 64>>(passed);
      Mask filled = 0;  // A branch for each word could not be predicted.
      for (size_t w = 0; w < words.size(); ++w) filled |= Mask{words[w] != 0} << w;
      for (; filled; filled &= filled - 1) {
        const int w = lowest(filled);
        for (Mask rest = words[w]; rest; rest &= rest - 1) {
          if (!visit(int(group) * kFlagsInABlock + 64 * w + lowest(rest))) return false;
        }
      }
    }
    return true;
  }

  std::vector<Mask> domains_;
  std::vector<int> first_literal_, own_count_;  // Of each unknown.
  std::vector<int> values_;                     // Of each literal.
  std::vector<int> members_;                    // The literals of each count, in 16 places.
  Lists<Seat> seats_;                           // Of each literal.
  std::unique_ptr<Block[]> masks_;
  std::vector<char> has_mask_;
  State blank_;
  size_t lane_blocks_ = 0, flag_blocks_ = 0;
};

}  // namespace cluesmith
