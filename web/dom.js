// Building elements. Strings always become text, never markup.

import { svg } from "./board/board.js";

/** @typedef {Node | string | null} Child */

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  start: "M6 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  end: "M18 5v14M6 5l7 7-7 7",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H10",
  computer: "M4 9h16v11H4zM12 9V4h2M9 13v2M15 13v2M1 13v3M23 13v3",
  bot: "m8 7-5 5 5 5M16 7l5 5-5 5M13 5l-2 14",
  edit: "M4 20h4L20 8l-4-4L4 16z",
  person: "M12 12a4 4 0 1 1 0-8 4 4 0 0 1 0 8zM4 21c0-7 16-7 16 0",
  graph: "M3 20h18M4 15l5-6 4 4 7-8",
  again: "M4 4v5h5M4.5 9a8 8 0 1 1-.3 5",
  win: "m12 4 9 15H3z",
  draw: "M4 8h16M4 16h16",
  loss: "m12 20 9-15H3z",
  guess: "M3 14c5-12 13 8 18-4",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null));
}

/** @param {string} selector Of an element of index.html. */
export const fixture = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Child | Child[]} content
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, string | number>} attributes
 */
export function button(content, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, ...[content].flat());
  element.addEventListener("click", (event) => element.ariaDisabled === "true" || action(event));
  return element;
}

/**
 * Unlike the disabled attribute, this lets a button keep the keyboard's focus.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.ariaDisabled = `${!enabled}`;
}

/**
 * A form that shows, as its last child, why its action failed.
 * @param {() => Promise<unknown>} action
 * @param {...Child} children
 */
export function form(action, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h("form", { novalidate: "" }, ...children, problem);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    action().catch((error) => {
      if (error.name === "AbortError") return;
      fill(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
    });
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

/**
 * @param {string} label
 * @param {boolean} checked
 */
export function toggle(label, checked) {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.checked = checked;
  return { input, element: h("label", { class: "toggle" }, input, label) };
}

/** @param {string} text For screen readers. */
export function announce(text) {
  const log = fixture("#announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > 5) log.firstElementChild?.remove();
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
