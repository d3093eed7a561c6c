// Who did how well against whom, as a heat map.

import { button, field, fill, h } from "../dom.js";
import {
  chance,
  chooser,
  percent,
  scoreOf,
  section,
  spelled,
  sum,
  table,
  talliesAgainst,
} from "./figures.js";
import { badges, nameLink } from "./names.js";

/** @import { Report } from "./types.d.ts" */

const AGENTS_AT_A_TIME = 20;

/**
 * @param {Report} report
 * @param {(one: number, other: number) => void} showGames
 */
export function crossTableSection(report, showGames) {
  const { agents } = report;
  /** @param {number} start */
  const block = (start) => [...agents.keys()].slice(start, start + AGENTS_AT_A_TIME);
  /** @type {[number, string][]} */
  const blocks = [...agents.keys()]
    .filter((start) => start % AGENTS_AT_A_TIME === 0)
    .map((start) => [start, `Places ${start + 1} to ${start + block(start).length}`]);
  const [rows, columns] = [chooser(blocks, draw), chooser(blocks, draw)];
  const measure = chooser(
    [
      ["score", "Score"],
      ["above", "Likelihood of superiority"],
    ],
    draw,
  );
  const map = h("div", { class: "heat" });

  /** @type {(one: number, other: number) => HTMLElement} */
  function cell(one, other) {
    const { name, above } = agents[one];
    const tally = talliesAgainst(report, one, other).both;
    const byScore = measure.value === "score";
    const share = byScore ? (sum(tally) > 0 ? scoreOf(tally) : null) : above[other];
    if (one === other || share === null) return h("td", { class: one === other ? "self" : "" });
    const figure = h("b", {}, byScore ? percent(share) : chance(share));
    const tile = button([figure, h("small", {}, tally.join("–"))], () => showGames(one, other), {
      class: share < 0.5 ? "behind" : "ahead",
      style: `--heat:${Math.abs(share - 0.5) * 2}`,
      title: `${name} against ${agents[other].name}: ${spelled(tally)}`,
    });
    return h("td", {}, tile);
  }

  function draw() {
    const others = block(Number(columns.value));
    const body = block(Number(rows.value)).map((one) => [
      h("span", {}, nameLink(agents[one].name), ...badges(agents[one], report)),
      ...others.map((other) => cell(one, other)),
    ]);
    const heads = others.map((other) => nameLink(agents[other].name));
    fill(map, table("Cross table", ["Agent", ...heads], body));
  }

  draw();
  const paging = blocks.length > 1 ? [field("Rows", rows), field("Columns", columns)] : [];
  return section(
    "pairings",
    "Head to head",
    "Each row against each column, with its wins, draws and losses. Blue is ahead and orange " +
      "behind. Choose a cell to see its games.",
    h("div", { class: "filters" }, field("Show", measure), ...paging),
    map,
  );
}
