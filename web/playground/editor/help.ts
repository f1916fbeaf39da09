/** Completion, hover and signature help. */

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";

import { withCode } from "../../match/index.js";
import { el } from "../dom.ts";
import type { Doc, Suggestion } from "../engine/questions.ts";
import type { Analysis } from "./analysis.ts";
import { byteOffset, rangesIn } from "./offsets.ts";

/** CodeMirror's icons for the engine's kinds, where their names differ. */
const ICONS: Record<string, string> = { field: "property", module: "namespace", word: "enum" };

export function docCard({ signature, doc, example }: Doc): HTMLElement {
  return el(
    "div",
    "doc",
    signature && el("code", "signature", signature),
    doc && el("p", {}, ...withCode(doc)),
    example && el("pre", {}, example.trim()),
  );
}

function option({ label, kind, insert, cursor, doc }: Suggestion, place: number): Completion {
  return {
    label,
    type: ICONS[kind] ?? kind,
    // The engine lists the best first.
    sortText: String(place).padStart(5, "0"),
    info: doc.signature || doc.doc ? () => docCard(doc) : undefined,
    apply(view, completion, from, to) {
      const selection = { anchor: from + (cursor ?? insert.length) };
      const edit = insertCompletionText(view.state, insert, from, to);
      view.dispatch({ ...edit, selection, annotations: pickedCompletion.of(completion) });
      // In `move("|")` the next thing to choose is the direction.
      if (cursor !== null && insert[cursor - 1] === '"') startCompletion(view);
    },
  };
}

function completion(analysis: Analysis): Extension {
  const source = async (context: CompletionContext) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*$|\w\.$|[)\]]\.$|::$|"$/)) return null;
    const text = context.state.doc.toString();
    const found = await analysis.askAsOfNow("completion", { at: byteOffset(text, context.pos) });
    if (!found) return null;
    return { from: rangesIn(text)(found.span).from, options: found.items.map(option), validFor: /^\w*$/ };
  };
  return autocompletion({ override: [source], activateOnTypingDelay: 40 });
}

async function docsAt(analysis: Analysis, view: EditorView, position: number): Promise<Tooltip | null> {
  const text = view.state.doc.toString();
  const found = await analysis.ask("hover", { at: byteOffset(text, position) });
  if (!found) return null;
  const { from, to } = rangesIn(text)(found.span);
  return { pos: from, end: to, above: true, create: () => ({ dom: el("div", {}, ...found.docs.map(docCard)) }) };
}

const setTip = StateEffect.define<Tooltip | null>();

/** The tip that follows the cursor: a call's signature, or the docs that a key asked for. */
const tip = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    for (const effect of transaction.effects) if (effect.is(setTip)) return effect.value;
    return tooltip && { ...tooltip, pos: transaction.changes.mapPos(tooltip.pos), end: undefined };
  },
  provide: (field) => showTooltip.from(field),
});

async function showSignature(analysis: Analysis, view: EditorView): Promise<void> {
  const head = view.state.selection.main.head;
  const help = await analysis.ask("signature", { at: byteOffset(view.state.doc.toString(), head) });
  if (help === undefined) return;
  const form = help?.forms[help.form];
  if (!help || !form) return view.dispatch({ effects: setTip.of(null) });
  const { signature } = form.doc;
  const { start, end } = form.parameters[help.parameter] ?? { start: 0, end: 0 };
  const words = [signature.slice(0, start), el("mark", {}, signature.slice(start, end)), signature.slice(end)];
  const dom = el("div", "doc call", el("code", "signature", ...words));
  view.dispatch({ effects: setTip.of({ pos: head, above: true, create: () => ({ dom }) }) });
}

function hideTip(view: EditorView): boolean {
  if (view.state.field(tip)) view.dispatch({ effects: setTip.of(null) });
  // Escape has other jobs too.
  return false;
}

/** Hover, for those with no mouse. */
export async function explainAtCursor(analysis: Analysis, view: EditorView): Promise<boolean> {
  const tooltip = await docsAt(analysis, view, view.state.selection.main.head);
  if (!tooltip) return false;
  const spoken = tooltip.create(view).dom.textContent ?? "";
  view.dispatch({ effects: [setTip.of(tooltip), EditorView.announce.of(spoken)] });
  return true;
}

export function help(analysis: Analysis): Extension {
  const followCursor = EditorView.updateListener.of((update) => {
    const typed = update.transactions.some((it) => it.isUserEvent("input") || it.isUserEvent("delete"));
    if (typed) void showSignature(analysis, update.view);
    else if (update.selectionSet || (update.focusChanged && !update.view.hasFocus)) hideTip(update.view);
  });
  return [
    completion(analysis),
    hoverTooltip((view, position) => docsAt(analysis, view, position), { hideOnChange: true }),
    tip,
    followCursor,
    keymap.of([{ key: "Escape", run: hideTip }]),
  ];
}
