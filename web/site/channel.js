// Calls from the page to a Worker that holds an engine: both ends.

import { Engine } from "./engine.js";

/** @import {Setup} from "./types.js" */

/**
 * The page's end.
 * @template Request, Result
 */
export class Channel {
  #worker;
  #calls = 0;
  /** @type {Map<number, {resolve: (result: Result) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {Error | undefined} */
  #closed;

  /**
   * @param {URL} script
   * @param {() => void} onFailure
   */
  constructor(script, onFailure) {
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onmessage = ({ data: { id, result, failed } }) => {
      if (failed) return onFailure();
      this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    this.#worker.onmessageerror = onFailure;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      onFailure();
    };
  }

  /** @param {Setup} setup */
  start(setup) {
    this.#worker.postMessage({ setup });
  }

  /**
   * @param {Request} request
   * @returns {Promise<Result>}
   */
  call(request) {
    return new Promise((resolve, reject) => {
      if (this.#closed) return reject(this.#closed);
      const id = (this.#calls += 1);
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, request });
    });
  }

  /** @param {Error} error For every call, from those under way on. */
  close(error) {
    this.#closed ??= error;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.#closed);
  }
}

/**
 * The Worker's end. Requests may come before the engine does.
 * @template Request
 * @param {(request: Request, engine: Promise<Engine>) => Promise<unknown>} answer
 */
export function serve(answer) {
  /** @type {(engine: Engine) => void} */
  let started;
  const engine = new Promise((resolve) => (started = resolve));
  addEventListener("message", async ({ data: { setup, id, request } }) => {
    try {
      if (setup) started(await Engine.start(setup));
      else postMessage({ id, result: await answer(request, engine) });
    } catch (error) {
      console.error(error);
      postMessage({ failed: true });
    }
  });
  addEventListener("messageerror", () => postMessage({ failed: true }));
}
