/** A pack's levels, how the latest script that compiles fares in each, and which one the user is on. */

import type { Engine, Pack } from "./engine/engine.ts";
import type {
  Budget,
  Change,
  Contest,
  LevelInfo,
  LevelOutcome,
  PlacedFault,
  ScriptFile,
  Tested,
} from "./engine/tasks.ts";
import { sameFiles } from "./storage/entries.ts";
import type { Work } from "./storage/work.ts";

/** Most verdicts come sooner than this, and "Playing…" would only flicker before them. */
const OVERDUE_MS = 250;

/**
 * The other levels wait this long for the selected one and its match. If typing goes on they never start,
 * which leaves a small machine's cores to the editor.
 */
const HEAD_START_MS = 250;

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
  /** The latest files that compiled. It is a new array whenever the levels are played anew. */
  files: ScriptFile[] | undefined;
  /** Why the editor's files don't compile, if they don't. */
  problem: PlacedFault | undefined;
  /** The limits in place of the pack's, if the user has chosen any. They last until the page is closed. */
  budget: Budget | undefined;
  /** How the script's own tests went, if it has any. */
  tested: Tested | undefined;
  /** The level whose limits and `me` those tests get. */
  levelForTests: string;
  readonly standings: Standing[];
  selected: Standing;
  onChange: () => void = () => undefined;
  /** Whether the editor holds a text that has not been compiled yet. */
  isBehind = true;
  private compiling = new AbortController();
  private testing: AbortController | undefined;
  private readonly playing = new Map<Standing, AbortController>();

  constructor(
    private readonly engine: Engine,
    readonly pack: Pack,
    private readonly work: Work,
  ) {
    this.standings = pack.levels.map((level) => ({ level, isFresh: false }));
    this.levelForTests = pack.level_for_tests;
    // A pack has at least one level.
    this.selected = this.find(work.level) ?? (this.standings[0] as Standing);
  }

  find(id: string | null | undefined): Standing | undefined {
    return this.standings.find((standing) => standing.level.id === id);
  }

  contest({ id }: { id: string }, files: ScriptFile[]): Contest {
    return { pack: this.pack.source.key, level: id, player: { name: "bot", files }, budget: this.budget };
  }

  get isRunning(): boolean {
    return this.playing.size > 0 || this.testing !== undefined || this.isBehind;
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

  /** Plays every level again. The old results go, since they say nothing about the new limits. */
  setBudget(budget: Budget | undefined): void {
    this.budget = budget;
    this.tested = undefined;
    for (const standing of this.standings) standing.outcome = undefined;
    if (this.files) this.playAll([...this.files]);
    this.onChange();
  }

  testIn(level: string): void {
    this.levelForTests = level;
    if (this.files) this.test(this.files);
  }

  /** The other levels start no new match while keys are coming. */
  yieldToTyping(): void {
    this.engine.levels.holdBack(HEAD_START_MS);
  }

  stop(): void {
    this.onChange = () => undefined;
    for (const controller of [this.compiling, this.testing, ...this.playing.values()]) controller?.abort();
  }

  private begin(files: ScriptFile[]): void {
    if (!this.files || !sameFiles(this.files, files)) this.playAll(files);
  }

  private playAll(files: ScriptFile[]): void {
    this.files = files;
    for (const standing of this.standings) Object.assign(standing, { isFresh: false, change: undefined });
    for (const controller of this.playing.values()) controller.abort();
    this.engine.levels.holdBack(HEAD_START_MS);
    this.test(files);
    for (const standing of new Set([this.selected, ...this.standings])) this.play(standing);
  }

  private test(files: ScriptFile[]): void {
    this.testing?.abort();
    const { signal } = (this.testing = new AbortController());
    const end = (tested: Tested | null) => {
      if (signal.aborted) return;
      [this.tested, this.testing] = [tested ?? undefined, undefined];
      this.onChange();
    };
    const contest = this.contest({ id: this.levelForTests }, files);
    this.engine.levels
      .run("test", { contest }, { signal, urgent: true })
      .then(end, ({ message }: Error) =>
        end({ summary: `no test could run: ${message}`, all_passed: false, fault: null, tests: [], skipped: [] }),
      );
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
    const before = standing.outcome && { cleared: standing.outcome.cleared, star: standing.outcome.star };
    const task = { contest: this.contest(standing.level, files), timed_out: timedOut, before };
    pool.run("play", task, { signal: controller.signal, onProgress, urgent: standing === this.selected }).then(
      (outcome) => end(() => this.enter(standing, outcome, files, timedOut)),
      (error: Error) => end(() => Object.assign(standing, { outcome: undefined, failure: error.message })),
    );
  }

  private enter(standing: Standing, outcome: LevelOutcome, files: ScriptFile[], timedOut: boolean): void {
    Object.assign(standing, { outcome, isFresh: true, change: outcome.change ?? undefined });
    this.work.offer(standing.level.id, outcome, files);
    // As on the command line: each later level could take as long.
    if (!outcome.timed_out || timedOut) return;
    for (const later of this.standings.slice(this.standings.indexOf(standing) + 1)) this.play(later, true);
  }
}

/** The fault that stopped a level, or else the first of an exercise's that is in the user's script. */
export function faultOf(outcome: LevelOutcome | undefined): PlacedFault | undefined {
  return outcome?.fault ?? outcome?.tests.find(({ fault }) => fault?.span)?.fault ?? undefined;
}

/** As the pack's list of bots has them. */
export function opponentNames(level: LevelInfo): string[] {
  return level.opponents.map((name) => name.replace(/\.rhai$/, ""));
}
