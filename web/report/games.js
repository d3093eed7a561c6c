// The list of games, its filters, and the board that replays the chosen one.

import { checkerIcon } from "../board/board.js";
import { button, enable, field, fill, h, icon } from "../dom.js";
import { chooser, commas, counted, endedOnBoard, nameOf, REASONS, section } from "./figures.js";
import { Replay, SEATS } from "./replay.js";

/** @import { Game, Report } from "./types.d.ts" */

const GAMES_A_PAGE = 12;
const SCORES = { first: "1–0", second: "0–1", draw: "½–½" };
const WASTES = { win: "Threw a win away", draw: "Lost a draw" };

/** @param {Report} report */
function whichGames({ played, drawn, games }) {
  if (games.length === played) return `All ${counted(played, "game")}.`;
  const more = games.length - drawn;
  const forfeits = more > 0 ? `, and ${commas(more)} more that ended in a forfeit` : "";
  const sample = `A random sample of ${commas(drawn)} of the ${commas(played)} games${forfeits}`;
  return `${sample}; games.jsonl has them all.`;
}

export class GameBrowser {
  #report;
  #replay;
  #filters;
  /** @type {Game[]} */
  #matching = [];
  #chosen = 0;
  #list = h("ol", { class: "games" });
  #range = h("span", { class: "note", role: "status" });
  #earlier = this.#turner("back", "Earlier games", -1);
  #later = this.#turner("forward", "Later games", 1);

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
    this.#replay = new Replay(report);
    /** @type {(choices: [string | number, string][]) => HTMLSelectElement} */
    const filter = (choices) => chooser([["", "Any"], ...choices], () => this.#filter());
    const anAgent = () => filter(report.agents.map(({ name }, place) => [place, name]));
    this.#filters = {
      one: anAgent(),
      other: anAgent(),
      reason: filter(Object.entries(REASONS)),
      wasted: filter(Object.entries(WASTES)),
    };
    const { one, other, reason, wasted } = this.#filters;
    const fields = [field("Agent", one), field("Against", other), field("Ended by", reason)];
    if (report.referee) fields.push(field("Where the agent", wasted));
    const pager = h("div", { class: "pager" }, this.#earlier, this.#range, this.#later);
    const panes = [h("div", { class: "listing" }, this.#list, pager), this.#replay.element];
    const browser = h("div", { class: "browser" }, ...panes);
    browser.addEventListener("keydown", (event) => this.#press(event));
    const note = `${whichGames(report)} The arrow keys step through games and moves.`;
    const filters = h("div", { class: "filters" }, ...fields);
    this.element = section("games", "Games", note, filters, browser);
    this.#filter();
  }

  /** @type {(one: number, other: number) => void} */
  showPairing(one, other) {
    this.#filters.one.value = `${one}`;
    this.#filters.other.value = `${other}`;
    this.#filters.reason.value = "";
    this.#filters.wasted.value = "";
    this.#filter();
    this.element.scrollIntoView();
    this.#focus();
  }

  #filter() {
    const { one, other, reason, wasted } = this.#filters;
    /** @type {(filter: HTMLSelectElement, value: string | number) => boolean} */
    const allows = (filter, value) => filter.value === "" || filter.value === `${value}`;
    /** @type {(game: Game, n: number) => boolean} Whether the agent asked for is in this seat. */
    const seats = (game, n) =>
      allows(one, game[SEATS[n]]) &&
      allows(other, game[SEATS[1 - n]]) &&
      allows(wasted, game.analysis?.wasted[n] ?? "");
    this.#matching = this.#report.games.filter(
      (game) => allows(reason, game.reason) && (seats(game, 0) || seats(game, 1)),
    );
    this.#choose(0);
  }

  /** @param {number} index */
  #choose(index) {
    const count = this.#matching.length;
    this.#chosen = Math.max(Math.min(index, count - 1), 0);
    const start = this.#chosen - (this.#chosen % GAMES_A_PAGE);
    const page = this.#matching.slice(start, start + GAMES_A_PAGE);
    fill(this.#list, ...page.map((game, n) => h("li", {}, this.#row(game, start + n))));
    const range = `${commas(start + 1)} to ${commas(start + page.length)} of ${commas(count)}`;
    fill(this.#range, count > 0 ? range : "No game here matches.");
    enable(this.#earlier, start > 0);
    enable(this.#later, start + page.length < count);
    this.#replay.element.hidden = count === 0;
    if (count > 0) this.#replay.show(this.#matching[this.#chosen]);
  }

  /** @type {(game: Game, index: number) => HTMLElement} */
  #row(game, index) {
    const [first, second] = SEATS.map((seat) => {
      const name = nameOf(this.#report.agents[game[seat]].name);
      return h("span", { class: game.result === seat ? "winner" : "" }, checkerIcon(seat), name);
    });
    const end = endedOnBoard(game)
      ? h("small", {}, counted(game.columns.length, "move"))
      : h("small", { class: "fault" }, REASONS[game.reason]);
    const score = h("b", {}, SCORES[game.result]);
    const choose = () => {
      this.#choose(index);
      this.#focus();
    };
    return button([h("small", {}, commas(game.id)), first, score, second, end], choose, {
      "aria-current": `${index === this.#chosen}`,
    });
  }

  #focus() {
    const row = this.#list.querySelector("[aria-current=true]");
    if (row instanceof HTMLElement) row.focus({ preventScroll: true });
  }

  /** @type {(picture: "back" | "forward", label: string, pages: number) => HTMLElement} */
  #turner(picture, label, pages) {
    const turn = () =>
      this.#choose((Math.floor(this.#chosen / GAMES_A_PAGE) + pages) * GAMES_A_PAGE);
    return button(icon(picture), turn, { "aria-label": label, title: label });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // The slider and a forfeit's text have their own use for the keys.
    if (!(event.target instanceof HTMLButtonElement)) return;
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return this.#replay.press(event);
    event.preventDefault();
    this.#choose(this.#chosen + (event.key === "ArrowUp" ? -1 : 1));
    this.#focus();
  }
}
