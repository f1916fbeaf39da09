/** Files in and out of the page. */

import { fromBase64, toBase64 } from "./bytes.ts";
import { el } from "./dom.ts";
import type { Engine } from "./engine/engine.ts";
import { Refusal } from "./engine/pool.ts";
import type { Contestant, Download, Opened, ScriptFile } from "./engine/tasks.ts";

/** The largest zip that can hold a pack. */
export const MOST_BYTES = 72 << 20;
const MAIN_FILE = "bot.rhai";

export function download({ name, bytes }: Download): void {
  downloadBlob(name, new Blob([fromBase64(bytes)], { type: "application/octet-stream" }));
}

export function downloadBlob(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  el("a", { href: url, download: name }).click();
  // A browser may ask where to save before it reads the file.
  setTimeout(() => URL.revokeObjectURL(url), 10 * 60_000);
}

/** None, if the user gives up. */
export function pickFiles(): Promise<File[]> {
  const input = el("input", { type: "file", multiple: true });
  return new Promise((resolve) => {
    for (const event of ["change", "cancel"]) input.addEventListener(event, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

export function acceptDrops(onDrop: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const handle = (type: "dragover" | "dragleave" | "drop", event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The editor would paste the file's text.
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") onDrop([...(event.dataTransfer?.files ?? [])]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, (event) => handle(type, event), true);
}

/** What a file holds, and its bytes in base 64. */
export async function identify(engine: Engine, file: File): Promise<Opened & { bytes: string }> {
  if (file.size > MOST_BYTES)
    throw new Refusal(`${file.name} is too large to be a script, a pack or a replay; choose another file`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} can't be read; if it is a folder, zip it first`);
  });
  const bytes = toBase64(new Uint8Array(content));
  return { ...(await engine.chores.run("open", { name: file.name, bytes })), bytes };
}

/** One script and its imports, from files that were chosen together. */
export async function readScripts(engine: Engine, chosen: File[]): Promise<ScriptFile[]> {
  const files: ScriptFile[] = [];
  for (const file of chosen) {
    const opened = await identify(engine, file);
    if (opened.kind !== "scripts")
      throw new Refusal(`${file.name} is a ${opened.kind}; choose a .rhai script, or a zip of one`);
    files.push(...opened.files);
  }
  return asTabs(files);
}

/** A script to play against, under its file's name. None, if no file was chosen. */
export async function readContestant(engine: Engine, pack: string, chosen: File[]): Promise<Contestant | undefined> {
  const [first] = chosen;
  if (!first) return undefined;
  const files = await readScripts(engine, chosen);
  const fault = await engine.chores.run("compile", { pack, files });
  if (fault) throw new Refusal(`${first.name} can't run: ${fault.message}; ask its author for one that does`);
  return { name: first.name.replace(/\.[^.]*$/, ""), files };
}

/** Puts first, under the first tab's name, the file that is likeliest to be the script itself. */
export function asTabs(files: ScriptFile[]): ScriptFile[] {
  const main = files.find(({ name }) => name === MAIN_FILE) ?? files.find(definesTurn) ?? files[0];
  return main ? [{ name: MAIN_FILE, text: main.text }, ...files.filter((file) => file !== main)] : [];
}

export function definesTurn({ text }: ScriptFile): boolean {
  return /^\s*fn\s+turn\s*\(/m.test(text);
}
