// The ranking, with each rating's interval as a bar on one scale.

import { h } from "../dom.js";
import {
  axis,
  chance,
  commas,
  eloRange,
  interval,
  noteList,
  percent,
  scoreOf,
  section,
  signed,
  table,
} from "./figures.js";
import { badges, nameLink } from "./names.js";

/** @import { Agent, Report } from "./types.d.ts" */

/** @type {["points" | "buchholz" | "rounds_won", string][]} */
const PLACINGS = [
  ["points", "Points"],
  ["buchholz", "Buchholz"],
  ["rounds_won", "Rounds won"],
];

/** @param {Agent} agent */
function gapCell({ gap, gap_from_prior: fromPrior }) {
  if (!gap) return "";
  const mark = fromPrior ? h("small", { class: "badge prior" }, "set by the prior") : null;
  return h("span", { class: "gap" }, signed(gap.elo), h("small", {}, ` ${interval(gap)}`), mark);
}

/** @param {Report} report */
function standingsNote({ agents, anchor }) {
  const zero = anchor === null ? "the average agent" : `the anchor, ${anchor}`;
  const prior =
    " A gap is “set by the prior” where one side never took a point from the other: the games " +
    "do not say how large it is.";
  return (
    `Elo is against ${zero}, and a bar is its 95% interval. “Gap to next” is the lead over the ` +
    "row below, with its own interval, and “Above next” how sure that lead is." +
    (agents.some((agent) => agent.gap_from_prior) ? prior : "") +
    " A name leads to the agent’s page."
  );
}

/** @param {Report} report */
export function standingsSection(report) {
  const { agents, anchor, notes } = report;
  const { from, to, ticks } = eloRange(agents);
  const scale = axis(from, to, ticks);
  const placings = PLACINGS.filter(([key]) => agents[0][key] !== null);
  const rows = agents.map(({ name, agent, rating, total, above, retired }, place) => [
    h(
      "span",
      { class: "ranked" },
      h("b", {}, `${place + 1}`),
      h("span", {}, nameLink(name, `${name}: ${agent}`), ...badges(agents[place], report)),
    ),
    ...placings.map(([key]) => commas(agents[place][key] ?? 0)),
    h("strong", {}, signed(rating.elo)),
    scale.cell(
      scale.mark("span", rating.low, rating.high),
      scale.mark(retired ? "dot retired" : "dot", rating.elo),
    ),
    name === anchor ? h("span", { class: "none" }, "the zero") : interval(rating),
    gapCell(agents[place]),
    chance(above[place + 1] ?? null),
    ...total.map(commas),
    percent(scoreOf(total)),
  ]);
  const heads = ["Agent", ...placings.map(([, head]) => head), "Elo", scale.head(), "95% interval"];
  return section(
    "standings",
    "Standings",
    standingsNote(report),
    table(
      "Standings",
      [...heads, "Gap to next", "Above next", "Won", "Drawn", "Lost", "Score"],
      rows,
    ),
    noteList(notes),
  );
}
