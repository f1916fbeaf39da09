/** Under the editor: how the selected level went, what the latest edit gained or broke, and what to do next. */

import { withCode } from "../../match/index.js";
import { type Course, faultOf, type Standing } from "../course.ts";
import { button, type Child, count, el, replaceIfChanged, sentence } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { Problems } from "../editor/problems.ts";
import type { Change, PlacedFault, ScriptFile } from "../engine/tasks.ts";
import { sameFiles } from "../storage/entries.ts";
import type { Work } from "../storage/work.ts";
import type { ToolName } from "./lab/lab.ts";

const CHANGES: Record<Change, string> = {
  broke: "Broke",
  gained: "Gained",
  starred: "New star on",
  unstarred: "Lost the star on",
};
/** More levels than this are counted and not named. */
const NAMED_LEVELS = 2;

interface Verdict {
  state: "playing" | "broken" | "cleared" | "star" | "failed" | "review" | "trial";
  heading: string;
  detail?: string;
  help?: string | null;
  actions?: Child[];
}

const SIGNS = { playing: "…", broken: "!", cleared: "✓", star: "★", failed: "✗", review: "?", trial: "~" };

export interface VerdictParts {
  course: Course;
  editor: Editor;
  problems: Problems;
  work: Work;
  restore(files: ScriptFile[]): void;
  showTool(name: ToolName): void;
}

export class VerdictBar {
  private readonly words = el("div", { class: "words", role: "status" });
  private readonly sign = el("span", { class: "sign", "aria-hidden": "true" });
  private readonly actions = el("div", "actions");
  private readonly bar = el("div", "verdict", this.sign, this.words, this.actions);
  /** Only for a script that has tests, or limits of its own. */
  private readonly extras = el("div", "extras");
  readonly element = el("div", {}, this.bar, this.extras);

  constructor(private readonly parts: VerdictParts) {}

  update(): void {
    const { state, heading, detail, help, actions = [] } = this.verdict();
    this.bar.dataset.state = state;
    this.sign.textContent = SIGNS[state];
    replaceIfChanged(this.words, [
      el("p", {}, el("strong", {}, heading), detail && " ", ...withCode(detail ?? "")),
      help && el("p", "help", ...withCode(sentence(help))),
      this.changes(),
    ]);
    replaceIfChanged(this.actions, actions);
    replaceIfChanged(this.extras, [this.budget(), this.tests()]);
  }

  private budget(): Child {
    const { course } = this.parts;
    const notice = course.selected.outcome?.notice ?? "Not the pack's limits, so this doesn't count.";
    const reset = button("link", () => course.setBudget(undefined), "Use the pack's limits");
    return course.budget && el("p", "uncounted", notice, " ", reset);
  }

  private tests(): Child {
    const { tested, problem } = this.parts.course;
    if (!tested || problem) return undefined;
    const words = `${tested.all_passed ? "✓" : "✗"} Your own tests: ${tested.summary}.`;
    const show = button("link", () => this.parts.showTool("tests"), "Show the tests");
    return el("p", tested.all_passed ? "passed" : "failed", el("span", { role: "status" }, words), " ", show);
  }

  private verdict(): Verdict {
    const { course } = this.parts;
    const { level, outcome, isOverdue, played, failure } = course.selected;
    if (course.problem) {
      const fault = course.problem;
      return {
        state: "broken",
        heading: "Can't run yet.",
        detail: sentence(fault.message) + (fault.line ? ` (line ${fault.line})` : ""),
        help: fault.help,
        actions: this.faultActions(fault),
      };
    }
    if (failure) return { state: "review", heading: "rhaid could not play this level.", detail: failure };
    if (!outcome || isOverdue) {
      return {
        state: "playing",
        heading: "Playing…",
        detail: played ? `${played} of ${count(level.matches, "match", "matches")}` : undefined,
      };
    }
    const detail = sentence(outcome.remark);
    if (outcome.cleared && course.budget) return { state: "trial", heading: "Cleared only as a trial.", detail };
    if (outcome.fault?.is_of_pack) {
      // The remark gives a line without its file, which would be taken for a line of the script.
      const { message, quote } = outcome.fault;
      const detail = sentence(message) + (quote ? ` (${quote.file}, line ${quote.line})` : "");
      return {
        state: "review",
        heading: "Not judged.",
        detail,
        help: "The fault is the pack's, and not your script's.",
      };
    }
    if (outcome.cleared) {
      const isAll = course.standings.every((standing) => standing.isFresh && standing.outcome?.cleared);
      const heading =
        isAll && course.standings.length > 1
          ? "Every level is cleared!"
          : outcome.star
            ? "Cleared, with a star!"
            : "Cleared!";
      const next = () => course.next && course.select(course.next);
      return {
        state: outcome.star ? "star" : "cleared",
        heading,
        detail,
        actions: [course.next && button("primary small", next, isAll ? "Next star" : "Next level")],
      };
    }
    const fault = faultOf(outcome);
    return {
      state: outcome.review ? "review" : "failed",
      heading: outcome.review ? "Not judged." : "Not yet.",
      detail,
      help: fault?.help,
      actions: [...(fault ? this.faultActions(fault) : []), this.restoreAction()],
    };
  }

  private faultActions(fault: PlacedFault): Child[] {
    const { editor, problems, course } = this.parts;
    const fix = () => problems.findings.find((finding) => finding.message === fault.message)?.fixes[0];
    const show = () => editor.selectFault(course.problem ?? faultOf(course.selected.outcome) ?? fault);
    const apply = () => (editor.apply(fix()?.edits ?? []), editor.view.focus());
    const title = fix()?.title;
    return [
      title && button({ class: "primary small", "data-for": fault.message }, apply, ...withCode(title)),
      fault.span && button("small", show, "Show me"),
      fault.is_over_limit && !course.problem && button("small", () => this.parts.showTool("cost"), "See the cost"),
    ];
  }

  /** Offers the version that cleared the level, when the script no longer does. */
  private restoreAction(): Child {
    const { course, work, editor } = this.parts;
    const best = () => work.best(course.selected.level.id);
    const found = best();
    if (!found?.cleared || sameFiles(found.files, editor.files)) return undefined;
    return button("small", () => this.parts.restore(best()?.files ?? found.files), "Restore my best");
  }

  private changes(): Child {
    const { standings, problem } = this.parts.course;
    const told = Object.entries(CHANGES).flatMap(([change, words]) => {
      const changed = standings.filter((standing) => standing.change === change);
      const names = (levels: Standing[]) => levels.map(({ level }) => level.title).join(" and ");
      const levels = changed.length > NAMED_LEVELS ? count(changed.length, "level") : names(changed);
      return changed.length > 0 ? [el("span", `change ${change}`, `${words} ${levels}`), " "] : [];
    });
    return !problem && told.length > 0 && el("p", "changes", ...told);
  }
}
