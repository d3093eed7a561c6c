// The first screen: it asks the player's name.

import { Board } from "../board/board.js";
import { field, form, h, pause, reducedMotion, toggle } from "../dom.js";
import { settings } from "../storage.js";
import { typedName } from "../parts/names.js";
import { server } from "../server.js";
import { wayBack } from "./farewell.js";

/** @import {Checker, Screen} from "../types.js" */

/** The column and row of each move of a game that red wins on a diagonal. */
const SHOW_GAME = "30 40 41 50 20 51 52 31 32 21 60 42 10 61 62 22 63".split(" ");

/** @param {Board} board */
async function playDemo(board) {
  /** @type {Checker[]} */
  const checkers = SHOW_GAME.map(([column, row], ply) => ({
    column: Number(column),
    row: Number(row),
    side: ply % 2 === 0 ? "first" : "second",
  }));
  for (let count = 1; count <= checkers.length; count += 1) {
    if (!reducedMotion()) await pause(140);
    board.show(checkers.slice(0, count), { fall: true });
  }
  board.mark([0, 1, 2, 3].map((row) => ({ column: 3 + row, row, kind: "win" })));
}

/** @returns {Screen} */
export function welcome() {
  const board = new Board({ width: 7, height: 6 });
  board.element.ariaHidden = "true";
  playDemo(board);

  const name = h("input", { value: settings.name, autocomplete: "given-name", "data-focus": "" });
  const skip = toggle("I know the rules", settings.knowsRules);
  async function begin() {
    settings.name = typedName(name);
    settings.knowsRules = skip.input.checked;
    history.replaceState(null, "", settings.knowsRules ? "#new" : "#play");
    if ((await server.change("name", { name: name.value })) && !settings.knowsRules)
      location.hash = "rules";
  }

  const { k } = server.state.shape;
  const element = h(
    "section",
    { class: "welcome" },
    h("div", { class: "showcase" }, board.element),
    h(
      "div",
      {},
      h("h1", {}, `${k === 4 ? "Four" : k} in a row wins.`),
      h(
        "p",
        { class: "lead" },
        "Play a friend or the computer. Then let the coach show you where the game turned.",
      ),
      form(
        begin,
        field("What is your name?", name),
        skip.element,
        h("button", { class: "primary large" }, "Let's play"),
        wayBack(),
      ),
    ),
  );
  return { title: "Welcome", element };
}
