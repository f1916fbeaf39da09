/** The dialog that brings back an earlier version, or a level's best. */

import { button, type Child, count, el, fill } from "../dom.ts";
import type { Pack } from "../engine/engine.ts";
import type { ScriptFile } from "../engine/tasks.ts";
import { sameFiles } from "../storage/entries.ts";
import { BEST_LABEL, type Work } from "../storage/work.ts";
import { openDialog } from "./dialogs.ts";

interface Row {
  title: string;
  detail: string;
  files: ScriptFile[];
}

const WHEN = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

function lines(files: ScriptFile[]): string {
  return count(
    files.reduce((sum, { text }) => sum + text.trimEnd().split("\n").length, 0),
    "line",
  );
}

/** The versions that differ from the script on show, newest first, and each level's best. */
export function keptVersions(pack: Pack, work: Work): { earlier: Row[]; bests: Row[] } {
  const earlier = work
    .versions()
    // The bests of this pack are listed by level, below. Those of its earlier editions are not.
    .filter(({ key, label, files }) => !(label === BEST_LABEL && work.isOnShelf(key)) && !sameFiles(files, work.files))
    .filter(({ files }, at, all) => at === 0 || !sameFiles(files, all[at - 1]?.files ?? []))
    .map(({ time, label, files }) => ({
      title: WHEN.format(time),
      detail: `${label ?? "As you left it"}, ${lines(files)}`,
      files,
    }));
  const bests = pack.levels.flatMap(({ id, title }) => {
    const best = work.best(id);
    return best
      ? [{ title, detail: `${best.cleared ? "Cleared" : "Not cleared"}: ${best.remark}`, files: best.files }]
      : [];
  });
  return { earlier, bests };
}

export function showVersions(pack: Pack, work: Work, restore: (files: ScriptFile[]) => void): void {
  const { earlier, bests } = keptVersions(pack, work);
  const preview = el("pre", { tabindex: 0, role: "group", "aria-label": "The chosen version" });
  let chosen = pack.starter;
  const choose = (files: ScriptFile[]) => {
    chosen = files;
    fill(preview, files.map(({ name, text }) => (files.length > 1 ? `// ── ${name} ──\n${text}` : text)).join("\n"));
  };
  const row = ({ title, detail, files }: Row) => {
    const input = el("input", { type: "radio", name: "version" });
    input.addEventListener("change", () => choose(files));
    return el("label", "row", input, el("span", {}, title, el("small", {}, detail)));
  };
  const group = (legend: string, rows: Row[]): Child =>
    rows.length > 0 && el("fieldset", {}, el("legend", {}, legend), ...rows.map(row));
  const list = el(
    "div",
    "version-list",
    group("Earlier versions", earlier),
    group("Each level's best", bests),
    group("The beginning", [{ title: "The starter", detail: lines(pack.starter), files: pack.starter }]),
  );
  const dialog = openDialog(
    "Go back to a version",
    "versions",
    el("div", "version-panes", list, preview),
    el(
      "p",
      "dialog-actions",
      el("span", "muted", "What you have now is kept as a version too."),
      button("primary", () => (dialog.close(), restore(chosen)), "Restore this version"),
    ),
  );
  list.querySelector("input")?.click();
}
