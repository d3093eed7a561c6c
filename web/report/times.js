// How long each agent took over its moves.

import { axis, commas, counted, duration, section, table } from "./figures.js";
import { nameLink } from "./names.js";

/** @import { Report, Times } from "./types.d.ts" */

/** @param {Times[]} all The scale is in powers of two, with a tick at powers of ten. */
function timeAxis(all) {
  const from = Math.min(...all.map(({ paces }) => paces.findIndex((games) => games > 0))) - 1;
  const ends = all.flatMap(({ paces, longest }) => [paces.length - 1, Math.log2(longest)]);
  const to = Math.max(from + 4, ...ends);
  /** @type {[number, string][]} */
  const ticks = [];
  for (let time = 1; Math.log2(time) <= to; time *= to - from > 24 ? 1000 : 10) {
    if (Math.log2(time) >= from) ticks.push([Math.log2(time), duration(time)]);
  }
  return axis(from, to, ticks);
}

/** @param {Report} report */
export function timeSection({ agents }) {
  const timed = agents.flatMap(({ name, times }) => (times ? [{ name, ...times }] : []));
  if (timed.length === 0) return section("times", "Move times", "No move was timed.");
  const scale = timeAxis(timed);
  const rows = timed.map(({ name, moves, total, longest, paces }) => {
    const columns = paces.map((games, n) => {
      if (games === 0) return null;
      const column = scale.mark("pace", n - 1, n);
      column.style.setProperty("--height", `${games / Math.max(...paces)}`);
      column.title = `${counted(games, "game")} at up to ${duration(2 ** n)} a move`;
      return column;
    });
    return [
      nameLink(name),
      duration(total / moves),
      scale.cell(...columns, scale.mark("longest", Math.log2(longest))),
      duration(longest),
      commas(moves),
      duration(total),
    ];
  });
  return section(
    "times",
    "Move times",
    "The columns count games by their mean time a move, on a logarithmic scale. " +
      "The diamond is the longest single move.",
    table("Move times", ["Agent", "Mean", scale.head(), "Longest", "Moves", "In all"], rows),
  );
}
