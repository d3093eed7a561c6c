// A board to look at, with its columns' numbers under it.

import { Board } from "../board/board.js";
import { h } from "../dom.js";

/** @import { Game, Report } from "./types.d.ts" */

/** @type {("first" | "second")[]} */
export const SEATS = ["first", "second"];

// A wider board has room only for every fifth number.
const MOST_NUMBERED_COLUMNS = 20;

/** @param {Game} game */
export function checkersOf({ columns }) {
  /** @type {number[]} */
  const heights = [];
  return columns.map((column, ply) => {
    heights[column] = (heights[column] ?? 0) + 1;
    return { column, row: heights[column] - 1, side: SEATS[ply % 2] };
  });
}

/** @param {Report} report */
export function diagram(report) {
  const board = new Board(report);
  board.element.setAttribute("role", "img");
  const numbers = Array.from({ length: report.width }, (_, column) => {
    const shown = report.width <= MOST_NUMBERED_COLUMNS || column === 0 || column % 5 === 4;
    return h("span", {}, shown ? `${column + 1}` : null);
  });
  const style = `padding-inline:${100 * board.border}%`;
  const element = h(
    "div",
    { class: "diagram", style: `--aspect:${board.aspect};--columns:${report.width}` },
    board.element,
    h("div", { class: "numbers", style, "aria-hidden": "true" }, ...numbers),
  );
  return { board, element };
}
