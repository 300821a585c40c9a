// The Play tab.

import { Advice } from "./advice.js";
import { ask, keptUp } from "./api.js";
import { Board } from "./board.js";
import { caption, genreNamed } from "./catalogue.js";
import { button, fill, find, headline, tell, wire } from "./dom.js";
import { Game, moveOf } from "./game.js";
import { CROSS, Keypad, isPlain, undoOrRedo } from "./keypad.js";
import { cellsOf, isCell } from "./spots.js";

/** @import { Move } from "./game.js" */
/** @import { Press } from "./keypad.js" */

export const section = find(document, "#play");
const note = find(section, ".note");
const keys = find(section, ".keypad");
const keypad = new Keypad(keys, write);
/** @type {Game} */
let game;
let pencilling = false;

const board = new Board(find(section, ".board"), {
  moved(spot) {
    keypad.forget();
    keypad.show(game.layout.keys, spot ? (game.layout.places[spot] ?? []) : undefined);
  },
  clicked(spot, { byKey }) {
    if (!byKey && !isYesOrNo()) return;
    const values = game.layout.keys.map((key) => key.value).filter((value) => takes(spot, value));
    enter([spot], values[values.indexOf(game.held[spot]?.values[0]) + 1] ?? null);
  },
  rightClicked() {
    const cross = game.layout.keys.find(({ label }) => label === CROSS);
    if (cross) write({ value: cross.value });
  },
  dragged(cells) {
    const gaps = cells
      .slice(1)
      .flatMap((cell, at) => [`${cells[at]}-${cell}`, `${cell}-${cells[at]}`]);
    const [first] = gaps.filter((gap) => gap in game.layout.places);
    const yes = game.layout.keys[0]?.value ?? null;
    if (first) enter(gaps, game.held[first]?.values[0] === yes ? null : yes);
  },
  describe: (spot) =>
    spot in game.layout.places ? game.held[spot]?.values.join(" or ") || "blank" : givenAt(spot),
});

const redraw = keptUp(async () => {
  const [drawn, made, { frame, ...lit }] = [game, game.held, advice.look];
  const puzzle = game.marked();
  if (frame) return board.show((await ask("hint-frame", { puzzle, ...frame })).svg);
  const { svg, solved, fault } = await ask("draw", { puzzle, jotted: game.jotted(), ...lit });
  if (drawn !== game) return;
  board.show(svg);
  if (made !== game.held || note.hasChildNodes()) return;
  const another = button("Open another", () => find(document, "#open").click());
  if (solved) tell(note, "good", "Solved", "Every rule is kept.", another);
  else if (fault) tell(note, "bad", "Full, but not right", fault);
});

const advice = new Advice(note, redraw, changed);

const buttons = wire(section, {
  pencil() {
    pencilling = !pencilling;
    buttons.pencil.ariaPressed = `${pencilling}`;
    keys.classList.toggle("pencil", pencilling);
  },
  undo: () => goTo(game.made - 1),
  redo: () => goTo(game.made + 1),
  check: () => advice.check(game),
  hint: () => advice.hint(game),
  restart: () => goTo(0),
  async candidates() {
    const [asked, held] = [game, game.held];
    const { marks } = await ask("pencil", { puzzle: game.marked() });
    if (asked !== game || held !== game.held) return;
    const move = moveOf(marks);
    for (const mark of Object.values(move)) mark.pencil = true;
    makeMove(move);
  },
});

/** Where a place is only ever yes or no, a click decides it, and there is nothing to pencil. */
const isYesOrNo = () =>
  game.layout.keys.length <= 2 && !/\d/.test(game.layout.keys[0]?.value ?? "");

/** @param {string} spot @param {string} value */
const takes = (spot, value) => Boolean(game.layout.places[spot]?.includes(value));

/** @param {string} spot */
const givenAt = (spot) =>
  `given ${section.querySelector(`text[data-name="${spot}"]`)?.textContent ?? CROSS}`;

/** @param {string[]} spots @param {string | null} value */
function enter(spots, value) {
  const open = spots.filter((spot) => (value === null ? game.held[spot] : takes(spot, value)));
  const values = value === null ? [] : [value];
  if (open.length) makeMove(Object.fromEntries(open.map((spot) => [spot, { values }])));
}

/** @param {Press} press */
function write({ value, shift, amends }) {
  const spot = board.cursor;
  if (!spot) return tell(note, "plain", "", "Choose a place on the board first.");
  if (amends) game.goTo(game.made - 1);
  const held = game.held[spot] ?? { values: [] };
  if (value === null || pencilling === Boolean(shift) || isYesOrNo() || !isCell(spot)) {
    const again = !held.pencil && `${held.values}` === value && !amends;
    return enter([spot], again ? null : value);
  }
  const toggled = (/** @type {string} */ each) => held.values.includes(each) !== (each === value);
  const values = (game.layout.places[spot] ?? []).filter(toggled);
  makeMove({ [spot]: { values, pencil: true } });
}

/** @param {Move} move */
function makeMove(move) {
  game.make(move);
  changed();
}

/** @param {number} made */
function goTo(made) {
  game.goTo(made);
  changed();
}

function changed() {
  const inNote = note.contains(document.activeElement);
  advice.withdraw();
  if (inNote) board.focus();
  buttons.undo.disabled = buttons.restart.disabled = !game.made;
  buttons.redo.disabled = game.made === game.moves.length;
  redraw();
}

export function enterTab() {
  section.inert = !Game.current;
  if (!Game.current || Game.current === game) return;
  game = Game.current;
  const { size, places } = game.layout;
  headline(section, ...caption(game.puzzle, size));
  fill(find(section, ".rules"), genreNamed(game.puzzle.genre).rules);
  buttons.pencil.hidden = buttons.candidates.hidden = isYesOrNo();
  const spots = new Set([...cellsOf(size), ...Object.keys(places)]);
  board.lay(size, [...spots], { drags: isYesOrNo() && [...spots].some((spot) => !isCell(spot)) });
  board.moveTo("");
  board.focus();
  changed();
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key meant something. */
export function key(event) {
  if (!game) return false;
  board.steer(event);
  if (isPlain(event) && board.cursor && keypad.type(event)) return true;
  if (event.key === "Escape") changed();
  /** @type {Record<string, keyof typeof buttons>} */
  const letters = isPlain(event) ? { p: "pencil", h: "hint", c: "check" } : {};
  const action = undoOrRedo(event) ?? letters[event.key.toLowerCase()];
  if (action) buttons[action].click();
  return Boolean(action);
}
