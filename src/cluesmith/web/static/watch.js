// The Watch tab.

import { Errand, ask, keptUp, reason } from "./api.js";
import { Board } from "./board.js";
import { caption, genreNamed, rungOptions } from "./catalogue.js";
import { fill, find, headline, input, make, offer, select, tell, wire } from "./dom.js";
import { Game } from "./game.js";
import { Keypad, isPlain } from "./keypad.js";
import { recall, remember } from "./memory.js";
import { framesOf, listed, pointAt, wordsOf } from "./steps.js";

/** @import { Marks, Puzzle, Replies } from "./replies.js" */
/** @import { Frame } from "./steps.js" */
/**
 * @typedef {{step: number, name: string, value: string}} Strike
 * @typedef {{puzzle: Puzzle, up_to: string | null, strikes: Strike[]}} Story
 */

export const section = find(document, "#watch");
const [note, list] = [find(section, ".note"), find(section, ".list")];
const [scrub, upTo] = [input(section, "scrub"), select(section, "up-to")];
const [fromMarks, trivial] = [input(section, "from-marks"), input(section, "trivial")];
const errand = new Errand();

/** The solve on show. @type {(Replies["explain"] & {story: Story}) | null} */
let solve = null;
/** The frames to step through. After the last comes the ending. @type {Frame[]} */
let frames = [];
/** @type {Map<number, HTMLElement>} */
let lines = new Map();
let at = 0;
let striking = false;
/** The candidates at the frame on show. @type {Marks} */
let candidates = {};

const stepNow = () => frames[at]?.step ?? solve?.steps.length ?? 0;

const keypad = new Keypad(find(section, ".keypad"), ({ value }) => {
  if (!solve || value === null) return;
  const strike = { step: stepNow(), name: board.cursor, value };
  const earlier = solve.story.strikes.filter(({ step }) => step < strike.step);
  setStriking(false);
  explain({ ...solve.story, strikes: [...earlier, strike] }, strike.step);
});

const board = new Board(find(section, ".board"), {
  moved: offerStrikes,
  describe: (spot) => candidates[spot]?.join(" or ") ?? "",
});

const redraw = keptUp(async () => {
  const shown = solve;
  if (!shown) return;
  const frame = await ask("frame", { ...shown.story, step: stepNow(), link: frames[at]?.link });
  if (shown !== solve) return;
  candidates = frame.candidates;
  board.lay(shown.size, striking ? Object.keys(candidates) : []);
  board.show(frame.svg);
  offerStrikes();
});

const buttons = wire(section, {
  first: () => goTo(0),
  back: () => goTo(at - 1),
  next: () => goTo(at + 1),
  last: () => goTo(frames.length),
  strike() {
    setStriking(!striking);
    // Inside a proof the board shows suppositions, which are not there to be struck.
    goTo(frames[at] ? frames.findLastIndex(({ step }) => step === stepNow()) : at);
    if (striking) board.focus();
  },
  unstrike() {
    const strikes = solve?.story.strikes ?? [];
    if (solve) explain({ ...solve.story, strikes: strikes.slice(0, -1) }, strikes.at(-1)?.step);
  },
});
scrub.oninput = () => goTo(scrub.valueAsNumber);
trivial.onchange = () => arrange(stepNow());
upTo.onchange = fromMarks.onchange = () => begin();

/** @param {boolean} on */
function setStriking(on) {
  striking = on;
  buttons.strike.ariaPressed = `${on}`;
  offerStrikes();
}

function offerStrikes() {
  const values = (striking && candidates[board.cursor]) || [];
  const keys = values.map((value) => ({ value, label: value }));
  keypad.show(keys, values, { erases: false });
  const help = values.length ? `Strike from ${board.cursor}:` : "Choose a place on the board.";
  fill(find(section, ".strike .help"), striking && help);
}

/** @param {Story} story */
async function explain(story, step = 0) {
  tell(note, "waiting", "Solving…");
  try {
    solve = { ...(await errand.ask("explain", story)), story };
  } catch (fault) {
    return tell(note, "bad", "No explanation", reason(fault));
  }
  buttons.unstrike.hidden = !story.strikes.length;
  arrange(step);
}

/** List the steps, and go to this one or the next that is listed. @param {number} step */
function arrange(step) {
  const all = framesOf(solve?.steps ?? []);
  frames = all.filter(({ within }) => trivial.checked || !within.trivial);
  lines = new Map();
  frames.forEach(({ step, link, within }, index) => {
    if (lines.has(step)) return;
    const text = link === null ? within.text : `${within.suppose} That fails.`;
    lines.set(
      step,
      listed(`${step + 1}`, within.rung, text, () => goTo(index)),
    );
  });
  fill(list, ...lines.values());
  scrub.max = `${frames.length}`;
  const found = frames.findIndex((frame) => frame.step >= step);
  goTo(found < 0 ? frames.length : found);
}

/** @param {number} index */
function goTo(index) {
  if (!solve) return;
  at = scrub.valueAsNumber = Math.max(0, Math.min(index, frames.length));
  const frame = frames[at];
  if (frame) {
    const { rung } = frame.within;
    const rule = genreNamed(solve.story.puzzle.genre).rungs.find(({ name }) => name === rung)?.rule;
    const heading = `Step ${frame.step + 1} of ${solve.steps.length}: ${rung}`;
    tell(note, "plain", heading, ...wordsOf(frame), frame.link === null && make("small", {}, rule));
  } else {
    tell(note, solve.solved ? "good" : "wary", "The end", solve.ending);
  }
  pointAt(list, lines.get(stepNow()));
  remember("watch", { story: solve.story, step: stepNow(), fromMarks: fromMarks.checked });
  redraw();
}

/** Explain the puzzle in Play. If that is the one last watched, go on from the same step. */
function begin() {
  const game = Game.current;
  if (!game) return;
  const puzzle = fromMarks.checked ? game.marked() : { ...game.puzzle, marks: {} };
  const story = { puzzle, up_to: upTo.value || null, strikes: [] };
  const last = recall("watch", { story, step: 0 });
  const same = JSON.stringify({ ...last.story, strikes: [] }) === JSON.stringify(story);
  if (same && JSON.stringify(last.story) === JSON.stringify(solve?.story)) return goTo(at);
  solve = null;
  setStriking(false);
  fill(list);
  explain(same ? last.story : story, same ? last.step : 0);
}

export function enterTab() {
  const game = Game.current;
  section.inert = !game;
  if (!game) return;
  /** @type {{story?: Story, fromMarks?: boolean}} */
  const last = recall("watch", {});
  const rungs = rungOptions(genreNamed(game.puzzle.genre).rungs.slice(0, -1));
  const limit = last.story?.puzzle.genre === game.puzzle.genre && last.story.up_to;
  offer(upTo, [["", "all"], ...rungs], limit || "");
  fromMarks.checked = Boolean(last.fromMarks);
  headline(section, ...caption(game.puzzle, game.layout.size));
  begin();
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
