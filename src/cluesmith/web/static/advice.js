// Checks and hints for the Play tab: what they say, and what they have the board show.

import { PendingCall } from "./api.js";
import { button, enable, fill, make, showNote } from "./dom.js";
import { moveOf } from "./game.js";
import { framesOf, listItem, markCurrent, wordsOf } from "./steps.js";

/** @import { Child, Mood } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Marks, Replies, Step } from "./replies.js" */
/**
 * What the board shows besides the marks: some places lit, or else the picture of a step.
 * @typedef {{focus?: string[], mistakes?: string[], frame?: {verb: string, path: number[]}}} Look
 */

const NEXT_LABELS = ["Which rule?", "Show the move", "Write it in"];

export class Advice {
  /** @type {Look} */
  look = {};
  assumesUnique = false;
  /** @type {Replies["hint"] | null} */
  #hint = null;
  #stage = 0;
  #call = new PendingCall();
  #note;
  #redraw;
  #changed;

  /**
   * @param {HTMLElement} note
   * @param {() => unknown} redraw
   * @param {() => unknown} changed Called once the advice has changed the game, or is put away.
   */
  constructor(note, redraw, changed) {
    this.#note = note;
    this.#redraw = redraw;
    this.#changed = changed;
  }

  /** The marks have changed, so whatever was said no longer holds. */
  withdraw() {
    this.#call.cancel();
    this.look = {};
    this.#hint = null;
    fill(this.#note);
  }

  /** @param {Game} game */
  question(game) {
    return { puzzle: game.marked(), assume_unique: this.assumesUnique };
  }

  /** @param {Game} game */
  async check(game) {
    const moves = game.claims();
    const { mistakes, text, standing } = await this.#call.ask("check", {
      puzzle: game.puzzle,
      moves,
    });
    const lost = moves.length - standing;
    const rewind = () => {
      game.goTo(standing);
      this.#changed();
    };
    this.#hint = null;
    this.look = { mistakes };
    if (!lost) this.#say("good", text);
    else {
      const heading = mistakes.length > 1 ? `${mistakes.length} mistakes` : "A mistake";
      const label = `Rewind to the first mistake (${lost} ${lost > 1 ? "moves" : "move"})`;
      const why = () => this.#explainMistake(game, heading, button(label, rewind));
      this.#say("bad", heading, button("Why?", why, "onward"), text, button(label, rewind));
    }
    this.#redraw();
  }

  /** The steps from a mistake to a clash.
   * @param {Game} game @param {string} heading @param {HTMLElement} rewind */
  async #explainMistake(game, heading, rewind) {
    const { mistakes, stages, steps } = await this.#call.ask("hint", this.question(game));
    if (!steps.length) return this.#say("bad", heading, stages[0], rewind);
    const part = (/** @type {number} */ at) => (at === steps.length - 1 ? "the clash" : "");
    const { stepper, words, list } = this.#browser("hint", steps, 0, part);
    const why = mistakes.length > 1 ? "Why the marks fail" : `Why ${mistakes[0]} is wrong`;
    this.#say("bad", why, stepper, words, rewind, folded(list));
  }

  /** Give the next stage of a hint, and after the last, write it in. @param {Game} game */
  async hint(game) {
    if (this.#hint) this.#stage += 1;
    else {
      const hint = await this.#call.ask("hint", this.question(game));
      if (hint.mistakes.length) return this.check(game);
      if (!hint.marks) return this.#say("wary", "No hint", hint.stages[0]);
      [this.#hint, this.#stage] = [hint, 0];
    }
    const [hint, stage] = [this.#hint, this.#stage];
    if (stage === NEXT_LABELS.length) return this.#write(game, hint.marks ?? {});
    const onward = button(NEXT_LABELS[stage], () => this.hint(game), "onward");
    const heading = `Hint ${stage + 1} of ${NEXT_LABELS.length}`;
    if (stage < NEXT_LABELS.length - 1) {
      this.#say("plain", heading, onward, ...hint.stages.slice(0, stage + 1));
      this.look = { focus: hint.focus };
      this.#redraw();
    } else {
      this.#say("plain", heading, onward, ...this.#route(hint));
    }
  }

  /** List every move on offer. @param {Game} game */
  async moves(game) {
    const { mistakes, steps } = await this.#call.ask("moves", this.question(game));
    if (mistakes.length) return this.check(game);
    this.#hint = null;
    if (!steps.length) return this.#say("wary", "No rule has a move here");
    const heading = steps.length > 1 ? `${steps.length} moves, by the easiest rule` : "One move";
    const { words, list } = this.#browser("moves", steps, 0);
    this.#say("plain", heading, list, words);
  }

  /** @param {Game} game @param {Marks} marks */
  #write(game, marks) {
    game.make(moveOf(marks, { pencil: true, filled: true }));
    this.#changed();
  }

  /** A hint opens at its hardest step, which is where the player is stuck.
   * @param {Replies["hint"]} hint */
  #route({ steps, key_step = 0 }) {
    const last = steps.length - 1;
    /** @param {number} at */
    const part = (at) => (at === key_step ? "the key step" : at === last ? "the move" : "lead-up");
    const outcome = key_step < last && `In the end: ${steps[last].text}`;
    const { stepper, words, list } = this.#browser("hint", steps, key_step, part);
    return [stepper, words, outcome, folded(list)];
  }

  /** The words of one step, with its picture on the board, and two ways to show any other.
   * @param {string} verb @param {Step[]} steps @param {number} first
   * @param {(step: number) => string} [part] What a step is in its route. */
  #browser(verb, steps, first, part) {
    const frames = framesOf(
      steps.map((step) => ({ ...step, trivial: false })),
      false,
    );
    let current = frames.findLastIndex(({ path }) => path[0] === first);
    const [words, list] = [make("div", { className: "words" }), make("ol", { className: "list" })];
    const [back, next] = [
      button("Back", () => turnTo(current - 1)),
      button("Next", () => turnTo(current + 1)),
    ];
    const place = make("small");
    const show = () => {
      const { step, path } = frames[current];
      const isNamed = step.technique !== step.rung && !step.text.startsWith(step.technique);
      const parts = [isNamed && make("b", {}, step.technique), ...wordsOf(frames[current])];
      fill(words, ...parts.map((each) => each && make("div", {}, each)));
      const role = part?.(path[0]);
      fill(place, `Step ${path[0] + 1} of ${steps.length}`, role && `: ${role}`);
      enable(back, frames[current - 1]);
      enable(next, frames[current + 1]);
      markCurrent(list, lines[current]);
      this.look = { frame: { verb, path } };
      this.#redraw();
    };
    /** @param {number} at */
    const turnTo = (at) => {
      if (!frames[at]) return;
      current = at;
      show();
    };
    const lines = frames.map(({ step, path, within }, at) => {
      const number = within.length ? "" : `${path[0] + 1}`;
      return listItem(number, step.technique, step.text, () => turnTo(at), within.length);
    });
    show();
    const hasMore = frames.length > 1;
    return {
      words,
      stepper: hasMore && make("div", { className: "stepper" }, back, place, next),
      list: hasMore && fill(list, ...lines),
    };
  }

  /** Say why an input did nothing. @param {string} text */
  remark(text) {
    this.withdraw();
    this.#say("plain", "Nothing was written", text);
    this.#redraw();
  }

  /** @param {Mood} mood @param {string} heading @param {Child[]} parts */
  #say(mood, heading, ...parts) {
    const close = Object.assign(button("×", this.#changed, "close"), { ariaLabel: "Put it away" });
    showNote(this.#note, mood, heading, close, ...parts);
    this.#note.scrollIntoView({ block: "nearest" });
  }
}

/** @param {HTMLElement | false} list */
const folded = (list) => list && make("details", {}, make("summary", {}, "All the steps"), list);
