// Numbers as people read them, and the pieces that several parts of the report are built from.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Agent, Game, Reason, Report, Tally } from "./types.d.ts" */

/** @type {Record<Reason, string>} */
export const REASONS = {
  line: "A line",
  full: "Full board",
  time: "Out of time",
  illegal: "Illegal move",
  crash: "Crash",
};

/** @param {Game} game */
export const endedOnBoard = ({ reason }) => reason === "line" || reason === "full";

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number} number */
export const commas = (number) => number.toLocaleString("en-US");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number A half goes away from zero, so that opposites stay opposite. */
const whole = (number) => Math.sign(number) * Math.round(Math.abs(number) + 1e-9);

/** @param {number} number */
export const signed = (number) =>
  ["−", "", "+"][Math.sign(whole(number)) + 1] + Math.abs(whole(number));

/** @type {(rating: {low: number, high: number}) => string} */
export const interval = ({ low, high }) =>
  `${signed(Math.floor(low))} to ${signed(Math.ceil(high))}`;

/** @param {number} share Only none and all are shown as 0% and 100%. */
export function percent(share, decimals = 0) {
  const steps = 100 * 10 ** decimals;
  /** @param {number} count */
  const text = (count) => `${((100 * count) / steps).toFixed(decimals)}%`;
  if (share > 0 && share < 0.5 / steps) return `<${text(1)}`;
  if (share < 1 && share >= 1 - 0.5 / steps) return `>${text(steps - 1)}`;
  return text(steps / 2 + whole(share * steps - steps / 2));
}

/** @param {number | null} share A likelihood, which is never a certainty. */
export const chance = (share) =>
  share === null ? "" : percent(Math.min(Math.max(share, 0.001), 0.999));

/** @param {Tally} tally Of at least one game. */
export const scoreOf = (tally) => (tally[0] + tally[1] / 2) / sum(tally);

/** @param {Tally} tally */
export const spelled = ([wins, draws, losses]) =>
  `${commas(wins)} won, ${commas(draws)} drawn, ${commas(losses)} lost`;

/** @type {(report: Report, id: number) => Game} One that the report is known to hold. */
export const gameWithId = ({ games }, id) => games[games.findIndex((game) => game.id === id)];

/** @type {(report: Report, one: number, other: number) => Record<"first" | "second" | "both", Tally>} */
export function talliesAgainst({ agents }, one, other) {
  const first = agents[one].first_against[other];
  const [losses, draws, wins] = agents[other].first_against[one];
  return {
    first,
    second: [wins, draws, losses],
    both: [first[0] + wins, first[1] + draws, first[2] + losses],
  };
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  const rounded = Number(nanoseconds.toPrecision(3));
  const step = [1e3, 1e6, 1e9].filter((unit) => rounded >= unit).length;
  return `${commas(rounded / 1000 ** step)} ${["ns", "µs", "ms", "s"][step]}`;
}

/** @type {(id: string, title: string, note: string, ...children: Child[]) => HTMLElement} */
export const section = (id, title, note, ...children) =>
  h(
    "section",
    { id, class: "card" },
    h("div", {}, h("h2", { tabindex: -1 }, title), h("p", { class: "note" }, note)),
    ...children,
  );

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length > 0 ? h("ul", { class: "notes" }, ...notes.map((note) => h("li", {}, note))) : null;

/**
 * The first cell of each row names it. A cell that is a td or th already is taken as it is.
 * @param {string} label
 * @param {Child[]} heads
 * @param {Child[][]} rows
 */
export function table(label, heads, rows) {
  /** @type {(content: Child, scope?: string) => Node} */
  const cell = (content, scope) => {
    if (content instanceof HTMLTableCellElement) return content;
    return scope ? h("th", { scope }, content) : h("td", {}, content);
  };
  const body = rows.map(([head, ...rest]) =>
    h("tr", {}, cell(head, "row"), ...rest.map((each) => cell(each))),
  );
  const top = h("thead", {}, h("tr", {}, ...heads.map((head) => cell(head, "col"))));
  const scroller = { class: "scroller", role: "region", "aria-label": label, tabindex: 0 };
  return h("div", scroller, h("table", {}, top, h("tbody", {}, ...body)));
}

/** @type {(label: string, figure: Child, note: string) => HTMLElement} */
export const fact = (label, figure, note) =>
  h("div", { class: "card" }, h("dt", {}, label), h("dd", {}, figure, h("small", {}, note)));

/** @param {Agent[]} agents What a scale must span to hold their intervals, and its round marks. */
export function eloRange(agents) {
  const from = Math.min(...agents.map(({ rating }) => rating.low));
  const to = Math.max(from + 1, ...agents.map(({ rating }) => rating.high));
  const least = (to - from) / 6;
  const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  /** @type {[number, string][]} */
  const ticks = [];
  for (let elo = Math.ceil(from / step) * step; elo <= to; elo += step) {
    ticks.push([elo, signed(elo)]);
  }
  return { from, to, ticks };
}

/**
 * A scale that the rows of a table share.
 * @param {number} from
 * @param {number} to
 * @param {[value: number, text: string][]} ticks
 */
export function axis(from, to, ticks) {
  /** @param {number} value */
  const at = (value) => `${(100 * (Math.min(Math.max(value, from), to) - from)) / (to - from)}%`;
  /** @type {(kind: string, low: number, high?: number, text?: string) => HTMLElement} */
  const mark = (kind, low, high = low, text = "") =>
    h("span", { class: kind, style: `--from:${at(low)};--to:${at(high)}` }, text);
  /** @param {...Child} children */
  const track = (...children) => h("div", { class: "track" }, ...children);
  return {
    mark,
    head: () => {
      const labels = ticks.map(([value, text]) => mark("tick", value, value, text));
      return h("th", { scope: "col", class: "plot" }, track(...labels));
    },
    /** @param {...Child} marks */
    cell: (...marks) =>
      h("td", { class: "plot" }, track(...ticks.map(([value]) => mark("rule", value)), ...marks)),
  };
}

/**
 * @param {[value: string | number, text: string][]} choices
 * @param {() => void} onChange
 */
export function chooser(choices, onChange) {
  const element = h("select", {}, ...choices.map(([value, text]) => h("option", { value }, text)));
  element.addEventListener("change", onChange);
  return element;
}
