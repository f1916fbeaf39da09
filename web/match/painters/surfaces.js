// Where a board's squares lie, and the board itself in each style.

import { oval } from "../art/shapes.js";
import { svg } from "../dom.js";

/** @import { Board, BoardStyle, Point } from "../types.js" */
/** @typedef {{under: SVGElement[], over?: SVGElement[]}} Surface What lies under the pieces, and what covers them. */

export const SIDE = 60;
const HALF = SIDE / 2;
/** From the middle of a hexagon to a corner. */
const RADIUS = SIDE / Math.sqrt(3);
/** The width of a board's rim. */
export const RIM = 10;

export class Geometry {
  /** @param {Board} board */
  constructor({ layout, squares }) {
    this.layout = layout;
    this.columns = layout.width;
    this.rows = squares.length / layout.width;
    this.isHexagonal = layout.style === "hexagons";
    this.width = SIDE * this.columns + (this.isHexagonal ? HALF * (this.rows - 1) : 0);
    this.height = this.isHexagonal ? RADIUS * (1.5 * this.rows + 0.5) : SIDE * this.rows;
  }

  /**
   * A square's row, counted from the top.
   * @param {number} square
   */
  row(square) {
    const y = Math.floor(square / this.columns);
    return this.layout.upwards ? this.rows - 1 - y : y;
  }

  /**
   * @param {number} column
   * @param {number} row from the top. Either may lie off the board.
   * @returns {Point}
   */
  at(column, row) {
    if (this.isHexagonal) return { x: SIDE * column + HALF * (row + 1), y: RADIUS * (1.5 * row + 1) };
    return { x: SIDE * column + HALF, y: SIDE * row + HALF };
  }

  /** @param {number} square */
  centre(square) {
    return this.at(square % this.columns, this.row(square));
  }

  /**
   * The outline of a square, as a path.
   * @param {Point} centre
   */
  outline(centre, inset = 0) {
    if (this.isHexagonal) return `M${corners(centre, RADIUS - inset).join("L")}z`;
    const side = SIDE - 2 * inset;
    return `M${centre.x - side / 2} ${centre.y - side / 2}h${side}v${side}h${-side}z`;
  }

  /**
   * One path that has a piece for each square.
   * @param {(centre: Point, column: number, row: number) => string} piece
   */
  each(piece) {
    const row = (/** @type {number} */ y) => range(this.columns).map((x) => piece(this.at(x, y), x, y));
    return range(this.rows).flatMap(row).join("");
  }
}

/** @param {number} length */
export function range(length) {
  return [...Array(length).keys()];
}

/**
 * Clockwise from the top.
 * @param {Point} centre
 * @param {number} radius
 */
function corners({ x, y }, radius) {
  const angles = range(6).map((corner) => (corner * Math.PI) / 3);
  return angles.map((angle) => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)].map((n) => n.toFixed(1)));
}

/**
 * @param {string} className
 * @param {string} d
 */
function path(className, d) {
  return svg("path", { class: className, d });
}

/**
 * @param {string} className
 * @param {Geometry} geometry
 * @param {number} margin
 * @param {number} rx
 */
function slab(className, { width, height }, margin, rx) {
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  return svg("rect", { class: className, x: -margin, y: -margin, ...size, rx });
}

/**
 * The lines between the squares.
 * @param {Geometry} geometry
 */
function rules({ columns, rows, width, height }, inset = 0) {
  const down = range(columns - 1).map((x) => `M${SIDE * (x + 1)} ${inset}V${height - inset}`);
  return [...down, ...range(rows - 1).map((y) => `M${inset} ${SIDE * (y + 1)}H${width - inset}`)].join("");
}

/**
 * The dots that help the eye on a large board, `inset` from each corner.
 * @param {Geometry} geometry
 * @param {number} inset
 */
function dots({ width, height }, inset) {
  if (Math.min(width, height) < 3 * inset) return "";
  return [inset, width - inset].flatMap((x) => [inset, height - inset].map((y) => oval(x, y, 4))).join("");
}

/** @type {Record<BoardStyle, (geometry: Geometry) => Surface>} */
export const SURFACES = {
  plain: (geometry) => ({
    under: [
      slab("tray", geometry, RIM / 2, 12),
      path(
        "tiles",
        geometry.each((centre) => geometry.outline(centre, 7)),
      ),
    ],
  }),

  lines: (geometry) => ({ under: [slab("paper", geometry, RIM, 8), path("pencil", rules(geometry, 3))] }),

  frame: (geometry) => {
    const [left, right, bottom] = [-RIM, geometry.width + RIM, geometry.height + RIM];
    const front = `M${left} 2q0 -12 12 -12H${right - 12}q12 0 12 12V${bottom}H${left}z`;
    const holes = geometry.each(({ x, y }) => oval(x, y, 23.5));
    const feet = [left, right].map((x) => `M${x - 5} ${bottom - 46}q5 -7 10 0l3 46l8 4v5h-32v-5l8 -4z`);
    return {
      under: [slab("behind", geometry, 0, 0)],
      over: [path("front", front + holes), path("holes", holes), path("feet", feet.join(""))],
    };
  },

  felt: (geometry) => ({
    under: [
      slab("rim", geometry, RIM, 8),
      slab("baize", geometry, 0, 2),
      path("seams", rules(geometry)),
      path("dots", dots(geometry, 2 * SIDE)),
    ],
  }),

  chequered: (geometry) => ({
    under: [
      slab("rim", geometry, RIM, 6),
      slab("light", geometry, 0, 0),
      path(
        "dark",
        geometry.each((centre, column, row) => ((column + geometry.rows - row) % 2 ? geometry.outline(centre) : "")),
      ),
    ],
  }),

  crossings: (geometry) => {
    const { columns, rows, width, height } = geometry;
    const down = range(columns).map((x) => `M${SIDE * x + HALF} ${HALF}V${height - HALF}`);
    const across = range(rows).map((y) => `M${HALF} ${SIDE * y + HALF}H${width - HALF}`);
    return {
      under: [
        slab("wood", geometry, RIM / 2, 8),
        path("seams", [...down, ...across].join("")),
        path("dots", dots(geometry, SIDE * (columns > 11 ? 3.5 : 2.5))),
      ],
    };
  },

  // As in Hex, seat 0 has the top and bottom edges, and seat 1 the sides.
  hexagons: (geometry) => {
    /** @type {(isOnEdge: (column: number, row: number) => boolean, first: number) => string} */
    const edge = (isOnEdge, first) =>
      geometry.each((centre, column, row) => {
        const points = [0, 1, 2].map((step) => corners(centre, RADIUS)[(first + step) % 6]);
        return isOnEdge(column, row) ? `M${points.join("L")}` : "";
      });
    const ends = edge((_, row) => row === 0, 5) + edge((_, row) => row === geometry.rows - 1, 2);
    const sides = edge((column) => column === 0, 3) + edge((column) => column === geometry.columns - 1, 0);
    const cells = geometry.each((centre) => geometry.outline(centre));
    const edges = geometry.layout.seats === 2 ? [path("shore tone-1", sides), path("shore tone-0", ends)] : [];
    return { under: [...edges, path("cells", cells)] };
  },
};
