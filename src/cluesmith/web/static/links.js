// Opening the puzzle of a link. It never takes the place of saved work.

import { takeLink } from "./address.js";
import { ask } from "./api.js";
import { capital, warn } from "./dom.js";
import { Game } from "./game.js";
import { savedNames } from "./work.js";

/** @import { Puzzle } from "./replies.js" */

/** Open the link's first puzzle in Play. @returns {Promise<Puzzle[]>} All of them. */
export async function openLink() {
  const { puzzles, faults } = await ask("parse", { text: takeLink(), variants: true });
  const [linked] = puzzles;
  const own = await gamesOn(linked);
  // A game is named for its puzzle, marks and all. So a link with marks is a game of its own.
  const resumed = linked.marks ? null : own.find(({ puzzle }) => !puzzle.marks);
  await Game.open(resumed?.puzzle ?? linked);
  if (faults.length) warn(capital(faults[0]));
  else if (linked.marks && own.some(({ name }) => name !== Game.current?.name)) {
    warn("These are the link's marks. Your own game on this board is under Open, in Recent.");
  }
  return puzzles;
}

/** The games that the user has begun on this board, the latest first. @param {Puzzle} puzzle */
async function gamesOn(puzzle) {
  const begun = savedNames("game")
    .map((name) => new Game(name))
    .filter((game) => game.saved.touched);
  const { same } = await ask("same-board", { puzzle, others: begun.map((game) => game.puzzle) });
  return begun.filter((_, at) => same[at]);
}
