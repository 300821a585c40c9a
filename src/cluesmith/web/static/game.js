// A player's work on one puzzle. A move holds the new mark of each place that it changes.

import { ask } from "./api.js";
import { changeBetween } from "./merge.js";
import { nameFor, remember } from "./storage.js";
import { Work, historyOf } from "./work.js";

/** @import { Marks, Puzzle, Replies } from "./replies.js" */
/** @import { Saved } from "./work.js" */
/**
 * @typedef {object} Mark
 * @property {string[]} values With none, it rubs a place out.
 * @property {boolean} [pencil]
 * @property {boolean} [filled] The board hides those of its values that the entries rule out.
 *   They stay in the mark, so that the player is never held to have struck them.
 */
/** @typedef {Record<string, Mark>} Move */

/** @param {Marks} marks @param {Partial<Mark>} [notes] For marks of several values.
 * @returns {Move} */
export const moveOf = (marks, notes) =>
  Object.fromEntries(
    Object.entries(marks).map(([name, values]) => [name, { values, ...(values[1] && notes) }]),
  );

/** The values of those marks that pass a test. @param {Move} move
 * @param {(mark: Mark, name: string) => unknown} test @returns {Marks} */
const valuesOf = (move, test) =>
  Object.fromEntries(
    Object.entries(move).flatMap(([name, mark]) => (test(mark, name) ? [[name, mark.values]] : [])),
  );

/** A lone pencil mark is neither an entry nor a list of candidates. @param {Mark} mark */
const isJotted = ({ values, pencil }) => Boolean(pencil) && values.length === 1;

/** @extends {Work<Move>} */
export class Game extends Work {
  /** The game in Play, which the other tabs may read. @type {OpenGame | null} */
  static current = null;

  /** Open a puzzle where the player left it. @param {Puzzle} puzzle */
  static async open(puzzle) {
    const [layout, name] = [await ask("layout", { puzzle }), await nameFor("game", puzzle)];
    const moves = Object.keys(layout.marks).length ? [moveOf(layout.marks)] : [];
    Game.current = Object.assign(new Game(name, puzzle, moves), { layout });
    Game.current.listAs("game");
    remember("in-play", puzzle);
  }

  puzzle = this.saved.puzzle;

  get held() {
    return this.stateOf(this.saved);
  }

  /** What each place holds, in the order of writing, since a hint stays near the last entry.
   * @param {Saved<Move>} saved */
  stateOf(saved) {
    /** @type {Move} */
    const held = {};
    for (const [name, mark] of historyOf(saved).flatMap(Object.entries)) {
      delete held[name];
      if (mark.values.length) held[name] = mark;
    }
    return held;
  }

  /** @param {Move} before @param {Move} after */
  moveBetween(before, after) {
    return changeBetween(before, after, { values: [] });
  }

  /** The puzzle with the marks that claim something.
   * @this {Game & {layout?: Replies["layout"]}} */
  marked() {
    /** @param {Mark} mark @param {string} name */
    const claims = (mark, name) =>
      !isJotted(mark) && !(mark.filled && `${mark.values}` === `${this.layout?.places[name]}`);
    return { ...this.puzzle, marks: valuesOf(this.held, claims) };
  }

  /** The notes that are drawn but are not among the marks as they stand. */
  notes() {
    const { held } = this;
    return { jotted: valuesOf(held, isJotted), filled: valuesOf(held, (mark) => mark.filled) };
  }

  /** What each move claimed. */
  claims() {
    const rubbed = (/** @type {Move} */ move) => Object.keys(move).map((name) => [name, []]);
    return this.history.map((move) => ({
      ...Object.fromEntries(rubbed(move)),
      ...valuesOf(move, (mark) => !isJotted(mark)),
    }));
  }
}

/** @typedef {Game & {layout: Replies["layout"]}} OpenGame */
