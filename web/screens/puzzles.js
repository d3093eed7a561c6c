// The screen of puzzles: one after another from a course, with the choice of board beside them.

import { announce, button, field, fill, form, h, icon } from "../dom.js";
import { askInFull, PuzzlePlayer } from "../parts/puzzle-player.js";
import { shapeFields } from "../parts/shape-fields.js";
import { LatestRequest } from "../server.js";
import { analyse, nameless } from "../parts/study.js";
import { shapeText } from "../words.js";
import {
  chosen,
  chosenShape,
  daily,
  ladder,
  mistakes,
  retrying,
  solvedToday,
} from "./puzzle-courses.js";

/** @import {Happening} from "../parts/puzzle-player.js" */
/** @import {Puzzle} from "../puzzle-types.js" */
/** @import {Mistake, Position, Screen, Side} from "../types.js" */
/** @import {Course} from "./puzzle-courses.js" */

const THEMES = { "": "Both kinds", attack: "Win in so many moves", defence: "Hold the position" };

/** @implements {Screen} */
class PuzzleScreen {
  /** @type {PuzzlePlayer | undefined} */
  #player;
  #course;
  #loading;

  #status = h("p", { class: "note puzzle-status" });
  #message = h("h1", { class: "message small", tabindex: -1, "data-focus": "" });
  /** @type {HTMLElement} */
  #stage = h("div", { hidden: "" });
  #controls = h("div");
  #about = h("div", { class: "card", hidden: "" });

  /**
   * @param {() => Course} makeCourse
   * @param {{choice?: "board" | "all", exit: HTMLElement}} options What the player may choose.
   * @param {AbortSignal} lifetime
   */
  constructor(makeCourse, { choice, exit }, lifetime) {
    this.#course = makeCourse();
    this.title = this.#course.title;
    this.#loading = new LatestRequest(lifetime);
    const restart = () => {
      this.#course.advance(); // What happened in the old puzzle must not count for the new.
      this.#course = makeCourse();
      this.#load();
    };
    this.element = h(
      "section",
      { class: "layout puzzle" },
      h("div", { class: "headline" }, h("div", {}, this.#status, this.#message)),
      this.#stage,
      h(
        "div",
        { class: "panel" },
        this.#controls,
        this.#about,
        choice ? chooser(choice === "all", restart) : null,
        exit,
      ),
    );
    this.#load();
  }

  /** @param {string} key */
  press(key) {
    return this.#player?.press(key) ?? false;
  }

  /** @param {string} text */
  #say(text, tone = "") {
    fill(this.#message, text);
    this.#message.dataset.tone = tone;
    announce(text);
  }

  async #load() {
    const signal = this.#loading.next();
    this.#player = undefined;
    this.#say("The coach is setting a puzzle…");
    this.#message.focus();
    this.#stage.inert = this.#controls.inert = this.#about.inert = true;
    const answer = await askInFull("puzzle", this.#course.request(), signal);
    this.#controls.inert = this.#about.inert = false;
    this.element.classList.toggle("boardless", !answer.board);
    if (answer.board) this.#pose(answer, signal);
    else this.#regret(answer.text);
  }

  #advance() {
    const address = this.#course.advance();
    if (address === null) this.#load();
    else location.hash = address;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} lifetime
   */
  #pose(puzzle, lifetime) {
    const course = this.#course;
    /** @param {Happening} what */
    const record = (what) => {
      course.record(what, puzzle);
      fill(this.#status, course.status(puzzle));
    };
    const leave = () => this.#advance();
    const host = { say: this.#say.bind(this), record, onward: course.onward(), leave };
    const player = (this.#player = new PuzzlePlayer(puzzle, host, lifetime));
    const study = () => {
      record("helped");
      const [position, ply] = player.onShow();
      analyse(nameless(position), ply);
    };
    this.#stage.replaceWith(player.stage);
    this.#stage = player.stage;
    fill(this.#status, course.status(puzzle));
    fill(this.#controls, player.controls);
    fill(
      this.#about,
      h("p", {}, puzzle.note),
      h("p", { class: "note" }, shapeText(puzzle.board.shape)),
      player.moves,
      course.mayAnalyse ? button("Analyse", study) : null,
    );
    this.#about.hidden = false;
    announce(course.status(puzzle));
    player.start();
  }

  /** @param {string} why */
  #regret(why) {
    this.#say(why);
    this.#stage.hidden = this.#about.hidden = true;
    fill(this.#status);
    const choice = this.element.querySelector("details");
    if (choice) choice.open = true;
    const onward = button(this.#course.onward(), () => this.#advance());
    fill(this.#controls, choice ? null : h("div", { class: "row" }, onward));
  }
}

/**
 * @param {boolean} withTheme
 * @param {() => void} done
 */
function chooser(withTheme, done) {
  const fields = shapeFields(chosenShape());
  const options = Object.entries(THEMES).map(([value, name]) => h("option", { value }, name));
  const theme = h("select", {}, ...options);
  theme.value = chosen.theme ?? "";
  async function choose() {
    const shape = await fields.read();
    if (!shape) return;
    Object.assign(chosen, { shape, theme: theme.value || null });
    done();
  }
  return h(
    "details",
    { class: "card puzzle-choice" },
    h("summary", {}, withTheme ? "Board and kind of puzzle" : "Board"),
    form(
      choose,
      fields.element,
      withTheme ? field("Kind", theme) : null,
      h("button", { class: "primary" }, "Set a puzzle"),
    ),
  );
}

/** @type {(address: string, text: string) => HTMLElement} */
const exitTo = (address, text) => h("a", { class: "button", href: `#${address}` }, text);

/** @param {AbortSignal} lifetime */
export function puzzles(lifetime) {
  const game = retrying.position;
  if (location.hash === "#puzzles/mistakes" && game) {
    const exit = exitTo(retrying.review, "Stop retrying");
    return new PuzzleScreen(() => mistakes(game), { exit }, lifetime);
  }
  if (location.hash === "#puzzles/daily") {
    const exit = exitTo("puzzles", "Puzzles by level");
    return new PuzzleScreen(daily, { choice: "board", exit }, lifetime);
  }
  const exit = exitTo("puzzles/daily", "");
  function course() {
    fill(exit, `Puzzle of the day${solvedToday() ? " · solved" : ""}`);
    return ladder();
  }
  return new PuzzleScreen(course, { choice: "all", exit }, lifetime);
}

/**
 * A button for a review, or null if the people who played made none of its mistakes.
 * @param {{position: Position, people?: Side[]}} subject
 * @param {Mistake[]} found
 */
export function retryMistakes({ position: { shape, setup, moves }, people }, found) {
  const plies = found.filter(({ side }) => people?.includes(side) ?? true).map(({ ply }) => ply);
  if (plies.length === 0) return null;
  function begin() {
    const review = location.hash.slice(1);
    Object.assign(retrying, { position: { shape, setup, moves }, plies, at: 0, review });
    location.hash = "puzzles/mistakes";
  }
  const label = `Retry ${people?.length === 1 ? "my" : "the"} mistakes`;
  return h("div", { class: "row" }, button([icon("again"), label], begin));
}
