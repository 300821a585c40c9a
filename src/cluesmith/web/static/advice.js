// Checks and hints for the Play tab: what they say, and what they have the board show.

import { Errand } from "./api.js";
import { button, fill, make, tell } from "./dom.js";
import { moveOf } from "./game.js";
import { framesOf, listed, pointAt, wordsOf } from "./steps.js";

/** @import { Game } from "./game.js" */
/** @import { Replies } from "./replies.js" */
/** @import { Frame } from "./steps.js" */
/**
 * What the board shows besides the marks: some places lit, or else the picture of a hint's step.
 * @typedef {{focus?: string[], mistakes?: string[], frame?: Pick<Frame, "step" | "link">}} Look
 */

const STAGES = ["Where to look", "The rule", "The move"];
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
   * @param {() => unknown} changed Called once the advice has changed the game.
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
    const request = { puzzle: game.puzzle, moves: game.history() };
    const { mistakes, text, standing } = await this.#errand.ask("check", request);
    const lost = game.made - standing;
    const rewind = () => {
      game.goTo(standing);
      this.#changed();
    };
    this.#hint = null;
    this.look = { mistakes };
    if (!lost) tell(this.#note, "good", text);
    else {
      const heading = mistakes.length > 1 ? `${mistakes.length} mistakes` : "A mistake";
      const label = `Rewind to the first mistake (${lost} ${lost > 1 ? "moves" : "move"})`;
      tell(this.#note, "bad", heading, text, button(label, rewind));
    }
    this.#redraw();
  }

  /** Give the next stage of a hint, and after the last, write it in. @param {Game} game */
  async hint(game) {
    if (this.#hint) this.#stage += 1;
    else {
      const hint = await this.#errand.ask("hint", { puzzle: game.marked() });
      if (hint.mistakes.length) return this.check(game);
      if (!hint.marks) return tell(this.#note, "wary", "No hint", hint.stages[0]);
      [this.#hint, this.#stage] = [hint, 0];
    }
    const [hint, stage] = [this.#hint, this.#stage];
    if (stage === STAGES.length) {
      game.make(moveOf(hint.marks ?? {}));
      return this.#changed();
    }
    const onward = button(ONWARD[stage] ?? "", () => this.hint(game));
    const heading = `Hint ${stage + 1} of ${STAGES.length}: ${STAGES[stage]?.toLowerCase()}`;
    const byButton = this.#note.contains(document.activeElement);
    if (stage < STAGES.length - 1 || !hint.steps.length) {
      tell(this.#note, "plain", heading, ...hint.stages.slice(0, stage + 1), onward);
      this.look = { focus: hint.focus };
      this.#redraw();
    } else {
      this.#showMove(hint, heading, onward);
    }
    if (byButton) onward.focus();
  }

  /** @param {Replies["hint"]} hint @param {string} heading @param {HTMLElement} onward */
  #showMove(hint, heading, onward) {
    const frames = framesOf(hint.steps);
    const [words, list] = [make("div", { className: "words" }), make("ol", { className: "list" })];
    /** @param {number} at */
    const show = (at) => {
      const frame = frames[at];
      if (!frame) return;
      tell(words, "plain", "", ...wordsOf(frame));
      pointAt(list, lines[at]);
      this.look = { frame: { step: frame.step, link: frame.link } };
      this.#redraw();
    };
    const lines = frames.map(({ told, link }, at) =>
      listed(`${at + 1}`, told.rung, told.text, () => show(at), link === null ? "" : "link"),
    );
    const how = make("details", {}, make("summary", {}, "Step by step"), fill(list, ...lines));
    tell(this.#note, "plain", heading, words, onward, frames.length > 1 && how);
    show(frames.length - 1);
  }
}
