// Small phrases that several screens share.

import { server } from "./server.js";

/** @import {BoardView, Game, Played, Shape} from "./types.js" */

export const COLOUR = { first: "red", second: "black" };
export const SIDES = /** @type {const} */ (["first", "second"]);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} sentence Begins in lower case, and gains the player's name if that is known. */
export function addressed(sentence) {
  return server.state.host ? `${server.state.host}, ${sentence}` : capitalised(sentence);
}

/**
 * @param {Game} game
 * @returns {Played}
 */
export function playedOf({ board: { shape, setup, moves }, seats, opening }) {
  const position = { shape, setup, moves };
  return { position, first: seats.first.name, second: seats.second.name, opening };
}

/** @param {BoardView} board So many of its checkers were pasted, and come before move 1. */
export const pastedCount = ({ discs, moves }) => discs.length - moves.length;

/** @param {Shape} shape */
export const shapeText = ({ width, height, k }) =>
  `${width} columns, ${height} rows, ${k} in a row`;

const FORFEITS = new Map([
  ["time", "ran out of time"],
  ["illegal", "made an illegal move"],
  ["crash", "crashed"],
]);

/** @param {Played} game Gives "Bo crashed", or nothing if the board decided. */
export function forfeitText({ first, second, result, reason }) {
  const fault = FORFEITS.get(reason ?? "");
  return fault ? `${result === "first" ? second : first} ${fault}` : "";
}

/** @param {BoardView} board */
export function statusText({ result, to_move }) {
  if (result === "draw") return "It is a tie";
  return capitalised(result ? `${COLOUR[result]} has won` : `${COLOUR[to_move]} to move`);
}

/** @param {BoardView} board */
export function lastMove({ last, discs }) {
  const side = discs.at(-1)?.side;
  if (!last || !side) return "";
  return `${capitalised(COLOUR[side])} is in column ${last.column + 1}, row ${last.row + 1}.`;
}
