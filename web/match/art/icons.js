// One-colour shapes, 24 units square: for buttons, and to tell players apart without their colours.

import { SEAT_STYLES, svg } from "../dom.js";

/** @type {Record<string, string>} */
const SOLID = {
  play: "M8 5L19 12L8 19z",
  pause: "M7 5H9.5V19H7zM14.5 5H17V19H14.5z",
  start: "M6 6V18M18 6L9 12L18 18z",
  end: "M18 6V18M6 6L15 12L6 18z",
};

/** @type {Record<string, string>} */
const OUTLINED = {
  back: "M15 5L8 12L15 19",
  forward: "M9 5L16 12L9 19",
  again: "M5 9A8 8 0 1 1 4.5 14M4 4V9.5H9.5",
  fault: "M12 4L21 20H3zM12 10V14M12 17V17.1",
  theme: "M20 14A8.5 8.5 0 1 1 10 4A7 7 0 0 0 20 14z",
  keys: "M3 6H21V18H3zM7 10H7.1M12 10H12.1M17 10H17.1M8 14.5H16",
  close: "M6 6L18 18M18 6L6 18",
  tick: "M5 13L10 18L19 7",
  plus: "M5 12H19M12 5V19",
  minus: "M5 12H19",
  fit: "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15",
  follow: "M12 6A6 6 0 1 0 12.1 6M12 2V8M12 16V22M2 12H8M16 12H22",
  list: "M5 7H19M5 12H19M5 17H13",
  star: "M12 3L14.8 9L21 9.7L16.4 14L17.6 20.5L12 17.3L6.4 20.5L7.6 14L3 9.7L9.2 9z",
};

/** By seat. */
const SEAT_SHAPES = [
  "M12 4A8 8 0 1 0 12.01 4z",
  "M12 3L22 20H2z",
  "M4.5 4.5H19.5V19.5H4.5z",
  "M12 2L22 12L12 22L2 12z",
  OUTLINED.star,
  "M2 4H22L12 21z",
  "M9 3H15V9H21V15H15V21H9V15H3V9H9z",
  "M4 3H20L14 12L20 21H4L10 12z",
];

/**
 * @param {string} d
 * @param {string} className
 */
function drawn(d, className) {
  return svg("svg", { class: className, viewBox: "0 0 24 24", "aria-hidden": "true" }, [svg("path", { d })]);
}

/** @param {string} name */
export function icon(name) {
  return name in SOLID ? drawn(SOLID[name], "match-icon solid") : drawn(OUTLINED[name] ?? "", "match-icon");
}

/**
 * To put before a player's name.
 * @param {number} seat
 */
export function seatIcon(seat) {
  return drawn(SEAT_SHAPES[seat % SEAT_STYLES], `seat-icon tone-${seat % SEAT_STYLES}`);
}

/**
 * The same shape in a drawing, centred on a point.
 * @param {number} seat
 * @param {number} size
 * @param {number} x
 * @param {number} y
 */
export function seatMark(seat, size, x, y) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return svg("path", { d: SEAT_SHAPES[seat % SEAT_STYLES], transform, class: `seat-mark tone-${seat % SEAT_STYLES}` });
}
