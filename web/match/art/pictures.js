// Pictures by name, placed in a drawing or standing alone.

import { svg, toneClass } from "../dom.js";
import { CHARACTERS } from "./characters.js";
import { COLOURS } from "./shapes.js";
import { THINGS } from "./things.js";

/** @import { SceneSymbol } from "../types.js" */

const SIDE = 64;
const PICTURES = new Map(Object.entries({ ...THINGS, ...CHARACTERS }));

/** @param {string} name */
export function hasPicture(name) {
  return PICTURES.has(name);
}

/**
 * A level uses dummies for whatever stands still, so a dummy's letter may say that it is something else.
 * @param {SceneSymbol} symbol
 */
export function pictureName({ icon, glyph }) {
  if (icon !== "dummy") return icon;
  return glyph === "X" ? "crate" : glyph === "z" ? "sleeper" : /\d/.test(glyph) ? "rubble" : icon;
}

/**
 * Parts drawn in a picture's square, outlined, and centred on a point.
 * @param {SVGElement[]} parts
 * @param {number} size
 */
export function placed(parts, size, x = 0, y = 0) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / SIDE})`;
  const outline = { stroke: COLOURS.ink, "stroke-width": 1.8, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg("g", { transform, ...outline }, parts);
}

/**
 * @param {string} name
 * @param {number} size
 */
export function sprite(name, size, x = 0, y = 0) {
  return placed(PICTURES.get(name)?.() ?? [], size, x, y);
}

/**
 * A symbol's picture, or its glyph on a disc if there is no picture of that name.
 * @param {SceneSymbol} symbol
 * @param {number} size
 */
export function symbolSprite(symbol, size, x = 0, y = 0) {
  const [icon, { glyph, tone }] = [pictureName(symbol), symbol];
  const parts = PICTURES.get(icon)?.() ?? [
    svg("circle", { cx: 32, cy: 34, r: 22, fill: COLOURS.team }),
    svg("text", { x: 32, y: 34, class: "glyph" }, [glyph]),
  ];
  const element = placed(parts, size, x, y);
  element.setAttribute("class", `sprite ${toneClass(tone)}`);
  element.dataset.icon = icon;
  return element;
}

/**
 * A picture to put among text. Screen readers skip it.
 * @param {string | SceneSymbol} subject
 */
export function picture(subject) {
  const drawn = typeof subject === "string" ? sprite(subject, SIDE) : symbolSprite(subject, SIDE);
  return svg("svg", { class: "match-picture", viewBox: "-32 -32 64 64", "aria-hidden": "true" }, [drawn]);
}
