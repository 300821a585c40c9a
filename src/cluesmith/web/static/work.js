// A game or a draft: a puzzle and a list of moves on it, of which the last few may be undone.
//
// Each has a record of its own in storage, and the page keeps no copy: every reading and every
// change starts from the record. So a browser tab cannot write over what another has done.

import { erase, load, namesStarting, store } from "./memory.js";

/** @import { Puzzle, Strike } from "./replies.js" */
/**
 * @typedef {{up_to: string | null, strikes: Strike[], step: number, fromMarks: boolean,
 *   assume_unique?: boolean}} Watched
 */
/**
 * @template Move
 * @typedef {object} Saved
 * @property {Puzzle} puzzle
 * @property {Move[]} moves
 * @property {number} made How many of the moves stand.
 * @property {number} date When it was last opened or changed; not above 0 if that is unknown.
 * @property {boolean} touched Whether there is work in it. Only the user deletes such a record.
 * @property {Watched} [watch]
 */

const UNTOUCHED_KEPT = { game: 30, draft: 3 };

/** The names of the saved games or drafts, the latest first. @param {"game" | "draft"} kind */
export const savedNames = (kind) =>
  namesStarting(`${kind}.`)
    .map((name) => ({ name, saved: load(name) }))
    .filter(({ saved }) => saved?.puzzle)
    .sort((one, other) => other.saved.date - one.saved.date)
    .map(({ name }) => name);

/** @template {object} Move */
export class Work {
  /** @type {Saved<Move>} */
  #fresh;

  /**
   * @param {string} name
   * @param {Puzzle} puzzle With `moves`, what it starts from for as long as it has no record.
   * @param {Move[]} moves
   */
  constructor(name, puzzle = load(name).puzzle, moves = []) {
    this.name = name;
    this.#fresh = { puzzle, moves, made: moves.length, date: 0, touched: false };
  }

  /** @returns {Saved<Move>} */
  get saved() {
    return load(this.name) ?? this.#fresh;
  }

  get history() {
    const { moves, made } = this.saved;
    return moves.slice(0, made);
  }

  /** @param {Partial<Saved<Move>>} changes */
  update(changes) {
    store(this.name, { ...this.saved, ...changes });
  }

  /** List it as the latest, and let go of old boards that were only looked at.
   * @param {"game" | "draft"} kind */
  listAs(kind) {
    this.update({ date: Date.now() });
    const untouched = savedNames(kind).filter((name) => !load(name).touched);
    untouched.slice(UNTOUCHED_KEPT[kind]).forEach(erase);
  }

  /** Undo or redo, until this many moves are made. @param {number} made */
  goTo(made) {
    this.update({ made: Math.max(0, Math.min(made, this.saved.moves.length)), date: Date.now() });
  }

  /** @param {Move} move @param {boolean} amends Whether it takes the place of the last move. */
  make(move, amends = false) {
    if (!Object.keys(move).length) return;
    const moves = [...this.history.slice(0, amends ? -1 : undefined), move];
    this.update({ moves, made: moves.length, date: Date.now(), touched: true });
  }
}
