// The dialog that finds a puzzle: in the bank, from the generator, pasted, or open before.

import { Errand, reason } from "./api.js";
import { setSize, sizeIn } from "./blank.js";
import { draftCards, gameCards, lay, puzzleCards } from "./cards.js";
import { genreNamed, genreOptions, genres, rungOptions } from "./catalogue.js";
import { capital, choice, fill, find, input, make, offer, select, tell } from "./dom.js";
import { savedNames } from "./work.js";

/** @import { Takers } from "./cards.js" */
/** @import { Puzzle } from "./replies.js" */

const MOST_FAULTS = 5;

const dialog = find(document, "#library", HTMLDialogElement);
const note = find(dialog, ".note");
const [generator, paster] = [".generate", ".paste"].map((form) => find(dialog, form));
const pasted = find(paster, "textarea", HTMLTextAreaElement);
const keepsLayout = input(generator, "from");
const errand = new Errand();

const chosen = { source: "bank", genre: genres[0]?.name ?? "", label: "" };
/** The puzzles that the command named. @type {Puzzle[]} */
let named = [];
/** @type {Takers} */
let takers;

/**
 * @param {Puzzle[]} puzzles Those that the command named.
 * @param {Takers} tabs
 * @param {Partial<typeof chosen>} first What to show first.
 */
export function browse(puzzles, tabs, first) {
  const source = puzzles.length > 1 && !named.length ? "named" : chosen.source;
  [named, takers] = [puzzles, tabs];
  dialog.showModal();
  keepsLayout.checked = first.source === "generate";
  choose({ source, ...first });
}

dialog.onclose = () => errand.callOff();
offer(select(paster, "genre"), [["", "as the text says"], ...genreOptions]);

generator.addEventListener("submit", (event) => {
  event.preventDefault();
  const order = filledIn(".order");
  const draft = keepsLayout.checked ? takers.draft : null;
  const size = draft || order.pattern ? null : sizeIn(generator);
  const grade = select(generator, "grade").value || null;
  tell(note, "waiting", "Making a puzzle…");
  fetchPuzzles("generate", {
    genre: chosen.genre,
    size,
    grade,
    draft,
    ...order,
    dials: filledIn(".dials"),
  });
});

/** The generator's boxes that have something in them. @param {string} group */
function filledIn(group) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const boxes = find(generator, group).querySelectorAll("[name]");
  return Object.fromEntries(
    [...boxes].filter((box) => box.value.trim()).map((box) => [box.name, box.value]),
  );
}

keepsLayout.onchange = () => {
  input(generator, "rows").disabled = input(generator, "cols").disabled = keepsLayout.checked;
};

paster.addEventListener("submit", (event) => {
  event.preventDefault();
  parse();
});

input(paster, "file").onchange = () => {
  pasted.value = "";
  parse();
};

/** Read the text in the box; with none there, the chosen file. */
async function parse() {
  const file = input(paster, "file").files?.[0];
  const bytes = !pasted.value && file && new Uint8Array(await file.arrayBuffer());
  const base64 = bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const source = base64 ? { file: base64 } : { text: pasted.value };
  fetchPuzzles("parse", {
    ...source,
    genre: select(paster, "genre").value || null,
    unfinished: Boolean(takers.draft),
  });
}

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  const { source, genre, label } = Object.assign(chosen, changes);
  /** @type {[string, string][]} */
  const sources = [
    ["bank", "Bank"],
    ["generate", "Generate"],
    ["paste", "Paste"],
  ];
  if (savedNames("game").length) sources.push(["recent", "Recent"]);
  if (savedNames("draft").length) sources.push(["drafts", "Drafts"]);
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
  const hasLayout = takers.draft?.genre === genre;
  find(generator, ".options").hidden = !hasLayout;
  keepsLayout.checked &&= hasLayout;
  keepsLayout.dispatchEvent(new Event("change"));
  errand.callOff();
  fill(note);
  if (source === "recent") lay(gameCards(takers));
  else if (source === "drafts") lay(draftCards(takers));
  else lay(puzzleCards(source === "named" ? named : [], takers));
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
    fill(note);
    if (only && puzzles.length === 1 && !faults.length && verb !== "bank") {
      dialog.close();
      return takers.open(only);
    }
    lay(puzzleCards(puzzles, takers));
    const told = faults.slice(0, MOST_FAULTS).map(capital);
    if (faults.length > MOST_FAULTS) told.push(`And ${faults.length - MOST_FAULTS} more.`);
    if (faults.length) tell(note, "wary", "Check the text", ...told);
    if (!only) tell(note, "plain", "", "The bank has no such puzzle. Try Generate.");
  } catch (fault) {
    tell(note, "bad", "No puzzle", reason(fault));
  }
}
