// The dialog that makes a link to the puzzle in Play.

import { SITE } from "./address.js";
import { ask } from "./api.js";
import { caption } from "./catalogue.js";
import { bindActions, fill, find, input } from "./dom.js";
import { copy } from "./files.js";

/** @import { Game } from "./game.js" */

const dialog = find(document, "#share", HTMLDialogElement);
const [box, note] = [find(dialog, "textarea", HTMLTextAreaElement), find(dialog, ".note")];
const withMarks = input(dialog, "marks");
find(dialog, ".caution").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);

/** @param {Game} game */
export async function share(game) {
  // Both are made now, since a browser shares or copies only straight after a click.
  const marked = game.marked();
  const [bare, full] = await Promise.all(
    [{ ...marked, marks: {} }, marked].map((puzzle) => ask("link", { puzzle, site: SITE })),
  );
  withMarks.onchange = () => {
    box.value = (withMarks.checked ? full : bare).link;
    fill(note);
  };
  withMarks.checked = false;
  withMarks.dispatchEvent(new Event("change"));
  find(dialog, ".options").hidden = full.link === bare.link;
  const { send } = bindActions(dialog, {
    copy: () => copy(box, note),
    send: () =>
      navigator
        .share({ title: caption(game.puzzle)[0], url: box.value })
        .catch((fault) => (fault.name === "AbortError" ? undefined : copy(box, note))),
  });
  send.hidden = !navigator.share;
  dialog.showModal();
}
