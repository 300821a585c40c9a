// The dialog that takes a puzzle out of the workbench.

import { SITE } from "./address.js";
import { ask, reason, sentence } from "./api.js";
import { choice, facts, fill, find, input, showNote, bindActions } from "./dom.js";
import { copy, save } from "./files.js";

/** @import { Puzzle } from "./replies.js" */

const HIDDEN_ANSWER = "The link holds the answer out of sight, so that Penpa+ can check a solve.";

const dialog = find(document, "#export", HTMLDialogElement);
const [text, note] = [find(dialog, "textarea", HTMLTextAreaElement), find(dialog, ".note")];
const link = find(dialog, "a", HTMLAnchorElement);
const withAnswer = input(dialog, "answer");
let format = "text";

/** @param {Puzzle} puzzle @param {AbortSignal} signal */
export async function exportPuzzle(puzzle, signal) {
  const exported = (/** @type {Puzzle} */ puzzle) => ask("export", { puzzle, site: SITE }, signal);
  const bare = await exported({ ...puzzle, answer: undefined });
  const whole = puzzle.answer ? await exported(puzzle) : bare;
  const name = fileName(puzzle);
  fill(find(dialog, ".caution"), (await ask("caution", { puzzle }, signal)).text);

  /** @param {string} chosen */
  function choose(chosen) {
    const { texts, caveats } = withAnswer.checked ? whole : bare;
    format = chosen in texts ? chosen : "json";
    withAnswer
      .closest("div")
      ?.toggleAttribute("hidden", whole.texts[format] === bare.texts[format]);
    text.value = texts[format] ?? "";
    choice(
      find(dialog, ".formats"),
      Object.keys(texts).map((each) => [each, each]),
      format,
      choose,
    );
    const caveat = caveats[format];
    fill(note, caveat ? sentence(caveat) : format === "penpa" && HIDDEN_ANSWER);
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
      showNote(note, "bad", "No picture", reason(fault));
    }
  }

  bindActions(dialog, {
    copy: () => copy(text, note),
    save: () => save(`${name}.${format === "json" ? "jsonl" : "txt"}`, text.value),
    svg: () => savePicture("svg"),
    png: () => savePicture("png"),
    pdf: () => savePicture("pdf"),
  });
  fill(find(dialog, ".refusals"), facts(Object.entries(bare.refusals)));
  withAnswer.checked = false;
  withAnswer.onchange = () => choose(format);
  choose(format);
  dialog.showModal();
}

/** @param {Puzzle} puzzle */
const fileName = (puzzle) => (puzzle.title || puzzle.genre).replace(/[^\p{L}\p{N}]+/gu, "-");

/** A draft as it is, finished or not. @param {Puzzle} draft */
export const download = (draft) => save(`${fileName(draft)}.jsonl`, `${JSON.stringify(draft)}\n`);
