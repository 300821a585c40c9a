// The kernel as Python sees it. Long calls release the GIL, and take it back only to ask the
// budget.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

#include "areas.hpp"
#include "builder.hpp"
#include "lookahead.hpp"
#include "player.hpp"
#include "spare_clues.hpp"

using namespace cluesmith;
using namespace nb::literals;

namespace {

using Unlocked = nb::call_guard<nb::gil_scoped_release>;

// A position that owns its budget. `check` is a Python function that raises when time is up.
struct BoundPosition {
  BoundPosition(Builder& builder, nb::callable check)
      : builder(builder),
        budget([check] {
          nb::gil_scoped_acquire locked;
          if (PyErr_CheckSignals() != 0) throw nb::python_error();
          check();
        }),
        position(builder.model, budget) {}

  void search(SearchStats& found, Rungs rungs, uint64_t limit, uint64_t node_limit, size_t keep,
              std::optional<uint64_t> seed) {
    if (position.broken) return;
    search_from(builder.model, position.store, rungs, {limit, node_limit, seed, keep}, found);
  }

  void search_counts(SearchStats& found, Rungs rungs, uint64_t limit, uint64_t node_limit,
                     size_t keep) {
    if (position.broken) return;
    builder.count_search.run(position.store, rungs, {limit, node_limit, {}, keep}, found);
  }

  void settle(Rungs rungs) {
    if (!position.broken && !position.agenda.follows_any()) {
      const Rungs settled = builder.count_search.settle_some(position.store, rungs);
      position.agenda.follow(settled, /*settled=*/true);
    }
    position.settle(rungs);
  }

  // The givens come one after another, in bundles of these sizes.
  std::vector<bool> spare_clues(Rungs rungs, bool are_laws, nb::handle givens,
                                const std::vector<size_t>& sizes, const AskRungs& ask) {
    Bundles bundles;
    for (nb::handle given : givens) bundles.struck.push_back(builder.struck_by(given));
    for (size_t size : sizes) {
      bundles.starts.push_back(std::min(bundles.starts.back() + size, bundles.struck.size()));
    }
    nb::gil_scoped_release unlocked;
    auto spare_on = [&](auto board) { return SpareClues(board, bundles, are_laws, ask).run(); };
    if (const auto& search = builder.count_search.cover_of(rungs)) {
      return spare_on(CoverBoard(search, position.store));
    }
    return spare_on(AgendaBoard(builder.model, position.store, rungs));
  }

  // The unknowns whose candidates are not as they were at the last call, or else as in the model.
  std::vector<std::pair<int, Mask>> changes() {
    if (reported.empty()) reported = builder.model.domains;
    std::vector<std::pair<int, Mask>> changed;
    for (int at = 0; at < position.store.unknowns(); ++at) {
      if (reported[at] != position.store[at])
        changed.emplace_back(at, reported[at] = position.store[at]);
    }
    return changed;
  }

  // A move that a rung in Python has found.
  Step stated(int rung, nb::handle removed, nb::handle needs, int length) const {
    return {below(kRungs, rung, "rung"),
            kByTechnique,
            {.removed = builder.read_removals(removed), .length = length},
            builder.read_removals(needs)};
  }

  void keep_givens(nb::handle givens) {
    for (nb::handle given : givens) {
      const auto [unknown, struck] = builder.struck_by(given);
      position.keep(unknown, ~struck);
    }
  }

  void keep_all(const std::vector<Mask>& masks) {
    for (int at = 0; at < position.store.unknowns(); ++at) position.keep(at, masks.at(at));
  }

  Builder& builder;
  Budget budget;
  Position position;
  std::vector<Mask> reported;
};

nb::typed<nb::list, nb::bytes> as_bytes(const std::vector<Filling>& fillings) {
  nb::list all;
  for (const Filling& filling : fillings) all.append(nb::bytes(filling.data(), filling.size()));
  return all;
}

Filling as_filling(nb::bytes values) {
  const auto* first = static_cast<const uint8_t*>(values.data());
  return {first, first + values.size()};
}

std::vector<std::pair<int, Mask>> as_pairs(const std::vector<Removal>& removals) {
  std::vector<std::pair<int, Mask>> pairs;
  for (auto [unknown, values] : removals) pairs.emplace_back(unknown, values);
  return pairs;
}

size_t areas_in(nb::typed<nb::tuple, nb::any, nb::ellipsis> rows) {
  std::vector<nb::handle> labels;
  for (nb::handle row : rows) {
    for (nb::handle label : nb::cast<nb::tuple>(row)) labels.push_back(label);
  }
  const size_t width = std::max<size_t>(1, labels.size() / std::max<size_t>(1, rows.size()));
  return count_areas<nb::handle>(labels, width,
                                 [](nb::handle a, nb::handle b) { return a.equal(b); });
}

void bind_model(nb::module_& m) {
  nb::class_<Pairs>(m, "Pairs").def(nb::new_(&make_pairs), "allowed"_a);
  nb::class_<Transitions>(m, "Transitions")
      .def(nb::new_(&make_transitions), "states"_a, "arrows"_a);

  nb::class_<Builder>(m, "Model")
      .def(nb::init<nb::typed<nb::dict, nb::any, nb::any>>())
      .def("__len__", [](const Builder& b) { return b.model.constraints.size(); })
      .def("count", &Builder::count)
      .def("counts", &Builder::counts, "rung"_a, "total"_a, "groups"_a, "value"_a,
           "or_key"_a.none())
      .def("count_between", &Builder::count_between)
      .def("connected", &Builder::connected)
      .def("loop", &Builder::loop)
      .def("once_each", &Builder::once_each)
      .def("relations", &Builder::relations)
      .def("matching", &Builder::matching)
      .def("weighted_sum", &Builder::weighted_sum)
      .def("band_sums", &Builder::band_sums)
      .def("hide_totals", &Builder::hide_totals)
      .def("paired_sums", &Builder::paired_sums)
      .def("show_totals", &Builder::show_totals)
      .def("support", &Builder::support)
      .def("automaton", &Builder::automaton)
      .def("fish", &Builder::fish)
      .def("touch", &Builder::touch)
      .def("chains", &Builder::chains)
      .def("probe", &Builder::probe)
      .def("uses", &Builder::uses)
      .def("set_entries", &Builder::set_entries)
      .def("measure_by", &Builder::measure_by)
      .def("set_easy", [](Builder& b, Rungs rungs) { b.model.easy = rungs; })
      .def("set_salience",
           [](Builder& b, size_t c, float to) { b.model.constraints.at(c).salience = to; })
      .def("start_with",
           [](Builder& b, nb::typed<nb::dict, nb::any, nb::any> givens) { b.start_with(givens); })
      .def("start_from", &Builder::start_from)
      .def("switch_givens", &Builder::switch_givens)
      .def("switch", [](Builder& b, size_t c, bool on) { b.model.set_in_force(c, on); })
      .def("inner_nodes", [](const Builder& b) {
        uint64_t nodes = 0;
        for (const Constraint& c : b.model.constraints) nodes += c.propagator->nodes();
        return nodes;
      });
}

void bind_results(nb::module_& m) {
  nb::class_<Step>(m, "Step")
      .def_ro("rung", &Step::rung)
      .def_ro("constraint", &Step::constraint)
      .def_ro("on_offer", &Step::on_offer)
      .def_ro("proof", &Step::proof, nb::rv_policy::copy)
      .def_prop_ro("length", [](const Step& s) { return s.move.length; })
      .def_prop_ro("clutter", [](const Step& s) { return s.move.clutter; })
      .def_prop_ro("places", [](const Step& s) { return s.move.places; })
      .def_prop_ro("is_stated", [](const Step& s) { return s.constraint == kByTechnique; })
      .def_prop_ro("unknown", [](const Step& s) { return s.move.removed.at(0).unknown; })
      .def_prop_ro("witness", [](const Step& s) { return s.move.witness; })
      .def_prop_ro("removed", [](const Step& s) { return as_pairs(s.move.removed); })
      .def_prop_ro("reason", [](const Step& s) { return as_pairs(s.reason); });

  nb::class_<Gain>(m, "Gain")
      .def_ro("removed", &Gain::removed)
      .def_ro("entries", &Gain::entries)
      .def_ro("contradiction", &Gain::contradiction)
      .def_prop_ro("worth", &Gain::worth);

  nb::class_<Work>(m, "Work")
      .def(nb::init<>())
      .def_ro("steps", &Work::steps)
      .def_ro("scan", &Work::scan);

  nb::class_<SearchStats>(m, "SearchStats")
      .def(nb::init<>())
      .def_ro("count", &SearchStats::count)
      .def_ro("nodes", &SearchStats::nodes)
      .def_ro("gave_up", &SearchStats::gave_up)
      .def_prop_ro("answers", [](const SearchStats& found) { return as_bytes(found.answers); });
}

void bind_position(nb::module_& m) {
  using P = BoundPosition;
  nb::class_<P>(m, "Position")
      .def(nb::init<Builder&, nb::typed<nb::callable, void()>>(), nb::keep_alive<1, 2>())
      .def_prop_ro("broken", [](const P& p) { return p.position.broken; })
      .def_prop_ro(
          "pinned",
          [](const P& p) { return std::ranges::all_of(p.position.store.domains(), single); })
      .def_prop_ro("masks", [](const P& p) { return p.position.store.domains(); })
      .def("keep", [](P& p, nb::handle key,
                      Mask values) { p.position.keep(p.builder.unknown(key), values); })
      .def("changes", &P::changes)
      .def("settle", &P::settle, Unlocked())
      .def("keep_givens", &P::keep_givens)
      .def("keep_all", &P::keep_all)
      .def("know", [](P& p, nb::bytes answer) { p.position.know(as_filling(answer)); })
      .def("open_places", [](const P& p) { return p.position.open_places(); })
      .def(
          "step", [](P& p, int rung) { return p.position.step(below(kRungs, rung, "rung")); },
          Unlocked())
      .def("stated", &P::stated)
      .def("explain", [](P& p, Step& step) { p.position.explain(step); })
      .def("take", [](P& p, Step& step, bool with_reason) { p.position.take(step, with_reason); })
      .def("spare_clues", &P::spare_clues, "rungs"_a, "are_laws"_a, "givens"_a, "sizes"_a,
           "ask"_a.none())
      .def("search_counts", &P::search_counts, "found"_a, "rungs"_a, "limit"_a, "node_limit"_a,
           "keep"_a, Unlocked())
      .def("search", &P::search, "found"_a, "rungs"_a, "limit"_a, "node_limit"_a, "keep"_a,
           "seed"_a.none(), Unlocked());
}

void bind_player(nb::module_& m) {
  nb::class_<Player>(m, "Player")
      .def(
          "__init__",
          [](Player* self, BoundPosition& p, Rungs rungs) { new (self) Player(p.position, rungs); },
          nb::keep_alive<1, 2>())
      .def("notice", &Player::notice, Unlocked())
      .def("take_note", &Player::take_note)
      .def("unseen_note", &Player::unseen_note)
      .def("notes", &Player::notes)
      .def("entries", &Player::entries)
      .def("salience", &Player::salience)
      .def("fill", &Player::fill, Unlocked());
}

void bind_lookahead(nb::module_& m) {
  using L = Lookahead;
  nb::class_<L>(m, "Lookahead")
      .def(
          "__init__", [](L* self, BoundPosition& p, Rungs easy) { new (self) L(p.position, easy); },
          nb::keep_alive<1, 2>())
      .def("gain", &L::gain)
      .def(
          "reach",
          [](L& l, const Step& step, int rung) {
            return l.reach(step, below(kRungs, rung, "rung"));
          },
          Unlocked())
      .def(
          "moves",
          [](L& l, int rung, bool every) { return l.moves(below(kRungs, rung, "rung"), every); },
          Unlocked())
      .def(
          "best",
          [](L& l, int rung, size_t most, bool next_entry) {
            return l.best(below(kRungs, rung, "rung"), most, next_entry);
          },
          Unlocked())
      .def(
          "making",
          [](L& l, int rung, int unknown, Mask values) {
            return l.making(below(kRungs, rung, "rung"),
                            {below(l.unknowns(), unknown, "unknown"), values});
          },
          Unlocked())
      .def("again", &L::again, Unlocked())
      .def("prune", &L::prune, Unlocked());
}

}  // namespace

NB_MODULE(_kernel, m) {
  // Genres keep tables in module globals, which Python need not free before it exits.
  nb::set_leak_warnings(false);
  m.def("count_areas", &areas_in, "rows"_a);
  bind_model(m);
  bind_results(m);
  bind_position(m);
  bind_player(m);
  bind_lookahead(m);
}
