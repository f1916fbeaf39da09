/** Underlines what the checks find and where the selected level's match failed, and offers the fixes. */

import type { Diagnostic } from "@codemirror/lint";

import { withCode } from "../../match/index.js";
import { el, sentence } from "../dom.ts";
import type { Finding } from "../engine/questions.ts";
import type { PlacedFault, ScriptFile } from "../engine/tasks.ts";
import { sameFiles } from "../storage/entries.ts";
import type { Analysis } from "./analysis.ts";
import type { Editor } from "./editor.ts";
import { rangesIn } from "./offsets.ts";

export class Problems {
  onChange: () => void = () => undefined;
  private checked: { files: ScriptFile[]; findings: Finding[] } = { files: [], findings: [] };
  private met: { fault: PlacedFault; files: ScriptFile[] } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly analysis: Analysis,
  ) {}

  /** Those of the text as it now is. */
  get findings(): Finding[] {
    return this.checked.files === this.editor.files ? this.checked.findings : [];
  }

  async check(): Promise<void> {
    const files = this.editor.files;
    const findings = await this.analysis.askAsOfNow("diagnostics", undefined);
    if (!findings || files !== this.editor.files) return;
    this.checked = { files, findings };
    this.underline();
    this.onChange();
  }

  /** The fault that a match of these files ran into. */
  setFault(fault: PlacedFault | null | undefined, files: ScriptFile[]): void {
    if ((fault ?? undefined) === this.met?.fault) return;
    this.met = fault ? { fault, files } : undefined;
    if (this.checked.files === this.editor.files) this.underline();
  }

  /** Makes the first fix that is offered on the cursor's line. */
  fixAtCursor(): boolean {
    const { view, current, files } = this.editor;
    const line = view.state.doc.lineAt(view.state.selection.main.head);
    const range = rangesIn(files[current]?.text ?? "");
    const isHere = ({ file, span }: Finding) =>
      file === current && range(span).from <= line.to && range(span).to >= line.from;
    const fix = this.findings.filter(isHere).flatMap((finding) => finding.fixes)[0];
    if (fix) this.editor.apply(fix.edits);
    return fix !== undefined;
  }

  private underline(): void {
    const files = this.editor.files;
    const findings = [...this.findings, ...this.faultAsFinding()];
    const lists = files.map(({ text }, index) => {
      const range = rangesIn(text);
      const diagnostic = ({ span, severity, message, help, fixes }: Finding): Diagnostic => ({
        ...range(span),
        severity,
        message: help ? `${message}; ${help}` : message,
        renderMessage: () =>
          el(
            "span",
            "problem",
            el("strong", {}, ...withCode(sentence(message))),
            help && el("span", {}, ...withCode(sentence(help))),
          ),
        // A fix for an older text would land in the wrong place.
        actions: fixes.map((fix) => ({
          name: fix.title.replaceAll("`", ""),
          apply: () => files === this.editor.files && this.editor.apply(fix.edits),
        })),
      });
      return findings.filter((finding) => finding.file === index).map(diagnostic);
    });
    this.editor.setDiagnostics(lists);
  }

  private faultAsFinding(): Finding[] {
    if (!this.met || !sameFiles(this.met.files, this.editor.files)) return [];
    const { message, help, span, file: name } = this.met.fault;
    const file = this.editor.files.findIndex((it) => it.name === name);
    if (!span || this.findings.some((finding) => finding.message === message)) return [];
    return [{ file, span, severity: "error", message, help, fixes: [] }];
  }
}
