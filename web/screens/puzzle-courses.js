// Where puzzles come from, and what the browser remembers of them: a ladder of levels for each
// board, the puzzle of the day, and the mistakes of a reviewed game.

import { server } from "../server.js";
import { persisted } from "../storage.js";

/** @import {Happening} from "../parts/puzzle-player.js" */
/** @import {Puzzle} from "../puzzle-types.js" */
/** @import {Position, Shape} from "../types.js" */

/**
 * @typedef {object} Course
 * @property {string} title
 * @property {boolean} mayAnalyse Not where that would push the reviewed game off the analysis board.
 * @property {() => object} request For the puzzle in hand.
 * @property {(puzzle: Puzzle) => string} status
 * @property {(what: Happening, puzzle: Puzzle) => void} record
 * @property {() => string} onward What the button after the puzzle is called.
 * @property {() => string | null} advance Gives an address, or null if there is another puzzle.
 */

export const chosen = persisted(
  "localStorage",
  { shape: /** @type {Shape | null} */ (null), theme: /** @type {string | null} */ (null) },
  "puzzles",
);

export const chosenShape = () => chosen.shape ?? server.state.shape;

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;

/** The puzzle in hand is `level` and `seed`; `next` is the level after it, once that is settled. */
function progress() {
  const { width, height, k } = chosenShape();
  const next = /** @type {number | null} */ (null);
  const defaults = { level: 1, seed: 0, next, solved: 0, done: false, day: "" };
  const kept = persisted("localStorage", defaults, `puzzles-${width}x${height}k${k}`);
  kept.seed ||= freshSeed();
  return kept;
}

/** @returns {Course} */
export function ladder() {
  const kept = progress();
  function advance() {
    const level = kept.next ?? kept.level;
    Object.assign(kept, { level, seed: freshSeed(), next: null, done: false });
    return null;
  }
  if (kept.done) advance();
  return {
    title: "Puzzles",
    mayAnalyse: true,
    request: () => ({
      shape: chosenShape(),
      level: kept.level,
      seed: kept.seed,
      theme: chosen.theme,
    }),
    status({ levels }) {
      const change = kept.next && kept.next !== levels?.now ? `, next ${kept.next}` : "";
      return `Level ${levels?.now}${change} · ${kept.solved} solved`;
    },
    record(what, { levels }) {
      // The first thing to happen settles the level, so a second try neither gains nor costs.
      if (levels) kept.next ??= what === "helped" ? levels.now : levels[what];
      if (what === "solved") Object.assign(kept, { solved: kept.solved + 1, done: true });
    },
    onward: () => "Next puzzle",
    advance,
  };
}

/** By the player's own calendar. */
function today() {
  const now = new Date();
  const date = { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() };
  const name = now.toLocaleDateString("en", { day: "numeric", month: "short" });
  return { date, name, key: Object.values(date).join("-") };
}

export const solvedToday = () => progress().day === today().key;

/** @returns {Course} */
export function daily() {
  const kept = progress();
  const { date, name, key } = today();
  return {
    title: "Puzzle of the day",
    mayAnalyse: true,
    request: () => ({ shape: chosenShape(), date }),
    status: () => `Puzzle of the day · ${name}${kept.day === key ? " · solved" : ""}`,
    record(what) {
      if (what === "solved") kept.day = key;
    },
    onward: () => "More puzzles",
    advance: () => "puzzles",
  };
}

/** The tab's own: a game, the moves of it to retry, and the address of its review. */
export const retrying = persisted(
  "sessionStorage",
  {
    position: /** @type {Position | null} */ (null),
    plies: /** @type {number[]} */ ([]),
    at: 0,
    review: "",
  },
  "mistakes",
);

/**
 * @param {Position} game
 * @returns {Course}
 */
export function mistakes(game) {
  const isLast = () => retrying.at === retrying.plies.length - 1;
  return {
    title: "Mistakes",
    mayAnalyse: false,
    request() {
      const ply = retrying.plies[retrying.at];
      return { position: { ...game, moves: game.moves.slice(0, ply) }, played: game.moves[ply] };
    },
    status: () => `Mistake ${retrying.at + 1} of ${retrying.plies.length}`,
    record() {},
    onward: () => (isLast() ? "Back to the review" : "Next mistake"),
    advance() {
      if (isLast()) return retrying.review;
      retrying.at += 1;
      return null;
    },
  };
}
