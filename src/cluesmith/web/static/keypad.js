// The keys that write on a board, on the screen and on the keyboard.

import { button, refill } from "./dom.js";

/** @import { Key } from "./replies.js" */
/**
 * @typedef {object} Press
 * @property {string | null} value Null rubs out.
 * @property {boolean} [shift]
 * @property {boolean} [amends] It takes the place of the last press, as 12 does of 1.
 */

export const CROSS = "×";
const SECOND_DIGIT_MILLISECONDS = 800;

export class Keypad {
  /** @type {Key[]} */
  #keys = [];
  #typed = { text: "", at: 0, wrote: false };
  #group;
  #press;

  /** @param {HTMLElement} group @param {(press: Press) => unknown} press */
  constructor(group, press) {
    this.#group = group;
    this.#press = press;
  }

  /** Show these keys. Only the `allowed` values work. @param {Key[]} keys */
  show(keys, allowed = keys.map((key) => key.value), { erases = true } = {}) {
    this.#keys = keys.filter((key) => allowed.includes(key.value));
    const buttons = keys.map(({ value, label }) => {
      const key = button(label, () => this.#press({ value }), label.length > 2 ? "word" : "");
      key.disabled = !allowed.includes(value);
      return key;
    });
    if (keys.length && erases) {
      buttons.push(button("Erase", () => this.#press({ value: null }), "word"));
    }
    const rows = Math.ceil(buttons.length / (buttons.length > 14 ? 8 : 6));
    this.#group.style.setProperty("--across", `${Math.ceil(buttons.length / rows)}`);
    refill(this.#group, buttons);
  }

  /** The cursor has moved, so the next digit starts a new number. */
  forget() {
    this.#typed.text = "";
  }

  /** Press the key that was typed. False if there is none. @param {KeyboardEvent} event */
  type(event) {
    if (["Backspace", "Delete"].includes(event.key)) {
      this.forget();
      this.#press({ value: null });
      return true;
    }
    const letter = event.key.toLowerCase();
    // With Shift, or on some keyboards without it, the top row types something else.
    const digit = /^\d$/.test(letter) ? letter : /^Digit(\d)$/.exec(event.code)?.[1];
    const shift = event.shiftKey && letter !== (digit ?? letter);
    if (this.#spell(digit ?? letter, shift, event.timeStamp)) return true;
    const key =
      this.#keys.find(({ value }) => /^[a-z]/.test(value) && value[0] === letter) ??
      this.#keys.find(({ label }) => label === CROSS && ["x", "0"].includes(letter));
    if (key) this.#press({ value: key.value, shift: event.shiftKey });
    return Boolean(key);
  }

  /** Take a character of a value such as 7, 12 or .3.
   * @param {string} character @param {boolean} shift @param {number} at */
  #spell(character, shift, at) {
    const has = (/** @type {string} */ text) => this.#keys.some(({ value }) => value === text);
    const last = this.#typed;
    const isQuick = at - last.at < SECOND_DIGIT_MILLISECONDS;
    // A dot that is no value by itself waits for its digit, and never lets it count alone.
    const goesOn =
      (last.text === "." && !last.wrote) || (isQuick && last.text && has(last.text + character));
    const value = goesOn ? last.text + character : character;
    const wrote = has(value);
    if (wrote) this.#press({ value, shift, amends: Boolean(goesOn) && last.wrote });
    this.#typed = { text: value, at, wrote };
    return wrote;
  }
}

/** Whether the focus came by the Tab key, and not by a click. */
let tabbed = true;
addEventListener("pointerdown", () => (tabbed = false));
addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), { capture: true });

/** Whether a key is for the board, and not for the control that has the focus.
 * A menu keeps the keys only for someone who works it by keyboard. @param {KeyboardEvent} event */
export function isForBoard(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return true;
  if (target.closest("dialog")) return false;
  if (target.matches("[type=checkbox]")) return key !== " ";
  if (target.matches("[type=range]")) return !/^(Arrow|Page|Home|End)/.test(key);
  if (!target.matches("select")) return !target.matches("input, textarea");
  if (tabbed) return Boolean(undoOrRedo(event));
  if ([" ", "Enter", "Shift"].includes(key)) return false;
  target.blur();
  if (isPlain(event)) event.preventDefault(); // Or the menu would still change.
  return true;
}

/** Which of undo and redo a key asks for, if either. @param {KeyboardEvent} event */
export function undoOrRedo(event) {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : null;
}

/** @param {KeyboardEvent} event */
export const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);
