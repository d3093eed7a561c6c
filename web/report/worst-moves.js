// An agent's plainest mistakes, each on a board.

import { checkerIcon } from "../board/board.js";
import { h } from "../dom.js";
import { gamesAddress } from "./address.js";
import { mistakeAt, mistakeMarks, stakesOf } from "./commentary.js";
import { checkersOf, diagram, SEATS } from "./diagram.js";
import { commas, counted, gameWithId, section } from "./figures.js";
import { nameLink } from "./names.js";

/** @import { Agent, AgentAccuracy, Report, WorstMove } from "./types.d.ts" */

/** @type {(worst: WorstMove, report: Report) => HTMLElement} */
function worstMoveCard({ game: id, move, win_in: winIn, loss_in: lossIn }, report) {
  const game = gameWithId(report, id);
  const shown = checkersOf(game).slice(0, move);
  const { board, element } = diagram(report);
  board.show(shown);
  board.mark(mistakeMarks(game, shown) ?? []);
  board.element.setAttribute("aria-label", `The board after move ${move} of game ${id}`);

  const { had, left } = stakesOf(game, move);
  const better = mistakeAt(game, move)?.[1];
  /** @type {(outcome: string, moves?: number) => string} */
  const within = (outcome, moves) => (moves ? `${outcome} in ${moves}` : outcome);
  const played = `Column ${game.columns[move - 1] + 1}`;
  const [seat, other] = [SEATS[(move - 1) % 2], SEATS[move % 2]];
  const href = gamesAddress({ agent: report.agents[game[seat]].name, game: id, move });
  return h(
    "li",
    {},
    element,
    h(
      "p",
      {},
      checkerIcon(seat),
      h("b", {}, ` ${played} turned ${within(had, winIn)} into ${within(left, lossIn)}.`),
      better === undefined ? null : ` Column ${better + 1} keeps ${had}.`,
    ),
    h(
      "p",
      { class: "note" },
      h("a", { href }, `Move ${move} of game ${commas(id)}`),
      `, moving ${seat} against `,
      nameLink(report.agents[game[other]].name),
    ),
  );
}

/** @type {(agent: Agent, accuracy: AgentAccuracy | undefined, report: Report) => HTMLElement} */
export function worstMoveSection({ worst }, accuracy, report) {
  /** @type {(note: string, ...children: HTMLElement[]) => HTMLElement} */
  const card = (note, ...children) => section("worst-moves", "Worst moves", note, ...children);
  if (!accuracy) return card("Run “connectk report FOLDER --referee” to have its moves judged.");
  const { mistakes, moves, good_moves: good } = accuracy;
  const open = moves - good - mistakes;
  const found =
    `The referee found ${counted(mistakes, "mistake")} in its ${counted(moves, "move")}` +
    (open > 0 ? `, of which ${commas(open)} could not be judged.` : ".");
  if (worst.length === 0) return card(found);
  return card(
    `${found} These missed the nearest wins, or allowed the nearest losses. ` +
      "The move is crossed and a better one ticked; “in 3” counts the winner’s own moves.",
    h("ol", { class: "worst" }, ...worst.map((move) => worstMoveCard(move, report))),
  );
}
