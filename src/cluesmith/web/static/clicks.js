// A click takes time, and a reply may change the page meanwhile. It must still hit what it aimed at.

const SAME_POINT_PIXELS = 8;

/** The button that the last click pressed, and where. */
let last = { label: "", x: 0, y: 0 };
let released = Promise.resolve();

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

// The second half of a double click is dropped, if the first put something else under the pointer.
addEventListener(
  "click",
  (event) => {
    const [label, x, y] = [buttonOf(event)?.textContent ?? "", event.clientX, event.clientY];
    const isSecond = event.detail > 1 && Math.hypot(x - last.x, y - last.y) < SAME_POINT_PIXELS;
    if (isSecond && last.label && label !== last.label) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { label, x, y };
  },
  { capture: true },
);

addEventListener("pointerdown", (event) => {
  if (event.button || !buttonOf(event)) return;
  released = new Promise((release) => {
    const pressing = new AbortController();
    const end = () => {
      pressing.abort();
      setTimeout(release); // After the click, which follows in the same task.
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      addEventListener(type, end, { signal: pressing.signal });
    }
  });
});

/** Wait until no button is held down, before doing something that moves the buttons. */
export const clickEnded = () => released;
