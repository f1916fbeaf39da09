/** One file that holds all that is stored, for another machine or a browser that forgets. */

import { Refusal } from "../engine/pool.ts";
import { isBetter } from "../engine/tasks.ts";
import { type Best, isBest, isVersion, sameFiles, type Version } from "./entries.ts";
import { FORMAT, type Store } from "./store.ts";
import type { KeptVersion } from "./work.ts";

const KIND = "rhaid playground backup";
export const BACKUP_NAME = "rhaid-backup.json";

interface Backup {
  kind: string;
  format: number;
  entries: Record<string, { format?: number } | null>;
}

export function writeBackup(store: Store): string {
  return JSON.stringify({ kind: KIND, format: FORMAT, entries: store.dump() });
}

/** Adds what the file holds to what is stored, and takes nothing away. Returns its versions, newest first. */
export function restoreBackup(store: Store, name: string, text: string): KeptVersion[] {
  const versions: KeptVersion[] = [];
  for (const [key, entry] of Object.entries(read(name, text).entries)) {
    if (entry?.format !== FORMAT) continue;
    if (key.startsWith("version/")) {
      if (!isVersion(entry as Version)) continue;
      const [version, stored] = [entry as Version, store.get(key, isVersion)];
      // A draft may have been edited since the backup was made. Both are kept.
      if (!stored || !sameFiles(stored.files, version.files))
        store.set(stored ? `${key}-${version.time}` : key, version);
      versions.push({ ...version, key });
    } else if (key.startsWith("best/")) {
      const [best, stored] = [entry as Best, store.get(key, isBest)];
      if (isBest(best) && (!stored || isBetter(best.rank, stored.rank))) store.set(key, best);
    } else if (key.startsWith("place/") || !store.get(key, () => true)) {
      store.set(key, entry);
    }
  }
  return versions.sort((a, b) => b.time - a.time);
}

function read(name: string, text: string): Backup {
  let backup: Partial<Backup> | null = null;
  try {
    backup = JSON.parse(text) as Partial<Backup> | null;
  } catch {
    // Refused below.
  }
  if (backup?.kind === KIND && Number(backup.format) > FORMAT) {
    throw new Refusal(`${name} is from a newer playground; open it in the page that made it`);
  }
  if (backup?.kind !== KIND || backup.format !== FORMAT || !(backup.entries instanceof Object)) {
    throw new Refusal(`${name} is not a whole backup; choose the file that "Back up everything" downloaded`);
  }
  return backup as Backup;
}
