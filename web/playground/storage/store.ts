/**
 * The browser's storage, which may be refused, full or cleared at any moment.
 *
 * It is `localStorage`, because a write to that has happened by the time it returns, even in a tab that is
 * being closed. Each entry is a JSON object with a `format`. Entries of a later format are left alone.
 */

export const FORMAT = 1;
const PREFIX = "rhaid/";

export type Trouble = "refused" | "full" | "cleared";

/** Says whether a stored value has the shape that the caller needs. */
export type Guard<T> = (value: Partial<T>) => boolean;

export class Store {
  /** All that this tab has written. It stands in for the storage when that fails. */
  private readonly written = new Map<string, string>();
  /** The keys that the storage did not take. */
  private readonly unsaved = new Set<string>();
  private readonly storage = openStorage();
  /** The entry whose loss shows that the storage was cleared, even if another tab has written since. */
  vitalKey: string | undefined;
  onTrouble: (trouble: Trouble) => void = () => undefined;

  constructor() {
    addEventListener("storage", (event) => event.key === null && this.mendIfCleared());
    addEventListener("visibilitychange", () => this.mendIfCleared());
  }

  get isRefused(): boolean {
    return !this.storage;
  }

  /** Whether all that was written will be there after the page is closed. */
  get isSafe(): boolean {
    return this.unsaved.size === 0;
  }

  get<T>(key: string, guard: Guard<T>): T | undefined {
    const value = parse(this.text(key));
    return value?.format === FORMAT && guard(value as Partial<T>) ? (value as T) : undefined;
  }

  /** The entries whose keys begin so, by key. */
  all<T>(prefix: string, guard: Guard<T>): Map<string, T> {
    const found = new Map<string, T>();
    for (const key of this.keys(prefix)) {
      const value = this.get(key, guard);
      if (value) found.set(key, value);
    }
    return found;
  }

  set(key: string, value: object): void {
    if ((parse(this.text(key))?.format ?? 0) > FORMAT) return;
    this.mendIfCleared();
    this.write(key, JSON.stringify({ ...value, format: FORMAT }));
    // There is room again, so what did not fit earlier may fit now.
    if (!this.unsaved.has(key)) for (const other of [...this.unsaved]) this.write(other, this.written.get(other) ?? "");
  }

  remove(key: string): void {
    this.written.delete(key);
    this.unsaved.delete(key);
    this.storage?.removeItem(PREFIX + key);
  }

  /** Every entry, of whatever format. */
  dump(): Record<string, unknown> {
    return Object.fromEntries(this.keys("").map((key) => [key, parse(this.text(key))]));
  }

  private keys(prefix: string): string[] {
    const stored = Object.keys(this.storage ?? {}).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.unsaved]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  private text(key: string): string | null | undefined {
    return this.unsaved.has(key) ? this.written.get(key) : this.storage?.getItem(PREFIX + key);
  }

  private write(key: string, text: string): void {
    this.written.set(key, text);
    try {
      if (!this.storage) throw new Error("there is no storage");
      this.storage.setItem(PREFIX + key, text);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.add(key);
      this.onTrouble(this.storage ? "full" : "refused");
    }
  }

  /** Writes this tab's entries again if they have gone. */
  private mendIfCleared(): void {
    const isGone = (key: string) => !this.unsaved.has(key) && this.storage?.getItem(PREFIX + key) === null;
    if (this.vitalKey === undefined || !isGone(this.vitalKey)) return;
    this.vitalKey = undefined;
    for (const [key, text] of this.written) if (isGone(key)) this.write(key, text);
    this.onTrouble("cleared");
  }
}

/** Merely naming `localStorage` throws where a policy or a sandbox forbids it. */
function openStorage(): Storage | undefined {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

function parse(text: string | null | undefined): { format?: number } | undefined {
  try {
    return (JSON.parse(text ?? "null") as { format?: number } | null) ?? undefined;
  } catch {
    return undefined;
  }
}
