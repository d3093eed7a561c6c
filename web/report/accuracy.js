// What the solver found of each agent's moves, and of its results from each kind of opening.

import { h } from "../dom.js";
import { barKey, outcomeKey, stackedBar, tallyBar } from "./bars.js";
import { commas, noteList, percent, section, table } from "./figures.js";
import { nameLink } from "./names.js";

/** @import { Child } from "../dom.js" */
/** @import { AgentAccuracy, Referee, Results, Test } from "./types.d.ts" */

const MOVE_KINDS = {
  won: "perfect",
  good: "other good moves",
  lost: "mistakes",
  unknown: "unknown",
};

/** @param {string} text */
const faint = (text) => h("span", { class: "none" }, text);

/** @param {number} count */
const countCell = (count) => (count === 0 ? faint("0") : commas(count));

/** @type {(accuracy: AgentAccuracy, test: Test) => Child} */
export function shareCell(accuracy, test) {
  const [share, range] = [accuracy[test], accuracy[`${test}_range`]];
  if (share !== null) return percent(share, 1);
  if (range === null) return faint("unknown");
  return `${Math.floor(100 * range[0])}–${Math.ceil(100 * range[1])}%`;
}

/** @param {AgentAccuracy} accuracy */
function movesBar({ moves, perfect_moves: perfect, good_moves: good, mistakes }) {
  const counts = [perfect, good - perfect, mistakes, moves - good - mistakes];
  const label = Object.values(MOVE_KINDS).map((kind, n) => `${kind}: ${commas(counts[n])}`);
  return h("td", { class: "plot" }, stackedBar(counts, Object.keys(MOVE_KINDS), label.join(", ")));
}

/** @param {Referee} referee */
export function accuracySection({ agents, notes }) {
  const rows = agents.map((accuracy) => [
    nameLink(accuracy.name),
    h("strong", {}, shareCell(accuracy, "good")),
    shareCell(accuracy, "perfect"),
    shareCell(accuracy, "good_at_stake"),
    movesBar(accuracy),
    commas(accuracy.moves),
    countCell(accuracy.unproven_moves),
    h(
      "span",
      {},
      commas(accuracy.wins_thrown_away),
      h("small", {}, ` of ${commas(accuracy.wins_held)}`),
    ),
    countCell(accuracy.draws_lost),
  ]);
  const plot = h("th", { scope: "col", class: "plot" }, "All its moves");
  const counts = ["Moves", "Unproven", "Wins thrown away", "Draws lost"];
  return section(
    "accuracy",
    "Accuracy",
    "Against perfect play, after the openings. A good move keeps the outcome, and a perfect one " +
      "the best score. “At stake” is the share of good moves where the game was not lost " +
      "already. The last two columns count games.",
    table("Accuracy", ["Agent", "Good", "Perfect", "At stake", plot, ...counts], rows),
    barKey(MOVE_KINDS),
    noteList(notes),
  );
}

/** @param {Results} results */
function resultsCell({ games, wins, draws, losses }) {
  if (games === 0) return faint("no games");
  const count = h("small", {}, commas(games));
  return h("span", { class: "counted" }, count, tallyBar([wins, draws, losses]));
}

/** @param {AgentAccuracy["openings"]} openings */
function pointCells({ won, drawn, lost, points, points_due: due }) {
  if (won.games + drawn.games + lost.games === 0) return ["", "", faint("unknown")];
  const sign = ["−", "", "+"][Math.sign(points - due) + 1];
  return [commas(due), commas(points), h("strong", {}, sign + commas(Math.abs(points - due)))];
}

/** @param {Referee} referee */
export function openingSection({ agents }) {
  const kinds = /** @type {const} */ (["won", "drawn", "lost", "unknown"]).filter((kind) =>
    agents.some(({ openings }) => openings[kind].games > 0),
  );
  if (kinds[0] === "unknown")
    return section("openings", "By opening", "No opening’s true value is proven.");
  const rows = agents.map(({ name, openings }) => [
    nameLink(name),
    ...kinds.map((kind) => h("td", { class: "wide" }, resultsCell(openings[kind]))),
    ...pointCells(openings),
  ]);
  const heads = kinds.map((kind) =>
    h("th", { scope: "col", class: "wide" }, `From ${kind} openings`),
  );
  return section(
    "openings",
    "By opening",
    "Games and score, by what the opening was truly worth to the agent. “Due” is the " +
      "points that perfect play by both sides gives.",
    table("Results by opening", ["Agent", ...heads, "Due", "Scored", "Gain"], rows),
    outcomeKey(),
  );
}
