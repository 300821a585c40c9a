// Where a named spot of a board lies: a cell, gap, corner or margin, or one of a Sudoku's sectors.

import { CELL } from "./catalogue.js";

/** @import { Size } from "./replies.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const BY_TOUCH = matchMedia("(pointer: coarse)").matches;
// A gap's target, in cells: how far it reaches across its line, and along it.
const [ACROSS, ALONG] = BY_TOUCH ? [0.6, 0.66] : [0.46, 0.56];

/** @param {string} name */
export const isCell = (name) => /^r\d+c\d+$/.test(name);

/** @param {string} name */
export const isGap = (name) => name.includes("-");

/** @param {string} name */
export const isMargin = (name) => /^(row|col)\d+$/.test(name);

/** @param {string} name */
const numbersIn = (name) => (name.match(/\d+/g) ?? []).map(Number);

/** @param {Size} size */
export const cellsOf = ([rows, cols]) =>
  Array.from(
    { length: rows * cols },
    (_, at) => `r${Math.floor(at / cols) + 1}c${(at % cols) + 1}`,
  );

/** A spot's middle and extent, in cells. @param {string} name @param {Size} size */
function measure(name, [rows, cols]) {
  const [a = 0, b = 0, c = 0, d = 0] = numbersIn(name);
  if (isCell(name)) return [b - 0.5, a - 0.5, 1, 1];
  if (name.includes("+")) return [b, a, 0.4, 0.4];
  if (isGap(name)) return a === c ? [d - 1, a - 0.5, ACROSS, ALONG] : [b - 0.5, a, ALONG, ACROSS];
  if (name.startsWith("row")) return [cols + 0.44, a - 0.5, 0.68, 0.84];
  if (name.startsWith("col")) return [a - 0.5, rows + 0.44, 0.84, 0.68];
  if (name.startsWith("r")) return [-0.34, a - 0.5, 0.6, 0.9];
  if (name.startsWith("c")) return [a - 0.5, -0.3, 0.9, 0.52];
  return [((a - 1) % 3) * 3 + 1.5, Math.floor((a - 1) / 3) * 3 + 1.5, 3, 3];
}

/** @param {string} name @param {Size} size @returns {Box} */
export function boxOf(name, size) {
  const [x = 0, y = 0, width = 0, height = 0] = measure(name, size).map((cells) => cells * CELL);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** @param {Box} box */
export const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * The spot that an arrow key leads to: the nearest that way, and straight on if possible.
 * @param {Map<string, Box>} boxes
 * @param {Box} from
 * @param {readonly [number, number]} direction
 */
export function nextSpot(boxes, from, [right, down]) {
  const here = middle(from);
  let [best, least] = ["", Infinity];
  for (const [name, box] of boxes) {
    const [x, y] = [middle(box).x - here.x, middle(box).y - here.y];
    const [along, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    if (along > 1 && along + 3 * aside < least) [best, least] = [name, along + 3 * aside];
  }
  return best;
}

/** The gaps that a stroke crosses, from cell to cell, or that it runs along, from corner to corner.
 * A corner goes by the name of the cell above and to the left of it.
 * @param {string[]} stroke @param {boolean} byCorners */
export const gapsAlong = (stroke, byCorners) =>
  stroke.slice(1).map((end, at) => {
    const [[a, b], [c, d]] = [numbersIn(stroke[at]), numbersIn(end)].sort(
      (p, q) => p[0] + p[1] - q[0] - q[1],
    );
    if (!byCorners) return `r${a}c${b}-r${c}c${d}`;
    return a === c ? `r${a}c${d}-r${a + 1}c${d}` : `r${c}c${b}-r${c}c${b + 1}`;
  });

/** The cells after `from` on the way to `to`, since a quick drag skips some.
 * @param {string} from @param {string} to */
export function cellsBetween(from, to) {
  let [row = 0, col = 0] = numbersIn(from);
  const [lastRow = 0, lastCol = 0] = numbersIn(to);
  const cells = [];
  while (row !== lastRow || col !== lastCol) {
    if (Math.abs(lastRow - row) > Math.abs(lastCol - col)) row += Math.sign(lastRow - row);
    else col += Math.sign(lastCol - col);
    cells.push(`r${row}c${col}`);
  }
  return cells;
}
