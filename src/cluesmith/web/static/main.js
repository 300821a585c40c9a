// Where the page starts. Whatever goes wrong from here on is told to the user.

import { Refusal } from "./api.js";
import { warn } from "./dom.js";

addEventListener("unhandledrejection", (event) => {
  const fault = event.reason;
  const cancelled = fault instanceof DOMException && fault.name === "AbortError";
  if (cancelled || fault instanceof Refusal) event.preventDefault();
  if (!cancelled) warn(fault instanceof Refusal ? fault.message : `Something went wrong: ${fault}`);
});

// Imported only now, because loading the tabs already asks the server for its genres.
import("./tabs.js").then((tabs) => tabs.start());
