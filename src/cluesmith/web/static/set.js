// The Set tab. Its tools are whatever the server says that the draft's fields have.

import { ask, inTurn } from "./api.js";
import { askForBoard } from "./blank.js";
import { Board } from "./board.js";
import { caption, genreNamed, genres, rungOptions } from "./catalogue.js";
import { capital, choice, fill, find, headline, input, make, offer, select, wire } from "./dom.js";
import { exportPuzzle } from "./export.js";
import { Game } from "./game.js";
import { Keypad, isPlain, undoOrRedo } from "./keypad.js";
import { recall, remember } from "./memory.js";
import { cellsOf, isMargin } from "./spots.js";
import { Verdict } from "./verdict.js";

/** @import { Draft, Puzzle } from "./replies.js" */

const DRAFTS_KEPT = 60;
const CLUES = "Clues";
const CLUES_HELP = "Choose a place, then press a key.";
const BRUSH_HELP = "By keyboard, hold Shift and use the arrows.";

export const section = find(document, "#set");
const within = select(section, "within");
const credits = /** @type {const} */ (["title", "author"]);
// Each edit starts from the last one's result, however quickly they are made.
const turn = inTurn();

/** The drafts that undo and redo reach, and which is on show. */
const past = recall("drafts", { drafts: /** @type {Puzzle[]} */ ([]), at: -1 });
/** @type {Draft} */
let shown;
let tool = recall("tool", "");

const brush = () => shown.brushes.find(({ name }) => name === tool);
/** @param {string} spot */
const keypadAt = (spot) => shown.keypads.find(({ spots }) => spots.includes(spot));

const keypad = new Keypad(find(section, ".keypad"), ({ value }) => press(board.cursor, value));

const board = new Board(find(section, ".board"), {
  moved(spot) {
    keypad.forget();
    offerKeys(spot);
  },
  clicked(spot, { byKey }) {
    const { field, keys = [] } = keypadAt(spot) ?? {};
    if (brush()) paint([spot]);
    else if (byKey || keys.length <= 2) change(() => edited({ field, spot, next_key: true }));
  },
  rightClicked: (spot) => brush() || press(spot, null),
  dragged: paint,
  describe: (spot) => section.querySelector(`text[data-name="${spot}"]`)?.textContent ?? "",
});

const verdict = new Verdict({
  note: find(section, ".note"),
  views: find(section, ".views"),
  board,
  judged(status) {
    buttons.repair.disabled = status !== "multiple" && status !== "none";
    buttons.minimize.disabled = status !== "unique";
  },
});

const buttons = wire(section, {
  undo: () => turn(() => revisit(past.at - 1)),
  redo: () => turn(() => revisit(past.at + 1)),
  repair: () => change(() => ask("repair", { puzzle: shown.draft })),
  minimize: () =>
    change(() => ask("minimize", { puzzle: shown.draft, grade: within.value || null })),
  new: () => askForBoard(shown.draft.genre, (order) => start(() => ask("blank", order)), open),
  export: () => turn(() => exportPuzzle(shown.draft)),
  play: () =>
    turn(async () => {
      await Game.open(shown.draft);
      location.hash = "play";
    }),
});
for (const name of credits) {
  input(section, name).onchange = () => {
    const credit = { [name]: input(section, name).value || null };
    change(() => ask("edit", { draft: { ...shown.draft, ...credit } }));
  };
}

/** @param {object} gesture */
const edited = (gesture) => ask("edit", { draft: shown.draft, ...gesture });

/** @param {() => Promise<Draft>} request */
const change = (request) => turn(async () => adopt(await request()));

/** Change to another board, and take up the tool that it needs first.
 * @param {() => Promise<Draft>} request */
const start = (request, firstTool = "") =>
  turn(async () => {
    const draft = await request();
    tool = firstTool;
    adopt(draft);
  });

/** Edit a copy of a puzzle. @param {Puzzle} draft */
export const open = (draft) => start(() => ask("edit", { draft }), CLUES);

/** @param {string} spot @param {string | null} key */
function press(spot, key) {
  const field = keypadAt(spot)?.field;
  if (field) change(() => edited({ field, spot, key }));
}

/** @param {string[]} cells */
function paint(cells) {
  const { field, name } = brush() ?? {};
  if (field) change(() => edited({ field, brush: name, cells }));
}

/** @param {Draft} draft */
function adopt(draft) {
  if (JSON.stringify(draft.draft) !== JSON.stringify(past.drafts[past.at])) {
    past.drafts = [...past.drafts.slice(0, past.at + 1), draft.draft].slice(-DRAFTS_KEPT);
    past.at = past.drafts.length - 1;
  }
  show(draft);
}

/** @param {number} at */
async function revisit(at) {
  const draft = past.drafts[at];
  if (!draft) return;
  const again = await ask("edit", { draft });
  past.at = at;
  show(again);
}

/** @param {Draft} draft */
function show(draft) {
  shown = draft;
  remember("drafts", past);
  const genre = genreNamed(draft.draft.genre);
  const title = draft.draft.title || `A new ${capital(genre.name)}`;
  headline(section, title, caption(draft.draft, draft.size)[1]);
  for (const name of credits) {
    const box = input(section, name);
    if (box !== document.activeElement) box.value = draft.draft[name] ?? "";
  }
  offer(within, [["", "any grade"], ...rungOptions(genre.rungs.slice(0, -1))]);
  buttons.undo.disabled = past.at <= 0;
  buttons.redo.disabled = past.at === past.drafts.length - 1;
  buttons.play.disabled = buttons.export.disabled = Boolean(draft.fault);
  offerSettings();
  takeUp(tool);
  verdict.follow(draft);
}

/** A menu for each field that belongs to the whole board. */
function offerSettings() {
  const settings = find(section, ".settings");
  const focused = settings.querySelector(":focus")?.getAttribute("name");
  const labels = shown.keypads
    .filter(({ spots }) => !spots.length)
    .map(({ field, keys }) => {
      const menu = make("select", { name: field });
      offer(
        menu,
        keys.map((key) => [key, key]),
        `${shown.draft[field]}`,
      );
      menu.onchange = () => change(() => edited({ field, key: menu.value }));
      return make("label", {}, capital(field.replaceAll("_", " ")), menu);
    });
  fill(settings, ...labels);
  if (focused) select(settings, focused).focus();
}

/** @param {string} wanted */
function takeUp(wanted) {
  const tools = [...shown.brushes.map(({ name }) => name), CLUES];
  // A field that is left to its default, such as a spiral, is seldom the first thing to change.
  const first = shown.brushes.find(({ field }) => field in shown.draft)?.name ?? CLUES;
  tool = tools.includes(wanted) ? wanted : first;
  remember("tool", tool);
  choice(
    find(section, ".tools"),
    tools.length > 1 ? tools.map((name) => [name, name]) : [],
    tool,
    takeUp,
  );
  fill(find(section, ".help"), brush() ? `${brush()?.help} ${BRUSH_HELP}` : CLUES_HELP);
  const typed = shown.keypads.flatMap(({ spots }) => spots);
  const [drags, margins] = [Boolean(brush()), typed.some(isMargin)];
  board.lay(shown.size, drags ? cellsOf(shown.size) : typed, { drags, margins });
  offerKeys(board.cursor);
}

/** @param {string} spot */
function offerKeys(spot) {
  const { keys = [] } = keypadAt(spot) ?? shown.keypads.find(({ spots }) => spots.length) ?? {};
  keypad.show(brush() ? [] : keys.map((value) => ({ value, label: value })), spot ? keys : []);
}

export function enterTab() {
  if (shown) return;
  const { name, size } = genreNamed(Game.current?.puzzle.genre ?? genres[0]?.name ?? "");
  const blank = () => start(() => ask("blank", { genre: name, size }));
  if (past.drafts.length) turn(() => revisit(past.at)).catch(blank);
  else blank();
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key meant something. */
export function key(event) {
  board.steer(event);
  const action = undoOrRedo(event);
  if (action) buttons[action].click();
  return Boolean(action) || (isPlain(event) && Boolean(board.cursor) && keypad.type(event));
}
