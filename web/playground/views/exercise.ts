/** In place of a match, for a level that has none: its tests and their results. */

import type { Standing } from "../course.ts";
import { el, fill } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { LevelOutcome } from "../engine/tasks.ts";
import { failure, testList } from "./test-list.ts";

export class ExercisePanel {
  private readonly content = el("div", {
    class: "sheet",
    tabindex: 0,
    role: "group",
    "aria-label": "The level's tests",
  });
  readonly element = el("div", { class: "exercise", hidden: true }, this.content);
  private shown: LevelOutcome | undefined;

  constructor(private readonly editor: Editor) {}

  show({ outcome, isFresh, failure: trouble }: Standing): void {
    this.element.setAttribute("aria-busy", String(!isFresh && !trouble));
    if (!outcome) fill(this.content, el("h3", {}, trouble ?? "Testing…"));
    if (outcome === this.shown) return;
    this.shown = outcome;
    if (!outcome) return;
    const { summary, fault, tests } = outcome;
    fill(
      this.content,
      el("h3", {}, summary.result),
      ...(fault ? failure(fault, this.editor) : []),
      !fault && tests.length === 0 && el("p", "help", "This exercise's tests are hidden."),
      testList(tests, this.editor),
    );
  }
}
