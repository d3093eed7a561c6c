// Where the reader is, as the part of the address after "#", which works in a file too:
//   #standings                          a section
//   #agent=NAME                         an agent's page
//   #games?agent=NAME&game=12&move=5    the list of games, filtered, and a game in it

/** @typedef {Record<string, string>} Query */
/** @typedef {{agent: string} | {games: Query} | {section: string}} Place */

/** @type {Map<unknown, HTMLElement>} What had the focus, by entry of the history. */
const focusByEntry = new Map();

/** @param {string} name */
export const agentAddress = (name) => `#agent=${encodeURIComponent(name)}`;

/** @param {Record<string, string | number>} query Empty values are left out. */
export function gamesAddress(query) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return `#games?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/** @returns {Place} */
function currentPlace() {
  const text = location.hash.slice(1);
  if (text.startsWith("games?")) {
    return { games: Object.fromEntries(new URLSearchParams(text.slice("games?".length))) };
  }
  if (!text.startsWith("agent=")) return { section: text };
  // A name may be typed in as it is; unlike decodeURIComponent, this takes a stray "%".
  const agent = new URLSearchParams(text.replace(/[+&]/g, encodeURIComponent)).get("agent");
  return { agent: agent ?? "" };
}

/**
 * Gives what is shown already its address.
 * @param {string} address
 * @param {boolean} step Whether Back should return to the address before it.
 */
export function setAddress(address, step) {
  const url = new URL(address, location.href);
  if (step) history.pushState(Math.random(), "", url);
  else history.replaceState(history.state, "", url);
}

/**
 * @param {(place: Place, fresh: boolean) => void} show Called now, and at each change. A place is
 *   not fresh after Back, Forward or a reload, where the browser restores the scrolling.
 */
export function followAddress(show) {
  function arrive() {
    const fresh = history.state === null;
    if (fresh) history.replaceState(Math.random(), "");
    const focused = focusByEntry.get(history.state);
    show(currentPlace(), fresh);
    focused?.focus({ preventScroll: true });
  }
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) focusByEntry.set(history.state, target);
  });
  addEventListener("popstate", arrive);
  arrive();
}
