// The dialog that starts a new draft.

import { genreNamed, genreOptions } from "./catalogue.js";
import { choice, find, input, wire } from "./dom.js";
import { Game } from "./game.js";

/** @import { Puzzle, Size } from "./replies.js" */

const dialog = find(document, "#new-board", HTMLDialogElement);

/** A form's size. @param {ParentNode} form @returns {Size} */
export const sizeIn = (form) => [
  input(form, "rows").valueAsNumber,
  input(form, "cols").valueAsNumber,
];

/** @param {ParentNode} form @param {Size} size */
export function setSize(form, size) {
  [input(form, "rows").valueAsNumber, input(form, "cols").valueAsNumber] = size;
}

/**
 * @param {string} genre The one to offer first.
 * @param {(order: {genre: string, size: Size}) => unknown} blank
 * @param {(puzzle: Puzzle) => unknown} copy
 */
export function askForBoard(genre, blank, copy) {
  /** @param {string} chosen */
  function choose(chosen) {
    genre = chosen;
    setSize(dialog, genreNamed(genre).size);
    choice(find(dialog, ".genres"), genreOptions, genre, choose);
  }

  find(dialog, ".blank").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    blank({ genre, size: sizeIn(dialog) });
  };
  const buttons = wire(dialog, {
    copy() {
      dialog.close();
      if (Game.current) copy(Game.current.puzzle);
    },
  });
  buttons.copy.disabled = !Game.current;
  choose(genre);
  dialog.showModal();
}
