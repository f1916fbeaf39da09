/**
 * What is stored, in format 1. Every later release must read these, so add fields and never change one.
 *
 * | Key | Entry |
 * |---|---|
 * | `version/SHELF/ID` | `Version` |
 * | `best/SHELF/LEVEL` | `Best` |
 * | `place/SHELF` | `Place` |
 * | `pack/FINGERPRINT` | `StoredPack` |
 * | `page/FINGERPRINT` | `PageEntry` |
 * | `user` | `User` |
 *
 * `SHELF` is a pack's name, `@` and its checksum, so two packs of one name never share an entry.
 */

import type { Rank, ScriptFile } from "../engine/tasks.ts";
import type { Guard } from "./store.ts";

/** The script at some time. Only the tab that made a version ever writes to it. */
export interface Version {
  time: number;
  /** Why it was kept; none for a draft. */
  label?: string;
  files: ScriptFile[];
  /** The latest files that compiled, if these don't. */
  lastGood?: ScriptFile[];
  /** The pack's. */
  title: string;
}

export interface Best {
  rank: Rank;
  cleared: boolean;
  /** The result in words. */
  remark: string;
  /** The key of the version that got it. */
  version: string;
}

export interface Place {
  level: string;
  /** How many are on show, by level. */
  hints: Record<string, number>;
}

/** A pack that the user opened. */
export interface StoredPack {
  /** The file's. */
  name: string;
  packName: string;
  title: string;
  /** In base 64. */
  bytes: string;
}

export interface PageEntry {
  /** The key of the pack that was last open. */
  pack: string;
}

export interface User {
  student?: string;
  theme?: string;
}

export function areFiles(files: unknown): files is ScriptFile[] {
  const isFile = (file?: Partial<ScriptFile>) => typeof file?.name === "string" && typeof file.text === "string";
  return Array.isArray(files) && files.length > 0 && files.every(isFile);
}

export const isVersion: Guard<Version> = (it) =>
  typeof it.time === "number" && areFiles(it.files) && (it.lastGood === undefined || areFiles(it.lastGood));
export const isBest: Guard<Best> = (it) => Array.isArray(it.rank) && typeof it.version === "string";
export const isPlace: Guard<Place> = (it) => typeof it.level === "string" && it.hints instanceof Object;
export const isStoredPack: Guard<StoredPack> = (it) =>
  [it.name, it.title, it.bytes].every((text) => typeof text === "string");
export const isPageEntry: Guard<PageEntry> = (it) => typeof it.pack === "string";
export const isUser: Guard<User> = (it) => typeof (it.student ?? "") === "string";

export function sameFiles(some: ScriptFile[], others: ScriptFile[]): boolean {
  const matches = (file: ScriptFile, at: number) => file.name === others[at]?.name && file.text === others[at].text;
  return some.length === others.length && some.every(matches);
}
