// The session in the browser's storage. It is IndexedDB because that has transactions: a tab reads,
// changes and writes the session in one step, so tabs cannot undo each other's moves.

/** @import {Kept} from "./types.js" */

/** Copies of the site under other paths have their own. */
const NAME = `connectk ${new URL("../..", import.meta.url).pathname}`;
const SHELF = "kept";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();
  return database;
}

export class Store {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #refused = false;
  #onRefusal;

  /** @param {() => void} onRefusal From then on nothing is read or kept. */
  constructor(onRefusal) {
    this.#onRefusal = onRefusal;
  }

  /**
   * Calls `change` once, whatever the storage does, and keeps what it puts in `writes`.
   * @template Result
   * @param {(kept: Kept | undefined, writes: Map<string, unknown>) => Result} change
   * @returns {Promise<Result>}
   */
  async update(change) {
    const read = this.#refused ? undefined : await this.#read().catch(() => this.#giveUp());
    const writes = new Map();
    const result = change(read?.kept, writes);
    if (read && writes.size > 0) await write(read.shelf, writes).catch(() => this.#giveUp());
    return result;
  }

  async #read() {
    // A browser may close the connection of a page that sleeps, so a new one gets a second try.
    const begin = async () =>
      (await (this.#database ??= openDatabase())).transaction(SHELF, "readwrite");
    const transaction = await begin().catch(() => ((this.#database = undefined), begin()));
    const shelf = transaction.objectStore(SHELF);
    return { shelf, kept: await resultOf(shelf.get("session")) };
  }

  #giveUp() {
    if (!this.#refused) this.#onRefusal();
    this.#refused = true;
    return undefined;
  }
}

/**
 * @param {IDBObjectStore} shelf
 * @param {Map<string, unknown>} writes
 */
function write(shelf, writes) {
  return new Promise((resolve, reject) => {
    for (const [key, value] of writes) shelf.put(value, key);
    shelf.transaction.oncomplete = resolve;
    shelf.transaction.onabort = reject;
  });
}
