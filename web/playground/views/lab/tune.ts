/** Plays the selected level with other values for the script's constants: every combination, on the same seeds. */

import { withCode } from "../../../match/index.js";
import { button, type Child, codeInput, count, decimal, el, fill, form, grouped, sentence } from "../../dom.ts";
import type { Constant, LevelOutcome, ScriptFile, Setting } from "../../engine/tasks.ts";
import { attempt, describe, isCancellation, notify } from "../notices.ts";
import { type Parts, sheet, table, type Tool } from "./parts.ts";

const INTRO = "List values to try, with commas between them. Every combination plays the selected level.";
const NO_CONSTANTS =
  "Your script has no constant to tune. Write one above its functions, such as `const DEPTH = 3;`, and try other values for it here.";
const HEADINGS = ["Values", "Won", "Drawn", "Lost", "Win rate", "Mean score", "Mean rounds"];

function figures({ fault, remark, wins, draws, losses, ...means }: LevelOutcome): HTMLElement[] {
  if (fault) return [el("td", { colspan: HEADINGS.length - 1, class: "stopped" }, ...withCode(sentence(remark)))];
  const rates = [`${decimal(100 * means.win_rate)}%`, decimal(means.mean_score), decimal(means.mean_rounds)];
  return [...[wins, draws, losses].map(grouped), ...rates].map((figure) => el("td", {}, figure));
}

export class TuneTool implements Tool {
  readonly element: HTMLElement;
  private readonly intro = el("p");
  private readonly fields = el("div", "fields");
  private readonly form: HTMLElement;
  private readonly stopButton = button({ class: "small", hidden: true }, () => this.stop(), "Stop");
  private readonly status = el("p", { role: "status" });
  private readonly results = el("div", {
    class: "wide",
    tabindex: 0,
    role: "group",
    "aria-label": "Results",
    hidden: true,
  });
  /** By name. An input outlives its constant, so that a slip in the editor does not lose what was typed. */
  private readonly inputs = new Map<string, HTMLInputElement>();
  private constants: Constant[] = [];
  private listed: ScriptFile[] | undefined;
  private playing = new AbortController();

  constructor(private readonly parts: Parts) {
    const buttons = el("p", "buttons", el("button", "primary small", "Play them all"), this.stopButton);
    this.form = form("stack", () => this.play(), this.fields, buttons);
    this.element = sheet(this.intro, this.form, this.status, this.results);
  }

  update(isInSight: boolean): void {
    const { files } = this.parts.course;
    if (!isInSight || !files || files === this.listed) return;
    this.listed = files;
    void attempt(async () => {
      const constants = await this.parts.engine.chores.run("constants", { files });
      if (files === this.listed) this.list(constants);
    });
  }

  stop(): void {
    this.playing.abort();
  }

  private list(constants: Constant[]): void {
    this.constants = constants;
    this.form.hidden = constants.length === 0;
    fill(this.intro, ...withCode(constants.length > 0 ? INTRO : NO_CONSTANTS));
    const field = ({ name, value }: Constant) => {
      const input = this.inputs.get(name) ?? codeInput({});
      this.inputs.set(name, Object.assign(input, { placeholder: value }));
      return el("label", {}, el("code", {}, name), input);
    };
    fill(this.fields, ...constants.map(field));
  }

  private async play(): Promise<void> {
    this.stop();
    const { signal } = (this.playing = new AbortController());
    const choices = this.constants.map(({ name }) => ({ name, value: this.inputs.get(name)?.value.trim() ?? "" }));
    this.stopButton.hidden = false;
    try {
      await this.playAll(
        choices.filter(({ value }) => value),
        signal,
      );
    } catch (error) {
      if (signal !== this.playing.signal) return;
      const words = isCancellation(error) ? "Stopped." : describe(error);
      fill(this.status, el("span", "refused", ...withCode(words)));
      this.stop();
    }
    this.stopButton.hidden = true;
  }

  private async playAll(choices: Setting[], signal: AbortSignal): Promise<void> {
    const { engine, course } = this.parts;
    const { files, selected, budget } = course;
    if (!files) return;
    const combinations = await engine.chores.run("combinations", { files, choices }, { signal });
    const results = table(
      "Each combination's results",
      HEADINGS,
      combinations.map((settings) => [this.label(settings)]),
    );
    const rows = results.querySelectorAll("tbody tr");
    this.results.hidden = false;
    fill(this.results, results);

    const all = count(combinations.length, "combination");
    const contest = course.contest(selected.level, files);
    let done = 0;
    const play = async (settings: Setting[], index: number) => {
      const task = { contest: { ...contest, player: { ...contest.player, settings } } };
      const outcome = await engine.lab.run("play", task, { signal });
      const mark = outcome.star ? "★ star" : outcome.cleared ? "✓ clears" : "";
      rows[index]?.firstElementChild?.append(el("small", "mark", mark));
      rows[index]?.append(...figures(outcome));
      fill(this.status, `Playing… ${++done} of ${all}`);
    };
    fill(this.status, `Playing ${all}…`);
    await Promise.all(combinations.map(play));
    const limits = budget ? ", with other limits than the pack's" : "";
    fill(
      this.status,
      `${all} in ${selected.level.title}${limits}. `,
      el("span", "uncounted", "These results don't count. Choose a row's values to write them into your script."),
    );
  }

  private label(settings: Setting[]): Child {
    const words = settings.map(({ name, value }) => `${name}=${value}`).join(" ");
    return button("link", () => attempt(() => this.write(settings, words)), el("code", {}, words));
  }

  private async write(settings: Setting[], words: string): Promise<void> {
    const { engine, editor } = this.parts;
    const files = editor.files;
    const constants = await engine.chores.run("constants", { files });
    const edits = settings.flatMap(({ name, value }) =>
      constants.filter((constant) => constant.name === name).map(({ file, span }) => ({ file, span, text: value })),
    );
    if (files !== editor.files || edits.length < settings.length)
      return notify("Your script no longer has those constants, or can't be read as it is now.");
    editor.apply(edits);
    notify(`Your script now has \`${words}\`.`);
  }
}
