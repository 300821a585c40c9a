// A game or a draft: a puzzle and a list of moves on it, of which the last few may be undone.
//
// Each has a record of its own in storage, and the page keeps no copy: every reading and every
// change starts from the record. So a browser tab cannot write over what another has done.

import { isEqual, merge, mergeLists } from "./merge.js";
import { askToPersist, erase, load, namesStarting, store } from "./storage.js";

/** @import { Queued } from "./inputs.js" */
/** @import { Puzzle, Strike } from "./replies.js" */
/**
 * @typedef {{up_to: string | null, strikes: Strike[], step: number, fromMarks: boolean,
 *   links?: number[], assume_unique?: boolean}} Watched `links` is the path into the step's proof.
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
 * @property {Queued[]} [pending] Edits that the server has yet to turn into moves.
 */

const UNTOUCHED_KEPT = { game: 30, draft: 3 };
const MOVES_WORTH_KEEPING = 5;

/** The names of the saved games or drafts, the latest first. @param {"game" | "draft"} kind */
export const savedNames = (kind) =>
  namesStarting(`${kind}.`)
    .map((name) => ({ name, saved: load(name) }))
    .filter(({ saved }) => saved?.puzzle)
    .sort((one, other) => other.saved.date - one.saved.date)
    .map(({ name }) => name);

/** The moves that stand. @template Move @param {Saved<Move>} saved */
export const historyOf = ({ moves, made }) => moves.slice(0, made);

/** Whether a record has all the moves of an earlier one.
 * @template Move @param {Saved<Move>} saved @param {Saved<Move>} earlier */
export const continues = (saved, earlier) =>
  isEqual(saved.puzzle, earlier.puzzle) &&
  isEqual(saved.moves.slice(0, earlier.moves.length), earlier.moves);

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
    return historyOf(this.saved);
  }

  /** @param {Partial<Saved<Move>>} changes */
  update(changes) {
    store(this.name, { ...this.saved, ...changes }, (base, ours, theirs) =>
      this.#merged(base ?? this.#fresh, ours, theirs),
    );
  }

  /** What a record's moves come to. @abstract @param {Saved<Move>} _saved @returns {object} */
  stateOf(_saved) {
    throw new Error("a subclass defines this");
  }

  /** The move between two states. @abstract
   * @param {any} _before @param {any} _after @returns {Move} */
  moveBetween(_before, _after) {
    throw new Error("a subclass defines this");
  }

  /** One record with the work of two browser tabs.
   * @param {Saved<Move>} base @param {Saved<Move>} ours @param {Saved<Move>} theirs
   * @returns {Saved<Move>} */
  #merged(base, ours, theirs) {
    const strikes = mergeLists(base.watch?.strikes, ours.watch?.strikes, theirs.watch?.strikes);
    const watch = merge(base.watch, ours.watch, theirs.watch);
    return {
      ...this.#mergedMoves(base, ours, theirs),
      date: Math.max(ours.date, theirs.date),
      touched: ours.touched || theirs.touched,
      watch: watch && { ...watch, strikes },
      pending: mergeLists(base.pending, ours.pending, theirs.pending),
    };
  }

  /** Take in this same work as another browser had it. Where both wrote, this one's value stands.
   * @param {Saved<Move>} other */
  absorb(other) {
    const own = this.saved;
    const parted = own.moves.findIndex((move, at) => !isEqual(move, other.moves[at]));
    const moves = own.moves.slice(0, parted < 0 ? undefined : parted);
    const base = { ...this.#fresh, moves, made: moves.length };
    const merged = this.#merged(base, other, own);
    const isAhead = continues(other, own) && (!continues(own, other) || other.date > own.date);
    const isBehind = continues(own, other) || (other.made > 0 && this.#hasBeenAt(other));
    const leader = isAhead ? other : isBehind ? own : merged;
    this.update({ ...merged, moves: leader.moves, made: leader.made });
  }

  /** Whether Undo or Redo reaches the board of this record. @param {Saved<Move>} other */
  #hasBeenAt(other) {
    const [own, board] = [this.saved, this.stateOf(other)];
    const moveAfter = (/** @type {number} */ at) =>
      this.moveBetween(this.stateOf({ ...own, made: at + 1 }), board);
    return own.moves.some((_, at) => !Object.keys(moveAfter(at)).length);
  }

  /** If both have moved: their moves, a move to our board, and a move to the merged board.
   * So Undo reaches each tab's own board, even where the two wrote in the same place.
   * @param {Saved<Move>} base @param {Saved<Move>} ours @param {Saved<Move>} theirs */
  #mergedMoves(base, ours, theirs) {
    const isUnmoved = (/** @type {Saved<Move>} */ { moves, made }) =>
      made === base.made && isEqual(moves, base.moves);
    if (isUnmoved(ours)) return theirs;
    if (isUnmoved(theirs)) return ours;
    const [start, our, their] = [base, ours, theirs].map((saved) => this.stateOf(saved));
    const added = [this.moveBetween(their, our), this.moveBetween(our, merge(start, our, their))];
    const moves = [...historyOf(theirs), ...added.filter((move) => Object.keys(move).length)];
    return { ...theirs, moves, made: moves.length };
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
    if (moves.length >= MOVES_WORTH_KEEPING) askToPersist();
  }
}
