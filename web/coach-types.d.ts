// What the coach sends. Columns and rows count from 0, at the bottom left.

import type { Cell, Side } from "./board/board.js";

/** The lean is -1, 0 or 1 if proven, and else an estimate in between. */
export type Value = {
  proven: boolean;
  outcome: "win" | "draw" | "loss" | null;
  lean: number;
  text: string;
  best?: boolean;
};

/** For the board before the mistake. The side is whose checker comes there. */
export type ReasonMark = Cell & {
  kind:
    "played" | "better" | "step" | "target" | "under" | "claimed" | "paired" | "filled" | "part";
  side?: Side;
  step?: number;
};

export type Mistake = {
  ply: number;
  side: Side;
  played: Cell;
  better: Cell;
  before: Value;
  after: Value;
  reason: string;
  title: string;
  text: string;
  /** The empty cells that complete the lines. */
  cells: Cell[];
  lines: Cell[][];
  marks: ReasonMark[];
  legend: { mark: ReasonMark; text: string }[];
  /** Whether the text counts rows. */
  rows: boolean;
  reply: Cell | null;
  /** Best play from before the mistake, beginning with it and with the better move. */
  line: number[];
  better_line: number[];
};

/** An answer that asking again may improve, and how long the server may think each time. */
export type Deepening = { complete: boolean; round_milliseconds: number };

export type Review = Deepening & {
  /** After each number of moves, for the first player. */
  graph: Value[];
  mistakes: Mistake[];
  /** Oversights that did not change the result, as far as is proven. */
  remarks: Mistake[];
  turning: number | null;
  summary: string;
};
