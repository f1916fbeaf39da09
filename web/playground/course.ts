/** A pack's levels, how the latest script that compiles fares in each, and which one the user is on. */

import type { Engine, Pack } from "./engine/engine.ts";
import type { Contest, LevelInfo, LevelOutcome, PlacedFault, ScriptFile } from "./engine/tasks.ts";
import { sameFiles } from "./storage/entries.ts";
import type { Work } from "./storage/work.ts";

/** Most verdicts come sooner than this, and "Playing…" would only flicker before them. */
const OVERDUE_MS = 250;

/**
 * The other levels wait this long for the selected one and its match. If typing goes on they never start,
 * which leaves a small machine's cores to the editor.
 */
const HEAD_START_MS = 250;

export type Change = "gained" | "broke" | "starred" | "unstarred";

/** How one level stands. */
export interface Standing {
  level: LevelInfo;
  /** The latest that is known. */
  outcome?: LevelOutcome;
  /** Whether the outcome is that of `Course.files`, and not of earlier ones. */
  isFresh: boolean;
  /** Matches played so far, while the level is being played. */
  played?: number;
  /** Whether it has been waiting for its new outcome so long that the old one must not stay on show. */
  isOverdue?: boolean;
  /** Against the script before this one. */
  change?: Change;
  /** Why there is no outcome, if the engine failed. */
  failure?: string;
}

export class Course {
  /** The latest files that compiled. */
  files: ScriptFile[] | undefined;
  /** Why the editor's files don't compile, if they don't. */
  problem: PlacedFault | undefined;
  readonly standings: Standing[];
  selected: Standing;
  onChange: () => void = () => undefined;
  /** Whether the editor holds a text that has not been compiled yet. */
  isBehind = true;
  private compiling = new AbortController();
  private readonly playing = new Map<Standing, AbortController>();

  constructor(
    private readonly engine: Engine,
    readonly pack: Pack,
    private readonly work: Work,
  ) {
    this.standings = pack.levels.map((level) => ({ level, isFresh: false }));
    // A pack has at least one level.
    this.selected = this.find(work.level) ?? (this.standings[0] as Standing);
  }

  find(id: string | null | undefined): Standing | undefined {
    return this.standings.find((standing) => standing.level.id === id);
  }

  contest(level: LevelInfo, files: ScriptFile[]): Contest {
    return { pack: this.pack.source.key, level: level.id, player: { name: "bot", files } };
  }

  get isRunning(): boolean {
    return this.playing.size > 0 || this.isBehind;
  }

  /** Where "Next level" leads: on to the next that is not cleared, or else the next whose star is missing. */
  get next(): Standing | undefined {
    const at = this.standings.indexOf(this.selected);
    const others = [...this.standings.slice(at + 1), ...this.standings.slice(0, at)];
    return (
      others.find(({ outcome }) => !outcome?.cleared) ??
      others.find(({ level, outcome }) => level.par !== null && !outcome?.star)
    );
  }

  select(standing: Standing): void {
    this.selected = standing;
    this.work.selectLevel(standing.level.id);
    const isWaiting = this.playing.has(standing) && standing.played === undefined;
    if (isWaiting || standing.failure) this.play(standing);
    this.onChange();
  }

  /** Plays every level with these files, if they compile. If not, the last good results stay. */
  async submit(files: ScriptFile[]): Promise<void> {
    this.compiling.abort();
    const { signal } = (this.compiling = new AbortController());
    const fault = await this.engine.chores.run(
      "compile",
      { pack: this.pack.source.key, files },
      { signal, urgent: true },
    );
    this.problem = fault ?? undefined;
    if (!fault) {
      this.work.noteCompiled(files);
      this.begin(files);
    } else if (!this.files) {
      this.begin(this.work.lastGood ?? this.pack.starter);
    }
    this.isBehind = files !== this.work.files;
    this.onChange();
  }

  /** The other levels start no new match while keys are coming. */
  yieldToTyping(): void {
    this.engine.levels.holdBack(HEAD_START_MS);
  }

  stop(): void {
    this.onChange = () => undefined;
    for (const controller of [this.compiling, ...this.playing.values()]) controller.abort();
  }

  private begin(files: ScriptFile[]): void {
    if (this.files && sameFiles(this.files, files)) return;
    this.files = files;
    for (const standing of this.standings) Object.assign(standing, { isFresh: false, change: undefined });
    for (const controller of this.playing.values()) controller.abort();
    this.engine.levels.holdBack(HEAD_START_MS);
    for (const standing of new Set([this.selected, ...this.standings])) this.play(standing);
  }

  private play(standing: Standing, timedOut = false): void {
    const files = this.files;
    if (!files) return;
    this.playing.get(standing)?.abort();
    const controller = new AbortController();
    this.playing.set(standing, controller);
    Object.assign(standing, { played: undefined, failure: undefined });
    const overdue = setTimeout(() => {
      if (this.playing.get(standing) !== controller) return;
      standing.isOverdue = true;
      if (standing === this.selected) this.onChange();
    }, OVERDUE_MS);
    const onProgress = (played: number) => {
      standing.played = played;
      this.onChange();
    };
    const end = (note: () => void) => {
      if (controller.signal.aborted) return;
      this.playing.delete(standing);
      clearTimeout(overdue);
      Object.assign(standing, { played: undefined, isOverdue: false });
      note();
      this.onChange();
    };
    const pool = standing === this.selected ? this.engine.foremost : this.engine.levels;
    const task = { contest: this.contest(standing.level, files), timed_out: timedOut };
    pool.run("play", task, { signal: controller.signal, onProgress, urgent: standing === this.selected }).then(
      (outcome) => end(() => this.enter(standing, outcome, files, timedOut)),
      (error: Error) => end(() => Object.assign(standing, { outcome: undefined, failure: error.message })),
    );
  }

  private enter(standing: Standing, outcome: LevelOutcome, files: ScriptFile[], timedOut: boolean): void {
    Object.assign(standing, {
      outcome,
      isFresh: true,
      change: standing.outcome && changeOf(standing.outcome, outcome),
    });
    this.work.offer(standing.level.id, outcome, files);
    // As on the command line: each later level could take as long.
    if (!outcome.review || timedOut) return;
    for (const later of this.standings.slice(this.standings.indexOf(standing) + 1)) this.play(later, true);
  }
}

function changeOf(before: LevelOutcome, now: LevelOutcome): Change | undefined {
  if (before.cleared !== now.cleared) return now.cleared ? "gained" : "broke";
  if (before.star !== now.star) return now.star ? "starred" : "unstarred";
  return undefined;
}
