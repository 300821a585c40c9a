// Steps as the reader meets them: one frame each, and a frame more for each link of a proof.

import { make } from "./dom.js";

/** @import { Step } from "./replies.js" */
/** @typedef {{step: number, link: number | null, told: Step, within: Step}} Frame */

/** A proof comes before the step that it proves. @param {Step[]} steps @returns {Frame[]} */
export const framesOf = (steps) =>
  steps.flatMap((within, step) => [
    ...(within.proof ?? []).map((told, link) => ({ step, link, told, within })),
    { step, link: null, told: within, within },
  ]);

/** A frame's words, for a note. @param {Frame} frame */
export function wordsOf({ link, told, within }) {
  const rows = told.table?.map((row) => make("tr", {}, ...row.map((text) => make("td", {}, text))));
  const supposing = `${within.suppose} Link ${(link ?? 0) + 1} of ${within.proof?.length}:`;
  return [
    link !== null && make("small", {}, supposing),
    told.text,
    told.fish && !told.text.includes(told.fish) && make("code", {}, told.fish),
    rows && make("table", {}, ...rows),
  ];
}

/**
 * A line of a list of steps or of fish.
 * @param {string} number @param {string} name @param {string} text @param {() => unknown} onclick
 */
export function listed(number, name, text, onclick, className = "") {
  const words = make("span", {}, make("b", {}, name), " ", text);
  return make("li", {}, make("button", { onclick, className }, make("small", {}, number), words));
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
