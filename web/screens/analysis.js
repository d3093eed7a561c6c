// A free board: step through a game, branch from it, and bring positions in and out. What is on it
// belongs to the tab, and survives a reload.

import { announce, button, enable, field, fill, form, h, toggle } from "../dom.js";
import { persisted, settings } from "../storage.js";
import { copyButton, fileOpener, saveButton } from "../parts/files.js";
import { shapeFields } from "../parts/shape-fields.js";
import { BoardWidget } from "../parts/board-widget.js";
import { stepper } from "../parts/stepper.js";
import { LatestRequest, server } from "../server.js";
import { addressed, lastMove, statusText } from "../words.js";

/** @import {BoardView, Names, Position, Screen, Shape, Side} from "../types.js" */

const NAMELESS = { first: "Red", second: "Black" };

/** Each line holds all of its moves from the start. The first is the main line. */
const study = persisted("sessionStorage", {
  shape: /** @type {Shape | null} */ (null),
  setup: /** @type {string | null} */ (null),
  opener: /** @type {Side} */ ("first"),
  names: NAMELESS,
  lines: /** @type {number[][]} */ ([[]]),
  /** So many moves of the main line were given to the players. */
  opening: 0,
  line: 0,
  ply: 0,
});

/**
 * Puts a game on the analysis board, and goes there.
 * @param {{position: Position, names?: Names, opening?: number}} game
 * @param {number} [ply]
 */
export function analyse(
  { position: { shape, setup = null, moves }, names = NAMELESS, opening = 0 },
  ply = moves.length,
) {
  Object.assign(study, { shape, setup, names, opening, lines: [moves], line: 0, ply });
  location.hash = "analysis";
}

/** The line on show, to its end. */
export function studiedGame() {
  const { shape, setup, lines, line, names, opener, opening } = study;
  const branching = lines[line].findIndex((move, ply) => move !== lines[0][ply]);
  return {
    position: { shape: shape ?? server.state.shape, setup, moves: lines[line] },
    names,
    opener,
    opening: branching < 0 ? opening : Math.min(opening, branching),
    inHand: false,
  };
}

/** @param {number} column Continues a line that has this move, or ends here, or else starts a branch. */
function branch(column) {
  const moves = [...study.lines[study.line].slice(0, study.ply), column];
  /** @param {number[]} line */
  const agrees = (line) => line.slice(0, moves.length).every((move, ply) => move === moves[ply]);
  const lines = [...study.lines];
  let line = agrees(lines[study.line]) ? study.line : lines.findIndex(agrees);
  if (line < 0) line = lines.push(moves) - 1;
  if (lines[line].length < moves.length) lines[line] = moves;
  Object.assign(study, { lines, line, ply: moves.length });
}

/** @implements {Screen} */
class AnalysisScreen {
  title = "Analysis";
  /** @type {BoardView | undefined} Absent while the next position is on its way. */
  #board;
  #lifetime;
  #stepping;
  #widget;

  #message = h("h1", { class: "message", tabindex: -1, "data-focus": "" }, "Analysis");
  #players = h("p", { class: "note" });
  #branches = h("div", { class: "branches", role: "group", "aria-label": "Lines" });
  #values = toggle("Show what each column is worth", settings.valuesInAnalysis);
  #shape = shapeFields(studiedGame().position.shape);
  #save = saveButton(studiedGame);
  #review = button("Review", () => (location.hash = "analysis/review"));
  #stepper = stepper((ply) => {
    study.ply = ply;
    this.#show();
  });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    study.shape ??= server.state.shape;
    this.#lifetime = lifetime;
    this.#stepping = new LatestRequest(lifetime);
    this.#widget = this.#makeWidget(study.shape);
    this.#values.input.addEventListener("change", () => {
      settings.valuesInAnalysis = this.#values.input.checked;
      this.#widget.showValues(settings.valuesInAnalysis);
    });
    const clear = button("Clear", () =>
      this.#load({ position: { shape: this.#widget.shape, moves: [] } }),
    );
    const opener = fileOpener(({ position, first, second, opening }) =>
      this.#load({ position, names: { first, second }, opening }),
    );
    this.element = h(
      "section",
      { class: "layout" },
      h("div", { class: "headline" }, h("div", {}, this.#message, this.#players)),
      this.#widget.element,
      h(
        "div",
        { class: "panel" },
        this.#stepper.buttons,
        h("div", { class: "card" }, this.#stepper.list, this.#branches, this.#values.element),
        h(
          "div",
          { class: "card" },
          h("details", {}, h("summary", {}, "Paste a position"), this.#pasteForm()),
          h("details", {}, h("summary", {}, "Open a game"), opener),
        ),
        h(
          "div",
          { class: "row links" },
          this.#review,
          copyButton(() => this.#board?.text ?? ""),
          this.#save,
          clear,
        ),
      ),
    );
    this.#show();
  }

  /** @param {string} key */
  press(key) {
    if (key === "v") this.#values.input.click();
    return key === "v" || this.#widget.press(key) || this.#stepper.press(key);
  }

  /** @param {Shape} shape */
  #makeWidget(shape) {
    const widget = new BoardWidget(shape, this.#lifetime, (column) => {
      if (!this.#board) return;
      if (this.#board.landing[column] === null) {
        const refusal = addressed(`column ${column + 1} is full. Try another.`);
        fill(this.#message, refusal);
        return announce(refusal);
      }
      branch(column);
      this.#show();
    });
    // After a click the arrow keys step through the moves; only in a focused column do they aim.
    widget.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.#message.focus({ preventScroll: true });
    });
    return widget;
  }

  #pasteForm() {
    const text = h("textarea", {
      rows: 3,
      spellcheck: "false",
      placeholder: "4453, a link, a FEN or a drawn grid",
    });
    const zeroBased = toggle("Columns count from 0", false);
    const parse = async () => {
      const request = {
        text: text.value.trim() ? text.value : "start",
        shape: this.#shape.read(),
        zero_based: zeroBased.input.checked,
      };
      this.#load({ position: await server.ask("parse", request, this.#lifetime) });
    };
    return form(
      parse,
      field("Position", text),
      this.#shape.element,
      zeroBased.element,
      h("button", { class: "primary" }, "Show it"),
    );
  }

  /** @param {{position: Position, names?: Names, opening?: number}} game */
  #load(game) {
    analyse(game);
    const old = this.#widget;
    old.showValues(false);
    this.#widget = this.#makeWidget(game.position.shape);
    old.element.replaceWith(this.#widget.element);
    this.#shape.write(game.position.shape);
    this.#show();
  }

  async #show() {
    const { position, names } = studiedGame();
    this.#board = undefined;
    this.#stepper.show(position.moves, study.ply, study);
    const upTo = { ...position, moves: position.moves.slice(0, study.ply) };
    const board = await server.ask("board", { position: upTo }, this.#stepping.next());
    this.#board = board;
    // A pasted grid may leave black to make the first of the moves.
    study.opener = (board.discs.length - study.ply) % 2 === 0 ? "first" : "second";
    this.#stepper.show(position.moves, study.ply, study);
    this.#widget.show(board, { open: true });
    this.#widget.showValues(settings.valuesInAnalysis);
    this.#showBranches();
    enable(this.#save, !position.setup);
    enable(this.#review, position.moves.length > 0);
    const { width, height, k } = position.shape;
    fill(this.#message, statusText(board));
    fill(
      this.#players,
      `${names.first} against ${names.second} · ${width} columns, ${height} rows, ${k} in a row`,
    );
    announce(`${lastMove(board)} ${statusText(board)}.`);
  }

  #showBranches() {
    const [main] = study.lines;
    const hadFocus = this.#branches.contains(document.activeElement);
    const choices = study.lines.map((moves, line) => {
      const fork = moves.findIndex((move, ply) => move !== main[ply]);
      const label =
        line === 0
          ? "Main line"
          : `Move ${fork + 1}: ${moves
              .slice(fork)
              .map((move) => move + 1)
              .join(" ")}`;
      const choose = () => {
        Object.assign(study, {
          line,
          ply: line === 0 ? Math.min(study.ply, main.length) : moves.length,
        });
        this.#show();
      };
      return button(label, choose, { "aria-current": `${line === study.line}` });
    });
    fill(this.#branches, ...(choices.length > 1 ? choices : []));
    if (hadFocus) choices[study.line].focus();
  }
}

/** @param {AbortSignal} lifetime */
export const analysis = (lifetime) => new AnalysisScreen(lifetime);
