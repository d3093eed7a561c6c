// One game, from its first move to its result.

import { checkerIcon } from "../board/board.js";
import { announce, button, enable, fill, h, icon, pause, reducedMotion, toggle } from "../dom.js";
import { settings } from "../storage.js";
import { confetti } from "../parts/confetti.js";
import { saveButton } from "../parts/files.js";
import { BoardWidget } from "../parts/board-widget.js";
import { editNames } from "../parts/names.js";
import { shareButton } from "../parts/share.js";
import { analyse } from "../parts/study.js";
import { LatestRequest, server } from "../server.js";
import { lastMove, playedOf, SIDES } from "../words.js";

/** @import {Game, Screen, Side} from "../types.js" */

/** The least time before the computer's checker falls, so that the player's is seen to land. */
const REPLY_MILLISECONDS = 550;

/**
 * @param {Game} game
 * @param {Side} side
 */
function seatCard({ seats, board, computer_to_move, fault }, side) {
  const { name, level, bot } = seats[side];
  const { levels, tallies } = server.state;
  const tally = tallies.find((each) => each.name === name);
  let record = tally?.played ? `Won ${tally.won} of ${tally.played}` : "First game";
  if (level !== null) record = `${levels[level].name} · level ${level + 1}`;
  if (bot) record = "Your bot";
  const active = board.result ? board.result === side : board.to_move === side;
  const rename = { class: "rename", "aria-label": `${name}: change the name` };
  const title = level === null && !bot ? button([name, icon("edit")], editNames, rename) : name;
  const dots = h("span", { class: "thinking" }, h("i"), h("i"), h("i"));
  return h(
    "div",
    { class: active ? "seat active" : "seat" },
    checkerIcon(side),
    h("div", {}, h("b", {}, title), h("small", {}, record)),
    active
      ? h(
          "span",
          { class: "tag" },
          board.result ? "Winner" : computer_to_move && !fault ? dots : "To move",
        )
      : null,
  );
}

/** @implements {Screen} */
class GameScreen {
  title = "Play";
  #game;
  #widget;
  #hinting;
  #lifetime;
  #shownRevision = -1;
  #awaitingReply = false;

  #message = h("h1", { class: "message" });
  #seats = h("div", { class: "seats" });
  #fault = h("pre", { tabindex: 0, role: "group", "aria-label": "What went wrong" });
  #recovery = h(
    "div",
    { class: "card fault" },
    button([icon("again"), "Ask it again"], () => this.#askAgain(), { class: "primary" }),
    this.#fault,
  );
  #values = toggle("Show what each column is worth", settings.valuesInPlay);
  #undo = button([icon("undo"), "Undo"], () => server.change("undo"));
  #redo = button([icon("redo"), "Redo"], () => server.change("redo"));
  #hint = button([icon("hint"), "Hint"], () => this.#giveHint());
  #ending = h(
    "div",
    { class: "row ending", role: "group", "aria-label": "What next?", tabindex: -1 },
    h("a", { class: "button primary", href: "#new" }, icon("again"), "Play again"),
    h("a", { class: "button", href: "#review" }, icon("graph"), "Review"),
  );

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#lifetime = lifetime;
    this.#hinting = new LatestRequest(lifetime);
    this.#widget = new BoardWidget(game.board.shape, lifetime, (column) => this.#drop(column));
    this.#values.input.addEventListener("change", () => {
      settings.valuesInPlay = this.#values.input.checked;
      this.#widget.showValues(settings.valuesInPlay);
    });
    const played = () => playedOf(this.#game);
    this.element = h(
      "section",
      { class: "layout play" },
      h("div", { class: "headline" }, this.#message, this.#ending),
      this.#widget.element,
      h(
        "div",
        { class: "panel" },
        this.#recovery,
        h(
          "div",
          { class: "card controls" },
          this.#seats,
          h("div", { class: "row" }, this.#undo, this.#redo, this.#hint),
          this.#values.element,
        ),
        h(
          "div",
          { class: "row links" },
          h("a", { class: "button", href: "#new" }, "New game"),
          button("Analyse", () => analyse(played())),
          shareButton(() => ({ game: played(), ply: this.#game.board.moves.length })),
          saveButton(played),
        ),
      ),
    );
  }

  update() {
    const { game, revision } = server.state;
    if (game && revision !== this.#shownRevision) this.#show(game);
    this.#shownRevision = revision;
    this.#awaitReply();
  }

  /** @param {string} key */
  press(key) {
    const control = { u: this.#undo, r: this.#redo, h: this.#hint, v: this.#values.input }[key];
    control?.click();
    return control !== undefined || this.#widget.press(key, { arrowsAim: true });
  }

  /** @param {Game} game */
  #show(game) {
    const { board, seats, computer_to_move } = game;
    const justEnded = board.result && !this.#game.board.result;
    const grew = board.moves.length > this.#game.board.moves.length;
    this.#game = game;
    this.#hinting.next();
    const landed = this.#widget.show(board, { open: !computer_to_move });
    this.#widget.showValues(settings.valuesInPlay);
    fill(this.#message, game.message);
    announce(grew ? `${lastMove(board)} ${game.message}` : game.message);
    if (this.#seats.matches(":focus-within")) this.#widget.focus(board.last?.column ?? 0);
    fill(this.#seats, ...SIDES.map((side) => seatCard(game, side)));
    fill(this.#fault, game.fault);
    this.#recovery.hidden = game.fault === null;
    enable(this.#undo, game.can_undo);
    enable(this.#redo, game.can_redo);
    enable(this.#hint, !computer_to_move && !board.result);
    if (!board.result && this.#ending.matches(":focus-within"))
      this.#widget.focus(board.last?.column ?? 0);
    this.#ending.hidden = !board.result;
    if (justEnded) this.#ending.focus({ preventScroll: true });
    const winner = board.result && board.result !== "draw" ? seats[board.result] : null;
    if (justEnded && winner?.level === null && !winner.bot) {
      landed.then(() => confetti(this.#widget.element));
    }
  }

  #askAgain() {
    this.#game = { ...this.#game, fault: null };
    this.#widget.focus(this.#game.board.last?.column ?? 0);
    this.#recovery.hidden = true;
    this.#say(`${this.#game.seats[this.#game.board.to_move].name} is thinking…`);
    return this.#awaitReply();
  }

  async #awaitReply() {
    if (this.#awaitingReply) return;
    this.#awaitingReply = true;
    try {
      const due = () => this.#game.computer_to_move && this.#game.fault === null;
      while (due() && server.reachable && !this.#lifetime.aborted) {
        const delay = pause(reducedMotion() ? 0 : REPLY_MILLISECONDS);
        const moved = await server.change("reply", {}, delay);
        if (!moved) await pause(100);
      }
    } finally {
      this.#awaitingReply = false;
    }
  }

  /** @param {number} column */
  #drop(column) {
    const { board, seats } = this.#game;
    if (board.landing[column] !== null) return server.change("move", { column });
    return this.#say(`${seats[board.to_move].name}, column ${column + 1} is full. Try another.`);
  }

  async #giveHint() {
    const { board, seats } = this.#game;
    fill(this.#message, `${seats[board.to_move].name}, the coach is thinking…`);
    const { column, message } = await server.ask("hint", { position: board }, this.#hinting.next());
    const cell = { column, row: board.landing[column] ?? 0 };
    this.#widget.show(board, { open: true, marks: [{ ...cell, kind: "good" }] });
    this.#widget.focus(column);
    this.#say(message);
  }

  /** @param {string} text */
  #say(text) {
    fill(this.#message, text);
    announce(text);
  }
}

/**
 * @param {Game} inHand
 * @param {AbortSignal} lifetime
 */
export const game = (inHand, lifetime) => new GameScreen(inHand, lifetime);
