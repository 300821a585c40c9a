// The four tabs, and the puzzle that they start with.

import { ask } from "./api.js";
import { genres } from "./catalogue.js";
import { find } from "./dom.js";
import * as fish from "./fish.js";
import { Game } from "./game.js";
import { browse } from "./library.js";
import { load, recall, remember } from "./memory.js";
import { migrate } from "./migrate.js";
import * as play from "./play.js";
import * as set from "./set.js";
import * as watch from "./watch.js";
import { savedNames } from "./work.js";

/** @import { Puzzle } from "./replies.js" */

const TABS = [play, watch, set, fish];
const tabNow = () => TABS.find(({ section }) => `#${section.id}` === location.hash) ?? play;

function enter() {
  const tab = tabNow();
  for (const { section } of TABS) {
    const link = find(document, `nav [href="#${section.id}"]`);
    section.hidden = section !== tab.section;
    link.ariaCurrent = section.hidden ? null : "page";
  }
  tab.enterTab();
}

/** Open a puzzle in the tab on show. @param {Puzzle} puzzle */
async function open(puzzle) {
  const tab = tabNow();
  if (tab === set) return set.open(puzzle);
  if (tab === fish) return fish.open(puzzle);
  await Game.open(puzzle);
  tab.enterTab();
}

/** @param {string} draft */
function resume(draft) {
  set.resume(draft);
  location.hash = "set";
}

/** Show what has become of the work in hand, as after a change in another browser tab. */
function catchUp() {
  if (tabNow() !== fish) tabNow().enterTab();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing =
    event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (!typing && !event.defaultPrevented && tabNow().key(event)) event.preventDefault();
}

export async function start() {
  await migrate();
  const { run, puzzles } = await ask("opening");
  const isNewRun = recall("run", "") !== run;
  remember("run", run);
  /** @type {Puzzle | null} */
  const last = recall("in-play", load(savedNames("game")[0])?.puzzle);
  const own = (isNewRun && puzzles[0]) || last || puzzles[0];
  const library = (first = {}) => {
    const fished = tabNow() === fish && genres.find((genre) => genre.has_fish);
    const takers = {
      open,
      resume,
      deleted: catchUp,
      draft: tabNow() === set ? set.inHand() : undefined,
    };
    browse(puzzles, takers, { ...(fished && { genre: fished.name }), ...first });
  };
  find(document, "#open").onclick = () => library();
  find(document, '[data-do="drafts"]').onclick = () => library({ source: "drafts" });
  find(document, '[data-do="generate"]').onclick = () =>
    library({ source: "generate", genre: set.inHand()?.genre });
  addEventListener("storage", catchUp);
  addEventListener("hashchange", enter);
  addEventListener("keydown", onKey);
  try {
    const first = own ?? (await ask("bank", { genre: genres[0].name })).puzzles[0];
    if (first) await Game.open(first);
  } finally {
    enter();
    const needsOne = !(own && Game.current) && (tabNow() === play || tabNow() === watch);
    if (needsOne || (isNewRun && puzzles.length > 1)) library();
  }
}
