// Asking the server. It does all the thinking; the page only shows and remembers.

import { capital, find } from "./dom.js";

/** @import { Replies } from "./replies.js" */

/** The server's reason for not answering, in words for the user. */
export class Refusal extends Error {}

const RETRY_MILLISECONDS = 700;
const [busy, away] = [find(document, "#busy"), find(document, "#away", HTMLDialogElement)];
let waiting = 0;

/** @param {string} verb @param {object} request @param {AbortSignal} [signal] */
async function post(verb, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  return (await fetch(`/api/${verb}`, { method: "POST", headers, body, signal })).json();
}

/** Wait for the server. Meanwhile the page takes no input, since it could draw none of it. */
async function serverBack() {
  while (!(await post("opening", {}).catch(() => null))) {
    if (!away.open) away.showModal();
    await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
  }
  away.close();
}

/**
 * A question changes nothing on the server, so one that finds it away is simply asked again.
 * @template {keyof Replies} Verb
 * @param {Verb} verb
 * @param {object} request
 * @param {AbortSignal} [signal] Calls the work off, on the server too.
 * @returns {Promise<Replies[Verb]>}
 */
export async function ask(verb, request = {}, signal) {
  waiting += 1;
  busy.hidden = false;
  try {
    const reply = await post(verb, request, signal).catch(async () => {
      signal?.throwIfAborted();
      await serverBack();
      return post(verb, request, signal).catch(() => ({ error: "the workbench gave no answer" }));
    });
    signal?.throwIfAborted();
    if ("error" in reply) throw new Refusal(sentence(reply.error));
    return reply;
  } finally {
    waiting -= 1;
    busy.hidden = !waiting;
  }
}

/** A cause as a sentence. A name such as r1c2 keeps its small letter. @param {string} cause */
export const sentence = (cause) =>
  (/^[a-z]\d/.test(cause) ? cause : capital(cause)) + (cause.endsWith(".") ? "" : ".");

/** The words of a refusal. Any other fault is thrown on. @param {unknown} fault */
export function reason(fault) {
  if (fault instanceof Refusal) return fault.message;
  throw fault;
}

/** Long requests of which only the newest matters. Each calls off the one before. */
export class Errand {
  #controller = new AbortController();

  callOff() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** @template {keyof Replies} Verb @param {Verb} verb @param {object} request */
  ask(verb, request) {
    this.callOff();
    return ask(verb, request, this.#controller.signal);
  }
}

/**
 * A function that does quick work, one run at a time. Calls made meanwhile become one more run.
 * @param {() => Promise<unknown>} work
 */
export function keptUp(work) {
  let [running, stale] = [false, false];
  return async () => {
    stale = true;
    if (running) return;
    running = true;
    try {
      while (stale) {
        stale = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

/** A function that does the work that it is given strictly in turn. */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (/** @type {() => unknown} */ work) => {
    const mine = last.then(work);
    last = mine.catch(() => {});
    return mine.then(); // A promise of its own, so that a fault is still reported.
  };
}
