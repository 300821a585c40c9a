// The Watch tab. Its strikes, its limits and the reader's place are kept with the game.

import { Errand, ask, keptUp, reason } from "./api.js";
import { Board } from "./board.js";
import { caption, genreNamed, rungOptions } from "./catalogue.js";
import { fill, find, headline, input, make, offer, select, tell, wire } from "./dom.js";
import { Game } from "./game.js";
import { Keypad, isPlain } from "./keypad.js";
import { framesOf, listed, pointAt, wordsOf } from "./steps.js";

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
const errand = new Errand();

/** @type {OpenGame} */
let game;
/** The solve on show, with the request for it.
 * @type {(Replies["explain"] & {story: object}) | null} */
let solve = null;
/** The frames to step through, between the start and the end. @type {Frame[]} */
let frames = [];
/** @type {Map<number, HTMLElement>} */
let lines = new Map();
let at = START;
let striking = false;
/** The candidates at the frame on show. @type {Marks} */
let candidates = {};

/** @returns {Watched} */
const watched = () =>
  game.saved.watch ?? { up_to: null, strikes: [], step: START, fromMarks: false };
/** @param {Partial<Watched>} changes */
const keep = (changes) => game.update({ watch: { ...watched(), ...changes } });
const pathNow = () => frames[at]?.path ?? [at === START ? START : (solve?.steps.length ?? 0)];

const keypad = new Keypad(find(section, ".keypad"), ({ value: pressed, amends }) => {
  const name = board.cursor;
  // Where a place is yes or no, a key says what it is to be, as it does in Play.
  const value = game.layout.yes_or_no ? candidates[name]?.find((v) => v !== pressed) : pressed;
  if (!pressed || !value) return;
  const earlier = watched().strikes.slice(0, amends ? -1 : undefined);
  const strikes = [...earlier, { step: pathNow()[0], name, value }];
  game.update({ touched: true });
  keep({ strikes });
  explain(({ struck_at }) => struck_at.at(-1) ?? pathNow()[0]);
});

const board = new Board(find(section, ".board"), {
  moved() {
    keypad.forget();
    offerStrikes();
    if (striking) find(section, ".strike").scrollIntoView({ block: "nearest" });
  },
  describe: (spot) => candidates[spot]?.join(" or ") ?? "",
});

// The words wait for their picture, so that the two never disagree.
const redraw = keptUp(async () => {
  const [shown, frame, path] = [solve, frames[at], pathNow()];
  if (!shown) return;
  const picture = await ask("frame", { ...shown.story, path });
  if (shown !== solve) return;
  candidates = picture.candidates;
  board.lay(game.layout.size, striking ? Object.keys(candidates) : []);
  board.show(picture);
  offerStrikes();
  if (frame) {
    const { rung, technique } = shown.steps[path[0]];
    const rule = genreNamed(game.puzzle.genre).rules[rung];
    const heading = `Step ${[...lines.keys()].indexOf(path[0]) + 1} of ${lines.size}: ${technique}`;
    tell(note, "plain", heading, ...wordsOf(frame), path.length === 1 && make("small", {}, rule));
  } else if (path[0] === START) {
    tell(note, "plain", "The start", "Next, or the right arrow, takes the first step.");
  } else {
    tell(note, shown.solved ? "good" : "wary", "The end", shown.ending);
  }
  pointAt(list, lines.get(path[0]));
  if (!striking) find(section, ".panel").scrollTop = 0;
});

const buttons = wire(section, {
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
    const step = solve?.struck_at.at(-1) ?? pathNow()[0];
    keep({ strikes: watched().strikes.slice(0, -1) });
    explain(() => step);
  },
});
scrub.oninput = () => goTo(scrub.valueAsNumber);
trivial.onchange = () => arrange(pathNow()[0]);
upTo.onchange =
  fromMarks.onchange =
  unique.onchange =
    () => {
      keep({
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
  offerStrikes();
}

function offerStrikes() {
  const values = (striking && candidates[board.cursor]) || [];
  const decides = values.length && game.layout.yes_or_no;
  const keys = decides ? game.layout.keys : values.map((value) => ({ value, label: value }));
  keypad.show(keys, values, { erases: false });
  const help = decides ? `Decide that ${board.cursor} is:` : `Strike from ${board.cursor}:`;
  fill(find(section, ".strike .help"), striking && (values.length ? help : "Choose a place."));
}

function storyNow() {
  const { up_to, strikes, fromMarks, assume_unique } = watched();
  const puzzle = fromMarks ? game.marked() : { ...game.puzzle, marks: {} };
  return { puzzle, up_to, strikes, assume_unique };
}

/** The reader's place stays saved unless `step` moves it, even if this solve ends before it.
 * @param {(solve: Replies["explain"]) => number} [step] */
async function explain(step) {
  const story = storyNow();
  buttons.unstrike.hidden = !story.strikes.length;
  tell(note, "waiting", "Solving…");
  try {
    solve = { ...(await errand.ask("explain", story)), story };
  } catch (fault) {
    tell(note, "bad", "No explanation", reason(fault));
    solve = null;
    fill(list);
    return board.show(await ask("draw", { puzzle: story.puzzle }));
  }
  if (step) keep({ step: step(solve) });
  arrange(watched().step);
}

/** List the steps, and show this one or the next that is listed. @param {number} step */
function arrange(step) {
  const steps = solve?.steps ?? [];
  frames = framesOf(steps, trivial.checked);
  lines = new Map();
  frames.forEach(({ path: [number], within }, index) => {
    const { technique, text, suppose } = steps[number];
    const brief = within.length && suppose ? `${suppose} That fails.` : text;
    if (!lines.has(number))
      lines.set(
        number,
        listed(`${lines.size + 1}`, technique, brief, () => goTo(index)),
      );
  });
  fill(list, ...lines.values());
  scrub.max = `${frames.length}`;
  const found = frames.findIndex(({ path }) => path[0] >= step);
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
  keep({ step: pathNow()[0] });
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
  offer(upTo, [["", "all"], ...rungOptions(rungs.slice(0, -1))], watched().up_to ?? "");
  fromMarks.checked = watched().fromMarks;
  if (JSON.stringify(storyNow()) !== JSON.stringify(solve?.story)) explain();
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
