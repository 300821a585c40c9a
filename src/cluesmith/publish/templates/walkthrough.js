// Plays the film in the page. Button n of the list shows frame n.

/**
 * @typedef {object} Film
 * @property {[layer: number, markup: string][]} pieces
 * @property {[changes: number[], key: number][]} frames The pieces that come or go with each.
 * @property {string[]} keys
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const packed = Uint8Array.from(atob(byId("film").textContent ?? ""), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
/** @type {Film} */
const film = await new Response(unpacked).json();
const stops = [...document.querySelectorAll("main button")].map(
  (button) => /** @type {HTMLButtonElement} */ (button),
);

/** @type {Set<number>} */
const showing = new Set();
let current = -1;

/**
 * Wind the film to a frame. The changes that lead to a frame also lead back from it.
 * @param {number} frame
 */
function wind(frame) {
  const between = film.frames.slice(Math.min(current, frame) + 1, Math.max(current, frame) + 1);
  for (const piece of between.flatMap(([changes]) => changes)) {
    if (!showing.delete(piece)) showing.add(piece);
  }
  current = frame;
  const pieces = film.pieces.filter((_, piece) => showing.has(piece)).sort(([a], [b]) => a - b);
  byId("layers").innerHTML = pieces.map(([, markup]) => markup).join("");
  byId("key").innerHTML = film.keys[film.frames[frame]?.[1] ?? 0] ?? "";
}

/** @param {number} frame */
function show(frame) {
  const [before, stop] = [stops[current], stops[frame]];
  if (!stop) return;
  before?.removeAttribute("aria-current");
  if (before) before.tabIndex = -1;
  stop.setAttribute("aria-current", "step");
  stop.tabIndex = 0;
  stop.closest("details")?.setAttribute("open", "");
  if (document.activeElement?.closest("main")) stop.focus({ preventScroll: true });
  else byId("spoken").textContent = stop.textContent;
  wind(frame);
  follow();
  // The words come with their table.
  const words = stop.parentElement ?? stop;
  const overflows = words.offsetHeight > byId("steps").clientHeight;
  words.scrollIntoView({ block: overflows ? "start" : "nearest" });
  updateControls();
}

/** Bring what the step changes into a zoomed view. */
function follow() {
  const lit = byId("layers").querySelector("[data-role~=effect], [data-role~=mistake]");
  lit?.scrollIntoView({ block: "center", inline: "center" });
}

/** The proof that the current step unfolds to, or else the one that it is in. */
function fold() {
  const stop = stops[current];
  return stop?.closest("li")?.querySelector("details") ?? stop?.closest("details");
}

function updateControls() {
  const [atStart, atEnd] = [current === 0, current === stops.length - 1];
  const idle = { first: atStart, back: atStart, next: atEnd, last: atEnd, fold: !fold() };
  // Not `disabled`, which would drop the keyboard's focus.
  for (const [id, is] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", `${is}`);
  byId("fold").textContent = fold()?.open ? "Fold" : "Unfold";
}

/**
 * Go to the nearest step that is not folded away.
 * @param {1 | -1} way
 */
function step(way) {
  let frame = current + way;
  while (stops[frame]?.closest("details:not([open])")) frame += way;
  show(frame);
}

/** @type {Record<string, {key: string, act: () => void}>} */
const controls = {
  first: { key: "home", act: () => show(0) },
  back: { key: "arrowleft", act: () => step(-1) },
  next: { key: "arrowright", act: () => step(1) },
  last: { key: "end", act: () => show(stops.length - 1) },
  fold: {
    key: "u",
    act: () => {
      const details = fold();
      if (details?.toggleAttribute("open")) step(1);
      else if (details) leave(details);
    },
  },
};

/**
 * Step out of details that have closed, to the step that they belong to.
 * @param {HTMLDetailsElement} details
 */
function leave(details) {
  const owner = details.parentElement?.querySelector("button");
  const hidden = !details.open && details.querySelector("[aria-current]");
  if (owner && hidden) show(stops.indexOf(owner));
  updateControls();
}

for (const [id, { act }] of Object.entries(controls)) byId(id).addEventListener("click", act);
for (const details of document.querySelectorAll("details")) {
  details.addEventListener("toggle", () => leave(details));
}
const board = /** @type {SVGSVGElement} */ (byId("sheet").firstElementChild);
board.style.setProperty("--width", `${board.viewBox.baseVal.width}px`);
byId("zoom").addEventListener("change", follow);
stops.forEach((stop, frame) => {
  stop.tabIndex = -1;
  stop.addEventListener("click", () => show(frame));
});
document.addEventListener("keydown", (event) => {
  const control = Object.values(controls).find(({ key }) => key === event.key.toLowerCase());
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control.act();
});
show(0);

export {};
