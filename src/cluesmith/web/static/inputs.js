// A write-ahead queue, for inputs whose effect only the server can work out.
//
// An input is saved as it is made, and leaves the queue only once its effect is saved. So it
// outlasts a slow server, a stopped one, and a reload.

import { Refusal } from "./api.js";
import { randomId } from "./storage.js";

/** @typedef {{id: string, input: any}} Queued */
/**
 * @typedef {object} Owner
 * @property {() => Queued[] | undefined} load
 * @property {(pending: Queued[]) => unknown} save
 * @property {(input: any) => Promise<(() => unknown) | null>} prepare Asks the server, and gives
 *   the function that saves the effect; or null if the answer is out of date, to be asked again.
 */

export class InputQueue {
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  get pending() {
    return this.#owner.load() ?? [];
  }

  /** @param {object} input */
  push(input) {
    this.#owner.save([...this.pending, { id: randomId(), input }]);
  }

  /** Apply every input, in order. One that the server refuses is dropped, and reported last. */
  async drain() {
    let refusal;
    while (this.pending.length) {
      const [{ id, input }] = this.pending;
      const commit = await this.#owner.prepare(input).catch((fault) => {
        if (!(fault instanceof Refusal)) throw fault;
        refusal = fault;
        return () => {};
      });
      // Another browser tab may have applied it meanwhile.
      if (!commit || this.pending[0]?.id !== id) continue;
      commit();
      this.#owner.save(this.pending.slice(1));
    }
    if (refusal) throw refusal;
  }
}
