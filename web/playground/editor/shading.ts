/** Each line's share of the operations, as a shade and as a figure in the margin. */

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker } from "@codemirror/view";

import { el } from "../dom.ts";

export interface LineCost {
  /** Where the line starts. */
  position: number;
  /** From 0 to 1. */
  share: number;
}

export const setShading = StateEffect.define<LineCost[]>();

class Figure extends GutterMarker {
  constructor(private readonly share: number) {
    super();
  }

  override eq(other: Figure): boolean {
    return other.share === this.share;
  }

  override toDOM(): Node {
    const percent = `${Math.round(100 * this.share)}%`;
    return el("span", { class: "line-cost", style: `--share: ${percent}` }, percent);
  }
}

/** The square root keeps a line of a few per cent apart from one of none. */
function shade(share: number): Decoration {
  return Decoration.line({ class: "costly", attributes: { style: `--shade: ${Math.round(100 * Math.sqrt(share))}%` } });
}

const marks = StateField.define<{ shades: DecorationSet; figures: RangeSet<Figure> }>({
  create: () => ({ shades: Decoration.none, figures: RangeSet.empty }),
  update({ shades, figures }, { effects, changes }) {
    const costs = effects.find((effect) => effect.is(setShading))?.value as LineCost[] | undefined;
    if (!costs) return { shades: shades.map(changes), figures: figures.map(changes) };
    return {
      shades: Decoration.set(
        costs.map(({ position, share }) => shade(share).range(position)),
        true,
      ),
      figures: RangeSet.of(
        costs.map(({ position, share }) => new Figure(share).range(position)),
        true,
      ),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ shades }) => shades),
});

export const shading: Extension = [marks, gutter({ markers: (view) => view.state.field(marks).figures })];
