// Who was winning after each move: red above the middle, black below. A bar is solid and full
// where the value is proven, and a short outline where it is an estimate.

import { svg } from "../board/board.js";

/** @import {Review, Value} from "../types.js" */

const WIDTH = 360;
const REACH = 38;
const EDGE = 10;

/**
 * @param {Value} value For red.
 * @returns {string}
 */
export function verdict({ proven, lean }) {
  if (proven && lean === 0) return "a tie with best play";
  if (proven) return `${lean > 0 ? "red" : "black"} wins with best play`;
  return "not proven";
}

/**
 * @param {Review} review
 * @param {number | null} current
 * @param {number} offset So many checkers came before the first move.
 * @param {(ply: number) => unknown} go
 */
export function graph({ graph: values, mistakes, remarks }, current, offset, go) {
  const step = WIDTH / values.length;
  const gap = Math.min(step / 8, 2);
  const tall = 2 * (REACH + EDGE);
  const slots = values.map((value, ply) => {
    const height = Math.max(Math.abs(value.lean) * REACH, 4);
    const y = value.lean === 0 ? -height / 2 : value.lean > 0 ? -height : 0;
    const leader = value.lean === 0 ? "level" : value.lean > 0 ? "first" : "second";
    const classes = `bar ${leader}${value.proven ? "" : " guess"}`;
    const slot = svg(
      "g",
      { class: ply === current ? "slot current" : "slot", transform: `translate(${ply * step})` },
      svg(
        "title",
        {},
        `${ply === 0 ? "At the start" : `After move ${offset + ply}`}: ${verdict(value)}`,
      ),
      svg("rect", { class: "reach", y: -tall / 2, width: step, height: tall, rx: 4 }),
      svg("rect", { class: classes, x: gap, y, width: step - 2 * gap, height, rx: 2 }),
    );
    const slip = [...mistakes, ...remarks].find((mistake) => mistake.ply === ply - 1);
    if (slip) {
      const cy = (slip.side === "first" ? -REACH : REACH) / 2;
      const kind = remarks.includes(slip)
        ? { class: "slip minor", r: 3.5 }
        : { class: "slip", r: 5.5 };
      slot.append(svg("circle", { ...kind, cx: step / 2, cy }));
    }
    slot.addEventListener("click", () => go(ply));
    return slot;
  });
  const changes = values.flatMap((value, ply) =>
    ply > 0 && verdict(value) === verdict(values[ply - 1])
      ? []
      : `from move ${offset + ply}, ${verdict(value)}`,
  );
  return svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 ${-tall / 2} ${WIDTH} ${tall}`,
      role: "img",
      "aria-label": `Who was winning: ${changes.join("; ")}`,
    },
    svg("path", { class: "axis", d: `M0 0H${WIDTH}` }),
    ...slots,
  );
}
