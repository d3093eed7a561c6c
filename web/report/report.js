// Draws a tournament's report from the data that the file carries.

import { button, fill, fixture, h, icon } from "../dom.js";
import { accuracySection, openingSection } from "./accuracy.js";
import { followAddress, gamesAddress } from "./address.js";
import { agentPage, pageHead } from "./agent.js";
import { crossTableSection } from "./cross-table.js";
import { commas, counted, fact, interval, section, signed } from "./figures.js";
import { leftOutSection } from "./forfeits.js";
import { GameBrowser } from "./games.js";
import { badges, learnNames, nameLink } from "./names.js";
import { reasonSection, seatSection } from "./outcomes.js";
import { standingsSection } from "./standings.js";
import { timeSection } from "./times.js";
import { versionSection } from "./versions.js";

/** @import { Place } from "./address.js" */
/** @import { Child } from "../dom.js" */
/** @import { Report } from "./types.d.ts" */

const LINKS = {
  standings: "Standings",
  "left-out": "Left out",
  versions: "Versions",
  pairings: "Head to head",
  accuracy: "Accuracy",
  times: "Times",
  games: "Games",
};

function switchTheme() {
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? usual) === "dark" ? "light" : "dark";
}

/** @param {HTMLElement} overview */
function masthead(overview) {
  const links = Object.entries(LINKS)
    .filter(([id]) => overview.querySelector(`#${id}`))
    .map(([id, text]) => h("a", { href: `#${id}` }, text));
  return h(
    "header",
    {},
    h("b", { class: "brand" }, h("span", {}, "connect", h("i", {}, "k"))),
    h("nav", {}, ...links),
    button(icon("theme"), switchTheme, { class: "quiet", "aria-label": "Switch light and dark" }),
  );
}

/** @param {Report} report */
function highlights(report) {
  const { agents, played, distinct, first_move: firstMove } = report;
  const [{ name, rating }] = agents;
  return h(
    "dl",
    { class: "highlights" },
    fact(
      "First place",
      h("span", {}, nameLink(name), ...badges(agents[0], report)),
      `${signed(rating.elo)} Elo`,
    ),
    fact("Games", commas(played), `${commas(distinct)} distinct`),
    fact("Moving first", `${signed(firstMove.elo)} Elo`, interval(firstMove)),
  );
}

/** @param {Report} report */
function introduction({
  event,
  board,
  entered,
  verdict,
  missing,
  missing_ids: ids,
  left_out: out,
}) {
  const why = h("a", { href: "#left-out" }, "See why");
  const warning = `This event is not complete. It lacks ${counted(missing, "game")}: ${ids}.`;
  return h(
    "div",
    { class: "introduction" },
    h("h1", { tabindex: -1 }, event.name || "Tournament"),
    h("p", { class: "lead" }, `${counted(entered, "agent")} · ${event.format} · ${board}`),
    verdict ? h("p", { class: "verdict" }, verdict) : null,
    missing > 0 ? h("p", { class: "problem" }, warning) : null,
    out.length > 0
      ? h("p", { class: "problem" }, `${counted(out.length, "agent")} did not load. `, why)
      : null,
  );
}

/** @param {Report} report */
function settingsSection({ event, agents }) {
  /** @param {string[][]} entries */
  const list = (entries) =>
    h("dl", {}, ...entries.flatMap(([key, value]) => [h("dt", {}, key), h("dd", {}, value)]));
  const lists = [list(Object.entries(event)), list(agents.map(({ name, agent }) => [name, agent]))];
  return section("settings", "Settings", "", h("div", { class: "halves" }, ...lists));
}

/** @type {(report: Report, games: GameBrowser) => Child[]} */
function findings(report, games) {
  /** @type {(one: number, other: number) => void} */
  const showPairing = (one, other) => {
    const [agent, against] = [one, other].map((place) => report.agents[place].name);
    location.hash = gamesAddress({ agent, against });
  };
  return [
    highlights(report),
    standingsSection(report),
    leftOutSection(report),
    versionSection(report),
    crossTableSection(report, showPairing),
    ...(report.referee ? [accuracySection(report.referee), openingSection(report.referee)] : []),
    h("div", { class: "halves" }, seatSection(report), reasonSection(report)),
    timeSection(report),
    games.element,
    settingsSection(report),
  ];
}

/** The overview stays in the document, hidden while another page is shown. */
class Pages {
  #report;
  #games;
  #overview;
  #other = h("div", { class: "page" });
  #title;
  /** @type {Map<string, Child[] | null>} Kept, so that Back finds the focus where it was. */
  #agents = new Map();

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
    this.#title = `${report.event.name ?? ""} · ${document.title}`;
    this.#games = report.played > 0 ? new GameBrowser(report) : null;
    const body = this.#games
      ? findings(report, this.#games)
      : [h("p", {}, "No game has been played yet."), leftOutSection(report)];
    this.#overview = h("div", { class: "page" }, introduction(report), ...body);
    document.body.append(masthead(this.#overview), h("main", {}, this.#overview, this.#other));
  }

  /** @type {(place: Place, fresh: boolean) => void} */
  show(place, fresh) {
    this.#turnTo(null, "");
    if (!("games" in place)) this.#games?.leave();
    const problem = this.#visit(place, fresh);
    if (problem) {
      const way = h("a", { href: "#" }, "Go to the start of the report");
      const head = pageHead(this.#report, "This link leads nowhere");
      this.#turnTo([head, h("p", { class: "problem" }, problem), h("p", {}, way)], "Not found");
    }
    if (fresh && this.#overview.hidden) this.#startAt(this.#other);
  }

  /** @type {(place: Place, fresh: boolean) => string | undefined} Or says what is wrong. */
  #visit(place, fresh) {
    if ("games" in place) {
      return this.#games ? this.#games.visit(place.games, fresh) : "No game has been played yet.";
    }
    if ("agent" in place) {
      const page = this.#agents.get(place.agent) ?? agentPage(this.#report, place.agent);
      if (!page) return `This report has no agent named “${place.agent}”.`;
      this.#agents.set(place.agent, page);
      this.#turnTo(page, place.agent);
    } else if (place.section === "") {
      if (fresh) this.#startAt(this.#overview);
    } else {
      const target = this.#overview.querySelector(`section#${CSS.escape(place.section)}`);
      if (!target) return `This report has no part named “${place.section}”.`;
      if (fresh) target.scrollIntoView();
      if (fresh) target.querySelector("h2")?.focus({ preventScroll: true });
    }
    return undefined;
  }

  /** @type {(page: Child[] | null, title: string) => void} No page is the overview. */
  #turnTo(page, title) {
    this.#overview.hidden = page !== null;
    fill(this.#other, ...(page ?? []));
    document.title = title ? `${title} · ${this.#title}` : this.#title;
  }

  /** @param {HTMLElement} page A screen reader then says its heading. */
  #startAt(page) {
    scrollTo(0, 0);
    if (document.readyState === "complete")
      page.querySelector("h1")?.focus({ preventScroll: true });
  }
}

/** @param {Report} report */
function present(report) {
  learnNames([...report.agents, ...report.left_out].map(({ name }) => name));
  const pages = new Pages(report);
  followAddress((place, fresh) => pages.show(place, fresh));
}

present(JSON.parse(fixture("#data").textContent ?? ""));
