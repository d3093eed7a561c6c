// The rules, in the server's words, with its diagrams.

import { Board } from "../board/board.js";
import { fill, h } from "../dom.js";
import { server } from "../server.js";

/** @import {Diagram, Screen} from "../types.js" */

const KEYS = [
  ["1 … 9", "Drop in that column"],
  ["← →", "Aim, or step through a game"],
  ["Enter", "Drop"],
  ["U", "Undo"],
  ["R", "Redo"],
  ["H", "Hint"],
  ["V", "Column values"],
  ["B", "Read the board to a screen reader"],
];

/** @param {Diagram} diagram Its marks are on a winning line, or on the cells that a checker falls through. */
function figure({ caption, width, height, discs, marked }) {
  const board = new Board({ width, height });
  board.show(discs);
  const filled = marked.every((cell) =>
    discs.some((disc) => disc.column === cell.column && disc.row === cell.row),
  );
  board.mark(marked.map((cell) => ({ ...cell, kind: filled ? "win" : "fall" })));
  board.element.ariaHidden = "true";
  return h("figure", {}, board.element, h("figcaption", {}, caption));
}

/**
 * @param {AbortSignal} lifetime
 * @returns {Screen}
 */
export function rules(lifetime) {
  const heading = h("h1", { tabindex: -1, "data-focus": "" }, "The rules");
  const [points, figures] = [h("ol", { class: "points" }), h("div", { class: "figures" })];
  server.ask("rules", {}, lifetime).then((answer) => {
    if (server.state.host) fill(heading, answer.greeting);
    fill(points, ...answer.points.map((point) => h("li", {}, point)));
    fill(figures, ...answer.diagrams.map(figure));
  });
  const keys = KEYS.flatMap(([key, use]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, use)]);
  const element = h(
    "section",
    { class: "rules" },
    heading,
    figures,
    points,
    h(
      "a",
      { class: "button primary large", href: "#play" },
      server.state.game ? "Back to the game" : "Got it",
    ),
    h("details", {}, h("summary", {}, "Playing by keyboard"), h("dl", { class: "keys" }, ...keys)),
  );
  return { title: "Rules", element };
}
