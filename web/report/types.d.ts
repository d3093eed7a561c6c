// What tournament/report/page_data.cpp and page_games.cpp write. Times are in nanoseconds.

export type Tally = [wins: number, draws: number, losses: number];
export type Forfeit = "time" | "illegal" | "crash";
export type Reason = "line" | "full" | Forfeit;

export interface Rating {
  elo: number;
  low: number;
  high: number;
}

export interface Times {
  moves: number;
  total: number;
  longest: number;
  /** Games by their mean time a move: at n, those from 2^(n-1) to 2^n. */
  paces: number[];
}

/** So many forfeits had one cause, as in this game. */
export interface Cause {
  game: number;
  games: number;
}

export interface WorstMove {
  game: number;
  /** From 1. */
  move: number;
  /** Where proven: in how many of the winner's moves it would have won, and can now lose. */
  win_in?: number;
  loss_in?: number;
}

export interface Agent {
  name: string;
  agent: string;
  /** From 1 in a ladder, and otherwise 0. */
  version: number;
  retired: boolean;
  rating: Rating;
  /** Its lead over the next in the standings. */
  gap: Rating | null;
  gap_from_prior: boolean;
  /** Where these three, and not the rating, decide the order. */
  points: number | null;
  buchholz: number | null;
  rounds_won: number | null;
  total: Tally;
  first: Tally;
  second: Tally;
  /** These two go by the order of the standings. The first is of the games that it began. */
  first_against: Tally[];
  above: (number | null)[];
  forfeits: Record<Forfeit, number>;
  wins_by_forfeit: number;
  times: Times | null;
  /** The report holds the games of these two. */
  causes: Cause[];
  worst: WorstMove[];
}

export interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

export type Test = "good" | "perfect" | "good_at_stake";

type Shares = Record<Test, number | null> & Record<`${Test}_range`, [number, number] | null>;

/** As in `report --json`. */
export interface AgentAccuracy extends Shares {
  name: string;
  moves: number;
  good_moves: number;
  mistakes: number;
  perfect_moves: number;
  unproven_moves: number;
  wins_held: number;
  wins_thrown_away: number;
  draws_lost: number;
  openings: Record<"won" | "drawn" | "lost" | "unknown", Results> & {
    points_due: number;
    points: number;
  };
}

export interface Referee {
  agents: AgentAccuracy[];
  notes: string[];
}

/** The move counts from 1, and the column from 0. */
export type Mistake = [move: number, better?: number];

export interface GameAnalysis {
  /** A letter a position from the opening's end on: f or s for the winner, d for a draw, or ?. */
  outlook: string;
  mistakes: Mistake[];
  deciding?: number;
  /** By seat: the outcome that it had in hand, if it ended with less. */
  wasted: ("win" | "draw" | "")[];
}

export interface Game {
  id: number;
  /** Places in the standings, from 0. */
  first: number;
  second: number;
  columns: number[];
  /** So many of the moves were given. */
  opening: number;
  result: "first" | "second" | "draw";
  reason: Reason;
  line: [column: number, row: number][];
  detail?: string;
  /** The forfeiter's last output, among the report's; null if there was no room for it. */
  output?: number | null;
  thinking?: [number, number];
  analysis?: GameAnalysis;
}

export interface Report {
  event: Record<string, string>;
  width: number;
  height: number;
  board: string;
  entered: number;
  played: number;
  distinct: number;
  missing: number;
  missing_ids: string;
  first_move: Rating;
  verdict: string;
  notes: string[];
  anchor: string | null;
  agents: Agent[];
  /** Those that were entered, and have no game yet. */
  idle: string[];
  left_out: { name: string; error: string }[];
  referee: Referee | null;
  /** The size of the random sample. Any further games have forfeits or worst moves. */
  drawn: number;
  games: Game[];
  outputs: string[];
}
