// One game on the board, move by move.

import { checkerIcon } from "../board/board.js";
import { button, enable, fill, h, icon } from "../dom.js";
import { Commentary, mistakeMarks } from "./commentary.js";
import { checkersOf, diagram, SEATS } from "./diagram.js";
import { commas, duration } from "./figures.js";
import { forfeitTexts } from "./forfeits.js";
import { nameLink, nameOf } from "./names.js";

/** @import { Checker, Mark } from "../board/board.js" */
/** @import { Game, Report } from "./types.d.ts" */

const FAULTS = { time: "ran out of time", illegal: "made an illegal move", crash: "crashed" };

export class Replay {
  #report;
  #board;
  #commentary;
  /** @type {Game | null} */
  #game = null;
  /** @type {Checker[]} */
  #checkers = [];
  #ply = 0;
  #about = h("div", { class: "about" });
  #detail = h("div", { class: "forfeit" });
  #status = h("p", { class: "note", role: "status" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #steps = {
    Home: this.#step("start", "To the start", () => 0),
    ArrowLeft: this.#step("back", "Back one move", () => this.#ply - 1),
    ArrowRight: this.#step("forward", "Forward one move", () => this.#ply + 1),
    End: this.#step("end", "To the end", () => this.#checkers.length),
  };

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
    const { board, element: drawing } = diagram(report);
    this.#board = board;
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    const [start, back, forward, end] = Object.values(this.#steps);
    const steps = h("div", { class: "steps" }, start, back, this.#slider, forward, end);
    this.#commentary = report.referee && new Commentary(report, (ply) => this.#goTo(ply));
    const below = [this.#commentary?.element ?? null, this.#status, this.#detail];
    const parts = [this.#about, drawing, steps, ...below];
    this.element = h("div", { class: "replay" }, ...parts);
  }

  /**
   * @param {Game} game
   * @param {number} ply So many of its moves are on the board.
   */
  show(game, ply) {
    this.#game = game;
    this.#checkers = checkersOf(game);
    this.#slider.max = `${game.columns.length}`;
    const players = SEATS.map((seat, n) => {
      const time = game.thinking ? h("small", {}, duration(game.thinking[n])) : null;
      return h("span", {}, checkerIcon(seat), nameLink(this.#report.agents[game[seat]].name), time);
    });
    const title = h("h3", {}, `Game ${commas(game.id)}: `, ...this.#ending(game));
    fill(this.#about, title, h("p", {}, ...players));
    fill(this.#detail, ...forfeitTexts(game, this.#report));
    this.#commentary?.show(game);
    this.#goTo(ply);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = Object.entries(this.#steps).find(([key]) => key === event.key)?.[1];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step.click();
  }

  /** @param {Game} game */
  #ending(game) {
    if (game.result === "draw" || game.reason === "full") return ["a draw"];
    const { agents } = this.#report;
    if (game.reason === "line") return [nameOf(agents[game[game.result]].name), " won"];
    const loser = game.result === "first" ? game.second : game.first;
    return [nameOf(agents[loser].name), ` ${FAULTS[game.reason]}`];
  }

  /**
   * @param {Parameters<typeof icon>[0]} picture
   * @param {string} label
   * @param {() => number} target
   */
  #step(picture, label, target) {
    return button(icon(picture), () => this.#goTo(target()), { "aria-label": label, title: label });
  }

  /** @param {number} ply */
  #goTo(ply) {
    if (!this.#game) return;
    const { columns, opening, line } = this.#game;
    const shown = this.#checkers.slice(0, ply);
    const over = ply === columns.length;
    this.#board.show(shown, { fall: ply === this.#ply + 1 });
    /** @type {Mark[]} */
    const last = shown.slice(-1).map(({ column, row }) => ({ column, row, kind: "last" }));
    const won = over && line.length > 0;
    const latest = mistakeMarks(this.#game, shown) ?? last;
    this.#board.mark(won ? line.map(([column, row]) => ({ column, row, kind: "win" })) : latest);
    this.#commentary?.showMove(this.#game, ply);
    this.#ply = ply;
    this.#slider.value = `${ply}`;
    Object.values(this.#steps).forEach((step, n) => enable(step, n < 2 ? ply > 0 : !over));

    const moves = shown.map(({ column }) => column + 1).join(this.#report.width > 9 ? "," : "");
    const given = ply > 0 && ply <= opening ? ", from the opening" : "";
    const position = h("code", {}, moves || "start");
    fill(this.#status, `Move ${ply} of ${columns.length}${given}: `, position);
    this.#board.element.setAttribute("aria-label", `The board after move ${ply}`);
  }
}
