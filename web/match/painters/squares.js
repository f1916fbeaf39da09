// One board of squares: its pieces and marks, the places that can be chosen, and how the pieces move.

import { drawCounter, usualCounter } from "../art/counters.js";
import { html, spotName, svg } from "../dom.js";
import { columnLabel, describeBoard } from "./board-words.js";
import { Geometry, RIM, SIDE, SURFACES, range } from "./surfaces.js";

/** @import { Motion } from "../motion.js" */
/** @import { TimedCue } from "../schedule.js" */
/** @import { Board, Counter, Point, Seating } from "../types.js" */

/** The room for a row of labels. */
const LABELS = 24;

export class BoardDrawing {
  /**
   * @param {string} title
   * @param {Board} board
   * @param {number} panel
   * @param {Seating} seating
   */
  constructor(title, board, panel, seating) {
    this.board = board;
    this.geometry = new Geometry(board);
    const { style, labels } = board.layout;
    const { under, over = [] } = SURFACES[style](this.geometry);
    /** By square. */
    this.counters = board.squares.map((counter) => counter && drawCounter(counter, style));
    this.pieces = svg(
      "g",
      {},
      this.counters.map((counter, square) => counter && placed(this.geometry.centre(square), [counter])),
    );
    this.marks = svg("g", { class: "marks" }, this.drawMarks());

    const side = style === "frame" ? RIM + 18 : RIM + 2;
    const [left, top] = [side + (labels === "Names" ? LABELS : 0), RIM + 2 + (this.hasHeadings() ? LABELS : 0)];
    const size = [this.geometry.width + 2 * left, this.geometry.height + top + (style === "frame" ? 22 : RIM + 2)];
    const picture = svg("svg", { viewBox: [-left, -top, ...size].join(" "), "aria-hidden": "true" }, [
      ...under,
      this.pieces,
      ...over,
      ...this.drawLabels(),
      this.marks,
      ...this.drawSpots(panel, seating.viewer),
    ]);
    this.element = html("div", `game-board style-${style}`, [
      title && html("div", "row-title", [title]),
      picture,
      describeBoard(title, board, seating),
    ]);
  }

  hasHeadings() {
    return ["Columns", "Names"].includes(this.board.layout.labels);
  }

  drawLabels() {
    const { geometry, board } = this;
    /** @type {(at: Point, text: string, className?: string) => SVGElement} */
    const label = ({ x, y }, text, className = "label") => svg("text", { x, y, class: className }, [text]);
    if (board.layout.labels === "Squares") {
      const empty = range(board.squares.length).filter((square) => !board.squares[square]);
      return empty.map((square) => label(geometry.centre(square), String(square), "number"));
    }
    const outside = RIM + LABELS / 2 + 1;
    const headings = range(this.hasHeadings() ? geometry.columns : 0).map((x) =>
      label({ x: geometry.at(x, 0).x, y: -outside }, columnLabel(board, x)),
    );
    const numbers = range(board.layout.labels === "Names" ? geometry.rows : 0).map((row) => {
      const { x, y } = geometry.centre(row * geometry.columns);
      return label({ x: x - SIDE / 2 - outside, y }, String(row + 1));
    });
    return [...headings, ...numbers];
  }

  drawMarks() {
    const { geometry } = this;
    const { last, runs, marked } = this.board.marks;
    const line = (/** @type {number[]} */ run) =>
      `M${run.map((square) => `${geometry.centre(square).x} ${geometry.centre(square).y}`).join("L")}`;
    const corners = "M-28 -17V-28H-17M17 -28H28V-17M28 17V28H17M-17 28H-28V17";
    const lastMark = () =>
      geometry.isHexagonal ? svg("circle", { class: "last", r: 25 }) : svg("path", { class: "last", d: corners });
    return [
      ...marked.map((square) => svg("path", { class: "picked", d: geometry.outline(geometry.centre(square), 3) })),
      ...last.map((square) => placed(geometry.centre(square), [lastMark()])),
      ...["run-edge", "run"].flatMap((name) => runs.map((run) => svg("path", { class: name, d: line(run) }))),
    ];
  }

  /**
   * Each is unseen until it is offered, and shows the viewer's piece while it is pointed at.
   * @param {number} panel
   * @param {number} viewer
   */
  drawSpots(panel, viewer) {
    const { geometry } = this;
    const { squares, layout } = this.board;
    const ghost = (/** @type {Point} */ at) =>
      layout.seats > 0 && placed(at, [drawCounter(usualCounter(layout.style, viewer), layout.style)], "ghost");
    /** @type {(item: number, d: string, parts: (SVGElement | false)[]) => SVGElement} */
    const spot = (item, d, parts) =>
      svg("g", { class: "spot", "data-spot": spotName({ panel, item }) }, [
        svg("path", { class: "area", d }),
        ...parts,
      ]);
    if (layout.labels === "Columns") {
      return range(geometry.columns).map((x) => {
        const column = range(geometry.rows).map((y) => y * geometry.columns + x);
        const free = column.filter((square) => !squares[square]).sort((a, b) => geometry.row(b) - geometry.row(a));
        const heading = `M${geometry.at(x, 0).x - SIDE / 2} 0h${SIDE}v${-RIM - LABELS}h${-SIDE}z`;
        const d = heading + column.map((square) => geometry.outline(geometry.centre(square))).join("");
        return spot(squares.length + x, d, [
          layout.style === "frame" && free.length > 0 && ghost(geometry.centre(free[0])),
        ]);
      });
    }
    // A dot would hide a square's number.
    const vacancy = layout.labels === "Squares" ? { r: 16, class: "vacancy glow" } : { r: 7, class: "vacancy dot" };
    return range(layout.labels === "None" ? 0 : squares.length).map((square) => {
      const centre = geometry.centre(square);
      const hint = squares[square] ? { r: 27, class: "halo" } : vacancy;
      return spot(square, geometry.outline(centre), [
        svg("circle", { cx: centre.x, cy: centre.y, ...hint }),
        !squares[square] && ghost(centre),
      ]);
    });
  }

  /**
   * @param {Board} before
   * @param {TimedCue[]} cues of this board's squares
   * @param {Motion} motion
   */
  animate(before, cues, motion) {
    for (const cue of cues) {
      if (!("Spot" in cue.from && "Spot" in cue.to)) continue;
      const [from, to] = [cue.from.Spot.item, cue.to.Spot.item];
      const [counter, earlier] = [this.counters[to], this.linger(before.squares[to], to, motion)];
      const half = (cue.start + cue.end) / 2;
      if (earlier && cue.kind === "Flip") {
        const edgeOn = [{ transform: "none" }, { transform: "scale(0, 1.15)" }];
        motion.play(earlier, edgeOn, { start: cue.start, end: half }, { easing: "ease-in", fill: "forwards" });
        if (counter)
          motion.play(counter, edgeOn, { start: half, end: cue.end }, { direction: "reverse", fill: "backwards" });
      } else if (earlier) {
        const gone = [{ opacity: 1 }, { opacity: 0, transform: "scale(0.4)" }];
        motion.play(
          earlier,
          gone,
          { start: cue.kind === "Move" ? half : cue.start, end: cue.end },
          { fill: "forwards" },
        );
      }
      if (counter && cue.kind === "Move") this.slide(counter, from, to, cue, motion);
      if (counter && cue.kind === "Arrive") this.arrive(counter, to, cue, motion);
    }
    if (cues.length > 0) motion.hideUntil(this.marks, Math.max(...cues.map(({ end }) => end)));
  }

  /**
   * Draws a piece that has gone, for as long as the step plays.
   * @param {Counter | null | undefined} counter
   * @param {number} square
   * @param {Motion} motion
   */
  linger(counter, square, motion) {
    if (!counter) return undefined;
    const drawn = drawCounter(counter, this.board.layout.style);
    motion.add(this.pieces, placed(this.geometry.centre(square), [drawn]));
    return drawn;
  }

  /**
   * @param {SVGElement} counter
   * @param {number} from
   * @param {number} to
   * @param {TimedCue} cue
   * @param {Motion} motion
   */
  slide(counter, from, to, cue, motion) {
    const [start, end] = [this.geometry.centre(from), this.geometry.centre(to)];
    // The last in the layer passes over the others.
    if (counter.parentNode) this.pieces.append(counter.parentNode);
    const away = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
    motion.play(counter, [{ transform: away }, { transform: "none" }], cue, { fill: "backwards" });
  }

  /**
   * A disc drops into a frame and bounces, a pen draws its stroke, and any other piece is put down.
   * @param {SVGElement} counter
   * @param {number} square
   * @param {TimedCue} cue
   * @param {Motion} motion
   */
  arrive(counter, square, cue, motion) {
    const pen = counter.querySelector(".pen");
    if (this.board.layout.style === "frame") {
      const keyframes = [
        {
          transform: `translateY(${-this.geometry.centre(square).y - SIDE / 2}px)`,
          easing: "cubic-bezier(0.4, 0, 1, 0.7)",
        },
        { transform: "none", offset: 0.7, easing: "ease-out" },
        { transform: "translateY(-11px)", offset: 0.85, easing: "ease-in" },
        { transform: "none" },
      ];
      motion.play(counter, keyframes, cue, { easing: "linear", fill: "backwards" });
    } else if (pen) {
      const stroke = [0, 1].map((drawn) => ({ strokeDasharray: `${drawn} 2` }));
      motion.play(pen, stroke, cue, { easing: "ease-out", fill: "backwards" });
    } else {
      const lowered = [{ transform: "scale(1.6)", opacity: 0 }, { transform: "none" }];
      motion.play(counter, lowered, { start: cue.start, end: cue.impact }, { easing: "ease-in", fill: "backwards" });
    }
  }
}

/**
 * @param {Point} at
 * @param {SVGElement[]} parts
 */
function placed({ x, y }, parts, className = "") {
  return svg("g", { transform: `translate(${x} ${y})`, class: className }, parts);
}
