/** Trying Rhai at the turn on show. Each question replays the match up to there, so it changes nothing. */

import { withCode } from "../../match/index.js";
import { codeInput, el, fill, form } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { OneMatch } from "../engine/tasks.ts";
import { describe } from "./notices.ts";

const WELCOME =
  "Try any Rhai here. `me` and `this` are as they were when the turn on show began, and you can call your own functions.";

/** A call of the script, in a match that the engine can play again. */
export interface Moment extends OneMatch {
  call: number;
  round: number;
}

export class Console {
  readonly element: HTMLElement;
  moment: Moment | undefined;
  private readonly log = el(
    "div",
    { class: "console-log", role: "log", tabindex: 0, "aria-label": "Answers" },
    el("p", "muted", ...withCode(WELCOME)),
  );
  private readonly input = codeInput({ "aria-label": "Rhai to try", placeholder: "me" });
  private readonly earlier: string[] = [];
  private recalled = 0;
  private asking = new AbortController();

  constructor(
    private readonly engine: Engine,
    onFocus: () => void,
  ) {
    this.input.addEventListener("focus", onFocus);
    this.input.addEventListener("keydown", (event) => this.recall(event));
    this.element = el(
      "div",
      "console",
      this.log,
      form("entry", () => this.ask(), this.input, el("button", "small", "Run")),
    );
  }

  private async ask(): Promise<void> {
    const [code, moment] = [this.input.value.trim(), this.moment];
    if (!code) return;
    this.recalled = this.earlier.push(code);
    this.input.value = "";
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    const answer = el("pre", "answer", "…");
    this.log.append(
      el("p", "question", el("code", {}, code), moment && el("small", {}, `round ${moment.round}`)),
      answer,
    );
    let result = {
      lines: ["The console can't reach this moment. Step to an earlier turn of your script."],
      failed: true,
    };
    try {
      if (moment) result = await this.engine.stage.run("evaluate", { ...moment, code }, { signal });
    } catch (error) {
      result.lines = [signal.aborted ? "Stopped, for the next line." : describe(error)];
    }
    fill(answer, result.lines.join("\n"));
    answer.classList.toggle("failed", result.failed);
    this.log.scrollTop = this.log.scrollHeight;
  }

  private recall(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.recalled = Math.max(0, Math.min(this.earlier.length, this.recalled + step));
    this.input.value = this.earlier[this.recalled] ?? "";
  }
}
