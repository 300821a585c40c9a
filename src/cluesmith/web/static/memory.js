// The browser's storage. What it will not take lasts as long as the page, and the user is told.

import { warn } from "./dom.js";

const PREFIX = "cluesmith.";
/** @type {Map<string, string>} */
const unsaved = new Map();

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

/** @param {string} name @param {unknown} value @returns {boolean} Whether the browser took it. */
export function store(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
    warn("The browser cannot save this. Download your drafts, or delete old work under Open.");
  }
  return !unsaved.has(name);
}

/** @param {string} name */
export function erase(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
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
