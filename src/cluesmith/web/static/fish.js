// The Fish tab: build a fish on a Sudoku position, sector by sector.

import { PendingCall, ask, serialQueue, reason, sentence } from "./api.js";
import { Board } from "./board.js";
import { genreNamed } from "./catalogue.js";
import { clickEnded } from "./clicks.js";
import {
  button,
  choice,
  enable,
  facts,
  fill,
  find,
  headline,
  input,
  make,
  refill,
  showNote,
  bindActions,
} from "./dom.js";
import { Game } from "./game.js";
import { InputQueue } from "./inputs.js";
import { recall, remember } from "./storage.js";
import { listItem, markCurrent } from "./steps.js";

/** @import { Queued } from "./inputs.js" */
/** @import { Replies } from "./replies.js" */
/** @typedef {"bases" | "covers"} Side */
/** @typedef {{side: Side, sector: string, again: boolean}} Toggle */

/** @type {[Side, string][]} */
const SIDES = [
  ["bases", "Base"],
  ["covers", "Cover"],
];
const SECTORS = [..."rcb"].flatMap((kind) => [..."123456789"].map((number) => kind + number));

export const section = find(document, "#fish");
const [note, list] = [find(section, ".note"), find(section, ".list")];
const [written, position] = [
  input(section, "written"),
  find(section, "textarea", HTMLTextAreaElement),
];
const [enqueue, finding] = [serialQueue(), new PendingCall()];

/** @type {{position: string, digit: number, pending?: Queued[]} & Record<Side, string[]>} */
let state = recall("fish", { position: "", digit: 1, bases: [], covers: [] });
/** @type {Side} */
let side = "bases";
let repeating = false;

const inputs = new InputQueue({
  load: () => state.pending,
  save: (pending) => save({ pending }),
  async prepare({ toggled, ...changes }) {
    const reply = await askWith(toggled ? afterToggle(toggled) : changes);
    await clickEnded();
    return () => show(reply);
  },
});

const board = new Board(find(section, ".board"), {
  clicked: (sector, { shift }) => toggle(sector, shift),
  describe: sidesOf,
});
board.setSpots([9, 9], SECTORS);

const buttons = bindActions(section, {
  simplify: () => update({ simplify: true }),
  clear: () => update({ bases: [], covers: [] }),
  repeat() {
    repeating = !repeating;
    buttons.repeat.ariaPressed = `${repeating}`;
  },
  take: () => Game.current && open(Game.current.marked()),
  find: () => enqueue(() => {}).then(findFish),
});
position.value = state.position;
position.oninput = () => setPosition(position.value);
find(section, "form").onsubmit = (event) => event.preventDefault();
written.onchange = () => {
  const text = written.value.trim();
  update(text ? { written: text } : { bases: [], covers: [] });
};

/** @param {string} text */
function setPosition(text) {
  position.value = text;
  finding.cancel();
  fill(list);
  save({ position: text }); // Whatever comes of it, the old position is gone.
  update({});
}

/** Put a sector on the chosen side, or off. @param {string} sector @param {boolean} shift */
const toggle = (sector, shift) => update({ toggled: { side, sector, again: shift || repeating } });

/** @param {Toggle} toggle */
function afterToggle({ side, sector, again }) {
  const [held, at] = [state[side], state[side].indexOf(sector)];
  return { [side]: at < 0 || again ? [...held, sector] : held.toSpliced(at, 1) };
}

/** @param {Partial<typeof state>} changes */
export function save(changes) {
  state = { ...state, ...changes };
  remember("fish", state);
}

/** @param {Partial<typeof state> & {written?: string, simplify?: boolean, toggled?: Toggle}} input */
function update(input) {
  inputs.push(input);
  applyInputs();
}

const applyInputs = () => enqueue(() => inputs.drain().catch(showRefusal));

/** @param {object} changes */
const askWith = (changes) => ask("fish", { ...state, ...changes, pending: undefined });

/** @param {unknown} fault */
const showRefusal = (fault) => showNote(note, "bad", "That fish cannot be read", reason(fault));

/** How a sector serves: "B" as a base, "CC" twice as a cover. @param {string} sector */
function sidesOf(sector) {
  const letters = SIDES.flatMap(([each, label]) =>
    state[each].map((s) => (s === sector ? label[0] : "")),
  );
  return letters.join("");
}

/** @param {Replies["fish"]} reply */
function show(reply) {
  state = { ...state, digit: reply.digit, bases: reply.bases, covers: reply.covers };
  const { fish, name, views, moves, digits, said, completions, fault } = reply;
  headline(section, name || "Build a fish", fish);
  board.show(reply);
  const caution = find(section, ".caution");
  const isNews = reply.caution && reply.caution !== caution.textContent;
  fill(caution, reply.caution);
  // On a phone it is far above the button that takes a position from Play.
  if (isNews && document.activeElement !== position) caution.scrollIntoView({ block: "nearest" });
  written.value = fish;
  chooseSide(side);
  choice(
    find(section, ".digits"),
    digits.map((n) => [n, `${n}`]),
    state.digit,
    (digit) => update({ digit }),
  );
  find(section, ".digits").hidden = digits.length < 2;
  buttons.find.disabled = !digits.length;
  enable(buttons.simplify, fish);
  enable(buttons.clear, fish);
  const advice = digits.length
    ? "Choose some bases, then covers that take in all their candidates."
    : "Each cell shows its covers less its bases. Paste a position to see what is eliminated.";
  const ways = completions.map((way) =>
    button(`Add the cover ${way.covers}`, () => update({ written: way.fish })),
  );
  const simplified = moves.length > 0 && make("small", {}, `Moves: ${moves.join("; ")}.`);
  if (fault) showNote(note, "bad", "This position will not do", sentence(fault));
  else showNote(note, "plain", "", said.length ? facts(said) : advice, simplified, ...ways);
  const grids = Object.entries(views).flatMap(([title, text]) => [
    make("small", {}, title),
    make("pre", {}, text),
  ]);
  fill(find(section, ".three-views"), ...grids);
}

/** @param {Side} chosen */
function chooseSide(chosen) {
  side = chosen;
  choice(find(section, ".sides"), SIDES, side, chooseSide);
  const sectors = SECTORS.map((sector) => {
    const ariaPressed = `${state[side].includes(sector)}`;
    const key = make("button", { ariaPressed }, sector, make("small", {}, sidesOf(sector)));
    key.onclick = (event) => toggle(sector, event.shiftKey);
    return key;
  });
  refill(find(section, ".sectors"), sectors);
}

async function findFish() {
  const { found } = await finding.ask("find-fish", { position: state.position });
  const lines = found.map(({ digit, fish, name, cells }, at) =>
    listItem(`${digit}`, name, `${fish ?? ""} ${fish ? "eliminates" : "for"} ${cells}`, () => {
      markCurrent(list, lines[at]);
      update(fish ? { digit, written: fish } : { digit, bases: [], covers: [] });
    }),
  );
  const none = make("li", { className: "help" }, "No fish eliminates anything here.");
  fill(list, ...(lines.length ? lines : [none]));
  list.scrollIntoView({ block: "nearest" });
}

export function enterTab() {
  buttons.take.disabled = !Game.current || !genreNamed(Game.current.puzzle.genre).has_fish;
  // Only an input is saved: a look at this tab must not put its fish over a newer one.
  if (inputs.pending.length) applyInputs();
  else enqueue(() => askWith({}).then(show, showRefusal));
}

/** Bring a puzzle from the library. @param {object} puzzle */
export const open = async (puzzle) =>
  setPosition((await ask("fish-position", { puzzle })).position);

/** @param {KeyboardEvent} event @returns {boolean} Whether the key meant something. */
export function key(event) {
  board.steer(event);
  const chosen = !event.ctrlKey && !event.metaKey && SIDES.find(([each]) => each[0] === event.key);
  if (chosen) chooseSide(chosen[0]);
  return Boolean(chosen);
}
