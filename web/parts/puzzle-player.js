// One puzzle, from its task to its ending. The server rules on every move; this shows the ruling,
// and plays its line out on the board.

import { announce, button, enable, h, icon, pause, reducedMotion } from "../dom.js";
import { LatestRequest, server } from "../server.js";
import { lastMove } from "../words.js";
import { BoardWidget } from "./board-widget.js";
import { confetti } from "./confetti.js";
import { stepper } from "./stepper.js";

/** @import {Attempt, Puzzle, PuzzleAnswers} from "../puzzle-types.js" */
/** @import {Position} from "../types.js" */
/** @typedef {"asking" | "waiting" | "refuted" | "ended"} Phase */
/** @typedef {"solved" | "failed" | "helped"} Happening */
/** @typedef {{say: (text: string, tone?: string) => void, record: (what: Happening) => void, onward: string, leave: () => void}} Host */

const STEP_MILLISECONDS = 700;

/**
 * Asks until no other tab's question cuts in. Chance keeps two tabs from doing that for ever.
 * @template {keyof PuzzleAnswers} Route
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
export async function askInFull(route, body, signal) {
  for (;;) {
    const answer = await server.ask(route, body, signal);
    if (!answer.interrupted) return answer;
    await pause(2000 * Math.random());
  }
}

export class PuzzlePlayer {
  /** @type {number[]} From the puzzle's first position; `#ply` of them are on show. */
  #line = [];
  #ply = 0;
  /** @type {Attempt | undefined} The solution of what is left, once it has been asked for. */
  #solution;
  #hintsGiven = 0;
  #first;
  /** What is left of the puzzle after the right moves so far. */
  #left;
  #host;
  #widget;
  #acting;

  #stepper = stepper((ply) => this.#stepByHand(ply));
  #hint = button([icon("hint"), "Hint"], () => this.#giveHint());
  #again = button([icon("again"), "Try again"], () => this.#ask(), { class: "primary" });
  #reveal = button("Solution", () => this.#showSolution());
  #skip;
  #onward;

  /**
   * @param {Puzzle} puzzle
   * @param {Host} host
   * @param {AbortSignal} lifetime
   */
  constructor(puzzle, host, lifetime) {
    this.#first = this.#left = puzzle;
    this.#host = host;
    this.#acting = new LatestRequest(lifetime);
    this.#widget = new BoardWidget(puzzle.board.shape, lifetime, (column) => this.#try(column));
    this.#skip = button("Skip", host.leave);
    this.#onward = button(host.onward, host.leave, { class: "primary" });
    this.stage = this.#widget.element;
    this.moves = this.#stepper.list;
    this.controls = h(
      "div",
      { class: "row puzzle-controls" },
      this.#stepper.buttons,
      this.#hint,
      this.#again,
      this.#reveal,
      this.#skip,
      this.#onward,
    );
  }

  /** Call it once its elements are on the page. */
  start() {
    this.#ask();
  }

  /** @param {string} key */
  press(key) {
    const control = { h: this.#hint, t: this.#again, s: this.#reveal, n: this.#onward }[key];
    if (control && !control.hidden) control.click();
    if (control) return true;
    if (this.#stepper.buttons.hidden) return this.#widget.press(key, { arrowsAim: true });
    return this.#stepper.press(key) || (key === "b" && this.#widget.press(key));
  }

  /** @returns {[Position, number]} The line on show, and how far it has been played. */
  onShow() {
    return [this.#after(this.#line.length), this.#first.board.moves.length + this.#ply];
  }

  /** @param {number} ply */
  #after(ply) {
    const { shape, setup, moves } = this.#first.board;
    return { shape, setup, moves: [...moves, ...this.#line.slice(0, ply)] };
  }

  /** @param {number[]} line Follows the right moves so far. */
  #follow(line) {
    const right = this.#left.board.moves.slice(this.#first.board.moves.length);
    this.#line = [...right, ...line];
    this.#ply = right.length;
  }

  /** @param {Phase} phase */
  #enter(phase) {
    const open = phase === "asking" || phase === "waiting";
    this.#stepper.buttons.hidden = this.moves.hidden = open;
    this.#hint.hidden = this.#skip.hidden = !open;
    this.#again.hidden = phase !== "refuted";
    this.#reveal.hidden = phase === "ended";
    this.#onward.hidden = phase !== "ended";
    for (const each of [this.#hint, this.#reveal]) enable(each, phase !== "waiting");
    const column = /** @type {HTMLElement} */ (this.stage.querySelector("[data-focus]"));
    const next = { asking: column, waiting: null, refuted: this.#again, ended: this.#onward };
    next[phase]?.focus({ preventScroll: true });
  }

  /** @param {string} text */
  #ask(text = this.#left.text, tone = "") {
    this.#acting.next();
    this.#follow([]);
    this.#widget.show(this.#left.board, { open: true });
    this.#host.say(text, tone);
    this.#enter("asking");
  }

  /**
   * @param {number} ply
   * @param {AbortSignal} signal
   */
  async #step(ply, signal) {
    signal.throwIfAborted();
    this.#ply = ply;
    this.#stepper.show(this.#line, ply, { offset: this.#first.board.discs.length });
    const board = await server.ask("board", { position: this.#after(ply) }, signal);
    this.#widget.show(board);
    return board;
  }

  /** @param {number} ply */
  async #stepByHand(ply) {
    announce(lastMove(await this.#step(ply, this.#acting.next())));
  }

  /**
   * Shows the next move of the line, and the rest by and by unless the player prefers stillness.
   * @param {AbortSignal} signal
   */
  async #playOut(signal) {
    this.#stepper.show(this.#line, this.#ply, { offset: this.#first.board.discs.length });
    while (this.#ply < this.#line.length) {
      await this.#step(this.#ply + 1, signal);
      if (reducedMotion()) return;
      await pause(STEP_MILLISECONDS);
    }
  }

  /** @param {number} column */
  async #try(column) {
    const { board, goal } = this.#left;
    if (board.landing[column] === null) {
      return this.#host.say(`Column ${column + 1} is full. Try another.`);
    }
    const signal = this.#acting.next();
    this.#enter("waiting");
    this.#widget.show(board);
    this.#follow([column]);
    await this.#step(this.#ply + 1, signal);
    const [{ ruling, text, line, next }] = await Promise.all([
      askInFull("attempt", { position: board, goal, column }, signal),
      pause(reducedMotion() ? 0 : STEP_MILLISECONDS),
    ]);
    signal.throwIfAborted();
    if (next) {
      [this.#left, this.#solution, this.#hintsGiven] = [next, undefined, 0];
      return this.#ask(text, "good");
    }
    if (ruling === "solved") return this.#celebrate(text);
    if (ruling === "wrong") this.#host.record("failed");
    if (ruling === "slower") this.#host.record("helped");
    // Of a slower win, the defence that holds it up is all that matters.
    this.#line.push(...line.slice(1, ruling === "slower" ? 2 : undefined));
    this.#host.say(text, ruling === "wrong" ? "bad" : "");
    this.#enter("refuted");
    await this.#playOut(signal);
  }

  /** @param {string} text */
  #celebrate(text) {
    this.#host.record("solved");
    this.#host.say(text, "good");
    this.#enter("ended");
    confetti(this.stage);
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    const { board, goal } = this.#left;
    const solution =
      this.#solution ?? (await askInFull("attempt", { position: board, goal }, signal));
    if (solution.ruling === "shown") return (this.#solution = solution);
    this.#ask(solution.text);
    return null;
  }

  async #giveHint() {
    const hints = (await this.#solve(this.#acting.next()))?.hints;
    if (!hints) return;
    const { text, cells, column } = hints[Math.min(this.#hintsGiven++, hints.length - 1)];
    const kind = column === null ? "part" : "good";
    this.#host.record("helped");
    this.#widget.show(this.#left.board, {
      open: true,
      marks: cells.map((cell) => ({ ...cell, kind })),
    });
    if (column !== null) this.#widget.focus(column);
    this.#host.say(text);
  }

  async #showSolution() {
    const signal = this.#acting.next();
    const solution = await this.#solve(signal);
    if (!solution) return;
    this.#host.record("failed");
    this.#follow(solution.line);
    this.#widget.show(this.#left.board);
    this.#host.say(solution.text);
    this.#enter("ended");
    await this.#playOut(signal);
  }
}
