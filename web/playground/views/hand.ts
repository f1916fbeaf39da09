/** Playing the selected level by hand. Each move is shown as the Rhai that would make it. */

import { HandPlay, withCode } from "../../match/index.js";
import type { Choice, Frames } from "../../match/types.js";
import { button, codeInput, el, fill, form, sentence } from "../dom.ts";
import type { Engine, Pack } from "../engine/engine.ts";
import type { LevelInfo } from "../engine/tasks.ts";
import { packFault } from "./faults.ts";
import { attempt } from "./notices.ts";

/** All that the person has entered. The engine plays it from the start for each position. */
interface Entries {
  seed: number;
  typed: string[];
  /** The steps so far through the menus of the next move. */
  picks: number[];
}

/** The first `count` frames of `known`, and then those of `more`. */
function joined(known: Frames, count: number, more: Frames): Frames {
  const list = <K extends keyof Frames>(key: K) => [...known[key].slice(0, count), ...more[key]] as Frames[K];
  return {
    rounds: list("rounds"),
    calls: list("calls"),
    events: list("events"),
    changes: list("changes"),
    cues: list("cues"),
  };
}

export class HandPanel {
  readonly element: HTMLElement;
  private readonly play: HandPlay;
  private readonly moves = el("ol", { class: "moves", tabindex: 0, "aria-label": "Your moves, as Rhai" });
  private readonly refusal = el("p", { class: "refused", role: "alert" });
  private readonly trouble = el("div", { class: "trouble", role: "status" });
  private readonly input: HTMLInputElement;
  private level: LevelInfo | undefined;
  private entries: Entries = { seed: 0, typed: [], picks: [] };
  /** Those that `entries` lead to. A long match would be slow if each move sent them all again. */
  private frames: Frames | undefined;
  private asking = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly pack: Pack,
  ) {
    const board = el("div", "match-box");
    this.play = new HandPlay(board, {
      onChoice: (choice) => this.choose(choice),
      onBack: () => this.back(),
      onRestart: () => this.restart(),
    });
    this.input = codeInput({ "aria-label": "A move, in Rhai", placeholder: `Or type a move: ${pack.example_action}` });
    const type = () => this.input.value.trim() && this.enter(this.input.value.trim());
    const actions = [button("small", () => this.back(), "Undo"), button("small", () => this.restart(), "New match")];
    const prompt = form("entry", type, this.input, el("button", "small", "Play"), ...actions);
    this.element = el("div", "hand-panel", this.trouble, board, el("div", "typed", this.moves, this.refusal, prompt));
  }

  /** A match of this level that is under way goes on. */
  show(level: LevelInfo): void {
    if (level === this.level) return;
    [this.level, this.frames] = [level, undefined];
    this.ask({ seed: 0, typed: [], picks: [] }, "new position");
  }

  focus(): void {
    this.play.focus();
  }

  destroy(): void {
    this.asking.abort();
    this.play.destroy();
  }

  private choose({ effect }: Choice): void {
    if ("Play" in effect) this.enter(effect.Play);
    else this.ask({ ...this.entries, picks: [...this.entries.picks, effect.Pick] }, "same position");
  }

  private enter(code: string): void {
    this.ask({ ...this.entries, typed: [...this.entries.typed, code], picks: [] }, "new position");
  }

  private back(): void {
    const { picks, typed } = this.entries;
    if (picks.length > 0) this.ask({ ...this.entries, picks: picks.slice(0, -1) }, "same position");
    else this.ask({ ...this.entries, typed: typed.slice(0, -1) }, "new position");
  }

  private restart(): void {
    this.ask({ seed: this.entries.seed + 1, typed: [], picks: [] }, "new position");
  }

  private ask(entries: Entries, change: "new position" | "same position"): void {
    const level = this.level;
    if (!level) return;
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    const player = { name: "You", files: [{ name: "you", text: "" }] };
    const contest = { pack: this.pack.source.key, level: level.id, player };
    const goesOn = entries.seed === this.entries.seed && entries.typed.length >= this.entries.typed.length;
    const known = goesOn ? this.frames : undefined;
    const task = { contest, ...entries, known_frames: known?.rounds.length ?? 0 };
    this.element.setAttribute("aria-busy", "true");
    void attempt(async () => {
      const position = await this.engine.stage.run("by_hand", task, { signal });
      const { data, controls, refusal, pack_fault: fault } = position;
      fill(this.trouble, fault && packFault(fault));
      this.element.setAttribute("aria-busy", "false");
      fill(this.refusal, ...withCode(sentence(refusal ?? "")));
      if (refusal !== null) {
        this.entries = { ...this.entries, picks: [] };
        return this.play.ask(controls);
      }
      this.entries = entries;
      if (change === "same position") return this.play.ask(controls);
      this.frames = known ? joined(known, position.first_frame, data.frames) : data.frames;
      this.play.show({ ...data, frames: this.frames }, controls);
      this.input.value = "";
      this.input.disabled = controls === null;
      fill(this.moves, ...entries.typed.map((code) => el("li", {}, el("code", {}, code))));
      this.moves.scrollLeft = this.moves.scrollWidth;
    });
  }
}
