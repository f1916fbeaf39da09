// The pieces of a board game. Each is drawn around 0,0, for a square 60 units wide.

import { SEAT_STYLES, svg } from "../dom.js";
import { seatMark } from "./icons.js";

/** @import { BoardStyle, Counter } from "../types.js" */

/** @type {Partial<Record<BoardStyle, string[]>>} By seat, where a style has customary colours. */
const COLOURS = {
  frame: ["red", "yellow"],
  felt: ["black", "white"],
  crossings: ["black", "white"],
  chequered: ["white", "black"],
};
const CROWN = "M-12 9L-15 -7L-6.5 -1L0 -12L6.5 -1L15 -7L12 9z";

/**
 * @param {BoardStyle} style
 * @param {number} seat
 * @returns {Counter}
 */
export function usualCounter(style, seat) {
  const shape = (style === "lines" && /** @type {const} */ (["cross", "ring"])[seat]) || "disc";
  return { owner: seat, shape, text: "", name: "" };
}

/**
 * @param {Counter} counter
 * @param {BoardStyle} style
 */
export function drawCounter(counter, style) {
  const { owner, shape, text } = counter;
  const colour = owner === null ? "nobody" : COLOURS[style]?.[owner];
  const letters = [...text].length;
  const size = (shape === "text" ? [0, 40, 31, 23, 18] : [0, 32, 25, 19, 15])[Math.min(letters, 4)];
  // Black and white can be told apart by anyone. Other colours are stamped with their seat's shape.
  const isStamped = colour !== "black" && colour !== "white" && !["cross", "ring"].includes(shape);
  const stamp =
    isStamped && owner !== null && (text || shape === "king" ? seatMark(owner, 15, 19, 19) : seatMark(owner, 24, 0, 0));
  const className = `counter shape-${shape} ${colour ? `in-${colour}` : `tone-${(owner ?? 0) % SEAT_STYLES}`}`;
  return svg("g", { class: className }, [
    ...outline(counter, style),
    stamp,
    text && svg("text", { "font-size": size }, [text]),
  ]);
}

/**
 * @param {Counter} counter
 * @param {BoardStyle} style
 */
function outline({ shape, text }, style) {
  if (shape === "text") return [];
  if (shape === "cross") return [svg("path", { class: "pen", d: "M-16 -16L16 16M16 -16L-16 16", pathLength: 1 })];
  if (shape === "ring") return [svg("circle", { class: "pen", r: 17.5, pathLength: 1, transform: "rotate(-100)" })];
  if (shape === "block") return [svg("rect", { class: "body", x: -26, y: -26, width: 52, height: 52, rx: 7 })];
  const r = style === "crossings" ? 27.5 : style === "frame" ? 25.5 : style === "hexagons" ? 22 : 24;
  return [
    style !== "frame" && svg("circle", { class: "side", r, cy: 2 }),
    svg("circle", { class: "body", r }),
    style !== "crossings" && style !== "felt" && !text && svg("circle", { class: "groove", r: r - 6 }),
    svg("path", { class: "shine", d: `M${4 - r} -5A${r - 3.5} ${r - 3.5} 0 0 1 -5 ${4 - r}` }),
    shape === "king" && !text && svg("path", { class: "crown", d: CROWN }),
  ];
}
