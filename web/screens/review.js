// After a game: who was winning, and each mistake with its reason drawn on the board.

import { checkerIcon } from "../board/board.js";
import { announce, button, fill, h, icon } from "../dom.js";
import { graph, verdict } from "../parts/graph.js";
import { BoardWidget } from "../parts/board-widget.js";
import { markKey, marksOf, showsPlayed } from "../parts/mistake-marks.js";
import { stepper } from "../parts/stepper.js";
import { analyse, studiedGame, study } from "../parts/study.js";
import { LatestRequest, server } from "../server.js";
import { addressed, lastMove, pastedCount, playedOf, SIDES, statusText } from "../words.js";
import { retryMistakes } from "./puzzles.js";

/** @import {Game, Mistake, Played, Review, Screen, Side} from "../types.js" */

/**
 * The offset counts the checkers of a pasted board, which come before the first move.
 * @typedef {{game: Played, offset: number, people?: Side[], inHand: boolean}} Subject
 */

/**
 * @param {Game} game
 * @returns {Subject}
 */
export const gameInHand = (game) => ({
  game: playedOf(game),
  offset: pastedCount(game.board),
  people: SIDES.filter((side) => game.seats[side].level === null && !game.seats[side].bot),
  inHand: true,
});

/** @returns {Subject} */
export const gameUnderStudy = () => ({ game: studiedGame(), offset: study.offset, inHand: false });

/** @implements {Screen} */
class ReviewScreen {
  title = "Review";
  /** @type {Review | undefined} */
  #review;
  /** @type {{moves: number[], title: string, from: Mistake} | null} Best play, in place of the game. */
  #line = null;
  #ply;
  #subject;
  #widget;
  #stepping;
  #untouched = true;

  #summary = h(
    "h1",
    { class: "message small", tabindex: -1, "data-focus": "" },
    addressed("the coach is going over the game…"),
  );
  #graph = h("div", { class: "chart waiting" });
  #moment = h("div", { class: "card moment", tabindex: -1 });
  #practice = h("div");
  #stepper = stepper((ply) => this.#step(ply));

  /**
   * @param {Subject} subject
   * @param {AbortSignal} lifetime
   */
  constructor(subject, lifetime) {
    this.#subject = subject;
    this.#ply = subject.game.position.moves.length;
    this.#stepping = new LatestRequest(lifetime);
    this.#widget = new BoardWidget(subject.game.position.shape, lifetime);
    /** @param {Side} side */
    const legend = (side) =>
      h("p", { class: "legend" }, checkerIcon(side), `${subject.game[side]} is winning`);
    const exits = [
      subject.inHand ? h("a", { class: "button", href: "#new" }, "Play again") : null,
      button(subject.inHand ? "Analyse" : "Back to the analysis", () =>
        analyse(subject.game, this.#ply, this.#line?.moves),
      ),
    ];
    this.element = h(
      "section",
      { class: "layout review" },
      h("div", { class: "headline" }, this.#summary),
      this.#widget.element,
      h(
        "div",
        { class: "panel" },
        this.#stepper.buttons,
        this.#moment,
        h("div", { class: "card tight" }, legend("first"), this.#graph, legend("second")),
        this.#practice,
        h("div", { class: "card tight" }, this.#stepper.list),
        h("div", { class: "row links" }, ...exits),
      ),
    );
    this.#show();
    this.#consult(lifetime);
  }

  /** @param {string} key */
  press(key) {
    return this.#stepper.press(key) || this.#widget.press(key);
  }

  /** @param {AbortSignal} lifetime */
  async #consult(lifetime) {
    for await (const review of server.deepen("review", this.#subject.game, lifetime)) {
      if (JSON.stringify(review) === JSON.stringify(this.#review)) continue;
      this.#review = review;
      fill(this.#summary, review.summary);
      announce(review.summary);
      fill(
        this.#practice,
        retryMistakes({ ...this.#subject.game, people: this.#subject.people }, review.mistakes),
      );
      if (this.#untouched && review.turning !== null)
        this.#ply = review.mistakes[review.turning].ply + 1;
      this.#show();
    }
  }

  /** @param {number} ply */
  #step(ply) {
    this.#ply = ply;
    this.#untouched = false;
    this.#show();
  }

  /** @param {number} ply Of the game itself. */
  #visit(ply) {
    this.#line = null;
    this.#step(ply);
  }

  /**
   * @param {Mistake} from
   * @param {number[]} line
   * @param {string} title
   */
  #follow(from, line, title) {
    this.#line = {
      moves: [...this.#subject.game.position.moves.slice(0, from.ply), ...line],
      title,
      from,
    };
    this.#step(from.ply + 1);
  }

  async #show() {
    const {
      game: { position },
      offset,
    } = this.#subject;
    const { moves } = this.#line ?? position;
    const mistakes = this.#line ? [] : this.#moments();
    const mistake = mistakes.find(({ ply }) => ply === this.#ply - 1);
    this.#stepper.show(moves, this.#ply, { offset, mistakes: mistakes.map(({ ply }) => ply) });
    if (this.#review) {
      this.#graph.classList.remove("waiting");
      fill(
        this.#graph,
        graph(this.#review, this.#line ? null : this.#ply, offset, (ply) => this.#visit(ply)),
      );
    }
    const shown = mistake && !showsPlayed(mistake) ? mistake.ply : this.#ply;
    const upTo = { shape: position.shape, setup: position.setup, moves: moves.slice(0, shown) };
    const board = await server.ask("board", { position: upTo }, this.#stepping.next());
    this.#widget.show(board, { marks: mistake ? marksOf(mistake, position.shape.height) : [] });

    const hadFocus = this.#moment.contains(document.activeElement);
    fill(this.#moment, ...(mistake ? this.#explain(mistake) : this.#narrate(statusText(board))));
    if (hadFocus) this.#moment.focus({ preventScroll: true });
    announce(
      `Move ${offset + this.#ply}. ${mistake?.text ?? `${lastMove(board)} ${statusText(board)}`}`,
    );
  }

  /** The mistakes and the remarks, in the order of play. */
  #moments() {
    const { mistakes = [], remarks = [] } = this.#review ?? {};
    return [...mistakes, ...remarks].sort((a, b) => a.ply - b.ply);
  }

  /** @param {string} situation */
  #narrate(situation) {
    const line = this.#line;
    if (line) {
      return [
        h("h2", {}, line.title),
        h(
          "p",
          {},
          `${situation}.${this.#ply < line.moves.length ? " Step forward to see best play." : ""}`,
        ),
        button("Back to the game", () => this.#visit(line.from.ply + 1)),
      ];
    }
    const value = this.#review?.graph[this.#ply];
    const ended = this.#ply === this.#subject.game.position.moves.length;
    return [
      h("h2", {}, this.#ply === 0 ? "The start" : `Move ${this.#subject.offset + this.#ply}`),
      h("p", {}, value && !ended ? `${situation}: ${verdict(value)}.` : `${situation}.`),
      h("div", { class: "row" }, this.#nextMistake(), ended ? null : this.#retry(this.#ply)),
    ];
  }

  /** @param {Mistake} mistake */
  #explain(mistake) {
    const { ply, side, before, after, line, better_line } = mistake;
    const [played, better] = [mistake.played.column + 1, mistake.better.column + 1];
    const turning = this.#review?.mistakes[this.#review.turning ?? -1] === mistake;
    /** @type {(kind: string, label: string, value: string, moves: number[], title: string) => HTMLElement} */
    const option = (kind, label, value, moves, title) =>
      button(
        [h("b", {}, label), h("span", {}, value), h("small", {}, "Show the line")],
        () => this.#follow(mistake, moves, title),
        { class: `option ${kind}` },
      );
    return [
      h(
        "p",
        { class: "eyebrow" },
        checkerIcon(side),
        `Move ${this.#subject.offset + ply + 1} · ${this.#subject.game[side]}`,
        turning ? h("span", { class: "tag" }, "Turning point") : null,
      ),
      h("h2", {}, mistake.title),
      h("p", {}, mistake.text),
      markKey(mistake),
      h(
        "div",
        { class: "row" },
        option("bad", `✕ Played ${played}`, after.text, line, `What follows column ${played}`),
        option(
          "good",
          `✓ Better: ${better}`,
          before.text,
          better_line,
          `What follows column ${better}`,
        ),
      ),
      h("div", { class: "row" }, this.#retry(ply), this.#nextMistake()),
    ];
  }

  #nextMistake() {
    const others = this.#moments().filter(({ ply }) => ply + 1 !== this.#ply);
    const next = others.find(({ ply }) => ply >= this.#ply) ?? others[0];
    if (!next) return null;
    return button(next.ply >= this.#ply ? "Next mistake" : "First mistake", () =>
      this.#visit(next.ply + 1),
    );
  }

  /** @param {number} ply */
  #retry(ply) {
    const action = () =>
      this.#subject.inHand ? server.change("retry", { ply }) : analyse(this.#subject.game, ply);
    return button([icon("again"), "Try again from here"], action, { class: "primary" });
  }
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} lifetime
 */
export const review = (subject, lifetime) => new ReviewScreen(subject, lifetime);
