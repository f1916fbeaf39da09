/** Where the script's operations go in the selected level, and how near it comes to the limits. */

import { button, type Child, count, decimal, el, fill, grouped } from "../../dom.ts";
import type { LevelInfo, Profile, ScriptFile } from "../../engine/tasks.ts";
import { describe, isCancellation } from "../notices.ts";
import { failure } from "../test-list.ts";
import { BudgetForm } from "./budget.ts";
import { type Parts, sheet, table, type Tool } from "./parts.ts";

/** So many functions are listed, and as many lines. */
const ROWS = 10;
/** A cheaper line would be marked "0%" in the editor. */
const LEAST_SHARE = 0.005;

function gauge(label: string, ops: number, limit: number): HTMLElement {
  const meter = el("meter", { value: ops, max: limit, high: 0.9 * limit, optimum: 0, "aria-label": label });
  return el(
    "p",
    "gauge",
    el("span", {}, label),
    el("span", {}, el("b", {}, grouped(ops)), ` of ${grouped(limit)}`),
    meter,
  );
}

export class CostTool implements Tool {
  readonly element: HTMLElement;
  private readonly status = el("p", { class: "help", role: "status" });
  private readonly gauges = el("div", "limit-gauges");
  private readonly tables = el("div", "stack");
  private readonly budget: BudgetForm;
  /** What is on show or awaited. There is none while the tool is out of sight. */
  private subject: { level: LevelInfo; files: ScriptFile[] } | undefined;
  private profiling = new AbortController();

  constructor(private readonly parts: Parts) {
    this.budget = new BudgetForm(parts.course);
    this.element = sheet(this.status, this.gauges, this.budget.element, this.tables);
  }

  update(isInSight: boolean): void {
    const { engine, course, editor } = this.parts;
    const [level, files] = [course.selected.level, isInSight ? course.files : undefined];
    if (isInSight) this.budget.update();
    if (files === this.subject?.files && (!files || level === this.subject?.level)) return;
    this.stop();
    this.subject = files && { level, files };
    if (!files) return editor.shade([], []);
    const { signal } = (this.profiling = new AbortController());
    const onProgress = (played: number, all: number) =>
      fill(this.status, `Counting… ${played} of ${count(all, "match", "matches")}`);
    this.element.setAttribute("aria-busy", "true");
    fill(this.status, "Counting…");
    engine.lab.run("profile", { contest: course.contest(level, files) }, { signal, onProgress, urgent: true }).then(
      (profile) => this.show(profile, level, files),
      (error) => isCancellation(error) || this.showNothing(describe(error)),
    );
  }

  stop(): void {
    this.profiling.abort();
  }

  private showNothing(...why: Child[]): void {
    this.element.setAttribute("aria-busy", "false");
    fill(this.status, ...why);
    fill(this.gauges);
    fill(this.tables);
    this.parts.editor.shade([], []);
  }

  private show(profile: Profile, level: LevelInfo, files: ScriptFile[]): void {
    const { editor } = this.parts;
    const { ops, functions, lines, limits, fault } = profile;
    if (ops === 0) {
      this.showNothing(`There is nothing to count in ${level.title}.`);
      return fill(this.tables, ...(fault ? failure(fault, editor) : []));
    }
    const where = level.is_exercise
      ? "your functions. The tests' own work counts towards the limit too."
      : `${count(profile.matches, "match", "matches")}. An operation is about one statement, value or call.`;
    this.element.setAttribute("aria-busy", "false");
    fill(this.status, `${level.title}: ${count(ops, "operation")} in ${where}`);
    fill(
      this.gauges,
      gauge(level.is_exercise ? "Costliest test" : "Costliest turn", profile.peak_ops, limits.turn_ops),
      !level.is_exercise && gauge("Costliest match", profile.most_match_ops, limits.match_ops),
    );

    const link = (place: { file: string; line: number }, words: string) =>
      button("link", () => editor.selectLine(place, files), words);
    const figures = (own: number) => [grouped(own), `${decimal((100 * own) / ops)}%`];
    const functionRow = (it: Profile["functions"][number]) => [
      link(it, it.name),
      grouped(it.calls),
      ...figures(it.ops),
    ];
    const lineRow = (it: Profile["lines"][number]) => {
      const text = files.find(({ name }) => name === it.file)?.text ?? "";
      const code = text.split("\n")[it.line - 1]?.trim();
      const place = it.file === files[0]?.name ? String(it.line) : `${it.file}:${it.line}`;
      return [el("span", "line", link(it, place), " ", el("code", {}, code)), ...figures(it.ops)];
    };
    fill(
      this.tables,
      ...(fault ? failure(fault, editor) : []),
      functions.length > 0 &&
        table(
          "The costliest functions",
          ["Function", "Calls", "Operations", "Share"],
          functions.slice(0, ROWS).map(functionRow),
        ),
      lines.length > 0 &&
        table("The costliest lines", ["Line", "Operations", "Share"], lines.slice(0, ROWS).map(lineRow)),
    );
    const shares = lines.map((line) => ({ ...line, share: line.ops / ops }));
    editor.shade(
      shares.filter(({ share }) => share >= LEAST_SHARE),
      files,
    );
  }
}
