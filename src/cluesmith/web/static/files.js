// Getting things into the page and out of it: files, and the clipboard.

import { make, showNote } from "./dom.js";

/** A file as a verb takes it. Python knows best how its text is encoded. @param {Blob} file */
export async function base64Of(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} name @param {BlobPart} content */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { download: name, href }).click();
  URL.revokeObjectURL(href);
}

/** A page on plain HTTP has no clipboard, and a frame may be denied it. The text is then left
 * selected. @param {HTMLTextAreaElement} box @param {HTMLElement} note */
export async function copy(box, note) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    showNote(note, "good", "Copied");
  } catch {
    showNote(note, "plain", "", "This page may not copy. The text is selected, for you to copy.");
  }
}
