// What the server sends and takes. Columns and rows count from 0, at the bottom left.

import type { Cell, Checker, Side } from "./board/board.js";
import type { Deepening, Review, Value } from "./coach-types.js";
export type { Mistake, Review, Value } from "./coach-types.js";
export type { Cell, Checker, Mark, Side } from "./board/board.js";

export type Shape = { width: number; height: number; k: number };

/** A pasted grid has no moves of its own, and comes as an opaque setup. */
export type Position = { shape: Shape; setup?: string | null; moves: number[] };

export type BoardView = Position & {
  discs: Checker[];
  last: Cell | null;
  to_move: Side;
  /** By column, the row where a checker would land. */
  landing: (number | null)[];
  result: Side | "draw" | null;
  winning: Cell[];
  text: string;
};

export type Seat = { name: string; level: number | null };
export type Tally = {
  name: string;
  won: number;
  tied: number;
  lost: number;
  played: number;
  message: string;
};

export type Game = {
  number: number;
  board: BoardView;
  seats: Record<Side, Seat>;
  host_side: Side;
  computer_to_move: boolean;
  can_undo: boolean;
  can_redo: boolean;
  message: string;
};

export type State = {
  revision: number;
  host: string | null;
  shape: Shape;
  levels: { name: string; manner: string }[];
  tallies: Tally[];
  game: Game | null;
  /** Only in the answer to "leave". */
  farewell?: { message: string; tallies: Tally[] };
};

export type Names = Record<Side, string>;
export type Saved = Names & {
  id: number;
  position: Position;
  /** So many moves were given. "review" takes it too, and blames nobody for them. */
  opening: number;
  result: Side | "draw" | null;
  reason: string | null;
};
export type Diagram = {
  caption: string;
  width: number;
  height: number;
  discs: Checker[];
  marked: Cell[];
};

/** The routes that change nothing, with their answers. */
export type Answers = {
  rules: { greeting: string; points: string[]; diagrams: Diagram[] };
  board: BoardView;
  parse: BoardView;
  values: Deepening & { columns: (Value | null)[] };
  hint: { column: number; message: string };
  review: Review;
  save: { filename: string; text: string };
  open: { games: Saved[]; total: number; notes: string[] };
};

/** What fills the page. Its signal aborts when another screen takes its place. */
export type Screen = {
  title: string;
  element: HTMLElement;
  /** Called once it is on the page, and whenever the session or the connection changes. */
  update?: () => void;
  /** Gets the keys that no field wants, and says whether it used one. */
  press?: (key: string) => boolean;
};
