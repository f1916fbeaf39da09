/** What the lab's tools share. */

import type { Course } from "../../course.ts";
import { type Child, el } from "../../dom.ts";
import type { Editor } from "../../editor/editor.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Work } from "../../storage/work.ts";

export interface Parts {
  engine: Engine;
  course: Course;
  editor: Editor;
  work: Work;
}

export interface Tool {
  readonly element: HTMLElement;
  /** Follows the course. It is called after every change, so it does nothing if the change is none of its own. */
  update(isInSight: boolean): void;
  stop(): void;
}

/** A panel that scrolls, by keys too. */
export function sheet(...content: Child[]): HTMLElement {
  return el("div", { class: "sheet", tabindex: 0 }, ...content);
}

/** The first cell of each row is its heading. */
export function table(caption: string, headings: string[], rows: Child[][]): HTMLElement {
  const row = ([first, ...rest]: Child[]) =>
    el("tr", {}, el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", {}, cell)));
  return el(
    "table",
    { "aria-label": caption },
    el("thead", {}, el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, ...rows.map(row)),
  );
}
