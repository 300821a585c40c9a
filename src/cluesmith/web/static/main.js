// Where the page starts. Whatever goes wrong from here on is told to the user.

import { Refusal } from "./api.js";
import { fill, find } from "./dom.js";

const TROUBLE_MILLISECONDS = 9000;
const trouble = find(document, "#trouble");
let timer = 0;

addEventListener("unhandledrejection", (event) => {
  const fault = event.reason;
  const calledOff = fault instanceof DOMException && fault.name === "AbortError";
  if (calledOff || fault instanceof Refusal) event.preventDefault();
  if (calledOff) return;
  fill(trouble, fault instanceof Refusal ? fault.message : `Something went wrong: ${fault}`);
  trouble.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (trouble.hidden = true), TROUBLE_MILLISECONDS);
});
addEventListener("pointerdown", () => (trouble.hidden = true));

// Imported only now, because loading the tabs already asks the server for its genres.
import("./tabs.js").then((tabs) => tabs.start());
