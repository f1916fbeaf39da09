// Boards side by side, with whose pieces are whose, and any dice or cards on a strip of felt below.

import { drawCounter, usualCounter } from "../art/counters.js";
import { html, svg } from "../dom.js";
import { FeltPainter } from "./felt.js";
import { BoardDrawing } from "./squares.js";

/** @import { Animated } from "../scene-view.js" */
/** @import { Board, Panel, Seating } from "../types.js" */

export class TabletopPainter {
  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
    this.pace = 1;
    this.widthForSide = 30;
    /** @type {Panel[]} */
    this.shown = [];
    this.boards = html("div", "game-boards");
    this.legend = html("div", { class: "sides", "aria-hidden": "true" });
    this.felt = new FeltPainter();
    this.strip = html("div", "strip", [this.felt.element]);
    this.element = html("div", "board of-squares", [this.boards, this.legend, this.strip]);
  }

  /**
   * @param {Panel[]} panels
   * @param {Animated} [animated]
   */
  paint(panels, animated) {
    const drawings = panels.flatMap(({ title, body }, panel) => {
      if (!("Board" in body)) return [];
      const [drawing, before] = [new BoardDrawing(title, body.Board, panel, this.seating), this.shown[panel]?.body];
      if (animated && before && "Board" in before) {
        const own = animated.cues.filter(({ to }) => "Spot" in to && to.Spot.panel === panel);
        drawing.animate(before.Board, own, animated.motion);
      }
      return drawing;
    });
    this.shown = panels;
    this.boards.replaceChildren(...drawings.map(({ element }) => element));
    this.legend.replaceChildren(...this.drawSides(drawings[0].board));

    // The felt finds its cues by the panels' numbers, so the other panels keep their places.
    const rows = panels.map((panel) => ("Tokens" in panel.body ? panel : { ...panel, body: { Tokens: [] } }));
    const rowCount = panels.filter(({ body }) => "Tokens" in body).length;
    this.strip.hidden = rowCount === 0;
    this.strip.style.height = `${Math.min(12 + 18 * rowCount, 50)}%`;
    if (rowCount > 0) this.felt.paint(rows, animated);
  }

  /** @param {Board} board */
  drawSides({ layout: { style, seats } }) {
    return this.seating.players.slice(0, seats).map((name, seat) => {
      const sample = svg("svg", { viewBox: "-30 -30 60 60" }, [drawCounter(usualCounter(style, seat), style)]);
      return html("div", `style-${style}`, [sample, html("span", "", [name])]);
    });
  }
}
