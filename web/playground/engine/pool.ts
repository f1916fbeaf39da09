/** Some Web Workers and a queue of tasks for them. */

import type { Assignment, FromWorker, ToWorker } from "./messages.ts";
import type { CallId, PackSource, Tasks } from "./tasks.ts";

/** A task that is no longer wanted may run on for this long, since a new worker takes time to start. */
const GRACE_MS = 80;
/** The clock counts ticks and not the time of day, so a closed lid or a frozen tab accuses nobody. */
const TICK_MS = 500;
/** A call is given up only after this many times the command line's limit, as the machine may be slow. */
const SLOWNESS = 4;

/** Something that the user can mend. The message names the cause and the next step. */
export class Refusal extends Error {}

/** What every pool shares. */
export interface Supplies {
  module: WebAssembly.Module;
  workerUrl: string;
  sources: Map<string, PackSource>;
}

export interface Wishes {
  /** Once it is aborted, the task's promise is rejected. */
  signal?: AbortSignal;
  /** Whether to go before the tasks that are waiting. */
  urgent?: boolean;
  onProgress?(played: number, matches: number): void;
}

interface Job extends Wishes {
  assignment: Assignment;
  pack: string | undefined;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

/** The latest call that a worker told of, and how long it has been silent since. */
interface Silence {
  news: Extract<FromWorker, { kind: "calling" }>;
  ticks: number;
}

interface Member {
  worker: Worker;
  /** The keys of the packs that it has loaded. */
  packs: Set<string>;
  job?: Job;
  silence?: Silence;
}

export class Pool {
  private readonly members = new Set<Member>();
  private waiting: Job[] = [];
  private hold: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly supplies: Supplies,
    private readonly size: number,
  ) {
    setInterval(() => this.tick(), TICK_MS);
  }

  run<K extends keyof Tasks>(kind: K, input: Tasks[K][0], wishes: Wishes = {}): Promise<Tasks[K][1]> {
    return new Promise((resolve, reject) => {
      wishes.signal?.throwIfAborted();
      const named = input as { pack?: string; contest?: { pack: string } };
      const job: Job = {
        ...wishes,
        assignment: { task: { kind, ...input }, stalled: [], announceFrom: Infinity },
        pack: named.pack ?? named.contest?.pack,
        resolve: (value) => resolve(value as Tasks[K][1]),
        reject,
      };
      wishes.signal?.addEventListener("abort", () => this.cancel(job), { once: true });
      this.waiting[wishes.urgent ? "unshift" : "push"](job);
      this.assign();
    });
  }

  /** Starts a worker now, so that it is ready by the time there is work. */
  warm(): void {
    if (this.members.size === 0) this.add();
  }

  /** Starts no task for this long. */
  holdBack(ms: number): void {
    clearTimeout(this.hold);
    this.hold = setTimeout(() => {
      this.hold = undefined;
      this.assign();
    }, ms);
  }

  private add(): Member {
    const member: Member = { worker: new Worker(this.supplies.workerUrl), packs: new Set() };
    member.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(member, data);
    member.worker.onerror = (event) =>
      this.hear(member, { kind: "broken", message: event.message ?? "a worker did not start" });
    member.worker.postMessage({ module: this.supplies.module } satisfies ToWorker);
    this.members.add(member);
    return member;
  }

  private remove(member: Member): void {
    member.worker.terminate();
    this.members.delete(member);
  }

  private assign(): void {
    if (this.hold !== undefined) return;
    for (let job = this.waiting[0]; job; job = this.waiting[0]) {
      const idle = [...this.members].find((member) => !member.job);
      const member = idle ?? (this.members.size < this.size ? this.add() : undefined);
      if (!member) return;
      member.job = this.waiting.shift();
      const source =
        job.pack === undefined || member.packs.has(job.pack) ? undefined : this.supplies.sources.get(job.pack);
      member.worker.postMessage({ ...job.assignment, source } satisfies ToWorker);
    }
  }

  private hear(member: Member, message: FromWorker): void {
    const job = member.job;
    if (!this.members.has(member)) return;
    switch (message.kind) {
      case "calling":
        member.silence = { news: message, ticks: 0 };
        return;
      case "returned":
        member.silence = undefined;
        return;
      case "progress":
        if (!job?.signal?.aborted) job?.onProgress?.(message.played, message.matches);
        return;
      case "broken":
        this.remove(member);
        job?.reject(new Error(message.message));
        break;
      case "answer": {
        const answer = JSON.parse(message.json) as { value?: unknown; refusal?: string; broken?: string };
        member.job = undefined;
        if (answer.refusal !== undefined) job?.reject(new Refusal(answer.refusal));
        else if (answer.broken !== undefined) job?.reject(new Error(answer.broken));
        else {
          if (job?.pack !== undefined) member.packs.add(job.pack);
          job?.resolve(answer.value);
        }
      }
    }
    this.assign();
  }

  private cancel(job: Job): void {
    job.reject(job.signal?.reason);
    this.waiting = this.waiting.filter((other) => other !== job);
    const member = [...this.members].find((it) => it.job === job);
    if (!member) return;
    setTimeout(() => {
      if (member.job !== job || !this.members.has(member)) return;
      this.remove(member);
      this.add();
      this.assign();
    }, GRACE_MS);
  }

  /**
   * The last resort against a call that no operation count can stop. A worker tells of only a few of its
   * calls, so after a first silence the task is tried again with each call announced. After a second, it
   * is tried with that call given up, which makes the level one for review and not a failure.
   */
  private tick(): void {
    for (const member of [...this.members]) {
      const { job, silence } = member;
      if (!job || !silence) continue;
      const { call, count, seconds, exact } = silence.news;
      if (++silence.ticks * TICK_MS < seconds * 1000 * (exact ? SLOWNESS : 1)) continue;
      this.remove(member);
      const isKnown = (other: CallId) => other.seed === call.seed && other.number === call.number;
      if (exact && job.assignment.stalled.some(isKnown)) {
        job.reject(new Refusal("the script is too intricate for this page; split up its largest expression"));
      } else {
        if (exact) job.assignment.stalled.push(call);
        else job.assignment.announceFrom = count;
        this.waiting.unshift(job);
      }
      this.assign();
    }
  }
}
