// The Watch tab. Its strikes, its limits and the reader's place are kept with the game.

import { PendingCall, ask, latestOnly, reason } from "./api.js";
import { Board } from "./board.js";
import { caption, genreNamed, rungOptions } from "./catalogue.js";
import {
  fill,
  find,
  headline,
  input,
  make,
  select,
  setOptions,
  showNote,
  bindActions,
} from "./dom.js";
import { Game } from "./game.js";
import { Keypad, isPlain } from "./keypad.js";
import { isEqual } from "./merge.js";
import { framesOf, listItem, markCurrent, wordsOf } from "./steps.js";

/** @import { OpenGame } from "./game.js" */
/** @import { Marks, Replies } from "./replies.js" */
/** @import { Frame } from "./steps.js" */
/** @import { Watched } from "./work.js" */

const START = -1;

export const section = find(document, "#watch");
const [note, list] = [find(section, ".note"), find(section, ".list")];
const [scrub, upTo] = [input(section, "scrub"), select(section, "up-to")];
const [fromMarks, trivial] = [input(section, "from-marks"), input(section, "trivial")];
const unique = input(section, "unique");
const call = new PendingCall();

/** @type {OpenGame} */
let game;
/** The solve on show, with the request for it.
 * @type {(Replies["explain"] & {request: object}) | null} */
let solve = null;
/** The frames to step through, between the start and the end. @type {Frame[]} */
let frames = [];
/** @type {Map<number, HTMLElement>} */
let lines = new Map();
let at = START;
let striking = false;
/** The candidates at the frame on show. @type {Marks} */
let candidates = {};
/** The keys for the chosen place. A struck one stays, so that no other comes under the finger.
 * @type {{spot: string, values: string[]}} */
let offered = { spot: "", values: [] };

/** @returns {Watched} */
const watched = () =>
  game.saved.watch ?? { up_to: null, strikes: [], step: START, fromMarks: false };
/** @param {Partial<Watched>} changes */
const saveWatched = (changes) => game.update({ watch: { ...watched(), ...changes } });
const currentPath = () => frames[at]?.path ?? [at === START ? START : (solve?.steps.length ?? 0)];

const keypad = new Keypad(find(section, ".keypad"), ({ value: pressed, amends }) => {
  const name = board.cursor;
  // Where a place is yes or no, a key says what it is to be, as it does in Play.
  const value = game.layout.yes_or_no ? candidates[name]?.find((v) => v !== pressed) : pressed;
  if (!pressed || !value) return;
  const earlier = watched().strikes.slice(0, amends ? -1 : undefined);
  const strike = { step: currentPath()[0], name, value };
  if (isEqual(strike, earlier.at(-1))) return; // A second press, before the first has its reply.
  const strikes = [...earlier, strike];
  game.update({ touched: true });
  saveWatched({ strikes });
  explain(({ struck_at }) => struck_at.at(-1) ?? currentPath()[0]);
});

const board = new Board(find(section, ".board"), {
  moved() {
    keypad.forget();
    showStrikes();
    if (striking) find(section, ".strike").scrollIntoView({ block: "nearest" });
  },
  describe: (spot) => candidates[spot]?.join(" or ") ?? "",
});

// The words wait for their picture, so that the two never disagree.
const redraw = latestOnly(async () => {
  const [shown, frame, path] = [solve, frames[at], currentPath()];
  if (!shown) return;
  const picture = await ask("frame", { ...shown.request, path });
  if (shown !== solve) return;
  candidates = picture.candidates;
  board.setSpots(game.layout.size, striking ? Object.keys(candidates) : []);
  board.show(picture);
  showStrikes();
  if (frame) {
    const { rung, technique } = shown.steps[path[0]];
    const rule = genreNamed(game.puzzle.genre).rules[rung];
    const heading = `Step ${[...lines.keys()].indexOf(path[0]) + 1} of ${lines.size}: ${technique}`;
    showNote(
      note,
      "plain",
      heading,
      ...wordsOf(frame),
      path.length === 1 && make("small", {}, rule),
    );
  } else if (path[0] === START) {
    showNote(note, "plain", "The start", "Next, or the right arrow, takes the first step.");
  } else {
    showNote(note, shown.solved ? "good" : "wary", "The end", shown.ending);
  }
  markCurrent(list, lines.get(path[0]));
  if (offered.values.length) find(section, ".strike").scrollIntoView({ block: "nearest" });
  else find(section, ".panel").scrollTop = 0;
});

const buttons = bindActions(section, {
  first: () => goTo(START),
  back: () => goTo(at - 1),
  next: () => goTo(at + 1),
  last: () => goTo(frames.length),
  strike() {
    setStriking(!striking);
    // The start shows no candidates, and a proof shows suppositions, which are not there to strike.
    const [step] = frames[Math.max(at, 0)]?.path ?? [];
    goTo(step === undefined ? frames.length : frames.findLastIndex(({ path }) => path[0] === step));
    if (striking) board.focus();
  },
  unstrike() {
    const step = solve?.struck_at.at(-1) ?? currentPath()[0];
    saveWatched({ strikes: watched().strikes.slice(0, -1) });
    explain(() => step);
  },
});
scrub.oninput = () => goTo(scrub.valueAsNumber);
trivial.onchange = () => arrange(currentPath()[0], currentPath().slice(1));
upTo.onchange =
  fromMarks.onchange =
  unique.onchange =
    () => {
      saveWatched({
        up_to: upTo.value || null,
        fromMarks: fromMarks.checked,
        assume_unique: unique.checked,
      });
      explain();
    };

/** @param {boolean} on */
function setStriking(on) {
  striking = on;
  buttons.strike.ariaPressed = `${on}`;
  showStrikes();
}

function showStrikes() {
  const values = (striking && candidates[board.cursor]) || [];
  const decides = values.length && game.layout.yes_or_no;
  const stays = offered.spot === board.cursor && values.every((v) => offered.values.includes(v));
  if (!stays || !values.length) offered = { spot: board.cursor, values };
  const keys = decides
    ? game.layout.keys
    : offered.values.map((value) => ({ value, label: value }));
  keypad.show(keys, values, { erases: false });
  const help = decides ? `Decide that ${board.cursor} is:` : `Strike from ${board.cursor}:`;
  fill(find(section, ".strike .help"), striking && (values.length ? help : "Choose a place."));
}

function currentRequest() {
  const { up_to, strikes, fromMarks, assume_unique } = watched();
  const puzzle = fromMarks ? game.marked() : { ...game.puzzle, marks: {} };
  return { puzzle, up_to, strikes, assume_unique };
}

/** The reader's place stays saved unless `step` moves it, even if this solve ends before it.
 * @param {(solve: Replies["explain"]) => number} [step] */
async function explain(step) {
  const request = currentRequest();
  if (!request.strikes.length && buttons.unstrike.matches(":focus")) buttons.strike.focus();
  buttons.unstrike.hidden = !request.strikes.length;
  showNote(note, "waiting", "Solving…");
  try {
    solve = { ...(await call.ask("explain", request)), request };
  } catch (fault) {
    showNote(note, "bad", "No explanation", reason(fault));
    solve = null;
    fill(list);
    return board.show(await ask("draw", { puzzle: request.puzzle }));
  }
  if (step) saveWatched({ step: step(solve), links: undefined });
  arrange(watched().step, watched().links);
}

/** List the steps, and show this one or the next that is listed.
 * @param {number} step @param {number[]} [links] The path into its proof; by default, its start. */
function arrange(step, links) {
  const steps = solve?.steps ?? [];
  frames = framesOf(steps, trivial.checked);
  lines = new Map();
  frames.forEach(({ path: [number], within }, index) => {
    const { technique, text, suppose } = steps[number];
    const brief = within.length && suppose ? `${suppose} That fails.` : text;
    if (!lines.has(number))
      lines.set(
        number,
        listItem(`${lines.size + 1}`, technique, brief, () => goTo(index)),
      );
  });
  fill(list, ...lines.values());
  scrub.max = `${frames.length}`;
  const exact = links ? frames.findIndex(({ path }) => isEqual(path, [step, ...links])) : -1;
  const found = exact < 0 ? frames.findIndex(({ path }) => path[0] >= step) : exact;
  if (step === START) show(START);
  else show(found < 0 ? frames.length : found);
}

/** @param {number} index */
function show(index) {
  at = scrub.valueAsNumber = Math.max(START, Math.min(index, frames.length));
  redraw();
}

/** @param {number} index */
function goTo(index) {
  if (!solve) return;
  show(index);
  const [step, ...links] = currentPath();
  saveWatched({ step, links });
}

/** Explain the puzzle in Play, from where it was last watched. */
export function enterTab() {
  section.inert = !Game.current;
  if (!Game.current) return;
  if (Game.current !== game) {
    [game, solve] = [Game.current, null];
    setStriking(false);
    fill(list);
    headline(section, ...caption(game.puzzle, game.layout.size));
  }
  const { rungs, uses_uniqueness } = genreNamed(game.puzzle.genre);
  unique.closest("label")?.toggleAttribute("hidden", !uses_uniqueness);
  unique.checked = Boolean(watched().assume_unique);
  setOptions(upTo, [["", "all"], ...rungOptions(rungs.slice(0, -1))], watched().up_to ?? "");
  fromMarks.checked = watched().fromMarks;
  if (JSON.stringify(currentRequest()) !== JSON.stringify(solve?.request)) explain();
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key meant something. */
export function key(event) {
  /** @type {Record<string, keyof typeof buttons>} */
  const actions = {
    Home: "first",
    ArrowLeft: "back",
    ArrowRight: "next",
    End: "last",
    s: "strike",
  };
  if (!isPlain(event)) return false;
  const action = actions[event.key];
  if (action) buttons[action].click();
  return Boolean(action) || (striking && keypad.type(event));
}
