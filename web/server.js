// Talking to connectk. The server owns the session; this holds its latest copy. A change names the
// revision that it was made against, so a late or doubled one is refused and does no harm.

import { pause } from "./dom.js";
import { send, standalone } from "./transport.js";

/** @import {Answers, Change, State} from "./types.js" */

const POLL_MILLISECONDS = 1000;

/** How often a question is put at most, while its answer is not complete. */
const ROUNDS = { values: 10, review: 6 };

class Server extends EventTarget {
  /** @type {State} */
  state = {
    revision: -1,
    host: null,
    shape: { width: 7, height: 6, k: 4 },
    levels: [],
    tallies: [],
    game: null,
    longest_name: 0,
    offer: { bot: null, from: null, pending: false },
    farewell: null,
  };
  /** True on the site, where the engine runs in the browser. */
  standalone = standalone;
  reachable = true;
  /** @type {string | null} A sentence for the player, such as why nothing can be reached. */
  trouble = null;
  #changesUnderWay = 0;

  /** Follows what other tabs do, and notices when the server stops or returns. */
  async watch() {
    for (;;) {
      const before = this.state;
      const state = (await this.#send("state"))?.answer;
      const undisturbed = this.state === before && this.#changesUnderWay === 0;
      if (state?.revision !== undefined && state.revision !== before.revision && undisturbed) {
        this.#adopt(state);
      }
      await pause(POLL_MILLISECONDS);
    }
  }

  /**
   * Changes the session. A refusal throws, with a message that is fit to show.
   * @param {Change} route
   * @param {object} body
   * @param {Promise<unknown>} [notBefore] Holds the result back, as for an animation.
   * @returns {Promise<boolean>} False if it came too late, or the server is away.
   */
  async change(route, body = {}, notBefore) {
    this.#changesUnderWay += 1;
    const sent = await this.#send(route, { ...body, revision: this.state.revision });
    await notBefore;
    this.#changesUnderWay -= 1;
    if (!sent) return false;
    const state = sent.ok ? sent.answer : sent.answer.state;
    if (!state) throw new Error(sent.answer.error);
    if (state.revision > this.state.revision) this.#adopt(state);
    return sent.ok;
  }

  /**
   * Asks a question, and waits for a server that is away or busy.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {object} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answers[Route]>}
   */
  async ask(route, body, signal) {
    for (;;) {
      const sent = await this.#send(route, body, signal);
      signal?.throwIfAborted();
      if (sent?.ok) return sent.answer;
      if (sent) throw new Error(sent.answer.error);
      await pause(POLL_MILLISECONDS / 2);
    }
  }

  /**
   * Gives ever better answers, until one is complete or the rounds are spent.
   * @template {keyof typeof ROUNDS} Route
   * @param {Route} route
   * @param {object} body
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<Answers[Route]>}
   */
  async *deepen(route, body, signal) {
    for (let round = 0; round < ROUNDS[route]; round += 1) {
      const started = performance.now();
      const answer = await this.ask(route, body, signal);
      yield answer;
      if (answer.complete) return;
      // A question cuts short another tab's. Asking again at once would leave neither any thinking.
      await pause(started + answer.round_milliseconds - performance.now());
    }
  }

  /**
   * @param {string} route
   * @param {object} [body]
   * @param {AbortSignal} [signal]
   * @returns {Promise<{ok: boolean, answer: any} | null>} Null if trying later may work.
   */
  async #send(route, body, signal) {
    try {
      const sent = await send(route, body && JSON.stringify(body), signal);
      this.#report(true, sent.notice ?? null);
      return sent.answer.code === "busy" ? null : sent;
    } catch (error) {
      if (!signal?.aborted) this.#report(false, /** @type {Error} */ (error).message);
      return null;
    }
  }

  /**
   * @param {boolean} reachable
   * @param {string | null} trouble
   */
  #report(reachable, trouble) {
    if (reachable === this.reachable && trouble === this.trouble) return;
    Object.assign(this, { reachable, trouble });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {State} state */
  #adopt(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const server = new Server();

/** Of questions that replace each other, as when stepping quickly, only the last is answered. */
export class LatestRequest {
  #current = new AbortController();

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    lifetime.addEventListener("abort", () => this.#current.abort());
  }

  /** Drops the question under way, and gives the signal for the next. */
  next() {
    this.#current.abort();
    this.#current = new AbortController();
    return this.#current.signal;
  }
}
