/** The right half of the page: watching, playing by hand, playing against others, the API and the lab. */

import type { MatchData, Place } from "../../match/types.js";
import type { Course, Standing } from "../course.ts";
import { button, el, fill } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { Contest, OneMatch, ScriptFile } from "../engine/tasks.ts";
import { apiPanel } from "./api.ts";
import { ExercisePanel } from "./exercise.ts";
import { HandPanel } from "./hand.ts";
import { Lab, type ToolName } from "./lab/lab.ts";
import type { Parts } from "./lab/parts.ts";
import { type Listeners, MatchPanel } from "./match-panel.ts";
import { Tabs } from "./tabs.ts";
import { VersusPanel } from "./versus.ts";

type Mode = "watch" | "hand" | "versus" | "api" | "lab";

export interface OpenedReplay {
  heading: string;
  data: MatchData;
  files: ScriptFile[];
  /** Puts its script in the editor. */
  onOpenScript(): void;
}

export class Stage {
  readonly element: HTMLElement;
  /** After a match of the selected level has been put on show. */
  onMatch: (data: MatchData) => void = () => undefined;
  private readonly tabs: Tabs<Mode>;
  private readonly watch: MatchPanel;
  private readonly hand: HandPanel;
  private readonly versus: VersusPanel;
  private readonly exercise: ExercisePanel;
  private readonly lab: Lab;
  private readonly course: Course;
  private readonly editor: Editor;
  private readonly replayBar = el("div", { class: "bar replay-bar", hidden: true });
  private readonly replayLine = el("code");
  private watched: { standing: Standing; files: ScriptFile[]; contest: Contest } | undefined;
  /** While a replay from a file is on show, the level and files that it gives way to a change of. */
  private replay: { standing: Standing; files: ScriptFile[] | undefined } | undefined;

  constructor(parts: Parts) {
    const { engine, course, editor } = parts;
    [this.course, this.editor] = [course, editor];
    this.exercise = new ExercisePanel(editor);
    this.lab = new Lab(parts);
    this.watch = new MatchPanel(engine, this.listenersFor("watch"));
    this.hand = new HandPanel(engine, course.pack);
    this.versus = new VersusPanel(engine, course, this.listenersFor("versus"));
    const panels = [
      el("div", "watch-panel", this.replayBar, this.watch.element, this.exercise.element),
      this.hand.element,
      this.versus.element,
      apiPanel(course.pack),
      this.lab.element,
    ] as const;
    this.tabs = new Tabs("Stage", [
      { name: "watch", label: ["Watch"], panel: panels[0] },
      { name: "hand", label: ["Play by hand"], panel: panels[1] },
      { name: "versus", label: ["Versus"], panel: panels[2] },
      { name: "api", label: ["API"], panel: panels[3] },
      { name: "lab", label: ["Lab"], panel: panels[4] },
    ]);
    this.tabs.offer(
      "versus",
      course.pack.levels.some((level) => !level.is_exercise),
    );
    this.tabs.onChange = () => this.changeMode();
    // With a mouse, the arrows should move the warrior at once. With keys, they must still move along the tabs.
    this.tabs.list.addEventListener("click", () => this.tabs.current === "hand" && this.hand.focus());
    this.element = el(
      "section",
      { class: "stage card", "aria-label": "The stage" },
      el("div", "bar stage-bar", this.tabs.list),
      ...panels,
    );
  }

  /** The match on show, if the user's script played it and the engine can play it again. */
  get match(): OneMatch | undefined {
    if (this.tabs.current !== "versus" && this.course.selected.level.is_exercise) return undefined;
    const match = (this.tabs.current === "versus" ? this.versus.matches : this.watch).onShow;
    // A replay holds its script, and a rival's is not the user's to take.
    return match?.contest.spectating ? undefined : match;
  }

  /** Follows the course. */
  update(): void {
    const { selected: standing, files } = this.course;
    this.tabs.offer("hand", !standing.level.is_exercise);
    this.lab.update(this.tabs.current === "lab");
    if (this.tabs.current === "hand") this.hand.show(standing.level);
    if (this.tabs.current === "versus") this.versus.show();
    if (this.tabs.current !== "watch" || !files) return;
    if (this.replay?.standing === standing && (this.replay.files ?? files) === files) return;
    this.closeReplay();
    this.showExercise(standing.level.is_exercise);
    if (standing.level.is_exercise) return this.exercise.show(standing);
    if (this.watched?.standing !== standing || this.watched.files !== files) {
      this.watched = { standing, files, contest: this.course.contest(standing.level, files) };
    }
    const onNextLevel = () => this.course.next && this.course.select(this.course.next);
    const outcome = standing.isFresh ? standing.outcome : undefined;
    this.watch.show({ contest: this.watched.contest, outcome, onNextLevel: this.course.next && onNextLevel });
  }

  showReplay({ heading, data, files, onOpenScript }: OpenedReplay): void {
    this.replay = { standing: this.course.selected, files: this.course.files };
    this.tabs.show("watch");
    this.showExercise(false);
    this.replayBar.hidden = false;
    fill(
      this.replayBar,
      el("p", {}, el("strong", {}, "Replay "), el("bdi", {}, heading), " ", this.replayLine),
      files.length > 0 && button("small", onOpenScript, "Open its script"),
      button("small", () => (this.closeReplay(), this.update()), "Close"),
    );
    this.watch.showReplay(data, files);
  }

  showTool(name: ToolName): void {
    this.tabs.show("lab");
    this.lab.show(name);
  }

  destroy(): void {
    for (const panel of [this.watch, this.hand, this.versus, this.lab]) panel.destroy();
  }

  private showExercise(isShown: boolean): void {
    if (isShown === this.watch.element.hidden) return;
    [this.exercise.element.hidden, this.watch.element.hidden] = [!isShown, isShown];
    if (isShown) this.editor.light(null, []);
    else this.watch.resume();
  }

  private closeReplay(): void {
    this.replay = undefined;
    this.replayBar.hidden = true;
  }

  private changeMode(): void {
    this.editor.light(null, []);
    for (const [mode, panel] of [
      ["watch", this.watch],
      ["versus", this.versus.matches],
    ] as const) {
      if (mode === this.tabs.current) panel.resume();
      else panel.pause();
    }
    this.update();
  }

  private listenersFor(mode: Mode): Listeners {
    return {
      onMatch: (data) => mode === "watch" && this.onMatch(data),
      onStep: (place, files) => {
        if (this.tabs.current !== mode || (mode === "watch" && this.watch.element.hidden)) return;
        if (this.replay && mode === "watch") this.replayLine.textContent = place && lineAt(place, files);
        this.editor.light(this.replay && mode === "watch" ? null : place, files);
      },
      onPlace: (place, files) => this.editor.selectLine(place, files),
    };
  }
}

function lineAt({ file, line }: Place, files: ScriptFile[]): string {
  const text = (files.find(({ name }) => name === file) ?? files[0])?.text ?? "";
  return `${line}: ${text.split("\n")[line - 1]?.trim() ?? ""}`;
}
