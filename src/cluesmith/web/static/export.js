// The dialog that takes a puzzle out of the workbench.

import { ask, reason, sentence } from "./api.js";
import { choice, facts, fill, find, make, tell, wire } from "./dom.js";

/** @import { Puzzle } from "./replies.js" */

const dialog = find(document, "#export", HTMLDialogElement);
const [text, note] = [find(dialog, "textarea", HTMLTextAreaElement), find(dialog, ".note")];
const link = find(dialog, "a", HTMLAnchorElement);
let format = "text";

/** @param {Puzzle} puzzle */
export async function exportPuzzle(puzzle) {
  const { texts, caveats, refusals } = await ask("export", { puzzle });
  const name = fileName(puzzle);
  fill(find(dialog, ".caution"), (await ask("caution", { puzzle })).text);

  /** @param {string} chosen */
  function choose(chosen) {
    format = chosen in texts ? chosen : "json";
    text.value = texts[format] ?? "";
    choice(
      find(dialog, ".formats"),
      Object.keys(texts).map((each) => [each, each]),
      format,
      choose,
    );
    const caveat = caveats[format];
    fill(note, caveat && sentence(caveat));
    link.hidden = !text.value.startsWith("https://");
    link.href = link.hidden ? "" : text.value;
  }

  /** @param {string} kind */
  async function savePicture(kind) {
    try {
      const { base64 } = await ask("picture", { puzzle, kind });
      save(
        `${name}.${kind}`,
        Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      );
    } catch (fault) {
      tell(note, "bad", "No picture", reason(fault));
    }
  }

  wire(dialog, {
    async copy() {
      text.select();
      await navigator.clipboard.writeText(text.value);
      tell(note, "good", "Copied");
    },
    save: () => save(`${name}.${format === "json" ? "jsonl" : "txt"}`, text.value),
    svg: () => savePicture("svg"),
    png: () => savePicture("png"),
    pdf: () => savePicture("pdf"),
  });
  fill(find(dialog, ".refusals"), facts(Object.entries(refusals)));
  choose(format);
  dialog.showModal();
}

/** @param {Puzzle} puzzle */
const fileName = (puzzle) => (puzzle.title || puzzle.genre).replace(/[^\p{L}\p{N}]+/gu, "-");

/** A draft as it is, finished or not. @param {Puzzle} draft */
export const download = (draft) => save(`${fileName(draft)}.jsonl`, `${JSON.stringify(draft)}\n`);

/** @param {string} name @param {BlobPart} content */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { download: name, href }).click();
  URL.revokeObjectURL(href);
}
