// A board that can be played: a button over each column, with its number and the coach's value
// beneath, and the same position as a table for screen readers.

import { Board } from "../board/board.js";
import { announce, enable, fill, h, icon } from "../dom.js";
import { LatestRequest, server } from "../server.js";
import { COLOUR } from "../words.js";

/** @import {BoardView, Mark, Shape, Value} from "../types.js" */

const DOUBLE_CLICK_MILLISECONDS = 500;
const NEXT_DIGIT_MILLISECONDS = 1000;

/** @param {number} length */
const range = (length) => [...Array(length).keys()];

/** @param {Value} value */
function valueTag({ proven, outcome, text, best }) {
  const [word, ...rest] = text.split(" ");
  return h(
    "span",
    { class: `value ${proven ? outcome : "guess"}${best ? " best" : ""}` },
    icon(outcome ?? "guess"),
    " ",
    h("b", {}, word),
    " ",
    h("span", {}, rest.join(" ")),
  );
}

export class BoardWidget {
  /** @type {BoardView | undefined} */
  #view;
  /** @type {(Value | null)[]} */
  #values = [];
  /** @type {HTMLButtonElement[]} */
  #columns = [];
  /** @type {number | null} */
  #aimed = null;
  #open = false;
  #clickedAt = performance.now();
  #typed = { number: 0, at: 0 };
  #table = h("table");
  #valued = "";
  #valuing;
  #board;

  /**
   * @param {Shape} shape
   * @param {AbortSignal} lifetime
   * @param {(column: number) => unknown} [drop] Without it the board is only to be looked at.
   */
  constructor(shape, lifetime, drop) {
    this.shape = shape;
    this.#valuing = new LatestRequest(lifetime);
    this.#board = new Board(shape, { headroom: Boolean(drop) });
    this.#board.element.ariaHidden = "true";
    if (drop) this.#columns = range(shape.width).map((column) => this.#makeColumn(column, drop));
    const feet = drop
      ? h("div", { class: "columns", role: "toolbar", "aria-label": "Columns" }, ...this.#columns)
      : h(
          "div",
          { class: "columns", "aria-hidden": "true" },
          ...range(shape.width).map((column) => h("span", { class: "column" }, `${column + 1}`)),
        );
    const spoken = h("div", { class: "unseen" }, this.#table);
    this.element = h("div", { class: "stage" }, this.#board.element, feet, spoken);
    this.element.classList.toggle("wide", shape.width > 9);
    this.element.style.setProperty("--columns", `${shape.width}`);
    this.element.style.setProperty("--aspect", `${this.#board.aspect}`);
    this.element.style.setProperty("--border", `${100 * this.#board.border}%`);
    this.#rove(Math.floor((shape.width - 1) / 2));
  }

  /**
   * @param {BoardView} view
   * @param {{open?: boolean, marks?: Mark[]}} options Open: a checker may be dropped now.
   * @returns {Promise<unknown>} Settles when the new checkers have landed.
   */
  show(view, { open = false, marks = [] } = {}) {
    const added = view.discs.length - (this.#view?.discs.length ?? Infinity);
    this.#view = view;
    this.#open = open && !view.result;
    const landed = this.#board.show(view.discs, { fall: added <= 2 && added > 0 });
    /** @type {Mark[]} */
    const own = view.winning.map((cell) => ({ ...cell, kind: "win" }));
    if (view.last && own.length === 0) own.push({ ...view.last, kind: "last" });
    this.#board.mark([...own, ...marks]);
    this.#aim(this.#aimed);
    this.#describe();
    return landed;
  }

  /**
   * Shows each column's value in the position on show, and refines those that are unproven.
   * @param {boolean} wanted
   */
  async showValues(wanted) {
    this.element.classList.toggle("valued", wanted);
    const { shape, setup, moves } = this.#view ?? {};
    const key = wanted && this.#open ? `${setup} ${moves}` : "";
    if (key === this.#valued) return;
    this.#valued = key;
    const signal = this.#valuing.next();
    this.#values = [];
    this.#describe();
    if (!key) return;
    for await (const answer of server.deepen(
      "values",
      { position: { shape, setup, moves } },
      signal,
    )) {
      this.#values = answer.columns;
      this.#describe();
    }
  }

  /** @param {number} column */
  focus(column) {
    this.#typed.number = 0;
    this.#columns[column]?.focus({ preventScroll: true });
    this.#aim(column);
  }

  /**
   * @param {string} key
   * @param {{arrowsAim?: boolean}} options Whether they do so even if the focus is elsewhere.
   * @returns {boolean} Whether it meant something here.
   */
  press(key, { arrowsAim = false } = {}) {
    const { width } = this.shape;
    let at = this.#focused();
    if (at < 0 && arrowsAim && (key === "ArrowLeft" || key === "ArrowRight")) {
      at = this.#aimed ?? this.#columns.findIndex((column) => column.tabIndex === 0);
    }
    const target = { ArrowLeft: at + width - 1, ArrowRight: at + 1, Home: 0, End: width - 1 }[key];
    if (key === "b")
      announce(
        range(width)
          .map((column) => this.#stack(column))
          .join(". "),
      );
    else if (/^\d$/.test(key)) this.#type(Number(key));
    else if (at >= 0 && target !== undefined) this.focus(target % width);
    else if (at >= 0 && key === "ArrowDown") this.#columns[at].click();
    else return false;
    return true;
  }

  /** The column that Enter would drop in, or -1. */
  #focused() {
    return this.#columns.findIndex((column) => column === document.activeElement);
  }

  /** @param {number} digit On a board wider than 9 it only aims, since another may follow. */
  #type(digit) {
    const now = performance.now();
    const joined =
      now - this.#typed.at < NEXT_DIGIT_MILLISECONDS ? this.#typed.number * 10 + digit : digit;
    const number = joined <= this.shape.width ? joined : digit;
    if (!this.#columns[number - 1]) return;
    this.focus(number - 1);
    this.#typed = { number, at: now };
    if (this.shape.width <= 9) this.#columns[number - 1].click();
  }

  /**
   * @param {number} column
   * @param {(column: number) => unknown} drop
   */
  #makeColumn(column, drop) {
    const element = h("button", { type: "button", class: "column" });
    element.addEventListener("click", ({ detail, timeStamp }) => {
      const doubled = detail > 1 && timeStamp - this.#clickedAt < DOUBLE_CLICK_MILLISECONDS;
      if (doubled || !this.#open) return;
      this.#clickedAt = timeStamp;
      this.#typed.number = 0;
      if (detail === 0) this.#aim(column);
      drop(column);
    });
    // The keys and the mouse share one aim. A mouse at rest must not take it as the page shifts.
    element.addEventListener("pointermove", () => {
      if (this.#aimed === column) return;
      if (this.#focused() < 0) this.#aim(column);
      else this.focus(column);
    });
    element.addEventListener("pointerleave", () => {
      this.#aim(this.element.querySelector(":focus-visible") ? this.#focused() : null);
    });
    element.addEventListener("blur", () => this.#aimed === column && this.#aim(null));
    element.addEventListener("focus", () => {
      this.#rove(column);
      if (element.matches(":focus-visible")) this.#aim(column);
    });
    return element;
  }

  /** @param {number} column The only one that Tab stops at. */
  #rove(column) {
    this.#columns.forEach((element, each) => {
      element.tabIndex = each === column ? 0 : -1;
      element.toggleAttribute("data-focus", each === column);
    });
  }

  /** @param {number | null} column */
  #aim(column) {
    this.#aimed = column;
    const row = column === null || !this.#open ? null : this.#view?.landing[column];
    const side = this.#view?.to_move;
    this.#board.aim(
      column !== null && typeof row === "number" && side ? { column, row, side } : null,
    );
  }

  /** @param {number} column */
  #colours(column) {
    const discs = this.#view?.discs.filter((disc) => disc.column === column) ?? [];
    return discs.sort((a, b) => a.row - b.row).map((disc) => COLOUR[disc.side]);
  }

  /** @param {number} column */
  #stack(column) {
    const colours = this.#colours(column);
    const full = colours.length === this.shape.height ? "full, " : "";
    const content = colours.length > 0 ? `${full}from the bottom ${colours.join(", ")}` : "empty";
    const value = this.#values[column];
    const facts = [
      value?.text,
      value && !value.proven && "unproven",
      value?.best && "best",
      content,
    ];
    return `Column ${column + 1}: ${facts.filter(Boolean).join(", ")}`;
  }

  #describe() {
    this.#columns.forEach((element, column) => {
      const value = this.#values[column];
      element.ariaLabel = this.#stack(column);
      enable(element, this.#open && this.#view?.landing[column] !== null);
      fill(
        element,
        h("span", { class: "number" }, `${column + 1}`),
        value ? valueTag(value) : null,
      );
    });
    const stacks = range(this.shape.width).map((column) => this.#colours(column));
    /** @param {number} row */
    const line = (row) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, `Row ${row + 1}`),
        ...stacks.map((stack) => h("td", {}, stack[row] ?? "empty")),
      );
    fill(
      this.#table,
      h("caption", {}, "The board"),
      h(
        "tr",
        {},
        h("td"),
        ...stacks.map((_, column) => h("th", { scope: "col" }, `Column ${column + 1}`)),
      ),
      ...range(this.shape.height).reverse().map(line),
    );
  }
}
