// A scene in its box: the board, with the panels under and beside it.

import { icon } from "./art/icons.js";
import { impliedCues } from "./changes.js";
import { button, html, scroller } from "./dom.js";
import { Motion, prefersStillness } from "./motion.js";
import { FeltPainter } from "./painters/felt.js";
import { FighterPainter } from "./painters/fighters.js";
import { GridPainter } from "./painters/grid.js";
import { HexPainter } from "./painters/hexes.js";
import { drawMeter, drawTable } from "./painters/panels.js";
import { TabletopPainter } from "./painters/tabletop.js";
import { schedule } from "./schedule.js";

/** @import { TimedCue } from "./schedule.js" */
/** @import { Cue, Panel, Seating, Spot } from "./types.js" */
/** @typedef {{cues: TimedCue[], motion: Motion}} Animated */

/**
 * Draws a whole scene's board. `pace` stretches the time that its cues take.
 * @typedef {{element: HTMLElement, pace: number, widthForSide?: number, paint(panels: Panel[], animated?: Animated): void,
 *   reveal?(spot: Spot): void, destroy?(): void}} Painter
 */

/** @type {Record<string, new (seating: Seating) => Painter>} By the kind of panel that they draw. */
const PAINTERS = { Grid: GridPainter, Hexes: HexPainter, Fighters: FighterPainter, Board: TabletopPainter };

/** In ems: the least width at which the side panels stand beside the board, unless its painter wants more. */
const WIDTH_FOR_SIDE = 38;

/** In milliseconds at normal speed. A step with many cues plays them faster. */
const STEP = { shortest: 340, longest: 1700, still: 600, rest: 90 };

export class SceneView {
  constructor() {
    this.gauges = html("div", "gauges");
    this.boardBox = html("div", "board-box");
    this.under = scroller("panels under", "More of the board");
    this.side = scroller("panels side", "Scores");
    // Where there is no room beside the board, the side panels open over it.
    const label = "Show the scores";
    this.toggle = button(
      { class: "side-toggle", "aria-label": label, title: label, "aria-expanded": "false" },
      [icon("list")],
      () => this.toggle.setAttribute("aria-expanded", String(this.element.classList.toggle("side-open"))),
    );
    this.element = html("div", "scene", [this.boardBox, this.under, this.side]);
    /** In ems. */
    this.width = Infinity;
    this.observer = new ResizeObserver((entries) => entries.forEach((entry) => this.resized(entry)));
    for (const box of [this.element, this.side]) this.observer.observe(box);
    /** @type {Seating} */
    this.seating = { players: [], viewer: 0 };
    /** @type {Painter | undefined} */
    this.painter = undefined;
    /** @type {Motion | undefined} */
    this.motion = undefined;
    /** @type {Panel[]} */
    this.shown = [];
  }

  destroy() {
    this.observer.disconnect();
    this.dropPainter();
  }

  /** @param {ResizeObserverEntry} entry */
  resized({ target, contentRect, borderBoxSize }) {
    if (target === this.side) {
      // It grows with its numbers but does not shrink again, which would shake the board.
      const isBeside = !this.element.classList.contains("folded") && borderBoxSize[0].inlineSize > 0;
      if (isBeside) this.side.style.setProperty("--widest", `${borderBoxSize[0].inlineSize}px`);
    } else {
      this.width = contentRect.width / parseFloat(getComputedStyle(this.element).fontSize);
      this.fold();
    }
  }

  fold() {
    this.element.classList.toggle("folded", this.width < (this.painter?.widthForSide ?? WIDTH_FOR_SIDE));
  }

  dropPainter() {
    this.motion?.finish();
    this.painter?.destroy?.();
    this.painter = undefined;
  }

  /**
   * With the same players as before, the board keeps the reader's zoom.
   * @param {Seating} seating
   */
  seat({ players, viewer }) {
    if (JSON.stringify({ players, viewer }) === JSON.stringify(this.seating)) return;
    this.seating = { players, viewer };
    this.dropPainter();
  }

  /**
   * Returns the milliseconds that the step deserves on screen.
   * @param {Panel[]} panels
   * @param {{cues: Cue[], speed: number}} [step] if this scene follows the one on show, and should be animated
   */
  paint(panels, step) {
    this.motion?.finish();
    const painter = this.painterFor(panels);
    const speed = step?.speed ?? 1;
    const before = this.shown;
    this.shown = panels;
    this.paintPanels(panels);
    if (!step || prefersStillness()) {
      painter.paint(panels);
      return STEP.still / speed;
    }
    const cues = schedule(step.cues.length > 0 ? step.cues : impliedCues(before, panels));
    const length = cues.reduce((longest, { end }) => Math.max(longest, end), 0);
    const pace = Math.min(painter.pace, STEP.longest / length);
    const motion = (this.motion = new Motion(pace / speed));
    painter.paint(panels, { cues, motion });
    motion.at(length + STEP.rest, () => motion.finish());
    return Math.max(length * pace + STEP.rest, STEP.shortest) / speed;
  }

  /** @param {Panel[]} panels */
  painterFor(panels) {
    const kinds = panels.map(({ body }) => Object.keys(body)[0]);
    const Wanted = PAINTERS[kinds.find((kind) => kind in PAINTERS) ?? ""] ?? FeltPainter;
    if (this.painter instanceof Wanted) return this.painter;
    this.dropPainter();
    const painter = new Wanted(this.seating);
    this.boardBox.replaceChildren(painter.element, this.gauges, this.toggle);
    this.painter = painter;
    this.side.style.removeProperty("--widest");
    this.fold();
    return painter;
  }

  /** @param {Panel[]} panels */
  paintPanels(panels) {
    const symbols = panels.flatMap(({ body }) => ("Grid" in body ? body.Grid.pieces.map(({ symbol }) => symbol) : []));
    // With nothing to picture, the panels have the board's room.
    const isBare = panels.length > 0 && panels.every(({ body }) => "Table" in body || "Meter" in body);
    this.element.classList.toggle("bare", isBare);
    // Meters float over a map, lie on the felt, and are otherwise panels like the tables.
    const [isMap, isFelt] = [this.painter instanceof GridPainter, this.painter instanceof FeltPainter && !isBare];
    const meter = (/** @type {Panel} */ { title, body }) =>
      "Meter" in body ? [drawMeter(title, body.Meter).element] : [];
    this.gauges.replaceChildren(...(isMap ? panels.flatMap(meter) : []));
    for (const [wanted, box] of /** @type {const} */ ([
      ["Main", this.under],
      ["Side", this.side],
    ])) {
      const drawn = panels.flatMap((panel, index) => {
        if (panel.area !== wanted) return [];
        if (!("Table" in panel.body)) return isMap || isFelt ? [] : meter(panel);
        return drawTable(panel.title, panel.body.Table, { panel: index, seating: this.seating, symbols });
      });
      box.replaceChildren(...drawn);
      box.hidden = drawn.length === 0;
    }
    this.toggle.hidden = this.side.hidden;
  }
}
