// The ranking, with each rating's interval as a bar on one scale.

import { h } from "../dom.js";
import {
  axis,
  chance,
  commas,
  interval,
  nameOf,
  noteList,
  percent,
  scoreOf,
  section,
  signed,
  table,
} from "./figures.js";

/** @import { Agent, Report } from "./types.d.ts" */

/** @type {["points" | "buchholz" | "rounds_won", string][]} */
const PLACINGS = [
  ["points", "Points"],
  ["buchholz", "Buchholz"],
  ["rounds_won", "Rounds won"],
];

/** @param {Agent[]} agents */
function eloAxis(agents) {
  const from = Math.min(...agents.map(({ rating }) => rating.low));
  const to = Math.max(...agents.map(({ rating }) => rating.high));
  const least = (to - from) / 6;
  const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  /** @type {[number, string][]} */
  const ticks = [];
  for (let elo = Math.ceil(from / step) * step; elo <= to; elo += step) {
    ticks.push([elo, signed(elo)]);
  }
  return axis(from, to, ticks);
}

/** @param {Report} report */
export function standingsSection({ agents, notes }) {
  const scale = eloAxis(agents);
  const placings = PLACINGS.filter(([key]) => agents[0][key] !== null);
  const rows = agents.map(({ name, agent, rating, total, above }, place) => [
    h("span", { class: "ranked" }, h("b", {}, `${place + 1}`), nameOf(name, `${name}: ${agent}`)),
    ...placings.map(([key]) => commas(agents[place][key] ?? 0)),
    h("strong", {}, signed(rating.elo)),
    scale.cell(scale.mark("span", rating.low, rating.high), scale.mark("dot", rating.elo)),
    interval(rating),
    chance(above[place + 1] ?? null),
    ...total.map(commas),
    percent(scoreOf(total)),
  ]);
  const heads = ["Agent", ...placings.map(([, head]) => head), "Elo", scale.head(), "95% interval"];
  return section(
    "standings",
    "Standings",
    "Elo is against the average agent, and a bar is its 95% interval. " +
      "“Above next” is how sure it is that an agent is stronger than the one below it.",
    table("Standings", [...heads, "Above next", "Won", "Drawn", "Lost", "Score"], rows),
    noteList(notes),
  );
}
