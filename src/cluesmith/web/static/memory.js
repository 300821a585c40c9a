// The browser's storage. What it will not take waits in the page for room, and the user is told.

import { warn } from "./dom.js";

const PREFIX = "cluesmith.";
/** @type {Map<string, string>} */
const unsaved = new Map();

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

/** @template T @param {() => T} access Throws where a browser forbids storage, or it is full. */
function attempt(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** @param {string} name @returns {any} Null if there is nothing, or nothing that can be read. */
export const load = (name) =>
  attempt(() => JSON.parse(unsaved.get(name) ?? localStorage[PREFIX + name])) ?? null;

/** Give the browser as much of what waits as it has room for. */
function flush() {
  for (const [name, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    });
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether the browser took it. */
export function store(name, value) {
  unsaved.set(name, JSON.stringify(value));
  flush();
  if (!unsaved.has(name)) return true;
  warn("The browser cannot save this. Download your drafts, or delete old work under Open.");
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
  const text = new TextEncoder().encode(JSON.stringify(value));
  const hash = new Uint32Array(await crypto.subtle.digest("SHA-256", text), 0, 4);
  return `${kind}.${hash.join("-")}`;
}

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
