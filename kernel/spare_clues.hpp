// Which bundles of givens some rungs can do without, when they are tried one after another.
//
// A bundle is tried with those after it, and those before it that were kept. Trials of neighbours
// thus share most of their clues, and halving lets them share the propagation too. Of a, b, c, d:
// settle c and d once, and on top of that try a (adding b) and b (adding a, if it was kept). Then
// take all that back, settle what was kept of a and b, and try c and d in the same way.
//
// Only cheap rungs run here. Where they stall there is nearly always a second answer, which a short
// search finds. The caller's dearer rungs are asked about the few trials that are left.
#pragma once

#include <functional>
#include <span>

#include "search.hpp"

namespace cluesmith {

class SpareClues {
 public:
  // Given which bundles are spare so far: can the one of this number go too?
  using Ask = std::function<bool(const std::vector<bool>&, size_t)>;

  // Bundle b strikes `struck[starts[b]]` and so on up to `starts[b + 1]`. The store has none of the
  // bundles, and with all of them the board must have an answer. With no `ask`, the `rungs` have
  // the last word. Only if they `are_laws`, and all of them, can a search on them find an answer.
  SpareClues(Model& model, Store store, Rungs rungs, bool are_laws, std::span<const Removal> struck,
             std::span<const size_t> starts, Ask ask)
      : model_(model),
        store_(std::move(store)),
        rungs_(rungs),
        are_laws_(are_laws),
        agenda_(model, store_),
        struck_(struck),
        starts_(starts),
        ask_(std::move(ask)),
        spare_(starts.size() - 1) {}

  std::vector<bool> run() {
    agenda_.follow(rungs_);
    if (!spare_.empty() && agenda_.settle(rungs_)) decide(0, spare_.size());
    return spare_;
  }

 private:
  static constexpr uint64_t kNodes = 30;

  // The store is settled with every bundle outside this range, less those found to be spare.
  void decide(size_t first, size_t end) {
    if (std::ranges::all_of(store_.domains(), single)) {
      std::fill(spare_.begin() + first, spare_.begin() + end, true);
    } else if (end - first == 1) {
      spare_[first] = ask_ && !(are_laws_ && has_rival(first)) && ask_(spare_, first);
    } else {
      const size_t middle = (first + end) / 2;
      const Agenda::Mark mark = agenda_.mark();
      if (settle_with(middle, end)) decide(first, middle);
      agenda_.undo(mark);
      if (settle_with(first, middle)) decide(middle, end);
      agenda_.undo(mark);
    }
  }

  bool settle_with(size_t first, size_t end) {
    for (size_t at = first; at < end; ++at) {
      if (!spare_[at] && !store_.remove(bundle(at))) return false;
    }
    return agenda_.settle(rungs_);
  }

  // With the bundle there is one answer, so any other has a value that the bundle strikes.
  bool has_rival(size_t at) {
    const Agenda::Mark mark = agenda_.mark();
    SearchStats found;
    for (auto [unknown, values] : bundle(at)) {
      if (found.count == 0 && store_.keep(unknown, values)) {
        Search(model_, store_, agenda_, rungs_, {1, kNodes, {}, 0}).run(found);
      }
      agenda_.undo(mark);
    }
    return found.count > 0;
  }

  std::span<const Removal> bundle(size_t at) const {
    return struck_.subspan(starts_[at], starts_[at + 1] - starts_[at]);
  }

  Model& model_;
  Store store_;
  Rungs rungs_;
  bool are_laws_;
  Agenda agenda_;
  std::span<const Removal> struck_;
  std::span<const size_t> starts_;
  Ask ask_;
  std::vector<bool> spare_;
};

}  // namespace cluesmith
