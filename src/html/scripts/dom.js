// Building elements. Text only ever goes in as text nodes, so nothing a user wrote becomes markup.
/* exported html, svg, part, toneClass, seatClass, sprite, picture, share, animate */

/** Seats have this many colours and shapes. */
const SEAT_STYLES = 8;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function html(tag, className, children = []) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * An element that the template is known to have.
 * @param {ParentNode} root
 * @param {string} selector
 */
function part(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @param {number} seat */
function seatClass(seat) {
  return `seat-${seat % SEAT_STYLES}`;
}

/** @param {Tone} tone */
function toneClass(tone) {
  return typeof tone === "string" ? tone.toLowerCase() : seatClass(tone.Seat);
}

/**
 * One of the shapes in icons.svg, centred on a point.
 * @param {string} id
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} className
 */
function sprite(id, x, y, size, className = "") {
  return svg("use", { href: `#${id}`, x: x - size / 2, y: y - size / 2, width: size, height: size, class: className });
}

/**
 * A symbol's icon, or its glyph if there is no icon of that name, centred on a point.
 * @param {Emblem} symbol
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function picture(symbol, x, y, size) {
  const id = `icon-${symbol.icon}`;
  const shape = document.getElementById(id)
    ? sprite(id, x, y, size)
    : svg("text", { x, y, "font-size": size * 0.85, class: "glyph" }, [symbol.glyph]);
  return svg("g", { class: `picture ${toneClass(symbol.tone)}` }, [svg("title", {}, [symbol.icon]), shape]);
}

/**
 * How full a gauge is, from 0 to 1.
 * @param {Gauge} gauge
 */
function share({ value, max }) {
  return max > 0 ? Math.min(Math.max(value / max, 0), 1) : 0;
}

/**
 * Plays a short animation towards the element's own style, unless the reader asked for less motion.
 * @param {Element} element
 * @param {Keyframe} from
 */
function animate(element, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate([{ ...from, offset: 0 }], { duration: 180, easing: "ease-out" });
}
