// The dialog that finds a puzzle: in the bank, from the generator, pasted, or open before.

import { Errand, ask, reason } from "./api.js";
import { setSize, sizeIn } from "./blank.js";
import { caption, genreNamed, genreOptions, genres, rungOptions } from "./catalogue.js";
import {
  capital,
  choice,
  fill,
  find,
  input,
  make,
  offer,
  picture,
  select,
  tell,
  wire,
} from "./dom.js";
import { savedGames } from "./game.js";

/** @import { Puzzle } from "./replies.js" */

const CARDS_AT_ONCE = 15;
const MOST_FAULTS = 5;

const dialog = find(document, "#library", HTMLDialogElement);
const [note, cards] = [find(dialog, ".note"), find(dialog, ".cards")];
const [generator, paster] = [".generate", ".paste"].map((form) => find(dialog, form));
const pasted = find(paster, "textarea", HTMLTextAreaElement);
const errand = new Errand();
const { more } = wire(dialog, { more: deal });

const chosen = { source: "bank", genre: genres[0]?.name ?? "", label: "" };
/** The puzzles that the command named. @type {Puzzle[]} */
let named = [];
/** The puzzles on offer that have no card yet. @type {Puzzle[]} */
let pile = [];
/** @type {(puzzle: Puzzle) => void} */
let take = () => {};

/**
 * @param {Puzzle[]} puzzles Those that the command named.
 * @param {typeof take} taker
 * @param {string} [genre] The one to show first.
 */
export function browse(puzzles, taker, genre = chosen.genre) {
  const source = puzzles.length > 1 && !named.length ? "named" : chosen.source;
  [named, take] = [puzzles, taker];
  dialog.showModal();
  choose({ source, genre });
}

dialog.onclose = () => errand.callOff();
offer(select(paster, "genre"), [["", "as the text says"], ...genreOptions]);

generator.addEventListener("submit", (event) => {
  event.preventDefault();
  const boxes = [...find(generator, ".dials").querySelectorAll("input")];
  const dials = Object.fromEntries(boxes.filter((b) => b.value).map((b) => [b.name, b.value]));
  const grade = select(generator, "grade").value || null;
  tell(note, "waiting", "Making a puzzle…");
  fetchPuzzles("generate", { genre: chosen.genre, size: sizeIn(generator), grade, dials });
});

paster.addEventListener("submit", (event) => {
  event.preventDefault();
  fetchPuzzles("parse", { text: pasted.value, genre: select(paster, "genre").value || null });
});

input(paster, "file").onchange = async () => {
  pasted.value = (await input(paster, "file").files?.[0]?.text()) ?? pasted.value;
};

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  const { source, genre, label } = Object.assign(chosen, changes);
  /** @type {[string, string][]} */
  const sources = [
    ["bank", "Bank"],
    ["generate", "Generate"],
    ["paste", "Paste"],
  ];
  if (savedGames().length) sources.push(["recent", "Recent"]);
  if (named.length) sources.unshift(["named", "Your files"]);
  const labels = [...new Set(genreNamed(genre).rungs.map((rung) => rung.label))];
  /** @type {[string, string][]} */
  const levels = labels.map((each) => [each, capital(each)]);
  choice(find(dialog, ".sources"), sources, source, (source) => choose({ source }));
  choice(find(dialog, ".genres"), genreOptions, genre, (genre) => choose({ genre, label: "" }));
  choice(find(dialog, ".labels"), [["", "All"], ...levels], label, (label) => choose({ label }));
  for (const part of dialog.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(source));
  }
  errand.callOff();
  lay({ named, recent: savedGames().map((game) => game.puzzle) }[source] ?? []);
  if (source === "bank") fetchPuzzles("bank", { genre, grade: label || null });
  if (source === "generate" && generator.dataset.genre !== genre) offerDials(genre);
}

/** @param {string} name */
function offerDials(name) {
  const { size, rungs, grades, dials } = genreNamed(name);
  const offered = rungs.filter((rung) => grades.includes(rung.name));
  /** @type {[string, string][]} */
  const labels = [...new Set(offered.map((rung) => rung.label))].map((label) => [label, label]);
  generator.dataset.genre = name;
  setSize(generator, size);
  offer(select(generator, "grade"), [["", "any"], ...labels, ...rungOptions(offered)]);
  const boxes = dials.map((dial) => {
    const placeholder = [dial.default].flat().join("-");
    const box = make("input", { name: dial.name, placeholder, title: capital(dial.takes) });
    return make(
      "label",
      {},
      capital(dial.name.replaceAll("_", " ")),
      box,
      make("small", {}, dial.help),
    );
  });
  fill(find(generator, ".dials"), ...boxes);
}

/** @param {"bank" | "generate" | "parse"} verb @param {object} request */
async function fetchPuzzles(verb, request) {
  try {
    const { puzzles, faults } = { faults: [], ...(await errand.ask(verb, request)) };
    const [only] = puzzles;
    if (only && puzzles.length === 1 && !faults.length && verb !== "bank") return pick(only);
    lay(puzzles);
    const told = faults.slice(0, MOST_FAULTS).map(capital);
    if (faults.length > MOST_FAULTS) told.push(`And ${faults.length - MOST_FAULTS} more.`);
    if (faults.length) tell(note, "wary", "Check the text", ...told);
    if (!only) tell(note, "plain", "", "The bank has no such puzzle. Try Generate.");
  } catch (fault) {
    tell(note, "bad", "No puzzle", reason(fault));
  }
}

/** @param {Puzzle[]} puzzles */
function lay(puzzles) {
  pile = [...puzzles];
  fill(note);
  fill(cards);
  deal();
}

async function deal() {
  const [from, puzzles] = [pile, pile.splice(0, CARDS_AT_ONCE)];
  more.hidden = true;
  if (!puzzles.length) return;
  const dealt = await ask("cards", { puzzles });
  if (from !== pile) return;
  puzzles.forEach((puzzle, at) => {
    const card = dealt.cards[at];
    if (!card) return;
    const [title, facts] = caption(puzzle, card.size);
    const onclick = () => pick(puzzle);
    cards.append(make("button", { onclick }, picture(card.svg), title, make("small", {}, facts)));
  });
  more.hidden = !pile.length;
}

/** @param {Puzzle} puzzle */
function pick(puzzle) {
  fill(note);
  dialog.close();
  take(puzzle);
}
