// A scene in its box: the board, with the panels under and beside it.

import { icon } from "./art/icons.js";
import { button, html, scroller } from "./dom.js";
import { Motion, prefersStillness } from "./motion.js";
import { FeltPainter } from "./painters/felt.js";
import { FighterPainter } from "./painters/fighters.js";
import { GridPainter } from "./painters/grid.js";
import { HexPainter } from "./painters/hexes.js";
import { drawPanel } from "./painters/panels.js";
import { schedule } from "./schedule.js";

/** @import { TimedCue } from "./schedule.js" */
/** @import { Cue, Panel, Seating, Spot } from "./types.js" */
/** @typedef {{cues: TimedCue[], motion: Motion}} Animated */

/**
 * Draws a whole scene's board. `pace` stretches the time that its cues take.
 * @typedef {{element: HTMLElement, pace: number, paint(panels: Panel[], animated?: Animated): void,
 *   reveal?(spot: Spot): void, destroy?(): void}} Painter
 */

/** @type {Record<string, new (seating: Seating) => Painter>} By the kind of panel that they draw. */
const PAINTERS = { Grid: GridPainter, Hexes: HexPainter, Fighters: FighterPainter };

/** In milliseconds at normal speed. A step with many cues plays them faster. */
const STEP = { shortest: 340, longest: 1700, still: 600, rest: 90 };

export class SceneView {
  constructor() {
    this.boardBox = html("div", "board-box");
    this.under = scroller("panels under", "More of the board");
    this.side = scroller("panels side", "Scores");
    // Where there is no room beside the board, the side panels open over it.
    const label = "Show the scores";
    this.toggle = button({ class: "side-toggle", "aria-label": label, title: label, "aria-expanded": "false" }, [icon("list")], () =>
      this.toggle.setAttribute("aria-expanded", String(this.element.classList.toggle("side-open"))),
    );
    this.element = html("div", "scene", [this.boardBox, this.under, this.toggle, this.side]);
    /** @type {Seating} */
    this.seating = { players: [], viewer: 0 };
    /** @type {Painter | undefined} */
    this.painter = undefined;
    /** @type {Motion | undefined} */
    this.motion = undefined;
  }

  destroy() {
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
    this.destroy();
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
    this.paintPanels(panels);
    if (!step || prefersStillness()) {
      painter.paint(panels);
      return STEP.still / speed;
    }
    const cues = schedule(step.cues);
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
    this.destroy();
    const painter = new Wanted(this.seating);
    this.boardBox.replaceChildren(painter.element);
    return (this.painter = painter);
  }

  /** @param {Panel[]} panels */
  paintPanels(panels) {
    const symbols = panels.flatMap(({ body }) => ("Grid" in body ? body.Grid.pieces.map(({ symbol }) => symbol) : []));
    for (const [area, box] of /** @type {const} */ ([["Main", this.under], ["Side", this.side]])) {
      const drawn = panels.flatMap((panel, index) => (panel.area === area && drawPanel(panel, index, this.seating, symbols)) || []);
      box.replaceChildren(...drawn);
      // A table that is still empty keeps its room, so that the board does not jump when it fills.
      box.hidden = !panels.some((panel) => panel.area === area && ("Table" in panel.body || "Meter" in panel.body));
    }
    this.toggle.hidden = this.side.hidden;
  }
}
