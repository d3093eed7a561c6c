// The fields that choose a board. The server judges what is typed in them.

import { field, h } from "../dom.js";

/** @import {Shape} from "../types.js" */

/** @param {Shape} shape */
export function shapeFields(shape) {
  /** @type {(min: number) => HTMLInputElement} */
  const number = (min) => h("input", { type: "number", min, max: 26 });
  const [width, height, k] = [number(1), number(1), number(2)];
  const fields = {
    element: h(
      "div",
      { class: "row" },
      field("Columns", width),
      field("Rows", height),
      field("In a row", k),
    ),
    /** @returns {Shape} */
    read: () => ({ width: Number(width.value), height: Number(height.value), k: Number(k.value) }),
    /** @param {Shape} next */
    write(next) {
      [width.value, height.value, k.value] = [`${next.width}`, `${next.height}`, `${next.k}`];
    },
  };
  fields.write(shape);
  return fields;
}
