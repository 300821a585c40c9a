// Version 1 of the page's storage had all games in one list, `games`, all drafts in one history of
// undo, `drafts`, and one solve, `watch`. Each is dropped only once its records are safely made.
// A full storage or a second browser tab makes this run again, so it must make nothing twice.

import { changeBetween } from "./merge.js";
import { erase, load, nameFor, store } from "./storage.js";

/** @import { Puzzle } from "./replies.js" */

export async function migrate() {
  if (await movedGames()) ["games", "watch"].forEach(erase);
  if (await movedDrafts()) erase("drafts");
}

/** @param {Puzzle} puzzle */
const unmarked = (puzzle) => JSON.stringify({ ...puzzle, marks: undefined });

async function movedGames() {
  /** @type {{puzzle: Puzzle, moves: object[], made: number}[]} */
  const games = load("games") ?? [];
  const { story, step, fromMarks } = load("watch") ?? {};
  const stored = [];
  for (const [age, game] of games.entries()) {
    const name = await nameFor("game", game.puzzle);
    const watched = story && unmarked(story.puzzle) === unmarked(game.puzzle);
    const watch = watched ? { up_to: story.up_to, strikes: story.strikes, step, fromMarks } : null;
    // A page of the old version, still open, may have written its list again since.
    if (load(name)?.moves.length >= game.moves.length) continue;
    stored.push(store(name, { ...game, ...(watch && { watch }), date: -age, touched: true }));
  }
  return stored.every(Boolean);
}

async function movedDrafts() {
  /** @type {{drafts: Puzzle[], at: number}} */
  const { drafts, at } = load("drafts") ?? { drafts: [] };
  const starts = [...drafts.keys()].filter((n) => !n || isAnotherBoard(drafts[n - 1], drafts[n]));
  const stored = starts.map(async (start, number) => {
    const [puzzle, ...later] = drafts.slice(start, starts[number + 1]);
    const moves = later.map((board, n) => changeBetween(drafts[start + n], board, null));
    const onShow = start <= at && at <= start + moves.length;
    const made = onShow ? at - start : moves.length;
    const date = onShow ? 0 : start - drafts.length;
    const name = await nameFor("draft", [start, puzzle, moves]);
    return load(name) || store(name, { puzzle, moves, made, date, touched: true });
  });
  return (await Promise.all(stored)).every(Boolean);
}

/** Whether the setter began another board here. A wrong guess loses nothing.
 * @param {Puzzle} before @param {Puzzle} after */
function isAnotherBoard(before, after) {
  /** @param {Puzzle} board */
  const grids = (board) => /** @type {unknown[][][]} */ (Object.values(board).filter(isGrid));
  const size = (/** @type {Puzzle} */ board) => `${grids(board)[0]?.map((row) => row.length)}`;
  const change = changeBetween(before, after, null);
  /** @param {Puzzle} board */
  const isBlank = (board) => grids(board).every((grid) => new Set(grid.flat()).size === 1);
  const wiped = isBlank(after) && !isBlank(before);
  const retitled = "title" in change && Object.keys(change).length > 1;
  const resized = size(before) !== size(after);
  return Boolean(change.genre || change.settings) || resized || retitled || wiped;
}

/** @param {unknown} value */
const isGrid = (value) => Array.isArray(value) && Array.isArray(value[0]);
