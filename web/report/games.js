// The list of games, its filters, and the board that replays the chosen one.

import { checkerIcon } from "../board/board.js";
import { button, enable, field, fill, h, icon } from "../dom.js";
import { gamesAddress, setAddress } from "./address.js";
import { SEATS } from "./diagram.js";
import { chooser, commas, counted, endedOnBoard, REASONS, section } from "./figures.js";
import { nameOf, shortName } from "./names.js";
import { Replay } from "./replay.js";

/** @import { Query } from "./address.js" */
/** @import { Game, Report } from "./types.d.ts" */

const GAMES_A_PAGE = 12;
const SCORES = { first: "1–0", second: "0–1", draw: "½–½" };
const WASTES = { win: "Threw a win away", draw: "Lost a draw" };

/** @param {Report} report */
function whichGames({ played, drawn, games }) {
  if (games.length === played) return `All ${counted(played, "game")}.`;
  const more = games.length - drawn;
  const extra = more > 0 ? `, and ${commas(more)} more with forfeits or worst moves` : "";
  const sample = `A random sample of ${commas(drawn)} of the ${commas(played)} games${extra}`;
  return `${sample}; games.jsonl has them all.`;
}

/** @type {(game: Game, n: number, deed: string) => boolean} Of the agent in this seat. */
function didIn(game, n, deed) {
  if (deed === "forfeit") return !endedOnBoard(game) && game.result !== SEATS[n];
  return deed === "" || game.analysis?.wasted[n] === deed;
}

export class GameBrowser {
  #report;
  #replay;
  #filters;
  /** @type {Game[]} */
  #matching = [];
  #chosen = 0;
  /** Whether the address names the chosen game, so that Back returns to the list. */
  #opened = false;
  #list = h("ol", { class: "games" });
  #range = h("span", { class: "note", role: "status" });
  #earlier = this.#turner("back", "Earlier games", -1);
  #later = this.#turner("forward", "Later games", 1);

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
    this.#replay = new Replay(report);
    /** @type {(choices: [string | number, string][]) => HTMLSelectElement} */
    const filter = (choices) =>
      chooser([["", "Any"], ...choices], () => {
        this.#filter();
        this.#record(false);
      });
    const anAgent = () => filter(report.agents.map(({ name }, place) => [place, shortName(name)]));
    this.#filters = {
      agent: anAgent(),
      against: anAgent(),
      reason: filter(Object.entries(REASONS)),
      where: filter([["forfeit", "Forfeited"], ...(report.referee ? Object.entries(WASTES) : [])]),
    };
    const { agent, against, reason, where } = this.#filters;
    const fields = [
      field("Agent", agent),
      field("Against", against),
      field("Ended by", reason),
      field("Where the agent", where),
    ];
    const pager = h("div", { class: "pager" }, this.#earlier, this.#range, this.#later);
    const panes = [h("div", { class: "listing" }, this.#list, pager), this.#replay.element];
    const browser = h("div", { class: "browser" }, ...panes);
    browser.addEventListener("keydown", (event) => this.#press(event));
    const note = `${whichGames(report)} The arrow keys step through games and moves.`;
    const filters = h("div", { class: "filters" }, ...fields);
    this.element = section("games", "Games", note, filters, browser);
    this.#filter();
  }

  /**
   * Shows what an address asks for.
   * @param {Query} query
   * @param {boolean} fresh If not, the reader has come back, and finds the list as it was left.
   * @returns {string | undefined} What is wrong with the address.
   */
  visit(query, fresh) {
    const wanted = [];
    for (const [key, filter] of Object.entries(this.#filters)) {
      const text = query[key] ?? "";
      const option = [...filter.options].find(({ value }) => this.#spell(filter, value) === text);
      if (!option) return `This report has no games with “${text}”.`;
      wanted.push({ filter, value: option.value });
    }
    if (wanted.some(({ filter, value }) => filter.value !== value)) {
      for (const { filter, value } of wanted) filter.value = value;
      this.#filter();
    }
    this.#opened = "game" in query;
    if (this.#opened) {
      const index = this.#matching.findIndex(({ id }) => `${id}` === query.game);
      if (index < 0)
        return `This report has no such game “${query.game}”; games.jsonl has them all.`;
      const move = /^\d+$/.test(query.move ?? "") ? Number(query.move) : undefined;
      if (fresh || index !== this.#chosen || move !== undefined) this.#choose(index, move);
    }
    this.#focus();
    if (fresh) this.element.scrollIntoView();
    if (fresh && this.#opened) this.#revealReplay();
    return undefined;
  }

  /** The address has gone elsewhere. */
  leave() {
    if (this.#opened) this.#focus();
    this.#opened = false;
  }

  /**
   * A filter's value as an address has it. Agents go by name there, since places change.
   * @type {(filter: HTMLSelectElement, value: string) => string}
   */
  #spell(filter, value) {
    const ofAgents = filter === this.#filters.agent || filter === this.#filters.against;
    return ofAgents && value !== "" ? this.#report.agents[Number(value)].name : value;
  }

  /** @param {boolean} opened Only the step from the list to a game is one for Back to undo. */
  #record(opened) {
    const filters = Object.entries(this.#filters);
    const query = Object.fromEntries(
      filters.map(([key, each]) => [key, this.#spell(each, each.value)]),
    );
    const game = opened ? this.#matching[this.#chosen].id : "";
    setAddress(gamesAddress({ ...query, game }), opened && !this.#opened);
    this.#opened = opened;
  }

  /** @param {number} index */
  #open(index) {
    this.#choose(index);
    this.#record(true);
    this.#focus();
  }

  /** On a phone the board is below the list. */
  #revealReplay() {
    this.#replay.element.scrollIntoView({ block: "nearest" });
  }

  #filter() {
    const { agent, against, reason, where } = this.#filters;
    /** @type {(filter: HTMLSelectElement, value: string | number) => boolean} */
    const allows = (filter, value) => filter.value === "" || filter.value === `${value}`;
    /** @type {(game: Game, n: number) => boolean} Whether the agent asked for is in this seat. */
    const seats = (game, n) =>
      allows(agent, game[SEATS[n]]) &&
      allows(against, game[SEATS[1 - n]]) &&
      didIn(game, n, where.value);
    this.#matching = this.#report.games.filter(
      (game) => allows(reason, game.reason) && (seats(game, 0) || seats(game, 1)),
    );
    this.#choose(0);
  }

  /** @type {(index: number, move?: number) => void} */
  #choose(index, move = Infinity) {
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
    const game = this.#matching[this.#chosen];
    if (game) this.#replay.show(game, Math.min(move, game.columns.length));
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
      this.#open(index);
      this.#revealReplay();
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
    const turn = () => {
      this.#choose((Math.floor(this.#chosen / GAMES_A_PAGE) + pages) * GAMES_A_PAGE);
      if (this.#opened) this.#record(true);
    };
    return button(icon(picture), turn, { "aria-label": label, title: label });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // The slider and a forfeit's text have their own use for the keys.
    if (!(event.target instanceof HTMLButtonElement)) return;
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return this.#replay.press(event);
    event.preventDefault();
    if (this.#matching.length > 0) this.#open(this.#chosen + (event.key === "ArrowUp" ? -1 : 1));
  }
}
