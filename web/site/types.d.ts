// What passes between the page and its Workers.

export type Reply = { ok: boolean; answer: any };

/** A column of -1 means that the search was stopped. */
export type Move = { revision: number; column: number };

export type Setup = { module: WebAssembly.Module; mebibytes: number; seed: number };

export type SessionRequest = { route: string; body?: string } | { move: Move };

/** A null reply means that the request is a job, to be run on the saved state. */
export type SessionResult = { reply: Reply | null; saved?: string; notice: string | null };

export type JobRequest = { route: string; body: string; saved?: string; ticket: string };
export type JobResult = Reply | { move: Move };

/** The state as the engine saved it, and as the build that is named showed it. */
export type Kept = { saved: string; shown: unknown; build: string };

declare global {
  /** site/assemble.js writes this at the top of the service worker. */
  const SITE: { build: string; page: string; files: string[] };
}
