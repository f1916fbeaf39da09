/** Is the script in the editor really stronger than an earlier version, a bot or a classmate's file? */

import { withCode } from "../../../match/index.js";
import { button, count, el, fill, form, sentence } from "../../dom.ts";
import type { Contestant, LevelInfo } from "../../engine/tasks.ts";
import { pickFiles, readContestant } from "../../files.ts";
import { attempt, describe, isCancellation } from "../notices.ts";
import { keptVersions } from "../versions.ts";
import { type Parts, sheet, type Tool } from "./parts.ts";

const INTRO = "Is your script really stronger than another? This plays until luck can be ruled out.";
const NO_LEVEL = "This pack has no level in which two scripts can be compared.";
const SIGNS = { better: "▲", worse: "▼", unclear: "=" };

interface Choice {
  label: string;
  contestant: Contestant;
}

/** A list of scripts, which keeps its choice when it is filled again. */
class ScriptList {
  readonly element = el("select");
  private choices: Choice[] = [];

  /** `none` is the label of a first option that stands for no script. */
  constructor(private readonly none?: string) {}

  get chosen(): Contestant | undefined {
    return this.choices[Number(this.element.value || NaN)]?.contestant;
  }

  offer(groups: Record<string, Choice[]>, wanted = this.element.selectedOptions[0]?.text): void {
    this.choices = Object.values(groups).flat();
    const option = (choice: Choice) =>
      el("option", { value: this.choices.indexOf(choice), selected: choice.label === wanted }, choice.label);
    const lists = Object.entries(groups).map(
      ([label, all]) => all.length > 0 && el("optgroup", { label }, ...all.map(option)),
    );
    fill(this.element, this.none && el("option", { value: "" }, this.none), ...lists);
  }
}

export class CompareTool implements Tool {
  readonly element: HTMLElement;
  private readonly levels: LevelInfo[];
  private readonly old = new ScriptList();
  private readonly third = new ScriptList("each other");
  private readonly levelList = el("select");
  private readonly stopButton = button({ class: "small", hidden: true }, () => this.stop(), "Stop");
  private readonly result = el("div", { class: "stack compared", role: "status" });
  /** They never reach the editor, and are not stored. */
  private readonly opened: Choice[] = [];
  private listed: unknown;
  private playing = new AbortController();

  constructor(private readonly parts: Parts) {
    const { pack, selected } = parts.course;
    this.levels = pack.levels.filter((level) => level.compared_seats !== null);
    const usual = pack.arena ?? selected.level.id;
    fill(this.levelList, ...this.levels.map(({ id, title }) => el("option", { selected: id === usual }, title)));
    this.levelList.addEventListener("change", () => this.list());
    const fields = el(
      "div",
      "fields",
      el("label", {}, "Compare it with", this.old.element),
      el("label", {}, "In the level", this.levelList),
      el("label", {}, "Both play", this.third.element),
    );
    const open = button("small", () => attempt(() => this.open()), "Add a file…");
    const buttons = el("p", "buttons", el("button", "primary small", "Compare"), this.stopButton, open);
    this.element =
      this.levels.length > 0
        ? sheet(
            el("p", {}, INTRO),
            form("stack", () => this.play(), fields, buttons),
            this.result,
          )
        : sheet(el("p", {}, NO_LEVEL));
  }

  update(isInSight: boolean): void {
    const files = isInSight ? this.parts.course.files : undefined;
    if (files && files !== this.listed) this.list();
    this.listed = files;
  }

  stop(): void {
    this.playing.abort();
  }

  private get level(): LevelInfo | undefined {
    return this.levels[this.levelList.selectedIndex];
  }

  private list(wanted?: string): void {
    const { course, work } = this.parts;
    const { earlier, bests } = keptVersions(course.pack, work);
    const bots = course.pack.bots.map((name) => ({ label: name, contestant: { name } }));
    const others = { Bots: bots, Files: this.opened };
    const versions = {
      "Earlier versions": earlier.map(({ title, detail, files }) => ({
        label: `${title}: ${detail}`,
        contestant: { name: `your version of ${title}`, files },
      })),
      "Each level's best": bests.map(({ title, files }) => ({
        label: `Best in ${title}`,
        contestant: { name: `your best in ${title}`, files },
      })),
      "The beginning": [{ label: "The starter", contestant: { name: "the starter", files: course.pack.starter } }],
    };
    this.old.offer({ ...versions, ...others }, wanted);
    this.third.offer(others);
    // In a level for one player, each plays alone.
    (this.third.element.parentElement as HTMLElement).hidden = this.level?.compared_seats === 1;
  }

  private async open(): Promise<void> {
    const { engine, course } = this.parts;
    const contestant = await readContestant(engine, course.pack.source.key, await pickFiles());
    if (!contestant) return;
    this.opened.push({ label: contestant.name, contestant });
    this.list(contestant.name);
  }

  private async play(): Promise<void> {
    const { engine, course } = this.parts;
    const [level, old] = [this.level, this.old.chosen];
    if (!level || !old || !course.files) return;
    this.stop();
    const { signal } = (this.playing = new AbortController());
    const rival = level.compared_seats === 1 ? undefined : this.third.chosen;
    const contest = {
      ...course.contest(level, course.files),
      player: { name: "your script", files: course.files },
      rival,
    };
    const say = (words: string) => fill(this.result, el("p", {}, ...withCode(words)));
    const onProgress = (played: number) => say(`Playing… ${count(played, "match", "matches")} so far.`);
    this.stopButton.hidden = false;
    say("Playing…");
    try {
      const { verdict, headline, sentences } = await engine.lab.run(
        "compare",
        { contest, old },
        { signal, onProgress },
      );
      fill(
        this.result,
        el("h3", verdict, el("span", { "aria-hidden": "true" }, `${SIGNS[verdict]} `), `${sentence(headline)}.`),
        ...sentences.map((words) => el("p", {}, ...withCode(words))),
        contest.budget && el("p", "uncounted", "With other limits than the pack's."),
      );
    } catch (error) {
      if (signal !== this.playing.signal) return;
      say(isCancellation(error) ? "Stopped." : describe(error));
    }
    this.stopButton.hidden = true;
  }
}
