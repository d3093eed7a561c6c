// The API that `connectk play` serves, in one instance of WebAssembly. site/exports.cpp is the other
// end.

import { Wasm } from "./wasm.js";

/** @import {Move, Reply, Setup} from "./types.js" */

export class Engine {
  #wasm;

  /** @param {Setup} setup */
  static async start({ module, mebibytes, seed }) {
    const wasm = await new Wasm(mebibytes).load(module);
    wasm.call("api_start", seed);
    return new Engine(wasm);
  }

  /** @param {Wasm} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /** @returns {Reply} */
  state() {
    return this.#json("api_state");
  }

  savedState() {
    return String(this.#wasm.call("api_saved_state"));
  }

  /**
   * @param {string} text
   * @returns {string | null} Why it is not a saved state, if it is not.
   */
  restore(text) {
    return this.#wasm.call("api_restore", text);
  }

  /**
   * @param {string} route
   * @param {string} body
   * @returns {Reply | null} Null for a job, which is not run.
   */
  begin(route, body) {
    return this.#json("api_begin", route, body);
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {() => boolean} wanted Asked very often. Once it is false, the job answers with what it has.
   * @returns {Reply | {move: Move}}
   */
  run(route, body, wanted) {
    this.#wasm.onClock = () => wanted() || this.#wasm.call("api_stop");
    return this.#json("api_run", route, body);
  }

  /**
   * @param {Move} move
   * @returns {Reply}
   */
  finish({ revision, column }) {
    return this.#json("api_finish", revision, column);
  }

  /**
   * @param {string} name
   * @param {(string | number)[]} values
   */
  #json(name, ...values) {
    return JSON.parse(this.#wasm.call(name, ...values) ?? "null");
  }
}
