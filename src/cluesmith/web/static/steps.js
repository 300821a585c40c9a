// Steps as the reader meets them: one frame each, and a frame more for each link of a proof.

import { make } from "./dom.js";

/** @import { Step } from "./replies.js" */
/**
 * @typedef {object} Frame
 * @property {number[]} path The step's number, then the link's in its proof, and so on inward.
 * @property {Step} told
 * @property {Step[]} within The steps whose proofs it is in, the outermost first.
 */

/**
 * A proof comes before the step that it proves.
 * @param {Step[]} steps @param {number[]} above @param {Step[]} within @returns {Frame[]}
 */
export const framesOf = (steps, above = [], within = []) =>
  steps.flatMap((told, number) => {
    const path = [...above, number];
    return [...framesOf(told.proof ?? [], path, [...within, told]), { path, told, within }];
  });

/** A frame's words, for a note. @param {Frame} frame */
export function wordsOf({ path, told, within }) {
  const rows = told.table?.map((row, number) =>
    make("tr", {}, ...row.map((text) => make(number ? "td" : "th", {}, text))),
  );
  const supposing = within.map(({ suppose, proof }, depth) =>
    make("small", {}, `${suppose ?? ""} Link ${path[depth + 1] + 1} of ${proof?.length}:`),
  );
  const notations = [told.fish, told.chain].map(
    (notation) => notation && !told.text.includes(notation) && make("code", {}, notation),
  );
  return [...supposing, told.text, ...notations, rows && make("table", {}, ...rows)];
}

/**
 * A line of a list of steps or of fish.
 * @param {string} number @param {string} name @param {string} text @param {() => unknown} onclick
 */
export function listed(number, name, text, onclick, depth = 0) {
  const words = make("span", {}, make("b", {}, name), " ", text);
  const line = make("button", { onclick }, make("small", {}, number), words);
  line.style.setProperty("--depth", `${depth}`);
  return make("li", {}, line);
}

/** Mark one line of a list, and bring it into the list's view.
 * @param {HTMLElement} list @param {HTMLElement | undefined} line */
export function pointAt(list, line) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!line) return;
  line.firstElementChild?.setAttribute("aria-current", "step");
  const highest = line.offsetTop + line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, highest), line.offsetTop);
}
