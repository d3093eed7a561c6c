// Draws a tournament's report from the data that the file carries.

import { button, fixture, h, icon } from "../dom.js";
import { accuracySection, openingSection } from "./accuracy.js";
import { crossTableSection } from "./cross-table.js";
import { commas, counted, interval, nameOf, section, signed } from "./figures.js";
import { GameBrowser } from "./games.js";
import { reasonSection, seatSection } from "./outcomes.js";
import { standingsSection } from "./standings.js";
import { timeSection } from "./times.js";

/** @import { Child } from "../dom.js" */
/** @import { Report } from "./types.d.ts" */

const LINKS = {
  standings: "Standings",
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

/** @param {Report} report */
function masthead({ played, referee }) {
  const links = Object.entries(LINKS)
    .filter(([id]) => referee || id !== "accuracy")
    .map(([id, text]) => h("a", { href: `#${id}` }, text));
  return h(
    "header",
    {},
    h("b", { class: "brand" }, h("span", {}, "connect", h("i", {}, "k"))),
    h("nav", {}, ...(played > 0 ? links : [])),
    button(icon("theme"), switchTheme, { class: "quiet", "aria-label": "Switch light and dark" }),
  );
}

/** @param {Report} report */
function highlights({ agents, played, distinct, first_move: firstMove }) {
  /** @type {(label: string, figure: Child, note: string) => HTMLElement} */
  const fact = (label, figure, note) =>
    h("div", { class: "card" }, h("dt", {}, label), h("dd", {}, figure, h("small", {}, note)));
  const [{ name, rating }] = agents;
  return h(
    "dl",
    { class: "highlights" },
    fact("First place", nameOf(name), `${signed(rating.elo)} Elo`),
    fact("Games", commas(played), `${commas(distinct)} distinct`),
    fact("Moving first", `${signed(firstMove.elo)} Elo`, interval(firstMove)),
  );
}

/** @param {Report} report */
function introduction({ event, board, entered, verdict, missing, missing_ids: ids }) {
  const warning = `This event is not complete. It lacks ${counted(missing, "game")}: ${ids}.`;
  return h(
    "div",
    { class: "introduction" },
    h("h1", {}, event.name || "Tournament"),
    h("p", { class: "lead" }, `${counted(entered, "agent")} · ${event.format} · ${board}`),
    verdict ? h("p", { class: "verdict" }, verdict) : null,
    missing > 0 ? h("p", { class: "problem" }, warning) : null,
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

/** @param {Report} report */
function findings(report) {
  const games = new GameBrowser(report);
  return [
    highlights(report),
    standingsSection(report),
    crossTableSection(report, (one, other) => games.showPairing(one, other)),
    ...(report.referee ? [accuracySection(report.referee), openingSection(report.referee)] : []),
    h("div", { class: "halves" }, seatSection(report), reasonSection(report)),
    timeSection(report),
    games.element,
    settingsSection(report),
  ];
}

/** @param {Report} report */
function present(report) {
  document.title = `${report.event.name ?? ""} · ${document.title}`;
  const body = report.played > 0 ? findings(report) : [h("p", {}, "No game has been played yet.")];
  document.body.append(masthead(report), h("main", {}, introduction(report), ...body));
}

present(JSON.parse(fixture("#data").textContent ?? ""));
