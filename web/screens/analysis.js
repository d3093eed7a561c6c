// A free board: step through a game, branch from it, and bring positions in and out.

import { announce, button, enable, field, fill, form, h, toggle } from "../dom.js";
import { settings } from "../storage.js";
import { fileOpener, saveButton } from "../parts/files.js";
import { shapeFields } from "../parts/shape-fields.js";
import { BoardWidget } from "../parts/board-widget.js";
import { copyButton, gameInLink, shareButton } from "../parts/share.js";
import { stepper } from "../parts/stepper.js";
import {
  follow,
  hasEarlierStudy,
  nameless,
  replaceStudy,
  restoreEarlierStudy,
  studiedGame,
  study,
} from "../parts/study.js";
import { LatestRequest, server } from "../server.js";
import { addressed, forfeitText, lastMove, pastedCount, shapeText, statusText } from "../words.js";

/** @import {BoardView, Played, Screen, Shape} from "../types.js" */

/**
 * @param {BoardView} board
 * @param {Played} game
 */
function situation(board, game) {
  const forfeit = board.moves.length === game.position.moves.length && forfeitText(game);
  return forfeit ? `${forfeit}, and lost` : statusText(board);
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
  #earlier = button(
    "Bring back the earlier lines",
    () => {
      restoreEarlierStudy();
      this.#reload();
    },
    { class: "quiet" },
  );
  #stepper = stepper((ply) => {
    study.ply = ply;
    this.#show();
  });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.#lifetime = lifetime;
    this.#stepping = new LatestRequest(lifetime);
    this.#widget = this.#makeWidget(studiedGame().position.shape);
    this.#values.input.addEventListener("change", () => {
      settings.valuesInAnalysis = this.#values.input.checked;
      this.#widget.showValues(settings.valuesInAnalysis);
    });
    const clear = button("Clear", () =>
      this.#load(nameless({ shape: this.#widget.shape, moves: [] })),
    );
    // The list keeps the focus, so that its up and down keys go on to the next game.
    const opener = fileOpener((game, fromFile) => this.#load(game, fromFile));
    this.element = h(
      "section",
      { class: "layout" },
      h("div", { class: "headline" }, h("div", {}, this.#message, this.#players)),
      this.#widget.element,
      h(
        "div",
        { class: "panel" },
        this.#stepper.buttons,
        h(
          "div",
          { class: "card" },
          this.#stepper.list,
          this.#branches,
          this.#earlier,
          this.#values.element,
        ),
        h(
          "div",
          { class: "card" },
          h("details", {}, h("summary", {}, "Paste a position"), this.#pasteForm()),
          opener,
        ),
        h(
          "div",
          { class: "row links" },
          this.#review,
          copyButton(() => this.#board?.text ?? ""),
          shareButton(() => ({ game: studiedGame(), ply: study.ply })),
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
      follow([...this.#board.moves, column]);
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
      const linked = !zeroBased.input.checked && gameInLink(text.value.trim(), this.#lifetime);
      if (linked) return this.#load(await linked);
      const shape = await this.#shape.read();
      if (!shape) return;
      const request = {
        text: text.value.trim() ? text.value : "start",
        shape,
        zero_based: zeroBased.input.checked,
      };
      this.#load(nameless(await server.ask("parse", request, this.#lifetime)));
    };
    return form(
      parse,
      field("Position", text),
      this.#shape.element,
      zeroBased.element,
      h("button", { class: "primary" }, "Show it"),
    );
  }

  /** @param {Played} game */
  #load(game, takeFocus = true) {
    replaceStudy(game);
    this.#reload(takeFocus);
  }

  #reload(takeFocus = true) {
    const { shape } = studiedGame().position;
    const old = this.#widget;
    old.showValues(false);
    this.#widget = this.#makeWidget(shape);
    old.element.replaceWith(this.#widget.element);
    this.#shape.write(shape);
    if (takeFocus) this.#message.focus();
    this.#show();
  }

  async #show() {
    const game = studiedGame();
    const { position, first, second, detail } = game;
    this.#board = undefined;
    this.#earlier.hidden = !hasEarlierStudy();
    this.#stepper.show(position.moves, study.ply, study);
    const upTo = { ...position, moves: position.moves.slice(0, study.ply) };
    const board = await server.ask("board", { position: upTo }, this.#stepping.next());
    this.#board = board;
    study.offset = pastedCount(board);
    this.#stepper.show(position.moves, study.ply, study);
    this.#widget.show(board, { open: true });
    this.#widget.showValues(settings.valuesInAnalysis);
    this.#showBranches();
    enable(this.#review, position.moves.length > 0);
    fill(this.#message, situation(board, game));
    const facts = [`${first} against ${second}`, shapeText(position.shape), detail];
    fill(this.#players, facts.filter(Boolean).join(" · "));
    announce(`${lastMove(board)} ${situation(board, game)}.`);
  }

  #showBranches() {
    const [main] = study.lines;
    const hadFocus = this.#branches.contains(document.activeElement);
    const choices = study.lines.map((moves, line) => {
      const fork = moves.findIndex((move, ply) => move !== main[ply]);
      const label =
        line === 0
          ? "Main line"
          : `Move ${study.offset + fork + 1}: ${moves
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
