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
 * @typedef {{focus?: string[], mistakes?: string[], frame?: {path: number[]}}} Look
 */

const STAGES = ["where to look", "the rule", "the move"];
const ONWARD = ["Which rule?", "Show the move", "Write it in"];

export class Advice {
  /** @type {Look} */
  look = {};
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
      const hint = await this.#errand.ask("hint", { puzzle: game.marked() });
      if (hint.mistakes.length) return this.check(game);
      if (!hint.marks) return this.#say("wary", "No hint", hint.stages[0]);
      [this.#hint, this.#stage] = [hint, 0];
    }
    const [hint, stage] = [this.#hint, this.#stage];
    if (stage === STAGES.length) return this.#write(game, hint.marks ?? {});
    const onward = button(ONWARD[stage], () => this.hint(game), "onward");
    const heading = `Hint ${stage + 1} of ${STAGES.length}: ${STAGES[stage]}`;
    const byButton = this.#note.contains(document.activeElement);
    if (stage < STAGES.length - 1 || !hint.steps.length) {
      this.#say("plain", heading, onward, ...hint.stages.slice(0, stage + 1));
      this.look = { focus: hint.focus };
      this.#redraw();
    } else {
      this.#say("plain", heading, onward, ...this.#stepByStep(hint.steps));
    }
    if (byButton) onward.focus({ preventScroll: true });
  }

  /** @param {Game} game @param {Marks} marks */
  #write(game, marks) {
    game.make(moveOf(marks, { pencil: true, filled: true }));
    this.#changed();
  }

  /** The words of the last step, and a list that shows any other. @param {Step[]} steps */
  #stepByStep(steps) {
    const frames = framesOf(steps);
    const [words, list] = [make("div", { className: "words" }), make("ol", { className: "list" })];
    /** @param {number} at */
    const show = (at) => {
      fill(words, ...wordsOf(frames[at]).map((part) => part && make("div", {}, part)));
      pointAt(list, lines[at]);
      this.look = { frame: { path: frames[at].path } };
      this.#redraw();
    };
    const lines = frames.map(({ told, within }, at) =>
      listed(`${at + 1}`, told.technique, told.text, () => show(at), within.length),
    );
    show(frames.length - 1);
    const summary = make("summary", {}, "Step by step");
    return [words, lines.length > 1 && make("details", {}, summary, fill(list, ...lines))];
  }

  /** @param {Mood} mood @param {string} heading @param {Child[]} parts */
  #say(mood, heading, ...parts) {
    const close = Object.assign(button("×", this.#changed, "close"), { ariaLabel: "Put it away" });
    tell(this.#note, mood, heading, close, ...parts);
    this.#note.scrollIntoView({ block: "nearest" });
  }
}
