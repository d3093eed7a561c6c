// How requests reach connectk: over HTTP, to `connectk play`. The site has site/transport.js instead.

/**
 * A notice is something for the player to know, though the request went through.
 * @typedef {{ok: boolean, answer: any, notice?: string | null}} Sent
 */

/** @type {boolean} Whether the page runs with no program behind it. */
export const standalone = false;

/**
 * If no answer comes it throws, with a sentence that is fit to show.
 * @param {string} route
 * @param {string} [body] JSON. Only "state" has none.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Sent>}
 */
export async function send(route, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  try {
    const response = await fetch(`api/${route}`, { ...post, signal });
    return { ok: response.ok, answer: await response.json() };
  } catch {
    throw new Error(
      "the game's server has stopped. Run “connectk play” again and we carry on from here.",
    );
  }
}
