/** What the page and a worker say to each other. */

import type { CallId, PackSource } from "./tasks.ts";

export type ToWorker = { module: WebAssembly.Module } | Assignment;

export interface Assignment {
  task: object;
  /** The pack's files, if this worker has not been sent them yet. */
  source?: PackSource;
  /** The calls in which the clock stopped earlier tries. */
  stalled: CallId[];
  /** Calls are counted from 0 over the whole task. From this one on, each is announced for a while. */
  announceFrom: number;
}

export type FromWorker =
  | { kind: "calling"; call: CallId; count: number; seconds: number; exact: boolean }
  | { kind: "returned" }
  | { kind: "progress"; played: number; matches: number }
  | { kind: "answer"; json: string }
  | { kind: "broken"; message: string };
