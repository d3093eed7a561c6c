// What the server sends and takes. Columns and rows count from 0, at the bottom left.

import type { Cell, Checker, Side } from "./board/board.js";
import type { Deepening, Review, Value } from "./coach-types.js";
import type { PuzzleAnswers } from "./puzzle-types.js";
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

export type Seat = { name: string; level: number | null; bot: boolean };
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
  /** So many moves were given. */
  opening: number;
  seats: Record<Side, Seat>;
  host_side: Side;
  computer_to_move: boolean;
  can_undo: boolean;
  can_redo: boolean;
  message: string;
  /** Why the bot that is to move did not. */
  fault: string | null;
};

export type State = {
  revision: number;
  host: string | null;
  shape: Shape;
  levels: { name: string; manner: string }[];
  tallies: Tally[];
  game: Game | null;
  longest_name: number;
  /** What the command line asked for. It is pending until a game has taken it up. */
  offer: { bot: string | null; from: BoardView | null; pending: boolean };
  /** Of whoever left last, until somebody gives a name. */
  farewell: { name: string; message: string; tallies: Tally[] } | null;
};

/** The routes that change the session. */
export type Change =
  "name" | "start" | "move" | "reply" | "undo" | "redo" | "retry" | "leave" | "return";

export type Names = Record<Side, string>;

/** A game with all that is known of it. */
export type Played = Names & {
  position: Position;
  /** So many moves were given, and nobody is blamed for them. */
  opening: number;
  /** Its line in a file, which the server heeds for as long as the moves are the same. */
  record?: string;
  result?: Side | "draw" | null;
  reason?: string | null;
  detail?: string;
};
export type Saved = Played & { id: number };
export type Diagram = {
  caption: string;
  width: number;
  height: number;
  discs: Checker[];
  marked: Cell[];
};

/** The routes that change nothing, with their answers. */
export type Answers = PuzzleAnswers & {
  rules: { greeting: string; points: string[]; diagrams: Diagram[] };
  board: BoardView;
  parse: BoardView;
  values: Deepening & { columns: (Value | null)[] };
  hint: { column: number; message: string };
  review: Review;
  shape: { field: keyof Shape | null; message: string; playable: boolean };
  share: Record<"position" | "game", Record<string, string>>;
  link: Played;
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
