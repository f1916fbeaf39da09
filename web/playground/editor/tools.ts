/** The editor's commands, for its menu and its keys. */

import { openLintPanel } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import { count, el } from "../dom.ts";
import { Refusal } from "../engine/pool.ts";
import type { Edit, Place, Result } from "../engine/questions.ts";
import { askForText, chooseFrom } from "../views/dialogs.ts";
import type { MenuItem } from "../views/menu.ts";
import { attempt, notify } from "../views/notices.ts";
import type { Analysis } from "./analysis.ts";
import type { Editor } from "./editor.ts";
import { explainAtCursor } from "./help.ts";
import { byteOffset, rangesIn } from "./offsets.ts";
import type { Problems } from "./problems.ts";

const NOT_A_NAME = "Put the cursor on a name first.";

export class Tools {
  /** `keys` is in CodeMirror's notation. A Chromebook has no function keys, so none is needed. */
  readonly commands: MenuItem[] = [
    { label: "Tidy the layout", keys: "Shift-Alt-f", run: () => this.format() },
    { label: "Fix the problem on this line", keys: "Mod-.", run: () => this.fix() },
    { label: "List the problems", keys: "Mod-Shift-m", run: () => openLintPanel(this.editor.view) },
    { label: "Explain this name", keys: "Mod-i", run: () => this.explain() },
    { label: "Go to its definition", keys: "Mod-b", run: () => this.goToDefinition() },
    { label: "Find its uses", keys: "Mod-Alt-b", run: () => this.listUses() },
    { label: "Rename it", keys: "Mod-Alt-r", run: () => this.rename() },
    { label: "Go to a function", keys: "Mod-Alt-o", run: () => this.outline() },
    { label: "Find and replace", keys: "Mod-f", run: () => openSearchPanel(this.editor.view) },
  ];

  constructor(
    private readonly editor: Editor,
    private readonly analysis: Analysis,
    private readonly problems: Problems,
  ) {}

  get extension(): Extension {
    const bind = (key: string | undefined, run: () => unknown) => ({ key, run: () => Boolean(attempt(run)) });
    const keys = this.commands.map(({ keys, run }) => bind(keys, run));
    const usual = [
      bind("F2", () => this.rename()),
      bind("F12", () => this.goToDefinition()),
      bind("Shift-F12", () => this.listUses()),
    ];
    const click = (event: MouseEvent) =>
      void ((event.ctrlKey || event.metaKey) && attempt(() => this.goToDefinition()));
    return [keymap.of([...keys, ...usual]), EditorView.domEventHandlers({ click })];
  }

  private get cursor(): { at: number } {
    const { doc, selection } = this.editor.view.state;
    return { at: byteOffset(doc.toString(), selection.main.head) };
  }

  private async format(): Promise<void> {
    this.applyAll(await this.analysis.ask("format", undefined));
  }

  private fix(): void {
    if (!this.problems.fixAtCursor()) notify("There is no fix to offer on this line.");
    this.editor.view.focus();
  }

  private async explain(): Promise<void> {
    this.editor.view.focus();
    if (!(await explainAtCursor(this.analysis, this.editor.view))) notify(NOT_A_NAME);
  }

  private async goToDefinition(): Promise<void> {
    const [place] = (await this.analysis.ask("definition", this.cursor)) ?? [];
    // The game's own names are defined in no file, so their docs are the nearest thing.
    if (place) this.goTo(place);
    else await this.explain();
  }

  private async listUses(): Promise<void> {
    const places = (await this.analysis.ask("references", this.cursor)) ?? [];
    if (places.length === 0) return notify(NOT_A_NAME);
    const choices = places.map((place) => {
      const { name, text } = this.editor.files[place.file] ?? { name: "", text: "" };
      const line = text.slice(0, rangesIn(text)(place.span).from).split("\n").length;
      const code = text.split("\n")[line - 1]?.trim();
      return { content: [el("code", {}, code), el("small", {}, `${name}, line ${line}`)], run: () => this.goTo(place) };
    });
    chooseFrom(`Used in ${count(places.length, "place")}`, choices);
  }

  private async outline(): Promise<void> {
    const file = this.editor.current;
    const items = (await this.analysis.ask("outline", undefined)) ?? [];
    if (items.length === 0) return notify("This file defines nothing yet.");
    const choices = items.map(({ name, detail, name_span: span }) => ({
      content: [el("code", {}, name), el("small", {}, detail)],
      run: () => this.goTo({ file, span }),
    }));
    chooseFrom("Go to", choices);
  }

  private async rename(): Promise<void> {
    const at = this.cursor;
    const found = await this.analysis.ask("prepare_rename", at);
    if (!found) return;
    const text = this.editor.view.state.doc.toString();
    const { from, to } = rangesIn(text)(unwrap(found));
    askForText({
      title: "Rename everywhere",
      label: "New name",
      value: text.slice(from, to),
      action: "Rename",
      submit: async (name) => this.applyAll(await this.analysis.ask("rename", { ...at, name })),
    });
  }

  private applyAll(edits: Result<Edit[]> | undefined): void {
    if (edits) this.editor.apply(unwrap(edits));
    this.editor.view.focus();
  }

  private goTo({ file, span }: Place): void {
    this.editor.select(file, rangesIn(this.editor.files[file]?.text ?? "")(span));
  }
}

function unwrap<T>(result: Result<T>): T {
  if ("Err" in result) throw new Refusal(result.Err);
  return result.Ok;
}
