/** What perfect play would have done: in the turn on show, in this match, and over the whole level. */

import { button, type Child, decimal, el, fill } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Advice, Assessment, OneMatch } from "../engine/tasks.ts";
import { attempt } from "./notices.ts";

/** The costliest moves of a match that are listed. */
const LISTED = 5;

function judgement({ played, best, loss }: Advice): Child[] {
  if (loss === 0) return [el("code", {}, played), el("b", "good", " is a best move.")];
  return [
    el("code", {}, played),
    el("b", "bad", ` gives away ${decimal(loss, 2)} points.`),
    " Best is ",
    el("code", {}, best),
    ".",
  ];
}

export class Coach {
  private readonly turn = el("p", "coach-turn");
  private readonly match = el("div");
  private readonly level = el("p");
  readonly element = el("div", { class: "coach", tabindex: 0 }, this.turn, this.match, this.level);
  private subject: OneMatch | undefined;
  private advice: Advice[] = [];
  private turnOnShow: number | undefined;

  constructor(
    private readonly engine: Engine,
    /** Shows a call of `turn`, counted from 0. */
    private readonly seekTurn: (turn: number) => void,
  ) {}

  /** Its tasks are never cancelled, since ending their worker would lose the table of perfect play. */
  consult(subject: OneMatch): void {
    if (subject.contest === this.subject?.contest && subject.seed === this.subject.seed) return;
    const isNewLevel = subject.contest !== this.subject?.contest;
    [this.subject, this.advice] = [subject, []];
    this.showTurn(this.turnOnShow);
    fill(this.match, el("p", "muted", "The coach is working out perfect play…"));
    if (isNewLevel) fill(this.level);
    void attempt(async () => {
      const advice = await this.engine.coach.run("advise", subject, { urgent: true });
      if (subject !== this.subject) return;
      this.showMatch(advice);
      if (this.level.hasChildNodes()) return;
      const assessment = await this.engine.coach.run("assess", subject);
      if (subject.contest === this.subject.contest) this.showLevel(assessment);
    });
  }

  showTurn(turn: number | undefined): void {
    this.turnOnShow = turn;
    const advice = this.advice[turn ?? -1];
    fill(this.turn, ...(advice ? [el("strong", {}, "This turn: "), ...judgement(advice)] : []));
  }

  private showMatch(advice: Advice[]): void {
    this.advice = advice;
    this.showTurn(this.turnOnShow);
    const loss = advice.reduce((sum, { loss }) => sum + loss, 0);
    const costliest = advice
      .filter(({ loss }) => loss > 0)
      .sort((a, b) => b.loss - a.loss)
      .slice(0, LISTED);
    const item = (it: Advice) =>
      el(
        "li",
        {},
        button("link", () => this.seekTurn(advice.indexOf(it)), `Round ${it.round}`),
        `, ${it.situation}: `,
        ...judgement(it),
      );
    fill(
      this.match,
      el("p", {}, el("strong", {}, "This match "), `gives away ${decimal(loss)} expected points.`),
      costliest.length > 0 && el("ul", {}, ...costliest.map(item)),
    );
  }

  private showLevel({ strength, optimum, best_moves: best, decisions, lines: [line] }: Assessment): void {
    if (!strength) return fill(this.level, "The coach judges the whole level once the script plays without an error.");
    fill(
      this.level,
      el("strong", {}, "This level: "),
      `with the luck taken out, the script scores ${decimal(strength.mean)}, and perfect play ${decimal(optimum)}. `,
      `${best} of its ${decisions} moves are best. `,
      line && `Line ${line.line} of ${line.file} costs most: ${decimal(line.mean_loss)} points a match.`,
    );
  }
}
