// How each bot of a ladder has fared from version to version.

import { svg } from "../board/board.js";
import { h } from "../dom.js";
import { agentAddress } from "./address.js";
import { eloRange, interval, section, signed } from "./figures.js";
import { botOf, nameOf } from "./names.js";

/** @import { Agent, Report } from "./types.d.ts" */

/** @param {Report} report Each bot that has several versions, with those in order. */
function versionsByBot({ agents }) {
  /** @type {Map<string, Agent[]>} */
  const bots = new Map();
  for (const agent of agents.filter(({ version }) => version > 0)) {
    bots.set(botOf(agent), [...(bots.get(botOf(agent)) ?? []), agent]);
  }
  for (const versions of bots.values()) versions.sort((one, other) => one.version - other.version);
  return [...bots].filter(([, versions]) => versions.length > 1);
}

/** @type {(report: Report, bot: string, versions: Agent[], shown?: Agent) => HTMLElement} */
function versionPlot({ agents }, bot, versions, shown) {
  const { from, to, ticks } = eloRange(versions);
  /** @param {number} elo In percent from the top. */
  const depth = (elo) => (100 * (to - elo)) / (to - from);
  /** @type {(kind: string, high: number, low?: number, text?: string) => HTMLElement} */
  const mark = (kind, high, low = high, text = "") =>
    h("span", { class: kind, style: `--from:${depth(high)}%;--to:${depth(low)}%` }, text);
  const columns = versions.map((agent) => {
    const { name, version, rating, retired } = agent;
    const figures = `${signed(rating.elo)} Elo (${interval(rating)})`;
    const label = `Version ${version}, ${name}: ${figures}${retired ? ", retired" : ""}`;
    const marks = [
      ...ticks.map(([elo]) => mark("rule", elo)),
      mark("span", rating.high, rating.low),
      mark(retired ? "dot retired" : "dot", rating.elo),
    ];
    return h(
      "a",
      {
        href: agentAddress(name),
        title: label,
        "aria-label": label,
        "aria-current": `${agent === shown}`,
      },
      h("span", { class: "upright" }, ...marks),
      h("b", {}, `${version}`),
      h("small", {}, signed(rating.elo)),
    );
  });
  const frame = { viewBox: `0 0 ${versions.length} 100`, preserveAspectRatio: "none" };
  /** @param {number} n */
  const point = (n) => `${n + 0.5},${depth(versions[n].rating.elo)}`;
  const steps = versions
    .slice(1)
    .flatMap(({ above }, n) =>
      above[agents.indexOf(versions[n])] === null
        ? []
        : svg("polyline", { points: `${point(n)} ${point(n + 1)}` }),
    );
  const line = svg("svg", { ...frame, "aria-hidden": "true" }, ...steps);
  const labels = ticks.map(([elo, text]) => mark("tick", elo, elo, text));
  return h(
    "figure",
    { class: "versions" },
    h("figcaption", {}, nameOf(bot)),
    h("div", { class: "upright", "aria-hidden": "true" }, ...labels),
    h("div", { class: "newest-in-view" }, h("div", { class: "course" }, line, ...columns)),
  );
}

/**
 * @param {Report} report
 * @param {Agent} [shown] The agent whose page it is for, which has only its own bot.
 */
export function versionSection(report, shown) {
  const plots = versionsByBot(report)
    .filter(([bot]) => !shown || bot === botOf(shown))
    .map(([bot, versions]) => versionPlot(report, bot, versions, shown));
  if (plots.length === 0) return null;
  return section(
    shown ? "own-versions" : "versions",
    "Versions",
    "Each version’s Elo with its 95% interval, from the oldest to the newest. A hollow dot is " +
      "retired: it plays no more. No line joins two versions that have no opponents in common, " +
      "since they cannot be compared. Choose a version to see its page.",
    h("div", { class: "halves" }, ...plots),
  );
}
