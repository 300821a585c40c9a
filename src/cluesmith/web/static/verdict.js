// The live verdict on a setter's draft, and the views of the board that go with it.

import { PendingCall, reason, sentence } from "./api.js";
import { clickEnded } from "./clicks.js";
import { button, choice, make, showNote } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Shown, Replies } from "./replies.js" */

const PAUSE_MILLISECONDS = 200;
const MOODS = /** @type {const} */ ({
  unique: "good",
  multiple: "wary",
  none: "bad",
  unknown: "wary",
});
/** @type {[string, string][]} */
const VIEWS = [
  ["clues", "Board"],
  ["answer", "Answer"],
  ["other", "Another"],
  ["forced", "Shapes alone"],
];

export class Verdict {
  #view = "clues";
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Replies["verdict"] | null} */
  #verdict = null;
  /** @type {Replies["forced"] | null} */
  #forced = null;
  #judging = new PendingCall();
  #forcing = new PendingCall();
  #pause = 0;
  /** Long work on the draft, which is shown in place of the verdict.
   * @type {{doing: string, cancel: () => unknown} | null} */
  #busy = null;
  #parts;

  /**
   * @param {{note: HTMLElement, views: HTMLElement, board: Board,
   *   judged: (status: string | undefined) => unknown}} parts
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Another board begins as itself, whichever view the last one had. */
  reset() {
    this.#view = "clues";
  }

  /** @param {string} doing @param {() => unknown} cancel */
  showBusy(doing, cancel) {
    this.#busy = { doing, cancel };
    this.render();
  }

  showIdle() {
    if (!this.#busy) return;
    this.#busy = null;
    this.render();
  }

  /** Show a draft at once, and judge it as soon as the setter pauses. @param {Shown} shown */
  follow(shown) {
    this.#shown = shown;
    this.#verdict = this.#forced = null;
    this.#judging.cancel();
    this.#forcing.cancel();
    clearTimeout(this.#pause);
    if (!shown.unready) this.#pause = setTimeout(() => this.#judge(shown), PAUSE_MILLISECONDS);
    this.render();
  }

  /** @param {Shown} shown */
  async #judge(shown) {
    this.#force();
    try {
      this.#verdict = await this.#judging.ask("verdict", { puzzle: shown.draft });
    } catch (fault) {
      this.#verdict = { status: "unknown", heading: "Undecided", text: reason(fault), views: {} };
    }
    await clickEnded();
    this.render();
  }

  async #force() {
    if (this.#view !== "forced" || this.#forced || !this.#shown || this.#shown.unready) return;
    this.#forced = await this.#forcing.ask("forced", { puzzle: this.#shown.draft });
    this.render();
  }

  render() {
    const [{ note, views, board, judged }, shown, verdict] = [
      this.#parts,
      this.#shown,
      this.#verdict,
    ];
    if (!shown) return;
    /** @type {Record<string, string | undefined>} */
    const pictures = { clues: shown.svg, ...verdict?.views, forced: this.#forced?.svg };
    const lacks = (/** @type {string} */ view) => view !== "forced" && !pictures[view];
    const view = verdict && lacks(this.#view) ? "clues" : this.#view;
    const clashing = view === "clues" ? verdict?.conflict : [];
    board.show({ svg: pictures[view] ?? shown.svg }, { clashing });
    choice(views, VIEWS, view, (chosen) => {
      this.#view = chosen;
      this.#force();
      this.render();
    });
    views.querySelectorAll("button").forEach((button, at) => {
      button.disabled = Boolean(shown.unready) || (Boolean(verdict) && lacks(VIEWS[at]?.[0] ?? ""));
    });
    const aside = make("small", {}, shown.text, " ", view === "forced" && this.#forced?.text);
    const busy = this.#busy;
    if (busy) showNote(note, "waiting", busy.doing, button("Cancel", busy.cancel));
    else if (shown.unready) showNote(note, "waiting", shown.unready[0], sentence(shown.unready[1]));
    else if (verdict) showNote(note, MOODS[verdict.status], verdict.heading, verdict.text, aside);
    else showNote(note, "waiting", "Judging…", aside);
    judged(busy ? undefined : verdict?.status);
  }
}
