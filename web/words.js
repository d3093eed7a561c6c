// Small phrases that several screens share.

import { server } from "./server.js";

/** @import {BoardView, Game, Names} from "./types.js" */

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
 * @returns {Names}
 */
export const namesOf = ({ seats }) => ({ first: seats.first.name, second: seats.second.name });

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
