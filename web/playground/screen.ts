/** All that is on the page for one pack. */

import { completionStatus } from "@codemirror/autocomplete";

import { Course, faultOf } from "./course.ts";
import { el } from "./dom.ts";
import { Analysis } from "./editor/analysis.ts";
import { Editor } from "./editor/editor.ts";
import { help } from "./editor/help.ts";
import { Problems } from "./editor/problems.ts";
import { Tools } from "./editor/tools.ts";
import type { Engine, Pack } from "./engine/engine.ts";
import type { ScriptFile } from "./engine/tasks.ts";
import { sameFiles } from "./storage/entries.ts";
import type { Store } from "./storage/store.ts";
import { Work } from "./storage/work.ts";
import { Brief } from "./views/brief.ts";
import { FileTabs } from "./views/file-tabs.ts";
import { LevelTrail } from "./views/levels.ts";
import { menu } from "./views/menu.ts";
import { attempt, notify } from "./views/notices.ts";
import { Stage } from "./views/stage.ts";
import { VerdictBar } from "./views/verdict.ts";

/** A pause in typing this long plays the levels. */
const PAUSE_MS = 220;
/** An error waits for a longer pause, so that a line is not called wrong while it is being typed. */
const ERROR_PAUSE_MS = 800;

export class Screen {
  readonly work: Work;
  readonly course: Course;
  readonly editor: Editor;
  readonly stage: Stage;
  readonly trail: LevelTrail;
  readonly element: HTMLElement;
  /** After each change of the user's work. */
  onSave: () => void = () => undefined;
  private readonly analysis: Analysis;
  private readonly problems: Problems;
  private readonly brief: Brief;
  private readonly verdict: VerdictBar;
  private pauses: ReturnType<typeof setTimeout>[] = [];
  private isTyping = false;

  constructor(
    engine: Engine,
    store: Store,
    readonly pack: Pack,
  ) {
    const work = (this.work = new Work(store, pack));
    const course = (this.course = new Course(engine, pack, work));
    const code = el("div", "code");
    const editor = (this.editor = new Editor(code));
    this.analysis = new Analysis(engine, pack.source.key, editor);
    const problems = (this.problems = new Problems(editor, this.analysis));
    const tools = new Tools(editor, this.analysis, problems);
    const fileTabs = new FileTabs(editor, (index) => this.remove(index));
    editor.use([help(this.analysis), tools.extension]);
    editor.onTabs = () => fileTabs.update();
    editor.load(work.files);

    this.trail = new LevelTrail(course);
    this.brief = new Brief(course, work);
    this.stage = new Stage({ engine, course, editor, work });
    const restore = (files: ScriptFile[]) => this.restore(files);
    this.verdict = new VerdictBar({
      course,
      editor,
      problems,
      work,
      restore,
      showTool: (name) => this.stage.showTool(name),
    });
    const bar = el(
      "div",
      "bar",
      fileTabs.element,
      menu(["Tools"], () => [...tools.commands, ...fileTabs.commands()]),
    );
    const workbench = el(
      "section",
      { class: "workbench card", "aria-label": "Your script" },
      bar,
      code,
      this.verdict.element,
    );
    this.element = el("main", {}, el("div", "left-column", this.brief.element, workbench), this.stage.element);

    this.stage.onMatch = (data) => this.brief.illustrate(data);
    editor.onEdit = () => this.afterEdit();
    course.onChange = problems.onChange = () => this.update();
  }

  /** Once the element is on the page. */
  start(): void {
    this.run();
  }

  /** Puts other files in the editor, keeps what was there as a version, and offers the way back. */
  replace(files: ScriptFile[], label: string, words: string): void {
    const before = this.editor.files;
    const hadWork = !sameFiles(before, files) && !sameFiles(before, this.pack.starter);
    this.work.replace(files, label);
    this.editor.load(files);
    this.onSave();
    this.run();
    const undo = { label: "Undo", run: () => this.restore(before) };
    notify(hadWork ? `${words} What you had is kept as a version.` : words, { action: hadWork ? undo : undefined });
  }

  restore(files: ScriptFile[]): void {
    this.replace(files, "Before going back to a version", "Restored.");
  }

  destroy(): void {
    this.pauses.forEach(clearTimeout);
    this.course.stop();
    this.analysis.stop();
    this.stage.destroy();
    this.editor.view.destroy();
  }

  private remove(index: number): void {
    const { files, names } = this.editor;
    this.replace(files.toSpliced(index, 1), `Before removing ${names[index]}`, `Removed ${names[index]}.`);
  }

  private afterEdit(): void {
    this.work.edit(this.editor.files);
    this.onSave();
    this.isTyping = this.course.isBehind = true;
    this.course.yieldToTyping();
    this.trail.update();
    this.pauses.forEach(clearTimeout);
    this.pauses = [setTimeout(() => this.play(), PAUSE_MS), setTimeout(() => this.check(), ERROR_PAUSE_MS)];
  }

  private run(): void {
    this.pauses.forEach(clearTimeout);
    this.course.isBehind = true;
    this.play();
    this.check();
  }

  private play(): void {
    void attempt(() => this.course.submit(this.work.files));
  }

  private check(): void {
    // While a completion is on offer, the user is in the middle of a word.
    if (completionStatus(this.editor.view.state) === "active") {
      this.pauses.push(setTimeout(() => this.check(), PAUSE_MS));
      return;
    }
    this.isTyping = false;
    this.update();
    void attempt(() => this.problems.check());
  }

  private update(): void {
    const { selected, files, problem } = this.course;
    this.trail.update();
    this.brief.update();
    this.stage.update();
    if (this.isTyping && problem) return;
    this.verdict.update();
    this.problems.setFault(selected.isFresh ? faultOf(selected.outcome) : undefined, files ?? []);
  }
}
