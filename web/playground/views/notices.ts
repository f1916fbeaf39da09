/** Short messages over a corner of the page. None of them takes the focus or blocks anything. */

import { withCode } from "../../match/index.js";
import { button, el, sentence } from "../dom.ts";
import { Refusal } from "../engine/pool.ts";

const PASSING_MS = 7000;

export interface Notice {
  /** A warning stays until it is closed. */
  warning?: boolean;
  action?: { label: string; run(): unknown };
}

const shown = new Map<string, HTMLElement>();

export function notify(text: string, { warning, action }: Notice = {}): void {
  shown.get(text)?.remove();
  const close = () => notice.remove();
  const notice: HTMLElement = el(
    "div",
    { class: warning ? "notice warning" : "notice", role: warning ? "alert" : undefined },
    el("p", {}, ...withCode(text)),
    action && button("small", () => (close(), attempt(action.run)), action.label),
    button({ class: "quiet dismiss", "aria-label": "Close this notice" }, close, "×"),
  );
  shown.set(text, notice);
  document.getElementById("notices")?.append(notice);
  if (!warning) setTimeout(close, action ? 2 * PASSING_MS : PASSING_MS);
}

/** Whether a task was given up because its answer is no longer wanted. */
export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function describe(error: unknown): string {
  // A message may begin with a file's name, whose case matters.
  if (error instanceof Refusal) return /^\S*[./]/.test(error.message) ? error.message : sentence(error.message);
  const cause = error instanceof Error ? error.message : String(error);
  return `Something went wrong in rhaid, through no fault of yours: ${cause}. Your work is kept; try reloading the page.`;
}

/** Does something that the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) notify(describe(error), { warning: true });
  }
}
