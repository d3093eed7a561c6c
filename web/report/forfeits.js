// Why an agent lost a game without losing on the board, and why one did not play at all.

import { h } from "../dom.js";
import { gamesAddress } from "./address.js";
import { commas, counted, gameWithId, REASONS, section, sum } from "./figures.js";
import { nameLink } from "./names.js";

/** @import { Agent, Game, Report } from "./types.d.ts" */

/** @param {string} text */
export const verbatim = (text) => h("pre", { class: "detail", tabindex: 0 }, text);

/** @type {(game: Game, report: Report) => HTMLElement[]} What went wrong, and the last output. */
export function forfeitTexts({ detail, output }, { outputs }) {
  const texts = detail ? [verbatim(detail)] : [];
  if (output === undefined) return texts;
  if (output === null) {
    return [...texts, h("p", { class: "note" }, "Its last output is in games.jsonl.")];
  }
  const printed = h("div", { class: "end-in-view", tabindex: 0 }, h("pre", {}, outputs[output]));
  return [...texts, h("p", { class: "note" }, "Its last output:"), printed];
}

/** @type {(agent: Agent, report: Report) => HTMLElement} */
export function forfeitSection({ name, forfeits, causes, total }, report) {
  const count = sum(Object.values(forfeits));
  if (count === 0) return section("forfeits", "Forfeits", "It forfeited no game.");
  const cards = causes.map(({ game: id, games }) => {
    const game = gameWithId(report, id);
    const opponent = report.agents[game.result === "first" ? game.first : game.second];
    const link = h("a", { href: gamesAddress({ agent: name, game: id }) }, `game ${commas(id)}`);
    return h(
      "article",
      { class: "cause" },
      h("h3", {}, `${REASONS[game.reason]}: ${counted(games, "game")}`),
      h(
        "p",
        {},
        games > 1 ? "First in " : "In ",
        link,
        `, at move ${game.columns.length + 1}, against `,
        nameLink(opponent.name),
      ),
      ...forfeitTexts(game, report),
    );
  });
  const others = count - sum(causes.map(({ games }) => games));
  const rest = `${counted(others, "more forfeit")} had other causes; games.jsonl has them all.`;
  const all = gamesAddress({ agent: name, where: "forfeit" });
  return section(
    "forfeits",
    "Forfeits",
    `It forfeited ${commas(count)} of ${counted(sum(total), "game")}. ` +
      "Those of one cause are shown once.",
    ...cards,
    others > 0 ? h("p", {}, rest) : null,
    h("p", {}, h("a", { href: all }, "Replay its forfeits")),
  );
}

/** @param {Report} report */
export function leftOutSection({ left_out: agents }) {
  if (agents.length === 0) return null;
  return section(
    "left-out",
    "Left out",
    "These agents did not load, so the event went on without them.",
    ...agents.map(({ name, error }) =>
      h("article", { class: "cause" }, h("h3", {}, nameLink(name)), verbatim(error)),
    ),
  );
}
