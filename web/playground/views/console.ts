/** Trying Rhai at the turn on show. Each question replays the match up to there, so it changes nothing. */

import { withCode } from "../../match/index.js";
import { button, codeInput, el, fill, form } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Evaluated, OneMatch } from "../engine/tasks.ts";
import { describe } from "./notices.ts";

const WELCOME =
  "Try any Rhai here. `me` and `this` are as the turn on show began, and its variables as it ended. " +
  "You can call your own functions, and your own `let`s are kept.";
/** How many of the lines that make or change variables are run again for each new one. */
const LINES_KEPT = 200;
/** A turn's variables are fetched once it has been on show this long, since each fetch replays the match. */
const STILL_MS = 250;

/** A call of the script, in a match that the engine can play again. */
export interface Moment extends OneMatch {
  call: number;
  round: number;
}

export class Console {
  readonly element: HTMLElement;
  private moment: Moment | undefined;
  private readonly variables = el("div", { class: "variables", role: "group", "aria-label": "Variables" });
  /** The lines that made the console's own variables. */
  private kept: string[] = [];
  /** The moment whose variables are shown or awaited. */
  private listed: Moment | undefined;
  private listing = new AbortController();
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
      this.variables,
      form("entry", () => this.enter(), this.input, el("button", "small", "Run")),
    );
  }

  /** Moves to the turn on show. */
  follow(moment: Moment | undefined, isInSight: boolean): void {
    this.moment = moment;
    const wanted = isInSight ? moment : undefined;
    if (!isSame(wanted, this.listed)) this.fetchVariables(wanted);
  }

  private fetchVariables(moment: Moment | undefined): void {
    this.listed = moment;
    this.listing.abort();
    const { signal } = (this.listing = new AbortController());
    fill(this.variables);
    if (!moment) return;
    // A line that is typed next would meet the same error, and show it.
    const fetch = () =>
      this.evaluate(moment, "", signal).then(
        (answer) => this.list(answer),
        () => undefined,
      );
    setTimeout(() => signal.aborted || fetch(), STILL_MS);
  }

  private evaluate({ contest, seed, call }: Moment, code: string, signal: AbortSignal): Promise<Evaluated> {
    return this.engine.stage.run("evaluate", { contest, seed, line: { call, earlier: this.kept, code } }, { signal });
  }

  private list({ function: owner, variables }: Evaluated): void {
    const chip = ({ name, value }: Evaluated["variables"][number]) =>
      button("variable", () => this.ask(name), el("b", {}, name), ` = ${value}`);
    const heading = owner !== null && variables.length > 0 && el("small", {}, `In ${owner}`);
    fill(this.variables, heading, ...variables.map(chip));
    this.log.scrollTop = this.log.scrollHeight;
  }

  private enter(): void {
    const code = this.input.value.trim();
    if (!code) return;
    this.recalled = this.earlier.push(code);
    this.input.value = "";
    void this.ask(code);
  }

  private async ask(code: string): Promise<void> {
    const moment = this.moment;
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
      if (moment) result = this.keep(code, moment, await this.evaluate(moment, code, signal));
    } catch (error) {
      result.lines = [signal.aborted ? "Stopped, for the next line." : describe(error)];
    }
    fill(answer, result.lines.join("\n"));
    answer.classList.toggle("failed", result.failed);
    this.log.scrollTop = this.log.scrollHeight;
  }

  private keep(code: string, moment: Moment, answer: Evaluated): Evaluated {
    if (!answer.keep) return answer;
    this.kept = [...this.kept, code].slice(-LINES_KEPT);
    if (isSame(moment, this.listed)) {
      this.listing.abort();
      this.list(answer);
    } else {
      this.fetchVariables(this.listed);
    }
    return answer;
  }

  private recall(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.recalled = Math.max(0, Math.min(this.earlier.length, this.recalled + step));
    this.input.value = this.earlier[this.recalled] ?? "";
  }
}

function isSame(a: Moment | undefined, b: Moment | undefined): boolean {
  return a?.contest === b?.contest && a?.seed === b?.seed && a?.call === b?.call;
}
