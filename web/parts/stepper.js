// A list of moves with the buttons and keys that walk through it.

import { checkerIcon } from "../board/board.js";
import { button, enable, fill, h, icon } from "../dom.js";
import { COLOUR } from "../words.js";

/** @param {(ply: number) => unknown} go Shows the position after so many moves. */
export function stepper(go) {
  let [at, length] = [0, 0];
  /** @type {(name: "start" | "back" | "forward" | "end", label: string, ply: () => number) => HTMLElement} */
  const step = (name, label, ply) =>
    button(icon(name), () => go(ply()), { "aria-label": label, title: label });
  const start = step("start", "First position", () => 0);
  const back = step("back", "Previous move", () => at - 1);
  const forward = step("forward", "Next move", () => at + 1);
  const end = step("end", "Last position", () => length);
  const list = h("div", { class: "moves", role: "group", "aria-label": "Moves" });

  return {
    buttons: h("div", { class: "row steps" }, start, back, forward, end),
    list,

    /**
     * @param {number[]} moves
     * @param {number} ply
     * @param {{offset?: number, mistakes?: number[]}} options The offset counts the checkers that
     *   came before the first of the moves.
     */
    show(moves, ply, { offset = 0, mistakes = [] } = {}) {
      [at, length] = [ply, moves.length];
      for (const each of [start, back]) enable(each, at > 0);
      for (const each of [forward, end]) enable(each, at < length);
      const hadFocus = list.contains(document.activeElement);
      const chips = moves.map((column, index) => {
        const side = (offset + index) % 2 === 0 ? "first" : "second";
        const wrong = mistakes.includes(index);
        return button(
          [checkerIcon(side), `${column + 1}${wrong ? "?" : ""}`],
          () => go(index + 1),
          {
            class: wrong ? "wrong" : "",
            tabindex: index === Math.max(at - 1, 0) ? 0 : -1,
            "aria-current": `${index === at - 1}`,
            "aria-label": `Move ${offset + index + 1}: ${COLOUR[side]}, column ${column + 1}${wrong ? ", a mistake" : ""}`,
          },
        );
      });
      fill(list, ...chips);
      const current = chips[Math.max(at - 1, 0)];
      if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
      if (hadFocus) current?.focus({ preventScroll: true });
    },

    /** @param {string} key */
    press(key) {
      const target = {
        ArrowLeft: back,
        u: back,
        ArrowRight: forward,
        r: forward,
        Home: start,
        End: end,
      }[key];
      target?.click();
      return target !== undefined;
    },
  };
}
