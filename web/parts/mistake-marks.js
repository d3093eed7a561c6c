// A mistake's reason, as marks on the board and a key to them.

import { markIcon } from "../board/board.js";
import { h } from "../dom.js";

/** @import {MarkKind} from "../board/board.js" */
/** @import {ReasonMark} from "../coach-types.js" */
/** @import {Mark, Mistake} from "../types.js" */

/** @type {Record<ReasonMark["kind"], MarkKind>} */
const LOOKS = {
  played: "bad",
  better: "good",
  step: "part",
  target: "threat",
  under: "shunned",
  claimed: "faint",
  paired: "paired",
  filled: "faint",
  part: "part",
};

/**
 * The played checker is on the board, so it needs no ghost.
 * @param {ReasonMark} mark
 * @returns {Mark}
 */
const drawn = ({ kind, side, ...rest }) => ({
  ...rest,
  kind: LOOKS[kind],
  side: kind === "played" ? undefined : side,
});

/**
 * Whether the marks are for the board after the mistake. A plan that was missed may need its cell.
 * @param {Mistake} mistake
 */
export const showsPlayed = ({ marks }) => marks.some(({ kind }) => kind === "played");

/**
 * @param {Mistake} mistake
 * @param {number} height Of the board.
 * @returns {Mark[]}
 */
export function marksOf({ marks, rows }, height) {
  /** @type {Mark[]} */
  const numbers = [...Array(rows ? height : 0).keys()].map((row) => ({
    column: 0,
    row,
    kind: "rank",
  }));
  return [...numbers, ...marks.map(drawn)];
}

/**
 * The buttons beside it explain the mistake's mark and the better move's.
 * @param {Mistake} mistake
 */
export function markKey({ legend }) {
  const entries = legend
    .filter(({ mark }) => mark.kind !== "played" && mark.kind !== "better")
    .map(({ mark, text }) => h("li", {}, markIcon(drawn(mark)), text));
  return entries.length > 0
    ? h("ul", { class: "key", "aria-label": "On the board" }, ...entries)
    : null;
}
