// One agent's page: its results, its forfeits and its worst moves.

import { h } from "../dom.js";
import { shareCell } from "./accuracy.js";
import { agentAddress, gamesAddress } from "./address.js";
import { outcomeKey, tallyBar } from "./bars.js";
import { SEATS } from "./diagram.js";
import {
  chance,
  commas,
  counted,
  duration,
  fact,
  interval,
  percent,
  scoreOf,
  section,
  signed,
  spelled,
  sum,
  table,
  talliesAgainst,
} from "./figures.js";
import { forfeitSection, verbatim } from "./forfeits.js";
import { badges, botOf, nameLink } from "./names.js";
import { versionSection } from "./versions.js";
import { worstMoveSection } from "./worst-moves.js";

/** @import { Child } from "../dom.js" */
/** @import { Report, Tally } from "./types.d.ts" */

/** @type {(report: Report, title: string, ...children: Child[]) => HTMLElement} */
export function pageHead({ event }, title, ...children) {
  const back = h("a", { href: "#" }, `← ${event.name || "Tournament"}`);
  const heading = h("h1", { tabindex: -1 }, title);
  return h("div", { class: "introduction" }, h("p", {}, back), heading, ...children);
}

/** @type {(report: Report, place: number) => HTMLElement} */
function ownHighlights({ agents, anchor, referee }, place) {
  const { name, rating, total, times } = agents[place];
  /** @type {(label: string, tally: Tally) => HTMLElement} */
  const score = (label, tally) =>
    fact(label, sum(tally) > 0 ? percent(scoreOf(tally)) : "No games", spelled(tally));
  const accuracy = referee?.agents[place];
  const zero = anchor === null ? "the average" : "the anchor";
  return h(
    "dl",
    { class: "highlights own" },
    fact(
      "Elo",
      signed(rating.elo),
      name === anchor ? "The zero" : `${interval(rating)}, against ${zero}`,
    ),
    score("Score", total),
    ...SEATS.map((seat) => score(`Moving ${seat}`, agents[place][seat])),
    times &&
      fact("Mean move", duration(times.total / times.moves), `Longest ${duration(times.longest)}`),
    accuracy
      ? fact(
          "Good at stake",
          shareCell(accuracy, "good_at_stake"),
          `${commas(accuracy.wins_thrown_away)} of ${counted(accuracy.wins_held, "win")} thrown away`,
        )
      : null,
  );
}

/** @type {(report: Report, place: number) => HTMLElement} */
function opponentSection(report, place) {
  const { name, above } = report.agents[place];
  const rows = report.agents.flatMap((opponent, other) => {
    const { first, second, both } = talliesAgainst(report, place, other);
    if (sum(both) === 0) return [];
    const href = gamesAddress({ agent: name, against: opponent.name });
    const label = `${counted(sum(both), "game")} against ${opponent.name}`;
    return [
      [
        h("span", {}, nameLink(opponent.name), ...badges(opponent, report)),
        h("td", { class: "wide" }, tallyBar(both)),
        ...[both, first, second].map((tally) => tally.join("–")),
        signed(opponent.rating.elo),
        chance(above[other]),
        h("a", { href, "aria-label": label }, commas(sum(both))),
      ],
    ];
  });
  const score = h("th", { scope: "col", class: "wide" }, "Score");
  const heads = ["Opponent", score, "Results", "Moving first", "Moving second", "Their Elo"];
  return section(
    "opponents",
    "Against each opponent",
    "Results are wins, draws and losses. “Above” is how sure it is, from all games of the event, " +
      "that this agent is the stronger.",
    table("Opponents", [...heads, "Above", "Games"], rows),
    outcomeKey(),
  );
}

/** @type {(report: Report, place: number) => HTMLElement} For going through a class in order. */
function neighbours({ agents }, place) {
  /** @type {(other: number, text: string) => Child} */
  const link = (other, text) =>
    other in agents ? h("a", { href: agentAddress(agents[other].name) }, text) : null;
  const games = h("a", { href: gamesAddress({ agent: agents[place].name }) }, "Its games");
  const links = [games, link(place - 1, "Previous place"), link(place + 1, "Next place")];
  return h("p", { class: "neighbours" }, ...links);
}

/** @type {(error: string) => HTMLElement} */
const ownErrorSection = (error) =>
  section(
    "not-loaded",
    "Left out",
    "It did not load, so the event went on without it.",
    verbatim(error),
  );

/** @type {(report: Report, name: string) => Child[] | null} Nothing if there is no such agent. */
export function agentPage(report, name) {
  const { agents, referee } = report;
  const error = report.left_out.find((agent) => agent.name === name)?.error;
  const failure = error === undefined ? null : ownErrorSection(error);
  // NAME@VERSION finds the current version too, so such a link outlasts the next edit.
  const agent =
    agents.find((each) => each.name === name) ??
    agents.find((each) => each.version > 0 && `${botOf(each)}@${each.version}` === name);
  if (!agent) {
    if (failure) return [pageHead(report, name), failure];
    const idle = h("p", { class: "lead" }, "It has not played a game yet.");
    return report.idle.includes(name) ? [pageHead(report, name, idle)] : null;
  }
  const place = agents.indexOf(agent);
  const version = agent.version > 0 ? ` · version ${agent.version}` : "";
  const about = `Place ${place + 1} of ${agents.length}${version} · ${agent.agent}`;
  const lead = h("p", { class: "lead" }, about, ...badges(agent, report));
  return [
    pageHead(report, agent.name, lead, neighbours(report, place)),
    failure,
    ownHighlights(report, place),
    versionSection(report, agent),
    forfeitSection(agent, report),
    worstMoveSection(agent, referee?.agents[place], report),
    opponentSection(report, place),
  ];
}
