// A player's work on one puzzle: a list of moves, of which some may be undone.

import { ask } from "./api.js";
import { recall, remember } from "./memory.js";

/** @import { Marks, Puzzle, Replies } from "./replies.js" */
/**
 * @typedef {{values: string[], pencil?: boolean}} Mark With no values, it rubs a place out.
 * @typedef {Record<string, Mark>} Move
 * @typedef {{puzzle: Puzzle, moves: Move[], made: number}} Saved
 */

const GAMES_KEPT = 30;

/** The games that were open lately, the latest first. @returns {Saved[]} */
export const savedGames = () => recall("games", []);

/** @param {Puzzle} one @param {Puzzle} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Marks} marks @returns {Move} */
export const moveOf = (marks) =>
  Object.fromEntries(Object.entries(marks).map(([name, values]) => [name, { values }]));

/** A lone pencil mark is neither an entry nor a list of candidates. @param {Mark} mark */
const isJotted = ({ values, pencil }) => Boolean(pencil) && values.length === 1;

/** What the server is to hold as true. @param {Move} move @returns {Marks} */
const claims = (move) =>
  Object.fromEntries(
    Object.entries(move).map(([name, mark]) => [name, isJotted(mark) ? [] : mark.values]),
  );

export class Game {
  /** The game in Play, which the other tabs may read. @type {Game | null} */
  static current = null;

  /** Open a puzzle where the player left it. @param {Puzzle} puzzle */
  static async open(puzzle) {
    const layout = await ask("layout", { puzzle });
    const moves = Object.keys(layout.marks).length ? [moveOf(layout.marks)] : [];
    const saved = savedGames().find((game) => same(game.puzzle, puzzle));
    Game.current = new Game(saved ?? { puzzle, moves, made: moves.length }, layout);
  }

  /** What each place holds. @type {Move} */
  held = {};

  /** @param {Saved} saved @param {Replies["layout"]} layout */
  constructor({ puzzle, moves, made }, layout) {
    this.puzzle = puzzle;
    this.layout = layout;
    this.moves = moves;
    this.made = made;
    this.goTo(made);
  }

  /** Undo or redo, until this many moves are made. @param {number} made */
  goTo(made) {
    this.made = Math.max(0, Math.min(made, this.moves.length));
    /** @type {Move} */
    const latest = Object.assign({}, ...this.moves.slice(0, this.made));
    this.held = Object.fromEntries(Object.entries(latest).filter(([, m]) => m.values.length));
    const others = savedGames().filter((game) => !same(game.puzzle, this.puzzle));
    const saved = { puzzle: this.puzzle, moves: this.moves, made: this.made };
    remember("games", [saved, ...others].slice(0, GAMES_KEPT));
  }

  /** @param {Move} move */
  make(move) {
    if (!Object.keys(move).length) return;
    this.moves.splice(this.made, Infinity, move);
    this.goTo(this.moves.length);
  }

  /** The puzzle with the player's marks. */
  marked() {
    const marks = Object.entries(claims(this.held)).filter(([, values]) => values.length);
    return { ...this.puzzle, marks: Object.fromEntries(marks) };
  }

  jotted() {
    const lone = Object.entries(this.held).filter(([, mark]) => isJotted(mark));
    return Object.fromEntries(lone.map(([name, { values }]) => [name, values]));
  }

  history() {
    return this.moves.slice(0, this.made).map(claims);
  }
}
