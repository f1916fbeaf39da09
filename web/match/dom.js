// Building elements. Text only ever goes in as text nodes, so nothing a user wrote becomes markup.

/** @import { Gauge, Spot, Tone } from "./types.js" */
/** @typedef {Node | string | false | null | undefined} Child All but nodes and strings are left out. */

/** Seats have this many colours and shapes. */
export const SEAT_STYLES = 8;

/**
 * Spells out the characters that are invisible or that reorder the text around them, as the terminal does.
 * @param {string} text
 */
export function printable(text) {
  const spelt = (/** @type {string} */ character) => `\\u{${character.charCodeAt(0).toString(16)}}`;
  return text.replace(/\r(?=\n|$)/g, "").replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, spelt);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, printable(String(value)));
  for (const child of children) if (child) element.append(typeof child === "string" ? printable(child) : child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} attributes or only the class
 * @param {Child[]} children
 */
export function html(tag, attributes, children = []) {
  const named = typeof attributes === "string" ? attributes && { class: attributes } : attributes;
  return build(document.createElement(tag), named || {}, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, children = []) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string | Record<string, string>} attributes or only the class
 * @param {Child[]} children
 * @param {() => void} onClick
 */
export function button(attributes, children, onClick) {
  const element = html("button", attributes, children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A box that can be scrolled from the keyboard.
 * @param {string} className
 * @param {string} label
 * @param {Child[]} children
 */
export function scroller(className, label, children = []) {
  return html("div", { class: className, role: "group", "aria-label": label, tabindex: 0 }, children);
}

/**
 * Messages put code between backticks.
 * @param {string} text
 * @returns {Node[]}
 */
export function withCode(text) {
  const pieces = text.split(/`([^`\n]+)`/);
  return pieces.map((piece, index) =>
    index % 2 ? html("code", "", [piece]) : document.createTextNode(printable(piece)),
  );
}

/** @param {Tone} tone */
export function seatOf(tone) {
  return typeof tone === "string" ? undefined : tone.Seat;
}

/** @param {Tone} tone */
export function toneClass(tone) {
  return `tone-${typeof tone === "string" ? tone.toLowerCase() : tone.Seat % SEAT_STYLES}`;
}

/**
 * The value of `data-spot` on the element that draws a spot.
 * @param {Spot} spot
 */
export function spotName({ panel, item }) {
  return `${panel}:${item}`;
}

/**
 * How full a gauge is, from 0 to 1.
 * @param {Gauge} gauge
 */
export function share({ value, max }) {
  return max > 0 ? clamp(value / max, 0, 1) : 0;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

let lastId = 0;

/** For a pattern or gradient, since a page may hold several boards. */
export function uniqueId() {
  return `match-${++lastId}`;
}

/** Turns the page from light to dark or back, and returns the theme that it now has. */
export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  return dataset.theme;
}
