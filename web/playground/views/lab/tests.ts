/** The results of the script's own tests. The course runs them after each change. */

import { withCode } from "../../../match/index.js";
import { el, fill, sentence } from "../../dom.ts";
import type { Tested } from "../../engine/tasks.ts";
import { failure, testList } from "../test-list.ts";
import { type Parts, sheet, type Tool } from "./parts.ts";

const INTRO =
  "A function whose name begins with `test_` is a test. Add one to any of your files, and it runs after each change.";
const EXAMPLE = `fn test_sum() {
    assert_eq([1, 2, 3].sum(), 6);
}

// With a parameter, it gets \`me\` as a match begins.
fn test_first_round(me) {
    assert(me.round == 1);
}`;

export class TestsTool implements Tool {
  readonly element: HTMLElement;
  private readonly results = el("div", "stack");
  private readonly choice: HTMLElement;
  private shown: Tested | undefined | null = null;

  constructor(private readonly parts: Parts) {
    const { course } = parts;
    const levels = course.pack.levels.filter((level) => !level.is_exercise);
    const options = levels.map(({ id, title }) =>
      el("option", { value: id, selected: id === course.levelForTests }, title),
    );
    const list = el("select", {}, ...options);
    list.addEventListener("change", () => course.testIn(list.value));
    this.choice = el(
      "div",
      {},
      levels.length > 1 && el("label", "help", ...withCode("The limits and `me` come from "), list),
    );
    this.element = sheet(this.results, this.choice);
  }

  update(isInSight: boolean): void {
    const { course, editor } = this.parts;
    const { tested } = course;
    if (!isInSight || tested === this.shown) return;
    this.shown = tested;
    this.choice.hidden = !tested;
    if (!tested) return fill(this.results, el("p", {}, ...withCode(INTRO)), el("pre", "quote", EXAMPLE));
    fill(
      this.results,
      el("h3", {}, sentence(tested.summary)),
      course.budget && el("p", "uncounted", "With other limits than the pack's."),
      ...(tested.fault ? failure(tested.fault, editor) : [testList(tested.tests, editor)]),
      ...tested.skipped.map((why) => el("p", "help", ...withCode(`${why}.`))),
    );
  }

  stop(): void {}
}
