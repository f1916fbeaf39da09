/**
 * A user's work on one pack: the script, its earlier versions and each level's best.
 *
 * A tab never writes to a version that it found. Its first edit begins a draft of its own, which it rewrites
 * on every keystroke until the draft is *kept*. So two tabs can't overwrite each other.
 */

import type { Pack } from "../engine/engine.ts";
import { isBetter, type LevelOutcome, type ScriptFile } from "../engine/tasks.ts";
import { type Best, isBest, isPlace, isVersion, sameFiles, type Version } from "./entries.ts";
import type { Store } from "./store.ts";
import { tabState, updateTab } from "./tab.ts";

/** A draft is kept after this much editing, so that there is always something recent to go back to. */
const DRAFT_MS = 3 * 60_000;
/** An edit that removes this many characters at once may be an accident. */
const LARGE_DELETION = 80;
/** Beside the levels' bests. The oldest go first. */
const MOST_VERSIONS = 60;
/** The browser gives all of a site's pages about five million characters between them. */
const MOST_CHARACTERS = 800_000;

export const BEST_LABEL = "A best result";

export interface KeptVersion extends Version {
  key: string;
}

export class Work {
  files: ScriptFile[];
  /** The latest state of this script that compiled. A script that takes its place begins with none. */
  lastGood: ScriptFile[] | undefined;
  /** Whether the tab had work here before, and the storage no longer has it. */
  readonly wasCleared: boolean;
  private readonly shelf: string;
  /** The key of the version that holds `files`, unless they are the untouched starter. */
  private key: string | undefined;
  /** When this tab began that version, while it may still rewrite it. */
  private draftBegan: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly pack: Pack,
  ) {
    this.shelf = `${pack.name}@${pack.checksum.slice(0, 12)}`;
    const [versions, before] = [this.versions(), tabState().versions?.[this.shelf]];
    const found = versions.find(({ key }) => key === before) ?? this.latestOf(versions);
    this.wasCleared = before !== undefined && versions.length === 0 && !store.isRefused;
    this.key = found?.key;
    this.files = found?.files ?? pack.starter;
    this.lastGood = found?.lastGood;
    if (found) this.hold(found.key);
  }

  get isUntouched(): boolean {
    return this.key === undefined;
  }

  get level(): string | undefined {
    return tabState().levels?.[this.shelf] ?? this.place()?.level;
  }

  selectLevel(level: string): void {
    updateTab({ levels: { [this.shelf]: level } });
    this.store.set(`place/${this.shelf}`, { hints: {}, ...this.place(), level });
  }

  hintsShown(level: string): number {
    return Number(this.place()?.hints[level]) || 0;
  }

  showHints(level: string, shown: number): void {
    this.store.set(`place/${this.shelf}`, { level, hints: { ...this.place()?.hints, [level]: shown } });
  }

  /** Saves at once. */
  edit(files: ScriptFile[]): void {
    if (removed(this.files, files) >= LARGE_DELETION) this.keep("Before a large change");
    if (Date.now() - (this.draftBegan ?? 0) > DRAFT_MS) this.draftBegan = undefined;
    this.files = files;
    this.save();
  }

  /** Puts other files in the editor's place, and keeps what was there. */
  replace(files: ScriptFile[], label: string): void {
    this.keep(label);
    [this.files, this.lastGood] = [files, undefined];
    this.save();
  }

  /** For when the storage has been cleared, and the version on show with it. */
  saveAgain(): void {
    if (this.isUntouched) return;
    this.save();
    this.store.vitalKey = this.key;
  }

  noteCompiled(files: ScriptFile[]): void {
    this.lastGood = files;
    if (this.draftBegan !== undefined) this.save();
  }

  /** Of every pack of this name, newest first. */
  versions(): KeptVersion[] {
    const found = this.store.all(this.namePrefix, isVersion);
    return [...found].map(([key, version]) => ({ ...version, key })).sort((a, b) => b.time - a.time);
  }

  /** Of versions that are in order, newest first, the one to go on from in this pack. */
  latestOf(versions: KeptVersion[]): KeptVersion | undefined {
    const drafts = versions.filter(({ key, label }) => label !== BEST_LABEL && key.startsWith(this.namePrefix));
    // The second is for a pack that a teacher or a new release has revised.
    return drafts.find(({ key }) => this.isOnShelf(key)) ?? drafts.find(({ title }) => title === this.pack.title);
  }

  best(level: string): (Best & { files: ScriptFile[] }) | undefined {
    const best = this.store.get(`best/${this.shelf}/${level}`, isBest);
    const files = best && this.store.get(best.version, isVersion)?.files;
    return files && { ...best, files };
  }

  /** Keeps `files` as the level's best, if their result is better than any before. */
  offer(level: string, { counts, rank, cleared, remark }: LevelOutcome, files: ScriptFile[]): void {
    const old = this.best(level);
    if (!counts || !rank || this.isUntouched || (old && !isBetter(rank, old.rank))) return;
    const best: Best = { rank, cleared, remark, version: this.keyOfKept(files) };
    this.store.set(`best/${this.shelf}/${level}`, best);
  }

  private place() {
    return this.store.get(`place/${this.shelf}`, isPlace);
  }

  private get namePrefix(): string {
    return `version/${this.pack.name}@`;
  }

  /** Whether a version was made for this very pack, and not for another of its name. */
  isOnShelf(key: string): boolean {
    return key.startsWith(`version/${this.shelf}/`);
  }

  private newKey(): string {
    return `version/${this.shelf}/${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  }

  private save(label?: string): void {
    const isNew = this.draftBegan === undefined || this.key === undefined;
    const key = (this.key = isNew ? this.newKey() : (this.key as string));
    this.draftBegan ??= Date.now();
    const lastGood = this.lastGood && sameFiles(this.lastGood, this.files) ? undefined : this.lastGood;
    // Later than any other, even if the machine's clock has been put back.
    const time = isNew ? Math.max(Date.now(), (this.versions()[0]?.time ?? 0) + 1) : this.nextTime(key);
    this.store.set(key, { time, label, files: this.files, lastGood, title: this.pack.title } satisfies Version);
    if (!isNew) return;
    this.hold(key);
    this.dropOldest();
  }

  /** Makes this the version that the tab opens after a reload, and that it misses if the storage is cleared. */
  private hold(key: string): void {
    updateTab({ versions: { [this.shelf]: key } });
    this.store.vitalKey = key;
  }

  private nextTime(key: string): number {
    return Math.max(Date.now(), this.store.get(key, isVersion)?.time ?? 0);
  }

  /** Stores what is on show, which may so far be only another tab's draft, where no edit will change it. */
  private keep(label: string): void {
    if (!this.isUntouched) this.save(label);
    this.draftBegan = undefined;
  }

  /** The key of a version that holds these files and will not change. */
  private keyOfKept(files: ScriptFile[]): string {
    const isOwn = ({ key, label }: KeptVersion) => this.isOnShelf(key) && label === BEST_LABEL;
    const kept = this.versions().find((version) => isOwn(version) && sameFiles(version.files, files));
    if (kept) return kept.key;
    const key = this.newKey();
    this.store.set(key, { time: Date.now(), label: BEST_LABEL, files, title: this.pack.title } satisfies Version);
    return key;
  }

  private dropOldest(): void {
    const bests = new Set([...this.store.all("best/", isBest).values()].map((best) => best.version));
    const droppable = this.versions().filter(({ key }) => this.isOnShelf(key) && !bests.has(key));
    let characters = 0;
    droppable.forEach(({ key, files }, age) => {
      characters += size(files);
      // The newest few stay, however large: they include what was just replaced, and other tabs' drafts.
      if (age >= MOST_VERSIONS || (age >= 4 && characters > MOST_CHARACTERS)) this.store.remove(key);
    });
  }
}

/** How many levels have ever been cleared in any edition of a pack. It needs no pack to be loaded. */
export function clearedLevels(store: Store, name: string, title: string): number {
  const levels = [...store.all(`best/${name}@`, isBest)]
    .filter(([, best]) => best.cleared && store.get(best.version, isVersion)?.title === title)
    .map(([key]) => key.split("/").slice(2).join("/"));
  return new Set(levels).size;
}

function size(files: ScriptFile[]): number {
  return files.reduce((sum, file) => sum + file.text.length, 0);
}

/** How many of the old characters are gone, counting all between the first difference and the last. */
function removed(before: ScriptFile[], after: ScriptFile[]): number {
  const lost = ({ text: old }: ScriptFile, index: number) => {
    const now = after[index]?.text ?? "";
    const most = Math.min(old.length, now.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === now[start]) start++;
    while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
    return old.length - start - end;
  };
  return before.map(lost).reduce((sum, count) => sum + count, 0);
}
