// The palette and the brushes of every picture. A picture is 64 units square, in flat colours with a dark outline.

import { svg } from "../dom.js";

export const COLOURS = {
  ink: "#241a33",
  white: "#fffaf0",
  shade: "#241a3330",
  shine: "#ffffff70",
  /** The colour of the player that it belongs to. */
  team: "currentColor",
  skin: "#ffcf9e",
  steel: "#cfd9e8",
  iron: "#8592ad",
  wood: "#a96a38",
  leather: "#6e4229",
  straw: "#ecc873",
  gold: "#ffcb3d",
  red: "#e0483e",
  green: "#6fce54",
  moss: "#3f8f55",
  purple: "#8b55dd",
  stone: "#9a94ad",
  fire: "#ff8b2b",
};

/**
 * An outlined shape.
 * @param {string} d
 * @param {string} fill
 */
export function shape(d, fill) {
  return svg("path", { d, fill });
}

/**
 * A shape with no outline, such as a shadow.
 * @param {string} d
 * @param {string} fill
 */
export function patch(d, fill) {
  return svg("path", { d, fill, stroke: "none" });
}

/**
 * @param {string} d
 * @param {string} stroke
 * @param {number} width
 */
export function line(d, stroke = COLOURS.ink, width = 1.8) {
  return svg("path", { d, stroke, "stroke-width": width, fill: "none" });
}

/**
 * A thick line with an outline, such as a staff or a limb.
 * @param {string} d
 * @param {string} colour
 * @param {number} width
 */
export function rod(d, colour, width = 3) {
  return svg("g", {}, [line(d, COLOURS.ink, width + 3.4), line(d, colour, width)]);
}

/**
 * The path of an ellipse.
 * @param {number} x
 * @param {number} y
 * @param {number} across its half width
 * @param {number} down its half height
 */
export function oval(x, y, across, down = across) {
  return `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;
}

/**
 * @param {string} transform
 * @param {SVGElement[]} parts
 */
export function moved(transform, parts) {
  return svg("g", { transform }, parts);
}

/**
 * The parts that swing about a point when their owner strikes.
 * @param {number} x
 * @param {number} y
 * @param {SVGElement[]} parts
 */
export function arm(x, y, parts) {
  const element = svg("g", { class: "arm" }, parts);
  element.style.transformOrigin = `${x}px ${y}px`;
  return element;
}
