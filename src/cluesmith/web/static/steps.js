// Steps as the reader meets them: one frame each, and a frame more for each link of a proof.

import { make } from "./dom.js";

/** @import { Step } from "./replies.js" */
/**
 * @typedef {object} Frame
 * @property {number[]} path The step's number, then the link's in its proof, and so on inward.
 * @property {Step} step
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
  return shown.flatMap(([number, step], nth) => {
    const link = `${proved?.step.suppose ?? ""} Link ${nth + 1} of ${shown.length}:`;
    const within = proved ? [...proved.within, link] : [];
    const frame = { path: [...(proved?.path ?? []), number], step, within };
    return [...framesOf(step.proof ?? [], trivialToo, frame), frame];
  });
}

/** A frame's words, for a note. @param {Frame} frame */
export function wordsOf({ step, within }) {
  const rows = step.table?.map((row, number) =>
    make("tr", {}, ...row.map((text) => make(number ? "td" : "th", {}, text))),
  );
  const supposing = within.map((link) => make("small", {}, link));
  const notations = [step.fish, step.chain].map(
    (notation) => notation && !step.text.includes(notation) && make("code", {}, notation),
  );
  const table = rows && make("div", { className: "table", tabIndex: 0 }, make("table", {}, ...rows));
  return [...supposing, step.text, ...notations, table];
}

/**
 * A line of a list of steps or of fish.
 * @param {string} number @param {string} name @param {string} text @param {() => unknown} onclick
 */
export function listItem(number, name, text, onclick, depth = 0) {
  const words = make("span", {}, make("b", {}, name), " ", text.replace(`${name}: `, ""));
  const line = make("button", { onclick }, make("small", {}, number), words);
  line.style.setProperty("--depth", `${depth}`);
  return make("li", {}, line);
}

/** Mark one line of a list, and bring it into the list's view.
 * @param {HTMLElement} list @param {HTMLElement | undefined} line */
export function markCurrent(list, line) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!line) return;
  line.firstElementChild?.setAttribute("aria-current", "step");
  const highest = line.offsetTop + line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, highest), line.offsetTop);
}
