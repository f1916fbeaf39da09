/** Under the editor: how the selected level went, what the latest edit gained or broke, and what to do next. */

import { withCode } from "../../match/index.js";
import type { Change, Course, Standing } from "../course.ts";
import { button, type Child, count, el, fill, sentence } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import { rangesIn } from "../editor/offsets.ts";
import type { Problems } from "../editor/problems.ts";
import type { PlacedFault, ScriptFile } from "../engine/tasks.ts";
import { sameFiles } from "../storage/entries.ts";
import type { Work } from "../storage/work.ts";

const CHANGES: Record<Change, string> = {
  broke: "Broke",
  gained: "Gained",
  starred: "New star on",
  unstarred: "Lost the star on",
};
/** More levels than this are counted and not named. */
const NAMED_LEVELS = 2;

interface Verdict {
  state: "playing" | "broken" | "cleared" | "star" | "failed" | "review";
  heading: string;
  detail?: string;
  help?: string | null;
  actions?: Child[];
}

const SIGNS = { playing: "…", broken: "!", cleared: "✓", star: "★", failed: "✗", review: "?" };

export interface VerdictParts {
  course: Course;
  editor: Editor;
  problems: Problems;
  work: Work;
  restore(files: ScriptFile[]): void;
}

export class VerdictBar {
  private readonly words = el("div", { class: "words", role: "status" });
  private readonly sign = el("span", { class: "sign", "aria-hidden": "true" });
  private readonly actions = el("div", "actions");
  readonly element = el("div", "verdict", this.sign, this.words, this.actions);

  constructor(private readonly parts: VerdictParts) {}

  update(): void {
    const { state, heading, detail, help, actions = [] } = this.verdict();
    this.element.dataset.state = state;
    this.sign.textContent = SIGNS[state];
    replaceIfChanged(this.words, [
      el("p", {}, el("strong", {}, heading), detail && " ", ...withCode(detail ?? "")),
      help && el("p", "help", ...withCode(sentence(help))),
      this.changes(),
    ]);
    replaceIfChanged(this.actions, actions);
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
    return {
      state: outcome.review ? "review" : "failed",
      heading: outcome.review ? "Not judged." : "Not yet.",
      detail,
      help: outcome.fault?.help,
      actions: [...(outcome.fault ? this.faultActions(outcome.fault) : []), this.restoreAction()],
    };
  }

  private faultActions(fault: PlacedFault): Child[] {
    const { editor, problems, course } = this.parts;
    const fix = () => problems.findings.find((finding) => finding.message === fault.message)?.fixes[0];
    const show = () => {
      const { span, file: name } = course.problem ?? course.selected.outcome?.fault ?? fault;
      const file = editor.files.findIndex((it) => it.name === name);
      if (span && file >= 0) editor.select(file, rangesIn(editor.files[file]?.text ?? "")(span));
    };
    const apply = () => (editor.apply(fix()?.edits ?? []), editor.view.focus());
    const title = fix()?.title;
    return [
      title && button({ class: "primary small", "data-for": fault.message }, apply, ...withCode(title)),
      fault.span && button("small", show, "Show me"),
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

/** Leaves equal content alone, so that a button keeps the focus and a screen reader does not repeat itself. */
function replaceIfChanged(element: HTMLElement, children: Child[]): void {
  const draft = element.cloneNode() as HTMLElement;
  fill(draft, ...children);
  if (!draft.isEqualNode(element)) element.replaceChildren(...draft.childNodes);
}
