// The genres that are installed, and the measures of their drawings.

import { Refusal, ask } from "./api.js";
import { make } from "./dom.js";

/** @import { Puzzle, Rung, Size } from "./replies.js" */

const catalogue = await ask("genres");
document.head.append(make("style", {}, catalogue.stylesheet));

export const { genres, cell: CELL } = catalogue;

/** @type {[string, string][]} */
export const genreOptions = genres.map(({ name, display_name }) => [name, display_name]);

/** @param {string} name */
export function genreNamed(name) {
  const genre = genres.find((each) => each.name === name);
  if (!genre) throw new Refusal(`The genre ${name} is not installed.`);
  return genre;
}

/** @param {Rung[]} rungs @returns {[string, string][]} */
export const rungOptions = (rungs) => rungs.map(({ name, label }) => [name, `${name} (${label})`]);

/** A puzzle's title, and a line about it. @param {Puzzle} puzzle @param {Size} [size] */
export function caption(puzzle, size) {
  const installed = genres.find(({ name }) => name === puzzle.genre);
  const { rungs = [], display_name: genre = puzzle.genre } = installed ?? {};
  const rung = rungs.find(({ name }) => name === puzzle.grade);
  const facts = [puzzle.title && genre, size?.join("×"), rung?.label, puzzle.author, puzzle.date];
  return /** @type {const} */ ([puzzle.title || genre, facts.filter(Boolean).join(" · ")]);
}
