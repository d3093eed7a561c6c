// The fields that choose a board. The server judges what is typed in them.

import { field, fill, h } from "../dom.js";
import { server } from "../server.js";

/** @import {Shape} from "../types.js" */

/** @param {HTMLInputElement} input Gives 0, which no field takes, for what is not a count. */
const countIn = ({ value }) => (/^\d{1,6}$/.test(value) ? Number(value) : 0);

/** @param {Shape} shape */
export function shapeFields(shape) {
  /** @type {(min: number) => HTMLInputElement} */
  const number = (min) =>
    h("input", { type: "number", min, max: 26, "aria-describedby": "shape-advice" });
  const inputs = { width: number(1), height: number(1), k: number(2) };
  const advice = h("p", { id: "shape-advice", class: "problem", role: "status" });
  const row = h(
    "div",
    { class: "row" },
    field("Columns", inputs.width),
    field("Rows", inputs.height),
    field("In a row", inputs.k),
  );
  const element = h("div", { class: "shape" }, row, advice);

  /** @returns {Shape} */
  const typed = () => ({
    width: countIn(inputs.width),
    height: countIn(inputs.height),
    k: countIn(inputs.k),
  });

  async function judge() {
    const asked = typed();
    const verdict = await server.ask("shape", asked);
    if (JSON.stringify(asked) !== JSON.stringify(typed())) return verdict;
    fill(advice, verdict.message || null);
    advice.classList.toggle("warning", verdict.playable);
    for (const [name, input] of Object.entries(inputs)) {
      input.ariaInvalid = `${name === verdict.field && !verdict.playable}`;
    }
    return verdict;
  }

  /** @returns {Promise<Shape | null>} Null if it cannot be played; its fault is then in sight. */
  async function read() {
    const asked = typed();
    const { field: wrong, playable } = await judge();
    if (playable || !wrong) return asked;
    element.closest("details")?.setAttribute("open", "");
    inputs[wrong].focus();
    element.scrollIntoView({ block: "nearest" });
    return null;
  }

  /** @param {Shape} next */
  function write({ width, height, k }) {
    [inputs.width.value, inputs.height.value, inputs.k.value] = [`${width}`, `${height}`, `${k}`];
    judge();
  }

  element.addEventListener("input", judge);
  write(shape);
  return { element, read, write };
}
