// How a request travels when `cluesmith play` serves the page: to that server.

import { find } from "./dom.js";

const RETRY_MILLISECONDS = 700;
const ATTEMPTS = 2; // Of a request whose connection fails although the server is running.
const UNAVAILABLE = 503;
const away = find(document, "#away", HTMLDialogElement);

/** Null if the connection fails.
 * @param {string} verb @param {object} request @param {AbortSignal} [signal] */
async function post(verb, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  try {
    const response = await fetch(`api/${verb}`, { method: "POST", headers, body, signal });
    return { status: response.status, reply: await response.json() };
  } catch {
    return null;
  }
}

/** Meanwhile the page takes no input, since it could draw none of it.
 * @returns {Promise<boolean>} Whether the server was away. */
async function waitForServer() {
  let wasAway = false;
  while (!(await post("opening", {}))) {
    wasAway = true;
    if (!away.open) away.showModal();
    await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
  }
  away.close();
  return wasAway;
}

/** The reply of a server that is running. One that is stopping may refuse the work that it has.
 * A question changes nothing on the server, so one that finds it away is simply asked again.
 * @param {string} verb @param {object} request @param {AbortSignal} [signal] */
export async function send(verb, request, signal) {
  for (let failures = 0; failures < ATTEMPTS;) {
    const response = await post(verb, request, signal);
    signal?.throwIfAborted();
    if (response && response.status !== UNAVAILABLE) return response.reply;
    if (await waitForServer()) failures = 0;
    else if (response) return response.reply;
    else failures += 1;
  }
  return { error: "the workbench gave no answer" };
}
