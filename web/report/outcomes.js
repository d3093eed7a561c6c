// Results by seat, and by the reason that games ended.

import { h } from "../dom.js";
import { outcomeKey, tallyBar } from "./bars.js";
import { commas, REASONS, section, sum, table } from "./figures.js";
import { nameLink } from "./names.js";

/** @import { Agent, Forfeit, Report, Tally } from "./types.d.ts" */

/** @type {Forfeit[]} */
const FORFEITS = ["time", "illegal", "crash"];

/** @type {(agents: Agent[], seat: "first" | "second") => Tally} */
const seatTotal = (agents, seat) =>
  /** @type {Tally} */ ([0, 1, 2].map((n) => sum(agents.map((agent) => agent[seat][n]))));

/** @param {Report} report */
export function seatSection({ agents }) {
  const rows = agents.map(({ name, first, second }) => [
    nameLink(name),
    tallyBar(first),
    tallyBar(second),
  ]);
  const all = [tallyBar(seatTotal(agents, "first")), tallyBar(seatTotal(agents, "second"))];
  return section(
    "seats",
    "By seat",
    "Each agent’s games and score when it moved first, and second.",
    table(
      "Results by seat",
      ["Agent", "Moving first", "Moving second"],
      [["All games", ...all], ...rows],
    ),
    outcomeKey(),
  );
}

/** @param {Report} report */
export function reasonSection({ agents }) {
  const counts = agents.map(({ total: [wins, draws, losses], forfeits, wins_by_forfeit }) => {
    const forfeited = FORFEITS.map((reason) => forfeits[reason]);
    return [wins - wins_by_forfeit, wins_by_forfeit, draws, losses - sum(forfeited), ...forfeited];
  });
  const heads = ["Won by a line", "Won by forfeit", REASONS.full, "Lost to a line"];
  const firstForfeit = heads.length;
  /** @type {(games: number, n: number) => HTMLElement} */
  const cell = (games, n) =>
    h("span", { class: games === 0 ? "none" : n >= firstForfeit ? "fault" : "" }, commas(games));
  // Two agents count each draw.
  const all = counts[0].map((_, n) => sum(counts.map((row) => row[n])) / (n === 2 ? 2 : 1));
  return section(
    "reasons",
    "By reason",
    "How games ended. The last three are forfeits, which the agent lost.",
    table(
      "Results by reason",
      ["Agent", ...heads, ...FORFEITS.map((reason) => REASONS[reason])],
      [
        ["All games", ...all.map(cell)],
        ...agents.map(({ name }, place) => [nameLink(name), ...counts[place].map(cell)]),
      ],
    ),
  );
}
