/** The script and its imports, each in a tab of one CodeMirror editor. */

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";

import type { Place } from "../../match/types.js";
import type { Edit } from "../engine/questions.ts";
import type { PlacedFault, ScriptFile } from "../engine/tasks.ts";
import type { Documents } from "./analysis.ts";
import { rhai } from "./language.ts";
import { litLine, reveal, setLitLine } from "./lit-line.ts";
import { lineStartNow, type Range, rangesIn } from "./offsets.ts";
import { type LineCost, setShading, shading } from "./shading.ts";

type Line = Pick<Place, "file" | "line">;

interface Tab {
  name: string;
  /** The tab on show has a newer one in the view. */
  state: EditorState;
}

export class Editor implements Documents {
  files: ScriptFile[] = [];
  current = 0;
  /** After the user has changed a text or the list of tabs. */
  onEdit: () => void = () => undefined;
  /** After the list of tabs, or the one on show, has changed. */
  onTabs: () => void = () => undefined;
  readonly view: EditorView;
  private tabs: Tab[] = [];
  private features: Extension = [];

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent });
  }

  /** Before the first `load`. */
  use(features: Extension): void {
    this.features = features;
  }

  load(files: ScriptFile[]): void {
    this.tabs = files.map((file) => this.newTab(file));
    this.enter(0);
    this.files = this.read();
  }

  show(index: number): void {
    const leaving = this.tabs[this.current];
    if (index === this.current || !leaving) return;
    leaving.state = this.view.state;
    this.enter(index);
  }

  add(file: ScriptFile): void {
    this.tabs.push(this.newTab(file));
    this.show(this.tabs.length - 1);
    this.edited();
  }

  rename(index: number, name: string): void {
    Object.assign(this.tabs[index] ?? {}, { name });
    this.edited();
    this.onTabs();
  }

  select(file: number, { from, to }: Range): void {
    this.show(file);
    const end = this.view.state.doc.length;
    const selection = { anchor: Math.min(from, end), head: Math.min(to, end) };
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }) });
    this.view.focus();
  }

  selectFault({ span, file: name }: PlacedFault): void {
    const file = this.names.indexOf(name ?? "");
    if (span && file >= 0) this.select(file, rangesIn(this.files[file]?.text ?? "")(span));
  }

  /** Puts the cursor on a line of `played`, unless it has been edited away. */
  selectLine(line: Line, played: ScriptFile[]): void {
    const found = this.locate(line, played);
    if (found) this.select(found.file, { from: found.position, to: found.position });
  }

  /** Shows beside each of these lines of `played` its share of the operations, and no longer beside any other. */
  shade(lines: (Line & { share: number })[], played: ScriptFile[]): void {
    const costs: LineCost[][] = this.files.map(() => []);
    for (const line of lines) {
      const found = this.locate(line, played);
      if (found) costs[found.file]?.push({ position: found.position, share: line.share });
    }
    costs.forEach((list, index) => this.update(index, () => ({ effects: setShading.of(list) })));
  }

  /** The spans are those of `files`. Each file's edits are one step to undo. */
  apply(edits: Edit[]): void {
    const before = this.files;
    before.forEach((file, index) => {
      const range = rangesIn(file.text);
      const changes = edits
        .filter((edit) => edit.file === index)
        .map((edit) => ({ ...range(edit.span), insert: edit.text }));
      if (changes.length > 0) this.update(index, () => ({ changes }));
    });
    this.edited();
  }

  /** One list for each file. */
  setDiagnostics(lists: Diagnostic[][]): void {
    lists.forEach((list, index) => this.update(index, (state) => setDiagnostics(state, list)));
  }

  /** Where a place in `played`, which may be older than the editor's files, is now. */
  locate(place: Line, played: ScriptFile[]): { file: number; position: number } | undefined {
    const file = this.files.findIndex(({ name }) => name === place.file);
    const [before, now] = [played.find(({ name }) => name === place.file), this.files[file]];
    const position = before && now && lineStartNow(before.text, place.line, now.text);
    return position === undefined ? undefined : { file, position };
  }

  /** Lights a line, and brings it into sight unless the user is typing. */
  light(place: Place | null, played: ScriptFile[]): void {
    const found = place && this.locate(place, played);
    if (found && !this.view.hasFocus && place.kind !== "earlier" && this.follows) this.show(found.file);
    const here = place && found?.file === this.current ? { position: found.position, kind: place.kind } : null;
    this.view.dispatch({ effects: setLitLine.of(here) });
    if (here && !this.view.hasFocus) reveal(this.view, here.position);
  }

  /** The tabs follow the lit line only while the user is at the stage, or typing could go into the wrong file. */
  private get follows(): boolean {
    return Boolean(document.activeElement?.closest(".stage"));
  }

  private enter(index: number): void {
    this.current = index;
    this.view.setState((this.tabs[index] as Tab).state);
    this.view.dispatch({ effects: setLitLine.of(null) });
    this.onTabs();
  }

  private update(index: number, change: (state: EditorState) => TransactionSpec): void {
    const tab = this.tabs[index];
    if (index === this.current) this.view.dispatch(change(this.view.state));
    else if (tab) tab.state = tab.state.update(change(tab.state)).state;
  }

  private read(): ScriptFile[] {
    const text = (tab: Tab, index: number) => (index === this.current ? this.view.state : tab.state).doc.toString();
    return this.tabs.map((tab, index) => ({ name: tab.name, text: text(tab, index) }));
  }

  private edited(): void {
    this.files = this.read();
    this.onEdit();
  }

  get names(): string[] {
    return this.tabs.map((tab) => tab.name);
  }

  private newTab({ name, text }: ScriptFile): Tab {
    const extensions = [
      EditorView.updateListener.of((update) => update.docChanged && this.edited()),
      this.features,
      BASICS,
    ];
    return { name, state: EditorState.create({ doc: text, extensions }) };
  }
}

const BASICS: Extension = [
  rhai,
  shading,
  lineNumbers(),
  lintGutter(),
  history(),
  drawSelection(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  indentUnit.of("    "),
  litLine,
  tooltips({ position: "fixed" }),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Your script", tabindex: "0" }),
  // Tab takes a completion if one is offered, and otherwise moves the focus on as everywhere else.
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
  ]),
];
