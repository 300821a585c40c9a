// The Set tab. Its tools are whatever the server says that the draft's fields have.

import { ask, inTurn, reason } from "./api.js";
import { askForBoard, askForSize } from "./blank.js";
import { Board } from "./board.js";
import { caption, genreNamed, genres, rungOptions } from "./catalogue.js";
import {
  capital,
  choice,
  fill,
  find,
  headline,
  input,
  make,
  offer,
  select,
  tell,
  wire,
} from "./dom.js";
import { Draft, isSame, newDraftName } from "./draft.js";
import { exportPuzzle } from "./export.js";
import { Game } from "./game.js";
import { Keypad, isPlain, undoOrRedo } from "./keypad.js";
import { load, recall, remember } from "./memory.js";
import { BY_TOUCH, cellsOf, isMargin } from "./spots.js";
import { Verdict } from "./verdict.js";
import { savedNames } from "./work.js";

/** @import { Puzzle, Shown } from "./replies.js" */

const CLUES = "Clues";
const CLUES_HELP = "Choose a place, then press a key.";
const BRUSH_HELP = BY_TOUCH ? "" : "By keyboard, hold Shift and use the arrows.";

export const section = find(document, "#set");
const note = find(section, ".note");
const within = select(section, "within");
const credits = /** @type {const} */ (["title", "author"]);
// Each edit starts from the last one's result, however quickly they are made.
const turn = inTurn();

/** @type {Draft} */
let draft;
/** @type {Shown} */
let shown;
let tool = "";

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
    else if (byKey || keys.length <= 2) edit({ field, spot, next_key: true });
  },
  rightClicked: (spot) => brush() || press(spot, null),
  dragged: paint,
  describe: (spot) => section.querySelector(`text[data-name="${spot}"]`)?.textContent ?? "",
});

const verdict = new Verdict({
  note,
  views: find(section, ".views"),
  board,
  judged(status) {
    // A board with one answer needs repair only if it is too hard.
    buttons.repair.disabled =
      !status || status === "unknown" || (status === "unique" && !within.value);
    buttons.minimize.disabled = status !== "unique";
  },
});

const buttons = wire(section, {
  undo: () => turn(() => goTo(draft.saved.made - 1)),
  redo: () => turn(() => goTo(draft.saved.made + 1)),
  repair: () => rework("repair", "Repairing…"),
  minimize: () => rework("minimize", "Minimising…"),
  new: () => askForBoard(shown.draft.genre, (order) => start(() => ask("blank", order)), open),
  resize: () => askForSize(shown.size, (size) => edit({ size })),
  export: () => turn(() => exportPuzzle(draft.board)),
  play: () =>
    turn(async () => {
      await Game.open(draft.board);
      location.hash = "play";
    }),
});
within.onchange = () => verdict.render();
for (const name of credits) {
  input(section, name).oninput = () => {
    draft.type(name, input(section, name).value);
    shown.draft[name] = draft.board[name];
    showHeading();
  };
}

/** If the draft changes while the server works on it, as in another browser tab, it is asked again.
 * @param {(board: Puzzle) => Promise<Shown>} request */
const change = (request) =>
  turn(async () => {
    for (;;) {
      const before = draft.board;
      const after = await request(before);
      if (!isSame(before, draft.board)) continue;
      draft.become(after.draft);
      return show(after);
    }
  });

/** @param {object} gesture */
const edit = (gesture) => change((draft) => ask("edit", { draft, ...gesture }));

/** The buttons wait for the next verdict.
 * @param {"repair" | "minimize"} verb @param {string} doing */
async function rework(verb, doing) {
  buttons.repair.disabled = buttons.minimize.disabled = true;
  const said = note.textContent ?? "";
  tell(note, "waiting", doing);
  note.scrollIntoView({ block: "nearest" });
  try {
    await change((puzzle) => ask(verb, { puzzle, grade: within.value || null }));
  } catch (fault) {
    const why = reason(fault);
    show({ ...shown, text: `Nothing was changed. ${said.includes(why) ? "" : why}` });
  }
}

/** Begin another draft. @param {() => Promise<Shown>} request */
const start = (request, firstTool = "") =>
  turn(async () => {
    const first = await request();
    take(new Draft(newDraftName(), first.draft), firstTool);
    show(first);
  });

/** @returns {Puzzle | undefined} */
export const inHand = () => draft?.board;

/** Edit a copy of a puzzle. It is work from the start, as a generated one has no other copy.
 * @param {Puzzle} puzzle */
export async function open(puzzle) {
  await start(() => ask("edit", { draft: puzzle }), CLUES);
  draft.update({ touched: true });
}

/** Go on with a saved draft. @param {string} name */
export const resume = (name, firstTool = CLUES) =>
  turn(async () => {
    const saved = new Draft(name);
    const first = await ask("edit", { draft: saved.board });
    take(saved, first.unready && firstTool === CLUES ? "" : firstTool);
    show(first);
  });

/** @param {Draft} another @param {string} firstTool */
function take(another, firstTool) {
  [draft, tool] = [another, firstTool];
  draft.listAs("draft");
  remember("in-set", draft.name);
  verdict.reset();
  find(section, ".panel").scrollTop = 0;
}

/** @param {string} spot @param {string | null} key */
function press(spot, key) {
  const field = keypadAt(spot)?.field;
  if (field) edit({ field, spot, key });
}

/** @param {string[]} cells */
function paint(cells) {
  const { field, name, then } = brush() ?? {};
  if (!field) return;
  edit({ field, brush: name, cells });
  if (then) takeUp(then);
}

/** @param {number} made */
function goTo(made) {
  draft.goTo(made);
  return catchUp();
}

async function catchUp() {
  if (isSame(shown.draft, draft.board)) showHeading();
  else show(await ask("edit", { draft: draft.board }));
}

/** @param {Shown} reply */
function show(reply) {
  shown = reply;
  section.inert = false;
  showHeading();
  offer(within, [
    ["", "any grade"],
    ...rungOptions(genreNamed(shown.draft.genre).rungs.slice(0, -1)),
  ]);
  find(section, '[data-do="generate"]', HTMLButtonElement).disabled = Boolean(shown.unready);
  buttons.play.disabled = buttons.export.disabled = Boolean(shown.unready);
  offerSettings();
  takeUp(tool);
  verdict.follow(shown);
}

function showHeading() {
  const title = shown.draft.title || `A new ${genreNamed(shown.draft.genre).display_name}`;
  headline(section, title, caption(shown.draft, shown.size)[1]);
  for (const name of credits) {
    const [box, text] = [input(section, name), shown.draft[name] ?? ""];
    if (box.value !== text) box.value = text;
  }
  const { made, moves } = draft.saved;
  buttons.undo.disabled = !made;
  buttons.redo.disabled = made === moves.length;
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
      menu.onchange = () => edit({ field, key: menu.value });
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

export async function enterTab() {
  await turn(() => {}); // A draft may be on its way from the list.
  if (draft && load(draft.name)) return turn(catchUp);
  const { name, size } = genreNamed(Game.current?.puzzle.genre ?? genres[0].name);
  const blank = () => start(() => ask("blank", { genre: name, size }));
  const last = [recall("in-set", ""), ...savedNames("draft")].find(load);
  return last ? resume(last, recall("tool", "")).catch(blank) : blank();
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key meant something. */
export function key(event) {
  board.steer(event);
  const action = undoOrRedo(event);
  if (action) buttons[action].click();
  return Boolean(action) || (isPlain(event) && Boolean(board.cursor) && keypad.type(event));
}
