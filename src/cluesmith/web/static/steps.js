// Steps as the reader meets them: one frame each, and a frame more for each link of a proof.

import { make } from "./dom.js";

/** @import { Step } from "./replies.js" */
/**
 * @typedef {object} Frame
 * @property {number[]} path The step's number, then the link's in its proof, and so on inward.
 * @property {Step} told
 * @property {string[]} within For each proof that it is in, the outermost first, where it stands.
 */

/**
 * A proof comes before the step that it proves.
 * @param {Step[]} steps @param {boolean} trivialToo
 * @param {Frame} [proved] The frame whose proof the steps are.
 * @returns {Frame[]}
 */
export function framesOf(steps, trivialToo, proved) {
  const shown = [...steps.entries()].filter(([, { trivial }]) => trivialToo || !trivial);
  return shown.flatMap(([number, told], nth) => {
    const link = `${proved?.told.suppose ?? ""} Link ${nth + 1} of ${shown.length}:`;
    const within = proved ? [...proved.within, link] : [];
    const frame = { path: [...(proved?.path ?? []), number], told, within };
    return [...framesOf(told.proof ?? [], trivialToo, frame), frame];
  });
}

/** A frame's words, for a note. @param {Frame} frame */
export function wordsOf({ told, within }) {
  const rows = told.table?.map((row, number) =>
    make("tr", {}, ...row.map((text) => make(number ? "td" : "th", {}, text))),
  );
  const supposing = within.map((link) => make("small", {}, link));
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
  const words = make("span", {}, make("b", {}, name), " ", text.replace(`${name}: `, ""));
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
