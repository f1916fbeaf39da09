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
const LARGE_DELETION = 120;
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
  /** The latest files that compiled. */
  lastGood: ScriptFile[];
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
    const found =
      versions.find(({ key }) => key === before) ??
      versions.find(({ key }) => this.isOnShelf(key)) ??
      // A teacher has revised the pack, or a new release has.
      versions.find(({ title }) => title === pack.title);
    this.wasCleared = before !== undefined && versions.length === 0 && !store.isRefused;
    this.key = found?.key;
    this.files = found?.files ?? pack.starter;
    this.lastGood = found?.lastGood ?? this.files;
    if (found) updateTab({ versions: { [this.shelf]: found.key } });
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
    if (size(this.files) - size(files) >= LARGE_DELETION) this.keep("Before a large deletion");
    if (Date.now() - (this.draftBegan ?? 0) > DRAFT_MS) this.draftBegan = undefined;
    this.files = files;
    this.save();
  }

  /** Puts other files in the editor's place, and keeps what was there. */
  replace(files: ScriptFile[], label: string): void {
    this.keep(label);
    this.files = files;
    this.save();
  }

  /** For when the storage has been cleared, and the version on show with it. */
  saveAgain(): void {
    if (!this.isUntouched) this.save();
  }

  noteCompiled(files: ScriptFile[]): void {
    this.lastGood = files;
    if (this.draftBegan !== undefined) this.save();
  }

  /** Of every pack of this name, newest first. */
  versions(): KeptVersion[] {
    const found = this.store.all(`version/${this.pack.name}@`, isVersion);
    return [...found].map(([key, version]) => ({ ...version, key })).sort((a, b) => b.time - a.time);
  }

  best(level: string): (Best & { files: ScriptFile[] }) | undefined {
    const best = this.store.get(`best/${this.shelf}/${level}`, isBest);
    const files = best && this.store.get(best.version, isVersion)?.files;
    return files && { ...best, files };
  }

  /** Keeps `files` as the level's best, if their result is better than any before. */
  offer(level: string, { rank, cleared, remark }: LevelOutcome, files: ScriptFile[]): void {
    const old = this.best(level);
    if (!rank || (old && !isBetter(rank, old.rank))) return;
    const best: Best = { rank, cleared, remark, version: this.keyOfKept(files) };
    this.store.set(`best/${this.shelf}/${level}`, best);
  }

  private place() {
    return this.store.get(`place/${this.shelf}`, isPlace);
  }

  private isOnShelf(key: string): boolean {
    return key.startsWith(`version/${this.shelf}/`);
  }

  private newKey(): string {
    return `version/${this.shelf}/${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  }

  private save(label?: string): void {
    const isNew = this.draftBegan === undefined || this.key === undefined;
    const key = (this.key = isNew ? this.newKey() : (this.key as string));
    this.draftBegan ??= Date.now();
    const lastGood = sameFiles(this.lastGood, this.files) ? undefined : this.lastGood;
    // Later than any other, even if the machine's clock has been put back.
    const time = isNew ? Math.max(Date.now(), (this.versions()[0]?.time ?? 0) + 1) : this.nextTime(key);
    this.store.set(key, { time, label, files: this.files, lastGood, title: this.pack.title } satisfies Version);
    if (!isNew) return;
    updateTab({ versions: { [this.shelf]: key } });
    this.dropOldest();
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
    // Just older than the editor's version, which stays the one that opens.
    const time = (this.key ? (this.store.get(this.key, isVersion)?.time ?? Date.now()) : Date.now()) - 1;
    this.store.set(key, { time, label: BEST_LABEL, files, title: this.pack.title } satisfies Version);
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

function size(files: ScriptFile[]): number {
  return files.reduce((sum, file) => sum + file.text.length, 0);
}
