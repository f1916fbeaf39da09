/** The line that chose the action on show. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Place } from "../../match/types.js";

export const setLitLine = StateEffect.define<{ position: number; kind: Place["kind"] } | null>();

export const litLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, transaction) {
    for (const effect of transaction.effects) {
      if (!effect.is(setLitLine)) continue;
      if (!effect.value) return Decoration.none;
      const line = transaction.state.doc.lineAt(effect.value.position);
      return Decoration.set(Decoration.line({ class: `deciding deciding-${effect.value.kind}` }).range(line.from));
    }
    return lines.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls the editor alone. `scrollIntoView` would move a phone's page away from the board. */
export function reveal(view: EditorView, position: number): void {
  const [line, scroller] = [view.lineBlockAt(position), view.scrollDOM];
  if (line.top >= scroller.scrollTop && line.bottom + line.height <= scroller.scrollTop + scroller.clientHeight) return;
  scroller.scrollTop = line.top - scroller.clientHeight / 3;
}
