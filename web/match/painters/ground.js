// A map's floor and walls. Whatever its size, it is a few paths filled with patterns.

import { sprite } from "../art/pictures.js";
import { line, oval, patch } from "../art/shapes.js";
import { svg, uniqueId } from "../dom.js";
import { boxAround } from "./camera.js";

/** A square's side, in the drawing's units. */
export const SQUARE = 64;
/** How much of a wall's square shows its face, where floor lies below it. */
const FACE = 42;
/** More would slow a large map, and nobody would see them all. */
const MOST_ORNAMENTS = 240;

/** @typedef {{x: number, y: number, length: number}} Run Squares side by side. */

/**
 * The drawing, and the box that holds its floor and the walls around that.
 * @param {string[]} terrain
 */
export function drawGround(terrain) {
  /** @type {(rows: string[]) => Run[]} */
  const runsOf = (rows) =>
    rows.flatMap((row, y) => [...row.matchAll(/[^#]+/g)].map((run) => ({ x: run.index, y, length: run[0].length })));
  const floor = runsOf(terrain);
  // Beyond the map's edge there is wall too.
  const underWall = runsOf(
    terrain.map((row, y) => row.replace(/[^#]/g, (open, x) => ((terrain[y - 1]?.[x] ?? "#") === "#" ? open : "#"))),
  );
  /** @type {(runs: Run[], top: number, height: number) => string} */
  const outline = (runs, top, height) =>
    runs
      .map(({ x, y, length }) => `M${x * SQUARE} ${y * SQUARE + top}h${length * SQUARE}v${height}h${-length * SQUARE}z`)
      .join("");
  const [floors, faces] = [outline(floor, 0, SQUARE), outline(underWall, -FACE, FACE)];
  const corners = floor.flatMap(({ x, y, length }) => [
    { x: x * SQUARE, y: y * SQUARE - FACE },
    { x: (x + length) * SQUARE, y: (y + 1) * SQUARE },
  ]);
  const bounds = boxAround(corners, 24, 20);

  const defs = svg("defs", {});
  /** @type {(element: SVGElement) => string} */
  const define = (element) => {
    element.id = uniqueId();
    defs.append(element);
    return `url(#${element.id})`;
  };
  const glow = define(
    svg(
      "radialGradient",
      {},
      ["#ffb04a70", "#ffb04a00"].map((colour, offset) => svg("stop", { offset, "stop-color": colour })),
    ),
  );
  const far = 400 * SQUARE;
  const element = svg("g", {}, [
    defs,
    svg("rect", {
      x: -far,
      y: -far,
      width: bounds.right + 2 * far,
      height: bounds.bottom + 2 * far,
      fill: define(rock()),
    }),
    svg("path", { d: floors + faces, stroke: "#0f0b19", "stroke-width": 72, "stroke-linejoin": "round" }),
    svg("path", { d: floors + faces, stroke: define(coping()), "stroke-width": 65, "stroke-linejoin": "round" }),
    svg("path", { d: floors + faces, stroke: "#1b1429", "stroke-width": 5 }),
    svg("path", { d: faces, fill: define(bricks()) }),
    svg("path", { d: floors, fill: define(flagstones()) }),
    svg("path", { d: outline(underWall, 0, 10), fill: "#1b142950" }),
    svg("path", { d: outline(underWall, -1.5, 3), fill: "#1b1429" }),
    ...scattered(floor, 7).map(({ x, y, chance }) => litter(x * SQUARE, y * SQUARE, chance)),
    ...squaresOf(underWall, (x, y) => (x + 2 * y) % 8 === 5).map(({ x, y }) =>
      sprite("pennant", 40, (x + 0.5) * SQUARE, y * SQUARE - 24),
    ),
    ...squaresOf(underWall, (x, y) => (x + 2 * y) % 4 === 3).flatMap(({ x, y }) => [
      svg("circle", { cx: (x + 0.5) * SQUARE, cy: y * SQUARE - 22, r: 84, fill: glow }),
      sprite("torch", 42, (x + 0.5) * SQUARE, y * SQUARE - 23),
    ]),
  ]);
  return { element, bounds };
}

/**
 * The squares that pass a test, thinned evenly to a number that is quick to draw.
 * @param {Run[]} runs
 * @param {(x: number, y: number) => boolean} test
 */
function squaresOf(runs, test) {
  const all = runs.flatMap(({ x, y, length }) => Array.from({ length }, (_, step) => ({ x: x + step, y })));
  const passing = all.filter(({ x, y }) => test(x, y));
  const stride = Math.ceil(passing.length / MOST_ORNAMENTS);
  return passing.filter((_, index) => index % stride === 0);
}

/**
 * About one square in `rarity`, always the same ones.
 * @param {Run[]} runs
 * @param {number} rarity
 */
function scattered(runs, rarity) {
  const chance = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.imul(Math.imul(x + 7, 73856093) ^ Math.imul(y + 3, 19349663), 2654435761) >>> 12;
  return squaresOf(runs, (x, y) => chance(x, y) % rarity === 0).map(({ x, y }) => ({ x, y, chance: chance(x, y) }));
}

/**
 * A crack, moss or pebbles: faint, so that none is taken for something to pick up.
 * @param {number} x
 * @param {number} y
 * @param {number} chance
 */
function litter(x, y, chance) {
  if (chance % 3 === 0) return line(`M${x + 12} ${y + 18}l10 8l-3 9l11 7m-8 -16l9 -2`, "#3c345566", 2);
  if (chance % 3 === 1) return patch(oval(x + 15, y + 50, 10, 6) + oval(x + 28, y + 55, 6, 4), "#5f9a6255");
  return patch(oval(x + 46, y + 22, 4, 3) + oval(x + 52, y + 30, 2.5, 2) + oval(x + 40, y + 31, 2, 1.5), "#3c345566");
}

/**
 * A pattern of stones set in mortar.
 * @param {number} width
 * @param {number} height
 * @param {string} mortar
 * @param {[x: number, y: number, width: number, height: number, fill: string][]} stones
 */
function masonry(width, height, mortar, stones) {
  const drawn = stones.flatMap(([x, y, across, down, fill]) => [
    svg("rect", { x: x + 1.2, y: y + 1.2, width: across - 2.4, height: down - 2.4, rx: 3, fill }),
    svg("rect", { x: x + 4, y: y + 2.2, width: across - 8, height: 1.6, rx: 0.8, fill: "#ffffff12" }),
  ]);
  return svg("pattern", { width, height, patternUnits: "userSpaceOnUse" }, [
    svg("rect", { width, height, fill: mortar }),
    ...drawn,
  ]);
}

function flagstones() {
  return masonry(128, 128, "#5f5670", [
    [0, 0, 64, 64, "#8f8599"],
    [64, 0, 64, 64, "#857b92"],
    [0, 64, 64, 64, "#857b92"],
    [64, 64, 64, 64, "#92889a"],
  ]);
}

function bricks() {
  return masonry(64, 32, "#2a2140", [
    [0, 0, 32, 16, "#54467a"],
    [32, 0, 32, 16, "#4b3e6e"],
    [-16, 16, 32, 16, "#4f4274"],
    [16, 16, 32, 16, "#5a4b80"],
    [48, 16, 32, 16, "#4f4274"],
  ]);
}

function coping() {
  return masonry(64, 64, "#2a2340", [
    [0, 0, 32, 32, "#393155"],
    [32, 0, 32, 32, "#352d50"],
    [0, 32, 32, 32, "#332b4d"],
    [32, 32, 32, 32, "#3b3358"],
  ]);
}

function rock() {
  return masonry(192, 96, "#161122", [
    [0, 0, 112, 48, "#221b36"],
    [112, 0, 80, 48, "#1f1932"],
    [-40, 48, 96, 48, "#201a33"],
    [56, 48, 96, 48, "#241c38"],
    [152, 48, 96, 48, "#201a33"],
  ]);
}
