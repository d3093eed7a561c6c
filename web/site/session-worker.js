// Answers the requests that take no thinking, and keeps the session in the browser's storage. What
// is stored rules: each request first takes up what another tab may have changed.

import { serve } from "./channel.js";
import { Store } from "./store.js";

/**
 * @import {Engine} from "./engine.js"
 * @import {Reply, SessionRequest, SessionResult} from "./types.js"
 */

const BUILD = import.meta.url;
const PATIENCE_MILLISECONDS = 1000;

const LOADING = "the game is still loading. It will go on in a moment.";
const NOT_KEPT = "this browser will not store the game, so it lasts only until you leave the page.";
const UNREAD = "the game that this browser had stored cannot be read, so it was set aside.";

/** @type {string | null} It stands until the next change. */
let notice = null;
let loaded = false;
let keptWaiting = false;

const store = new Store(() => (notice = NOT_KEPT));

/**
 * @param {Engine} engine
 * @param {SessionRequest} request
 */
function replyTo(engine, request) {
  if ("move" in request) return engine.finish(request.move);
  return request.body === undefined ? engine.state() : engine.begin(request.route, request.body);
}

/**
 * @param {Engine} engine
 * @param {SessionRequest} request
 */
function answer(engine, request) {
  return store.update((kept, writes) => {
    if (kept !== undefined && kept?.saved !== engine.savedState()) {
      if (engine.restore(String(kept?.saved)) !== null) {
        writes.set(`unread ${new Date().toISOString()}`, kept);
        notice = UNREAD;
      }
    }
    const before = engine.savedState();
    const reply = replyTo(engine, request);
    const saved = engine.savedState();
    if (saved !== before) notice = null;
    if (saved !== kept?.saved) {
      writes.set("session", { saved, shown: engine.state().answer, build: BUILD });
    }
    return { reply, saved };
  });
}

/** @returns {Promise<Reply | undefined>} The state, if it is known without the engine. */
async function stateAtHand() {
  const kept = await store.update((found) => found);
  if (kept !== undefined)
    return kept?.build === BUILD ? { ok: true, answer: kept.shown } : undefined;
  const response = await fetch(new URL("first-state.json", BUILD));
  return { ok: true, answer: await response.json() };
}

/**
 * @param {SessionRequest} request
 * @param {Promise<Engine>} engine
 * @returns {Promise<SessionResult>}
 */
async function handle(request, engine) {
  const loading = engine.then(() => (loaded = true));
  if (!loaded && "route" in request && request.route === "state") {
    const reply = await stateAtHand();
    if (reply) return { reply, notice: keptWaiting && !loaded ? LOADING : notice };
    await Promise.race([loading, new Promise((end) => setTimeout(end, PATIENCE_MILLISECONDS))]);
    if (!loaded) return { reply: { ok: false, answer: { code: "busy" } }, notice: LOADING };
  }
  keptWaiting = true;
  return { ...(await answer(await engine, request)), notice };
}

serve(handle);
