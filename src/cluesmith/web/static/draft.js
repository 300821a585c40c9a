// A setter's work on one board. A move holds the fields that it changes, and null drops one.

import { Work } from "./work.js";

/** @import { Puzzle } from "./replies.js" */
/** @typedef {Record<string, unknown>} Change */

const UNDO_STEPS = 300;

/** @param {Change} before @param {Change} after @returns {Change} */
export const changeBetween = (before, after) =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
      .map((field) => [field, after[field] ?? null]),
  );

/** @param {Change} one @param {Change} other */
export const isSame = (one, other) => !Object.keys(changeBetween(one, other)).length;

/** @param {Puzzle} puzzle @param {Change[]} changes */
function changed(puzzle, changes) {
  const fields = Object.entries(Object.assign({}, puzzle, ...changes));
  return /** @type {Puzzle} */ (Object.fromEntries(fields.filter(([, value]) => value !== null)));
}

export const newDraftName = () => `draft.${crypto.randomUUID()}`;

/** @extends {Work<Change>} */
export class Draft extends Work {
  /** The board as it stands. */
  get board() {
    return changed(this.saved.puzzle, this.history);
  }

  /** @param {Puzzle} board */
  become(board) {
    this.make(changeBetween(this.board, board));
    // A change can hold a whole grid, and the browser's storage is small.
    const { puzzle, moves, made } = this.saved;
    if (made <= UNDO_STEPS) return;
    const oldest = moves.splice(0, made - UNDO_STEPS);
    this.update({ puzzle: changed(puzzle, oldest), moves, made: UNDO_STEPS });
  }

  /** Typing a title, letter by letter, is one move. @param {string} field @param {string} text */
  type(field, text) {
    this.make({ [field]: text || null }, `${Object.keys(this.history.at(-1) ?? {})}` === field);
  }
}
