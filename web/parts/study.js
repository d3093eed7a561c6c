// What is on the analysis board: a game, and the lines that were tried beside it. It belongs to the
// tab, and survives a reload.

import { server } from "../server.js";
import { persisted } from "../storage.js";

/** @import {Played, Position} from "../types.js" */

/**
 * Each line holds all of its moves from the start, and the first is the main line. The offset counts
 * the checkers of a pasted board.
 * @typedef {{game: Played | null, lines: number[][], line: number, ply: number, offset: number}} Study
 */

/** @type {Study} */
const EMPTY = { game: null, lines: [[]], line: 0, ply: 0, offset: 0 };

export const study = persisted("sessionStorage", EMPTY, "study");

/** The last few studies with moves of one's own that others replaced, the newest last. */
const shelf = persisted("sessionStorage", { studies: /** @type {Study[]} */ ([]) }, "shelf");

/**
 * @param {Position} position
 * @returns {Played}
 */
export function nameless({ shape, setup = null, moves }) {
  return { position: { shape, setup, moves }, first: "Red", second: "Black", opening: 0 };
}

const mainGame = () => study.game ?? nameless({ shape: server.state.shape, moves: [] });

/**
 * Whether one is the beginning of the other.
 * @param {number[]} one
 * @param {number[]} other
 */
const agree = (one, other) => one.slice(0, other.length).every((move, ply) => move === other[ply]);

/**
 * The line on show, to its end. A record and its result belong to the game's own moves alone.
 * @returns {Played}
 */
export function studiedGame() {
  const game = mainGame();
  const moves = study.lines[study.line];
  if (`${moves}` === `${game.position.moves}`) return game;
  const fork = moves.findIndex((move, ply) => move !== game.position.moves[ply]);
  const opening = fork < 0 ? game.opening : Math.min(game.opening, fork);
  return { position: { ...game.position, moves }, first: game.first, second: game.second, opening };
}

/** @param {number[]} moves Goes to their end, in a line that has them, or grows to, or is new. */
export function follow(moves) {
  const lines = [...study.lines];
  // A game's record stays as it was, so play beyond its end is a line of its own.
  const fits = (/** @type {number[]} */ line) =>
    agree(line, moves) && (line.length >= moves.length || line !== lines[0] || !study.game?.record);
  let line = fits(lines[study.line]) ? study.line : lines.findIndex(fits);
  if (line < 0) line = lines.push(moves) - 1;
  if (lines[line].length < moves.length) lines[line] = moves;
  Object.assign(study, { game: mainGame(), lines, line, ply: moves.length });
}

/** @param {Played} game Takes the board, and puts what was tried there on the shelf. */
export function replaceStudy(game) {
  const { lines } = study;
  if (lines.length > 1 || lines[0].length > mainGame().position.moves.length) {
    shelf.studies = [...shelf.studies, { ...study }].slice(-8);
  }
  const { moves } = game.position;
  Object.assign(study, EMPTY, { game, lines: [moves], ply: moves.length });
}

export const hasEarlierStudy = () => shelf.studies.length > 0;

/** What is on the board goes to the back, so that each comes round in turn. */
export function restoreEarlierStudy() {
  const earlier = shelf.studies.at(-1);
  shelf.studies = [{ ...study }, ...shelf.studies.slice(0, -1)];
  Object.assign(study, earlier);
}

/** @param {Played} game */
function isUnderStudy(game) {
  /** @param {Played} played */
  const start = ({ position: { shape, setup }, first, second }) =>
    JSON.stringify([shape.width, shape.height, shape.k, setup ?? null, first, second]);
  const { moves } = game.position;
  return start(game) === start(mainGame()) && study.lines.some((line) => agree(line, moves));
}

/**
 * Puts a game on the analysis board, and goes there. If it is there already, its lines stay.
 * @param {Played} game
 * @param {number} [ply]
 * @param {number[]} [line] To show in place of the game's moves.
 */
export function analyse(game, ply = game.position.moves.length, line = game.position.moves) {
  if (study.lines[0].length === 0 || !isUnderStudy(game)) replaceStudy(game);
  follow(game.position.moves);
  follow(line);
  study.ply = ply;
  location.hash = "analysis";
}
