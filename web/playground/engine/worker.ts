/** A Web Worker that carries out one task at a time. The page may end it at any moment. */

import { Instances, type Listener } from "./instances.ts";
import type { Assignment, FromWorker, ToWorker } from "./messages.ts";

/** The page hears that work goes on about this often. */
const NEWS_MS = 100;
/** Reading the clock costs about as much as a short turn, so few calls do it. */
const CALLS_PER_LOOK = 8;
/** More calls than the fastest machine makes between two pieces of news. */
const ANNOUNCED_CALLS = 200_000;

const post = (message: FromWorker) => postMessage(message);

let instances: Instances | undefined;
let announceFrom = Infinity;
let calls = 0;
/** The limit that the page's clock is keeping to, while it runs. */
let limit: number | undefined;
let lastCall = 0;
let lastProgress = 0;

const listener: Listener = {
  calling(call, seconds) {
    const count = calls++;
    const exact = count >= announceFrom && count < announceFrom + ANNOUNCED_CALLS;
    if (
      exact ||
      seconds < (limit ?? Infinity) ||
      (count % CALLS_PER_LOOK === 0 && performance.now() - lastCall > NEWS_MS)
    ) {
      [limit, lastCall] = [seconds, performance.now()];
      post({ kind: "calling", call, count, seconds, exact });
    }
  },
  returned() {
    if (limit !== undefined) post({ kind: "returned" });
    limit = undefined;
  },
  progress(played, matches) {
    if (performance.now() - lastProgress < NEWS_MS) return;
    lastProgress = performance.now();
    post({ kind: "progress", played, matches });
  },
};

function carryOut({ task, source, stalled, announceFrom: from }: Assignment): string {
  if (!instances) throw new Error("the engine did not start");
  [calls, announceFrom, lastProgress] = [0, from, performance.now()];
  return instances.answer(JSON.stringify({ task, source, stalled }));
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) instances = new Instances(data.module, listener);
    else post({ kind: "answer", json: carryOut(data) });
  } catch (error) {
    post({ kind: "broken", message: error instanceof Error ? error.message : String(error) });
  }
};
