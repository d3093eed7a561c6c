// What the puzzle routes send. Neither keeps anything: each request brings all that it is about.

import type { Cell } from "./board/board.js";
import type { BoardView } from "./types.js";

/** What a move must achieve. The page only hands it back. */
export type Goal = { kind: "win" | "keep_win" | "hold" | "survive"; moves: number };

export type Puzzle = {
  board: BoardView;
  goal: Goal;
  /** The task, and what is proven of it or where it comes from. */
  text: string;
  note: string;
  /** Of a puzzle that was asked for by level: its own, and the next after either ending. */
  levels?: { now: number; solved: number; failed: number };
};

/** The last of a puzzle's hints names the column. */
export type Hint = { text: string; cells: Cell[]; column: number | null };

export type Attempt = {
  ruling: "solved" | "right" | "slower" | "wrong" | "shown" | "unproven";
  text: string;
  /** The move, and what follows it. */
  line: number[];
  /** After a right move: what is left of the puzzle at the end of the line. */
  next?: Puzzle;
  /** Only if no column was given. */
  hints?: Hint[];
};

/** A newer request cut this one short, so its answer is of no use. */
type Interruptible = { interrupted: boolean };

export type PuzzleAnswers = {
  /**
   * Takes {shape, level, seed, theme?: "attack" | "defence"}, or {shape, date: {year, month, day}},
   * or a mistake as {position, played}.
   */
  puzzle: Interruptible & (Puzzle | { board: null; text: string });
  /** Takes {position, goal, column}. Without a column it gives the solution and the hints. */
  attempt: Interruptible & Attempt;
};
