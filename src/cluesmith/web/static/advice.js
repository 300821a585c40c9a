// Checks and hints for the Play tab: what they say, and what they have the board show.

import { Errand } from "./api.js";
import { button, fill, make, tell } from "./dom.js";
import { moveOf } from "./game.js";
import { framesOf, listed, pointAt, wordsOf } from "./steps.js";

/** @import { Child, Mood } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Marks, Replies, Step } from "./replies.js" */
/**
 * What the board shows besides the marks: some places lit, or else the picture of a step.
 * @typedef {{focus?: string[], mistakes?: string[], frame?: {verb: string, path: number[]}}} Look
 */

const ONWARD = ["Which rule?", "Show the move", "Write it in"];

export class Advice {
  /** @type {Look} */
  look = {};
  assumesUnique = false;
  /** @type {Replies["hint"] | null} */
  #hint = null;
  #stage = 0;
  #errand = new Errand();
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
    this.#errand.callOff();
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
    const { mistakes, text, standing } = await this.#errand.ask("check", {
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
      this.#say("bad", heading, text, button(label, rewind));
    }
    this.#redraw();
  }

  /** Give the next stage of a hint, and after the last, write it in. @param {Game} game */
  async hint(game) {
    if (this.#hint) this.#stage += 1;
    else {
      const hint = await this.#errand.ask("hint", this.question(game));
      if (hint.mistakes.length) return this.check(game);
      if (!hint.marks) return this.#say("wary", "No hint", hint.stages[0]);
      [this.#hint, this.#stage] = [hint, 0];
    }
    const [hint, stage] = [this.#hint, this.#stage];
    if (stage === ONWARD.length) return this.#write(game, hint.marks ?? {});
    const onward = button(ONWARD[stage], () => this.hint(game), "onward");
    const heading = `Hint ${stage + 1} of ${ONWARD.length}`;
    const byButton = this.#note.contains(document.activeElement);
    if (stage < ONWARD.length - 1) {
      this.#say("plain", heading, onward, ...hint.stages.slice(0, stage + 1));
      this.look = { focus: hint.focus };
      this.#redraw();
    } else {
      this.#say("plain", heading, onward, ...this.#route(hint));
    }
    if (byButton) onward.focus({ preventScroll: true });
  }

  /** List every move on offer. @param {Game} game */
  async moves(game) {
    const { mistakes, steps } = await this.#errand.ask("moves", this.question(game));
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

  /** A hint's hardest step, which is where the player is stuck, and what it leads to.
   * @param {Replies["hint"]} hint */
  #route({ steps, key_step = 0 }) {
    const { words, list } = this.#browser("hint", steps, key_step);
    const outcome = key_step < steps.length - 1 && `In the end: ${steps.at(-1)?.text}`;
    const summary = make("summary", {}, "Step by step");
    return [
      words,
      outcome,
      list && make("details", { open: Boolean(steps[key_step].proof) }, summary, list),
    ];
  }

  /** The words of one step, with its picture on the board, and a list that shows any other.
   * @param {string} verb @param {Step[]} steps @param {number} first */
  #browser(verb, steps, first) {
    const frames = framesOf(
      steps.map((step) => ({ ...step, trivial: false })),
      false,
    );
    const [words, list] = [make("div", { className: "words" }), make("ol", { className: "list" })];
    /** @param {number} at */
    const show = (at) => {
      const { told, path } = frames[at];
      const name = !told.text.startsWith(told.technique) && make("b", {}, told.technique);
      fill(words, ...[name, ...wordsOf(frames[at])].map((part) => part && make("div", {}, part)));
      pointAt(list, lines[at]);
      this.look = { frame: { verb, path } };
      this.#redraw();
    };
    const lines = frames.map(({ told, within }, at) =>
      listed(`${at + 1}`, told.technique, told.text, () => show(at), within.length),
    );
    show(frames.findLastIndex(({ path }) => path[0] === first));
    return { words, list: lines.length > 1 && fill(list, ...lines) };
  }

  /** @param {Mood} mood @param {string} heading @param {Child[]} parts */
  #say(mood, heading, ...parts) {
    const close = Object.assign(button("×", this.#changed, "close"), { ariaLabel: "Put it away" });
    tell(this.#note, mood, heading, close, ...parts);
    this.#note.scrollIntoView({ block: "nearest" });
  }
}
