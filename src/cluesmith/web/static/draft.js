// A setter's work on one board. A move holds the fields that it changes, and null drops one.

import { changeBetween } from "./merge.js";
import { randomId } from "./storage.js";
import { Work, historyOf } from "./work.js";

/** @import { Puzzle } from "./replies.js" */
/** @import { Saved } from "./work.js" */
/** @typedef {Record<string, unknown>} Change */

const UNDO_STEPS = 300;

/** @param {Change} one @param {Change} other */
export const isSame = (one, other) => !Object.keys(changeBetween(one, other, null)).length;

/** @param {Puzzle} puzzle @param {Change[]} changes */
function changed(puzzle, changes) {
  const fields = Object.entries(Object.assign({}, puzzle, ...changes));
  return /** @type {Puzzle} */ (Object.fromEntries(fields.filter(([, value]) => value !== null)));
}

export const newDraftName = () => `draft.${randomId()}`;

/** @extends {Work<Change>} */
export class Draft extends Work {
  /** The board as it stands. */
  get board() {
    return this.stateOf(this.saved);
  }

  /** @param {Saved<Change>} saved */
  stateOf(saved) {
    return changed(saved.puzzle, historyOf(saved));
  }

  /** @param {Change} before @param {Change} after */
  moveBetween(before, after) {
    return changeBetween(before, after, null);
  }

  /** @param {Puzzle} board @param {boolean} amends Whether it takes the place of the last move. */
  become(board, amends = false) {
    if (amends) this.goTo(this.saved.made - 1);
    this.make(this.moveBetween(this.board, board));
    // A change can hold a whole grid, and the browser's storage is small.
    const { puzzle, moves, made } = this.saved;
    if (made <= UNDO_STEPS) return;
    const oldest = moves.splice(0, made - UNDO_STEPS);
    this.update({ puzzle: changed(puzzle, oldest), moves, made: UNDO_STEPS });
  }

  /** Typing a title, letter by letter, is one move.
   * @param {string} field @param {string} text @param {boolean} goesOn Not for the first letter. */
  type(field, text, goesOn) {
    const amends = goesOn && `${Object.keys(this.history.at(-1) ?? {})}` === field;
    this.make({ [field]: text || null }, amends);
  }
}
