/** One match of a level on show, with the way to the others, the turn's details, the console and the coach. */

import { Inspector, MatchView } from "../../match/index.js";
import type { MatchData, Place, Step } from "../../match/types.js";
import { count, el, fill, newId } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Contest, LevelOutcome, MatchOutcome, OneMatch, ScriptFile } from "../engine/tasks.ts";
import { Coach } from "./coach.ts";
import { Console } from "./console.ts";
import { packFault } from "./faults.ts";
import { describe, isCancellation } from "./notices.ts";
import { Tabs } from "./tabs.ts";

/** A level's first match is put on show if its verdict, which says which to show, takes longer than this. */
const PATIENCE_MS = 300;
/** Failures come first, so these are the ones worth seeing. */
const LISTED_MATCHES = 100;

const OUTCOMES = {
  win: { sign: "✓", words: "won" },
  draw: { sign: "=", words: "drawn" },
  loss: { sign: "✗", words: "lost" },
  error: { sign: "!", words: "stopped by an error" },
  review: { sign: "?", words: "not judged" },
};

export interface Listeners {
  /** `files` are those that played. There are none if the match is not the user's. */
  onStep(place: Place | null, files: ScriptFile[]): void;
  /** The user asked to go to a line. */
  onPlace(place: Place, files: ScriptFile[]): void;
  /** A match has been put on show. */
  onMatch(data: MatchData): void;
}

export interface Subject {
  contest: Contest;
  /** None while the level is being played. */
  outcome?: LevelOutcome;
  onNextLevel?: () => void;
}

export class MatchPanel {
  readonly element: HTMLElement;
  /** None for a replay from a file, which the engine can't play again. */
  onShow: OneMatch | undefined;
  private readonly board = el("div", "match-box awaited");
  private readonly trouble = el("div", { class: "trouble", role: "status" });
  private readonly picker = el("div", {
    class: "picker",
    role: "radiogroup",
    "aria-label": "Matches, failures first",
    hidden: true,
  });
  private readonly details: HTMLElement;
  private readonly view: MatchView;
  private readonly inspector: Inspector;
  private readonly console: Console;
  private readonly coach: Coach;
  private readonly tabs: Tabs<"turn" | "console" | "coach">;
  private subject: Subject | undefined;
  private wanted: OneMatch | undefined;
  private isChosenByUser = false;
  private files: ScriptFile[] = [];
  private step: Step | undefined;
  private recording = new AbortController();
  private patience: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly listeners: Listeners,
  ) {
    const details = (this.details = el("div", { class: "details", hidden: true }));
    this.view = new MatchView(this.board, { onStep: (step) => this.follow(step) });
    this.inspector = new Inspector(details, {
      onSeek: (frame) => this.view.seek(frame),
      onPlace: (place) => listeners.onPlace(place, this.files),
    });
    this.console = new Console(engine, () => this.view.pause());
    this.coach = new Coach(engine, (turn) => this.view.seek(this.turns()[turn]?.frame ?? 0));
    const panels = [el("div", {}, details), this.console.element, this.coach.element] as const;
    this.tabs = new Tabs("About this turn", [
      { name: "turn", label: ["This turn"], panel: panels[0] },
      { name: "console", label: ["Console"], panel: panels[1] },
      { name: "coach", label: ["Coach"], panel: panels[2] },
    ]);
    this.tabs.onChange = () => this.consult();
    this.tabs.offer("coach", false);
    const lower = el("div", "lower", el("div", "bar", this.tabs.list, this.picker), ...panels);
    this.element = el("div", "match-panel", this.trouble, this.board, lower);
  }

  /** May be called again and again with the same subject. The user's choice of match stays until the contest changes. */
  show(subject: Subject): void {
    const before = this.subject;
    this.subject = subject;
    const { contest, outcome } = subject;
    if (contest !== before?.contest) {
      this.isChosenByUser = false;
      // Its squares lead to the old contest's matches.
      this.picker.inert = true;
      clearTimeout(this.patience);
      if (!outcome) this.patience = setTimeout(() => this.record({ contest, seed: 0 }), PATIENCE_MS);
    } else if (outcome === before.outcome) {
      return;
    }
    if (!outcome) return;
    clearTimeout(this.patience);
    this.list(contest, outcome);
    this.tabs.offer("coach", outcome.has_coach);
    if (this.onShow?.contest === contest) this.view.setLevel(this.summary(), subject.onNextLevel);
    if (!this.isChosenByUser) this.record({ contest, seed: outcome.matches[0]?.seed ?? 0 });
    this.check();
  }

  showReplay(data: MatchData, files: ScriptFile[]): void {
    this.stop();
    [this.subject, this.wanted, this.onShow, this.files] = [undefined, undefined, undefined, files];
    this.picker.hidden = true;
    fill(this.trouble);
    this.tabs.offer("coach", false);
    this.tabs.offer("console", false);
    this.present(data, {});
  }

  /** Lights the line of the turn on show again. */
  resume(): void {
    this.listeners.onStep(this.step?.place ?? null, this.files);
  }

  pause(): void {
    this.view.pause();
  }

  destroy(): void {
    this.stop();
    this.view.destroy();
    this.inspector.destroy();
  }

  private stop(): void {
    clearTimeout(this.patience);
    this.recording.abort();
    this.console.follow(undefined, false);
  }

  private summary() {
    const { contest, outcome } = this.subject ?? {};
    const isJudged = outcome && outcome.counts && !outcome.fault?.is_of_pack;
    return isJudged && !contest?.rival && !contest?.spectating ? outcome.summary : null;
  }

  private record(match: OneMatch): void {
    if (match.contest === this.wanted?.contest && match.seed === this.wanted.seed) return;
    this.wanted = match;
    this.recording.abort();
    this.recording = new AbortController();
    this.board.setAttribute("aria-busy", "true");
    this.engine.stage.run("record", match, { signal: this.recording.signal }).then(
      ({ data, pack_fault: fault }) => {
        [this.onShow, this.files] = [match, (!match.contest.spectating && match.contest.player.files) || []];
        this.element.dataset.showing = `${match.contest.level} ${match.seed}`;
        fill(this.trouble, fault && packFault(fault));
        this.tabs.offer("console", true);
        // After an error the last moment is the one to see, and a long way to it would only be a wait.
        const listed = this.subject?.outcome?.matches.find(({ seed }) => seed === match.seed);
        const failed = fault !== null || listed?.outcome === "error";
        const start = failed ? { position: "fault" as const, autoplay: false } : {};
        this.present(data, { ...start, level: this.summary(), onNextLevel: this.subject?.onNextLevel });
        this.listeners.onMatch(data);
        this.consult();
      },
      (error) => {
        if (isCancellation(error)) return;
        this.board.setAttribute("aria-busy", "false");
        fill(this.trouble, describe(error));
      },
    );
  }

  private present(...match: Parameters<MatchView["show"]>): void {
    this.board.classList.remove("awaited");
    this.board.setAttribute("aria-busy", "false");
    this.view.show(...match);
  }

  private list(contest: Contest, { matches, is_for_score }: LevelOutcome): void {
    const name = newId();
    const choice = ({ seed, outcome, rounds, score }: MatchOutcome) => {
      // Where the goal is a score, a match that is won may be a poor one, and one that is lost a good one.
      const shown = is_for_score && outcome !== "error" && outcome !== "review" ? "scored" : outcome;
      const sign = shown === "scored" ? String(score) : OUTCOMES[shown].sign;
      const verb = shown === "scored" && outcome === "win" ? "played" : OUTCOMES[outcome].words;
      const words = `Seed ${seed}: ${verb} in ${count(rounds, "round")}, score ${score}`;
      const input = el("input", { type: "radio", name, value: seed, "aria-label": words });
      input.addEventListener("change", () => {
        this.isChosenByUser = true;
        this.record({ contest, seed });
      });
      return el(
        "label",
        { class: "dot", "data-outcome": shown, title: words },
        input,
        el("span", { "aria-hidden": "true" }, sign),
      );
    };
    Object.assign(this.picker, { hidden: matches.length < 2, inert: false });
    fill(
      this.picker,
      el("small", { "aria-hidden": "true" }, "Matches"),
      ...matches.slice(0, LISTED_MATCHES).map(choice),
    );
  }

  private check(): void {
    for (const input of this.picker.querySelectorAll("input"))
      input.checked = Number(input.value) === this.wanted?.seed;
  }

  /** The calls of `turn`, which are the ones that the coach judges. */
  private turns() {
    return [...new Set(this.step?.timeline.turns)].flatMap((turn) => (turn?.call.decision === "turn" ? [turn] : []));
  }

  private follow(step: Step): void {
    this.step = step;
    this.details.hidden = false;
    this.inspector.show(step);
    const turn = step.turn ?? step.timeline.turns.find(Boolean);
    const moment = this.onShow && turn && { ...this.onShow, call: turn.number, round: turn.round };
    this.console.follow(moment, this.tabs.current === "console");
    if (this.tabs.current === "coach")
      this.coach.showTurn(this.turns().findIndex((it) => it.number === step.turn?.number));
    this.resume();
  }

  private consult(): void {
    if (this.tabs.current === "turn" || !this.onShow) return;
    if (this.tabs.current === "coach") this.coach.consult(this.onShow);
    if (this.step) this.follow(this.step);
  }
}
