// The browser's storage. What it will not take waits in the page for room, and the user is told.
// Another browser tab may write the same record meanwhile. The two are then merged.

import { isEmbedded } from "./address.js";
import { ask } from "./api.js";
import { warn } from "./dom.js";

/** @typedef {(base: any, ours: any, theirs: any) => unknown} Merge */
/** @typedef {{text: string, base: string | null, merge: Merge}} Unsaved */

const PREFIX = "cluesmith.";
const RETRY_MILLISECONDS = 1000;
/** Each waiting record, with the stored text that it was changed from.
 * @type {Map<string, Unsaved>} */
const unsaved = new Map();
let retry = 0;
let hasAskedToPersist = false;

addEventListener("storage", retryLater);
addEventListener("beforeunload", (event) => {
  flush();
  if (isWaiting() && !isEmbedded) event.preventDefault();
});

/** Whether there is work that the browser has not taken. */
export const isWaiting = () => unsaved.size > 0;

/** Otherwise a browser may clear the storage when it wants room, or after a week without a visit.
 * Firefox puts this question to the user, so it waits until there is something to lose. */
export function askToPersist() {
  if (hasAskedToPersist || isEmbedded) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {}); // A page on plain HTTP cannot ask.
}

/** @template T @param {() => T} access Throws where a browser forbids storage, or it is full. */
function attempt(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** @param {string | null} text @returns {any} */
const parsed = (text) => attempt(() => JSON.parse(text ?? "")) ?? null;

/** @param {string} name */
const storedText = (name) => attempt(() => localStorage.getItem(PREFIX + name)) ?? null;

/** A record as this page has it, with whatever another browser tab has stored since.
 * @param {string} name */
function currentText(name) {
  const [stored, waiting] = [storedText(name), unsaved.get(name)];
  if (!waiting) return stored;
  if (stored !== waiting.base && parsed(stored) !== null) {
    const merged = waiting.merge(parsed(waiting.base), parsed(waiting.text), parsed(stored));
    Object.assign(waiting, { text: JSON.stringify(merged), base: stored });
  }
  return waiting.text;
}

/** @param {string} name @returns {any} Null if there is nothing, or nothing that can be read. */
export const load = (name) => parsed(currentText(name));

/** Give the browser as many of these waiting records as it has room for. */
function flush(names = [...unsaved.keys()]) {
  for (const name of names) {
    const text = currentText(name) ?? "";
    attempt(() => {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    });
  }
  retryLater();
}

/** Storage has no locks, and a tab hears late of the others' writes. So it waits for them to pause,
 * and then for a random time, lest all write as soon as one has made room. */
function retryLater() {
  clearTimeout(retry);
  if (unsaved.size) retry = setTimeout(() => flush(), RETRY_MILLISECONDS * (1 + Math.random()));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Merge} merge By default a value that has to wait gives way to one that is stored later.
 * @returns {boolean} Whether the browser took it.
 */
export function store(name, value, merge = (_base, _ours, theirs) => theirs) {
  unsaved.set(name, { text: JSON.stringify(value), base: storedText(name), merge });
  flush([name]); // Not the rest: this may be a redraw, while another tab is still writing them.
  if (!unsaved.has(name)) return true;
  // Many browsers deny storage to a frame, and its player can do nothing about that.
  if (!isEmbedded) warn("The browser cannot save this. Under Open, make a backup or delete old work.");
  return false;
}

/** @param {string} name */
export function erase(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
  flush();
}

/** A name that the same value has in every browser tab, and on every visit.
 * @param {"game" | "draft"} kind @param {unknown} value */
export async function nameFor(kind, value) {
  return `${kind}.${(await ask("name", { text: JSON.stringify(value) })).name}`;
}

/** A page on plain HTTP has no `crypto.randomUUID`. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} start */
export function namesStarting(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const names = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...names, ...unsaved.keys()])].filter((name) => name.startsWith(start));
}

/** Where this browser tab was; in a new tab, where the last one was.
 * @template T @param {string} name @param {T} otherwise @returns {T} */
export const recall = (name, otherwise) =>
  attempt(() => JSON.parse(sessionStorage[PREFIX + name])) ?? load(name) ?? otherwise;

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  attempt(() => sessionStorage.setItem(PREFIX + name, JSON.stringify(value)));
  store(name, value);
}
