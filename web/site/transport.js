// The site's transport, which takes the place of ../transport.js. There is no server: the engine
// runs in three Workers, so that none of these waits for another.
//
//   session  answers at once what takes no thinking, and says what is a job
//   player   makes the computer's moves and reads files, and so keeps no memory in use
//   coach    runs every other job, and keeps the solver's tables from one to the next
//
// As with the server, a newer question ends the older of its kind, and a change ends the computer's
// search.

import { Channel } from "./channel.js";
import { issueTicket, revokeTicket } from "./ticket.js";

/**
 * @import {Sent} from "../transport.js"
 * @import {JobRequest, JobResult, SessionRequest, SessionResult} from "./types.js"
 */

export const standalone = true;

/** No Worker's memory can grow beyond its share, and together they are under 256 MB. */
const MEBIBYTES = { session: 12, player: 116, coach: 112 };

const NOT_LOADED = "the game could not be loaded. Check your connection, and reload the page.";
const STOPPED = "the game's engine has stopped. Reload the page and we carry on from here.";

let started = false;

/** @param {string} script */
const open = (script) => new Channel(new URL(script, import.meta.url), fail);

// All start now: later, the host may have another build.
const workers = {
  session: /** @type {Channel<SessionRequest, SessionResult>} */ (open("session-worker.js")),
  player: /** @type {Channel<JobRequest, JobResult>} */ (open("job-worker.js")),
  coach: /** @type {Channel<JobRequest, JobResult>} */ (open("job-worker.js")),
};

function fail() {
  const error = new Error(started ? STOPPED : NOT_LOADED);
  for (const worker of Object.values(workers)) worker.close(error);
}

async function start() {
  // Not compileStreaming(), which insists on a media type that some hosts do not know.
  const response = await fetch(new URL("engine.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  for (const name of /** @type {const} */ (["session", "player", "coach"])) {
    workers[name].start({ module, mebibytes: MEBIBYTES[name], seed });
  }
  started = true;
}

/** Where a browser does not allow it, as over plain HTTP, the site merely needs its host. */
async function keepForOffline() {
  await navigator.serviceWorker.register(new URL("../../service-worker.js", import.meta.url));
}

start()
  .then(keepForOffline, fail)
  .catch(() => {});

/** @type {Map<string, string>} By route, for the latest job. */
const tickets = new Map();
/** @type {string | undefined} */
let saved;
/** @type {string | null} */
let notice = null;

/** @param {string} route */
function stopJob(route) {
  const ticket = tickets.get(route);
  if (ticket) revokeTicket(ticket);
}

/** @param {SessionRequest} request */
async function askSession(request) {
  const result = await workers.session.call(request);
  if (result.saved !== saved) stopJob("reply");
  ({ saved, notice } = result);
  return result.reply;
}

/**
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function runJob(route, body, signal) {
  signal?.throwIfAborted();
  stopJob(route);
  const ticket = issueTicket();
  const revoke = () => revokeTicket(ticket);
  tickets.set(route, ticket);
  signal?.addEventListener("abort", revoke);
  try {
    const worker = route === "reply" || route === "open" ? workers.player : workers.coach;
    const result = await worker.call({ route, body, saved, ticket });
    return "move" in result ? await askSession(result) : result;
  } finally {
    signal?.removeEventListener("abort", revoke);
    revoke();
  }
}

/**
 * @param {string} route
 * @param {string} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Sent>}
 */
export async function send(route, body, signal) {
  // A file is too large for the session's memory.
  const quick = route === "open" ? null : await askSession({ route, body });
  const reply = quick ?? (await runJob(route, String(body), signal));
  return { .../** @type {Sent} */ (reply), notice };
}
