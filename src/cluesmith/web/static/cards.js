// The cards of the library dialog: a small picture of each puzzle, saved game or draft.

import { ask, sentence } from "./api.js";
import { caption } from "./catalogue.js";
import { button, confirmed, fill, find, make, picture, wire } from "./dom.js";
import { Draft } from "./draft.js";
import { download } from "./export.js";
import { Game } from "./game.js";
import { erase } from "./memory.js";
import { savedNames } from "./work.js";

/** @import { Card, Puzzle } from "./replies.js" */
/**
 * What the tabs do with a choice.
 * @typedef {object} Takers
 * @property {(puzzle: Puzzle) => unknown} open
 * @property {(draft: string) => unknown} resume
 * @property {() => unknown} deleted
 * @property {Puzzle} [draft] The draft in Set, if that is the tab on show.
 */
/** @typedef {{puzzle: Puzzle, pick: () => unknown, work?: Game | Draft, takers: Takers}} Offer */

const CARDS_AT_ONCE = 15;
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

const dialog = find(document, "#library", HTMLDialogElement);
const cards = find(dialog, ".cards");
const { more } = wire(dialog, { more: deal });
/** The offers that have no card yet. @type {Offer[]} */
let pile = [];

/** @param {Puzzle[]} puzzles @param {Takers} takers @returns {Offer[]} */
export const puzzleCards = (puzzles, takers) =>
  puzzles.map((puzzle) => ({ puzzle, pick: () => takers.open(puzzle), takers }));

/** Games with moves in them come first. @param {Takers} takers @returns {Offer[]} */
export const gameCards = (takers) =>
  savedNames("game")
    .map((name) => new Game(name))
    .sort((one, other) => Math.sign(other.saved.made) - Math.sign(one.saved.made))
    .map((work) => ({ puzzle: work.marked(), pick: () => takers.open(work.puzzle), work, takers }));

/** @param {Takers} takers @returns {Offer[]} */
export const draftCards = (takers) =>
  savedNames("draft")
    .map((name) => new Draft(name))
    .map((work) => ({ puzzle: work.board, pick: () => takers.resume(work.name), work, takers }));

/** @param {Offer[]} offers */
export function lay(offers) {
  pile = offers;
  fill(cards);
  deal();
}

async function deal() {
  const [from, offers] = [pile, pile.splice(0, CARDS_AT_ONCE)];
  more.hidden = true;
  if (!offers.length) return;
  const dealt = await ask("cards", { puzzles: offers.map(({ puzzle }) => puzzle) });
  if (from !== pile) return;
  cards.append(...offers.map((offer, at) => cardOf(offer, dealt.cards[at])));
  more.hidden = !pile.length;
}

/** @param {Offer} offer @param {Card} card */
function cardOf({ puzzle, pick, work, takers }, { svg, size, progress, solved, fault }) {
  const [title, facts] = caption(puzzle, size);
  const face = make(
    "button",
    {},
    svg ? picture(svg) : sentence(fault ?? ""),
    title,
    make("small", {}, facts),
  );
  face.onclick = () => {
    dialog.close();
    pick();
  };
  const card = make("div", {}, face);
  if (!work) return card;
  const { date, made } = work.saved;
  if (solved) face.append(make("small", { className: "solved" }, "✓ Solved"));
  else if (work instanceof Game) {
    face.append(
      make("small", {}, made && progress ? `${progress.join(" of ")} decided` : "Not begun"),
    );
  }
  if (date > 0) face.append(make("small", {}, DATES.format(date)));
  const remove = async () => {
    if (!(await confirmed(`Delete “${title}” for good?`, "Delete it"))) return;
    erase(work.name);
    card.remove();
    takers.deleted();
  };
  const save = work instanceof Draft && button("Download", () => download(puzzle));
  card.append(make("div", { className: "row minor" }, save, button("Delete", remove)));
  return card;
}
