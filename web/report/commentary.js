// What the solver found of the game in the replay: who was winning when, and the mistakes.

import { button, fill, h } from "../dom.js";
import { endedOnBoard } from "./figures.js";
import { nameOf } from "./names.js";

/** @import { Checker, Mark } from "../board/board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Game, Mistake, Report } from "./types.d.ts" */

/** @typedef {"first" | "second" | "level" | "unknown"} Outlook */

/** @type {Record<string, Outlook>} */
const OUTLOOKS = { f: "first", s: "second", d: "level", "?": "unknown" };

/** @type {(game: Game, ply: number) => Outlook | undefined} Nothing within the opening. */
const outlookAt = ({ analysis, opening }, ply) => OUTLOOKS[analysis?.outlook[ply - opening] ?? ""];

/** @type {(game: Game, ply: number) => Mistake | undefined} */
export const mistakeAt = ({ analysis }, ply) => analysis?.mistakes.find(([move]) => move === ply);

/** @type {(game: Game, move: number) => {had: string, left: string}} Of a mistake's maker. */
export function stakesOf(game, move) {
  const seat = move % 2 === 1 ? "first" : "second";
  const [before, after] = [outlookAt(game, move - 1), outlookAt(game, move)];
  const unlost = before === "unknown" ? "at least a draw" : "a draw";
  const had = before === seat ? "a win" : unlost;
  const unwon = after === "unknown" ? "at most a draw" : "a draw";
  const left = after === "first" || after === "second" ? "a loss" : unwon;
  return { had, left };
}

/**
 * The disc that was just played, if it is a mistake, and where the better one would have gone.
 * @param {Game} game
 * @param {Checker[]} shown
 * @returns {Mark[] | null}
 */
export function mistakeMarks(game, shown) {
  const mistake = mistakeAt(game, shown.length);
  if (!mistake) return null;
  const [, better] = mistake;
  const { column, row, side } = shown[shown.length - 1];
  /** @type {Mark} */
  const played = { column, row, kind: "bad" };
  if (better === undefined) return [played];
  const height = shown.filter((checker) => checker.column === better).length;
  return [played, { column: better, row: height, kind: "good", side }];
}

/** @param {Game} game Of one without a deciding mistake. */
function whyUndecided(game) {
  const end = outlookAt(game, game.columns.length);
  if (end === "unknown") {
    return endedOnBoard(game)
      ? "This game is not judged yet."
      : "Who was winning at the forfeit is not proven.";
  }
  if (end !== (game.result === "draw" ? "level" : game.result)) {
    return "The forfeit decided this game.";
  }
  if (game.analysis?.outlook.includes("?")) return "The deciding mistake, if any, is not proven.";
  return "No mistakes: the game ended as its opening promised.";
}

export class Commentary {
  #agents;
  #goTo;
  #timeline = h("div", { class: "timeline", "aria-hidden": "true" });
  #remark = h("p", { class: "remark", role: "status" });
  #summary = h("div", { class: "summary" });
  element = h("div", { class: "commentary" }, this.#timeline, this.#summary, this.#remark);

  /**
   * @param {Report} report
   * @param {(ply: number) => void} goTo
   */
  constructor({ agents }, goTo) {
    this.#agents = agents;
    this.#goTo = goTo;
  }

  /** @param {Game} game */
  show(game) {
    const plies = [...Array(game.columns.length + 1).keys()];
    fill(this.#timeline, ...plies.map((ply) => this.#moment(game, ply)));
    const deciding = game.analysis?.deciding;
    fill(
      this.#summary,
      deciding === undefined
        ? h("p", { class: "note" }, whyUndecided(game))
        : button("Go to the deciding mistake", () => this.#goTo(deciding)),
    );
  }

  /** @type {(game: Game, ply: number) => void} */
  showMove(game, ply) {
    [...this.#timeline.children].forEach((each, n) => each.classList.toggle("now", n === ply));
    const mistake = mistakeAt(game, ply);
    this.#remark.classList.toggle("mistaken", mistake !== undefined);
    fill(this.#remark, ...(mistake ? this.#explain(game, mistake) : this.#foretell(game, ply)));
  }

  /** @type {(game: Game, ply: number) => HTMLElement} */
  #moment(game, ply) {
    const moment = h("i", { class: outlookAt(game, ply) ?? "given", title: `Move ${ply}` });
    moment.classList.toggle("slip", mistakeAt(game, ply) !== undefined);
    moment.classList.toggle("deciding", game.analysis?.deciding === ply);
    moment.addEventListener("click", () => this.#goTo(ply));
    return moment;
  }

  /** @type {(game: Game, ply: number) => Child[]} */
  #foretell(game, ply) {
    const outlook = outlookAt(game, ply);
    if (!outlook) return ["The opening’s moves were given, and are not judged."];
    if (outlook === "unknown") return ["The value of this position is unknown."];
    const over = ply === game.columns.length && endedOnBoard(game);
    if (outlook === "level") return [over ? "The board is full." : "Best play from here draws."];
    const winner = nameOf(this.#agents[game[outlook]].name);
    return over ? [winner, " has a line."] : ["With best play from here, ", winner, " wins."];
  }

  /** @type {(game: Game, mistake: Mistake) => Child[]} */
  #explain(game, [move, better]) {
    const seat = move % 2 === 1 ? "first" : "second";
    const { had, left } = stakesOf(game, move);
    return [
      h("b", {}, game.analysis?.deciding === move ? "The deciding mistake. " : "A mistake. "),
      `With column ${game.columns[move - 1] + 1}, `,
      nameOf(this.#agents[game[seat]].name),
      ` turned ${had} into ${left}.`,
      better === undefined ? null : ` Column ${better + 1} keeps ${had}.`,
    ];
  }
}
