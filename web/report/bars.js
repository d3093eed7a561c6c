// Stacked bars, and the keys to their colours.

import { h } from "../dom.js";
import { percent, scoreOf, spelled, sum } from "./figures.js";

/** @import { Tally } from "./types.d.ts" */

const OUTCOMES = { won: "won", drawn: "drawn", lost: "lost" };

/** @type {(counts: number[], classes: string[], label: string) => HTMLElement} */
export function stackedBar(counts, classes, label) {
  const parts = counts.map((count, n) =>
    count > 0 ? h("i", { class: classes[n], style: `flex-grow:${count}` }) : null,
  );
  return h("span", { class: "bar", role: "img", "aria-label": label, title: label }, ...parts);
}

/** @param {Record<string, string>} meanings By class. */
export function barKey(meanings) {
  const entries = Object.entries(meanings);
  const parts = entries.map(([kind, meaning]) => h("span", {}, h("i", { class: kind }), meaning));
  return h("p", { class: "note key" }, ...parts);
}

export const outcomeKey = () => barKey(OUTCOMES);

/** @param {Tally} tally */
export function tallyBar(tally) {
  if (sum(tally) === 0) return "";
  const bar = stackedBar(tally, Object.keys(OUTCOMES), spelled(tally));
  return h("span", { class: "tally" }, bar, percent(scoreOf(tally)));
}
