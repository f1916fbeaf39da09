/** The form that tries a script with other limits than the pack's. */

import type { Course } from "../../course.ts";
import { button, el, form, grouped } from "../../dom.ts";
import type { Budget, Limits } from "../../engine/tasks.ts";

const LABELS: Record<keyof Limits, string> = {
  turn_ops: "Operations a turn",
  match_ops: "Operations a match",
  memory_mb: "MiB of memory",
};

export class BudgetForm {
  readonly element: HTMLElement;
  private readonly fields: { key: keyof Limits; input: HTMLInputElement }[];
  private readonly reset: HTMLElement;
  private shown: Budget | undefined;

  constructor(private readonly course: Course) {
    this.fields = (Object.keys(LABELS) as (keyof Limits)[]).map((key) => ({
      key,
      input: el("input", { type: "number", min: 1, max: course.pack.ceilings[key], step: 1 }),
    }));
    this.reset = button("small", () => course.setBudget(undefined), "Use the pack's limits");
    this.element = el(
      "details",
      "budget",
      el("summary", {}, "Try other limits"),
      form(
        "stack",
        () => this.apply(),
        el("p", "help", "Every level is then played with them, and no result counts until you go back to the pack's."),
        el("div", "fields", ...this.fields.map(({ key, input }) => el("label", {}, LABELS[key], input))),
        el("p", "buttons", el("button", "primary small", "Play with these"), this.reset),
      ),
    );
  }

  update(): void {
    const { budget, selected } = this.course;
    this.reset.hidden = !budget;
    for (const { key, input } of this.fields) {
      input.placeholder = grouped(selected.level.limits[key]);
      if (budget !== this.shown) input.value = String(budget?.[key] ?? "");
    }
    this.shown = budget;
  }

  private apply(): void {
    const chosen = this.fields.filter(({ input }) => input.value).map(({ key, input }) => [key, input.valueAsNumber]);
    this.course.setBudget(chosen.length > 0 ? Object.fromEntries(chosen) : undefined);
  }
}
