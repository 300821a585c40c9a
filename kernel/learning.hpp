// The search for a board whose laws are all counts, learning a nogood from each contradiction:
// conflict-driven learning at the first unique implication point, as in GRASP and Chaff.
//
// Say that a holds from an earlier guess, and we guess b. That forces c, then a and c force d, and
// c and d overfill a count. Put in place of d what forced it: "not both a and c" is the nogood. We
// go back to where a was set, strike c there, and never meet that contradiction again.
//
// No nogood is ever forgotten, so this is for short searches. Long ones are for CaDiCaL.
#pragma once

#include <numeric>

#include "propagators/count.hpp"
#include "search.hpp"

namespace cluesmith {

class LearningSearch {
 public:
  LearningSearch(const Store& store, std::span<const Count* const> counts) : store_(store) {
    // Fact 2v says that variable v is true, and 2v + 1 that it is false. An unknown with two
    // candidates is one variable; one with more has a variable for each, and a count of one.
    int facts = 0;
    for (Mask domain : store.domains()) {
      first_fact_.push_back(facts);
      if (!single(domain)) facts += size(domain) == 2 ? 2 : 2 * size(domain);
    }
    holds_.resize(facts), watching_.resize(facts), variables_.resize(facts / 2);
    activity_.resize(facts / 2);
    for (const Count* count : counts) add(count->least(), count->most(), count->literals());
    for (int unknown = 0; unknown < store.unknowns(); ++unknown) {
      if (size(store[unknown]) > 2) add(1, 1, candidates(unknown));
    }
    index_limits();
  }

  void run(SearchLimits limits, SearchStats& found) {
    for (int limit = 0; limit < int(limits_.size()); ++limit) {
      if (limits_[limit].room < 0) return;
      if (limits_[limit].room == 0) close(limit);
    }
    while (true) {
      if (const int broken = propagate(); broken != kNone) {
        found.gave_up = !guesses_.empty() && limits.spent(found);
        if (guesses_.empty() || found.gave_up) return;
        ++found.nodes;
        learn(nogood_from(broken));
      } else if (const int variable = most_active(); variable != kNone) {
        guesses_.push_back(trail_.size());
        set(2 * variable + variables_[variable].last_sign, kNone);
      } else {
        if (found.answers.size() < limits.keep) found.answers.push_back(answer());
        if (++found.count == limits.limit || guesses_.empty()) return;
        // The guesses force this answer, so any other differs in one of them.
        std::vector<Fact> guessed;
        for (size_t at : guesses_) guessed.push_back(trail_[at]);
        std::ranges::reverse(guessed);
        learn(guessed);
      }
    }
  }

 private:
  using Fact = int;  // `fact ^ 1` is its opposite.
  static constexpr int kNone = -1;

  // Of the facts from `first` to `end` in `facts_`, at most `room` more may hold. A count is two
  // limits. A nogood is one too, but it is watched through its first two facts, and keeps no room.
  struct Limit {
    int first, end, room;
  };

  struct Variable {
    int depth = 0, at = 0, reason = kNone;  // When it was set, and by which limit.
    bool last_sign = true;  // At first the second value: of "no" and "yes", that forces more.
    bool seen = false;
  };

  struct Watched {
    int nogood;
    Fact other;  // While this one is false, the nogood need not be looked at.
  };

  std::span<Fact> facts_of(int limit) {
    return {facts_.data() + limits_[limit].first, facts_.data() + limits_[limit].end};
  }

  std::vector<Literal> candidates(int unknown) const {
    std::vector<Literal> all;
    for (Mask rest = store_[unknown]; rest; rest &= rest - 1)
      all.push_back({unknown, lowest(rest)});
    return all;
  }

  Fact fact_of(Literal open) const {
    const Mask domain = store_[open.unknown];
    const int rank = size(domain & (bit(open.value) - 1));
    return first_fact_[open.unknown] + (size(domain) == 2 ? rank : 2 * rank);
  }

  void add(int least, int most, std::span<const Literal> literals) {
    const int first = int(facts_.size());
    int certain = 0;
    for (Literal literal : literals) {
      certain += store_.certain(literal);
      if (store_.open(literal)) facts_.push_back(fact_of(literal));
    }
    const int end = int(facts_.size()), open = end - first;
    for (int at = first; at < end; ++at) facts_.push_back(facts_[at] ^ 1);
    limits_.push_back({first, end, most - certain});
    limits_.push_back({end, end + open, open + certain - least});
  }

  void index_limits() {
    first_limit_.assign(holds_.size() + 2, 0);
    for (Fact fact : facts_) ++first_limit_[fact + 2];
    std::partial_sum(first_limit_.begin(), first_limit_.end(), first_limit_.begin());
    limits_with_.resize(facts_.size());
    for (int limit = 0; limit < int(limits_.size()); ++limit) {
      for (Fact fact : facts_of(limit)) limits_with_[first_limit_[fact + 1]++] = limit;
    }
  }

  std::span<const int> limits_with(Fact fact) const {
    return {limits_with_.data() + first_limit_[fact], limits_with_.data() + first_limit_[fact + 1]};
  }

  bool open(Fact fact) const { return !(holds_[fact] | holds_[fact ^ 1]); }

  void set(Fact fact, int reason) {
    holds_[fact] = true;
    variables_[fact / 2] = {int(guesses_.size()), int(trail_.size()), reason, bool(fact & 1)};
    trail_.push_back(fact);
  }

  // A limit with no room left rules out its other facts.
  void close(int limit) {
    for (Fact fact : facts_of(limit)) {
      if (open(fact)) set(fact ^ 1, limit);
    }
  }

  // Follows up the facts that are new on the trail. Returns a limit that is broken, or kNone.
  int propagate() {
    int broken = kNone;
    while (broken == kNone && followed_ < trail_.size()) {
      const Fact fact = trail_[followed_++];
      store_.budget.tick(watching_[fact].size() + 1);
      for (int limit : limits_with(fact)) {
        if (--limits_[limit].room == 0) close(limit);
        if (limits_[limit].room < 0) broken = limit;
      }
      if (broken == kNone) broken = visit_nogoods(fact);
    }
    return broken;
  }

  // Each nogood that watches a fact which now holds must watch another, or else make its move.
  int visit_nogoods(Fact fact) {
    std::vector<Watched>& watching = watching_[fact];
    for (size_t at = watching.size(); at-- > 0;) {
      auto& [nogood, other] = watching[at];
      if (holds_[other ^ 1]) continue;
      const std::span<Fact> facts = facts_of(nogood);
      if (facts[0] == fact) std::swap(facts[0], facts[1]);
      other = facts[0];
      if (holds_[other ^ 1]) continue;
      auto spare = std::find_if(facts.begin() + 2, facts.end(), [&](Fact f) { return !holds_[f]; });
      if (spare != facts.end()) {
        std::swap(facts[1], *spare);
        watching_[facts[1]].push_back(watching[at]);
        watching[at] = watching.back();
        watching.pop_back();
      } else if (holds_[other]) {
        return nogood;
      } else {
        set(other ^ 1, nogood);
      }
    }
    return kNone;
  }

  // The facts of a limit that a guess led to, and that held before this point of the trail.
  template <class Visit>
  void each_cause(int limit, int before, Visit visit) {
    for (Fact fact : facts_of(limit)) {
      Variable& variable = variables_[fact / 2];
      if (holds_[fact] && variable.at < before && variable.depth > 0) visit(fact, variable);
    }
  }

  // Facts that cannot all hold, of which only the first came since the last guess.
  std::vector<Fact> nogood_from(int limit) {
    std::vector<Fact> nogood(1);
    int at = int(trail_.size()), recent = 0;
    do {
      each_cause(limit, at, [&](Fact fact, Variable& variable) {
        if (std::exchange(variable.seen, true)) return;
        activity_[fact / 2] += increment_;
        if (variable.depth == int(guesses_.size())) {
          ++recent;
        } else {
          nogood.push_back(fact);
        }
      });
      while (!std::exchange(variables_[trail_[--at] / 2].seen, false)) continue;
      limit = variables_[trail_[at] / 2].reason;
    } while (--recent > 0);
    nogood[0] = trail_[at];
    for (Fact fact : nogood) variables_[fact / 2].seen = false;
    // Each contradiction counts for a little more than the last, so old ones fade.
    if ((increment_ += increment_ / 16) >> 40) {
      increment_ >>= 30;
      for (uint64_t& activity : activity_) activity >>= 30;
    }
    return nogood;
  }

  // Goes back to where all but the first of a nogood's facts held, and rules that one out.
  void learn(std::vector<Fact> nogood) {
    if (nogood.size() == 1) {
      back_to(0);
      return set(nogood[0] ^ 1, kNone);
    }
    auto depth = [&](Fact fact) { return variables_[fact / 2].depth; };
    std::swap(nogood[1], *std::ranges::max_element(nogood.begin() + 1, nogood.end(), {}, depth));
    back_to(depth(nogood[1]));
    const int number = int(limits_.size()), first = int(facts_.size());
    facts_.insert(facts_.end(), nogood.begin(), nogood.end());
    limits_.push_back({first, int(facts_.size()), 0});
    watching_[nogood[0]].push_back({number, nogood[1]});
    watching_[nogood[1]].push_back({number, nogood[0]});
    set(nogood[0] ^ 1, number);
  }

  void back_to(int depth) {
    for (; trail_.size() > guesses_[depth]; trail_.pop_back()) {
      holds_[trail_.back()] = false;
      if (trail_.size() > followed_) continue;
      for (int limit : limits_with(trail_.back())) ++limits_[limit].room;
    }
    followed_ = trail_.size();
    guesses_.resize(depth);
  }

  int most_active() const {
    store_.budget.tick(activity_.size());
    int best = kNone;
    uint64_t to_beat = 0;
    for (int variable = 0; variable < int(activity_.size()); ++variable) {
      const uint64_t score = open(2 * variable) ? activity_[variable] + 1 : 0;
      if (score > to_beat) best = variable, to_beat = score;
    }
    return best;
  }

  Filling answer() const {
    Filling values;
    for (int unknown = 0; unknown < store_.unknowns(); ++unknown) {
      Mask rest = store_[unknown];
      while (!single(rest) && !holds_[fact_of({unknown, lowest(rest)})]) rest &= rest - 1;
      values.push_back(uint8_t(lowest(rest)));
    }
    return values;
  }

  const Store& store_;
  std::vector<Fact> first_fact_, facts_, trail_;
  std::vector<Limit> limits_;
  std::vector<int> first_limit_, limits_with_;
  std::vector<std::vector<Watched>> watching_;
  std::vector<uint8_t> holds_;
  std::vector<Variable> variables_;
  std::vector<uint64_t> activity_;
  std::vector<size_t> guesses_;  // Where on the trail each stands.
  size_t followed_ = 0;
  uint64_t increment_ = 1 << 10;
};

}  // namespace cluesmith
