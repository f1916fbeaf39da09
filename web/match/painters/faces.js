// Dice, playing cards and badges.

import { picture } from "../art/pictures.js";
import { html, svg, toneClass } from "../dom.js";

/** @import { Face, Tone } from "../types.js" */

/** By a die's face, its pips on a 3 × 3 grid in reading order. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** @type {Record<string, {name: string, ink: string, d: string} | undefined>} Each is drawn around 0,0, 24 units across. */
const SUITS = {
  "♣": {
    name: "clubs",
    ink: "black",
    d: "M-3.5 -2A5.5 5.5 0 1 1 3.5 -2A5.5 5.5 0 1 1 1.2 5.5L4 12H-4L-1.2 5.5A5.5 5.5 0 1 1 -3.5 -2z",
  },
  "♦": { name: "diamonds", ink: "red", d: "M0 -12Q4 -5 10 0Q4 5 0 12Q-4 5 -10 0Q-4 -5 0 -12z" },
  "♥": { name: "hearts", ink: "red", d: "M0 11Q-12 1 -11.5 -5A6 6 0 0 1 0 -6A6 6 0 0 1 11.5 -5Q12 1 0 11z" },
  "♠": {
    name: "spades",
    ink: "black",
    d: "M0 -12Q11 -3 11 2.5A5.3 5.3 0 0 1 1.2 5.5L4 12H-4L-1.2 5.5A5.3 5.3 0 0 1 -11 2.5Q-11 -3 0 -12z",
  },
};

/** @param {Face} face */
export function drawFace(face) {
  if (face === "CardBack") return drawCardBack();
  if (face === "DieBack") return drawDie(null);
  if ("Die" in face) return drawDie(face.Die.pips);
  if ("Card" in face) return drawCard(face.Card.rank, face.Card.suit);
  const { symbol, label } = face.Badge;
  return symbol.glyph === " " ? drawPlaque(label, symbol.tone) : html("div", "emblem", [picture(symbol), label]);
}

/**
 * A token with a word on it, or with none a place that waits for one.
 * @param {string} label
 * @param {Tone} tone
 */
function drawPlaque(label, tone) {
  const size = Math.min(32, 84 / Math.max([...label].length, 1));
  return svg(
    "svg",
    {
      class: `plaque ${toneClass(tone)}${label ? "" : " vacant"}`,
      viewBox: "0 0 60 62",
      role: "img",
      "aria-label": label || "blank",
    },
    [
      svg("rect", { x: 1, y: 1, width: 58, height: 60, rx: 7, class: "edge" }),
      svg("rect", { x: 2, y: 2, width: 56, height: 53, rx: 6, class: "top" }),
      svg("text", { x: 30, y: 29, "font-size": size, class: "black" }, [label]),
    ],
  );
}

/** @param {number | null} pips Null for a die that is hidden. */
export function drawDie(pips) {
  const label = pips === null ? "a hidden die" : `a die showing ${pips}`;
  const spots = PIPS[pips ?? -1]?.map((spot) => {
    const [cx, cy] = [16.5 + 13.5 * (spot % 3), 14.5 + 13.5 * Math.floor(spot / 3)];
    return svg("circle", { cx, cy, r: pips === 1 ? 7.5 : 5, class: pips === 1 ? "red" : "black" });
  });
  return svg("svg", { class: "die", viewBox: "0 0 60 62", role: "img", "aria-label": label }, [
    svg("rect", { x: 1, y: 1, width: 58, height: 60, rx: 13, class: "edge" }),
    svg("rect", { x: 2, y: 2, width: 56, height: 52, rx: 12, class: "top" }),
    ...(spots ?? [svg("text", { x: 30, y: 28, "font-size": 26, class: "black" }, [String(pips ?? "?")])]),
  ]);
}

/**
 * @param {string} label
 * @param {SVGElement[]} marks
 */
function drawBlankCard(label, marks) {
  const blank = svg("rect", { x: 0.75, y: 0.75, width: 58.5, height: 82.5, rx: 6, class: "blank" });
  return svg("svg", { class: "playing-card", viewBox: "0 0 60 84", role: "img", "aria-label": label }, [
    blank,
    ...marks,
  ]);
}

export function drawCardBack() {
  const diamonds = [0, 1, 2, 3, 4].flatMap((row) =>
    [0, 1, 2].map((column) => `M${16 + 14 * column} ${8 + 14 * row}l5 6l-5 6l-5 -6z`),
  );
  return drawBlankCard("a card, face down", [
    svg("rect", { x: 5, y: 5, width: 50, height: 74, rx: 3, class: "card-back" }),
    svg("path", { d: diamonds.join(""), class: "lattice" }),
  ]);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function drawCard(rank, suit) {
  const { name, ink, d } = SUITS[suit] ?? { name: suit, ink: "black", d: "" };
  const isCourt = ["J", "Q", "K"].includes(rank);
  if (suit === " ") {
    const size = [...rank].length > 2 ? 24 : 36;
    return drawBlankCard(`the card ${rank}`, [
      svg("text", { x: 30, y: 42, "font-size": size, class: "black" }, [rank]),
    ]);
  }
  return drawBlankCard(`${rank} of ${name}`, [
    svg("text", { x: 6, y: 16, "font-size": 22, class: `rank ${ink}` }, [rank]),
    svg("path", { d, class: ink, transform: "translate(48 14) scale(0.55)" }),
    svg("path", { d, class: ink, transform: isCourt ? "translate(30 61) scale(1.3)" : "translate(30 54) scale(1.7)" }),
    ...(isCourt ? [svg("path", { d: "M18 43L15 30L23 35L30 27L37 35L45 30L42 43z", class: "crown" })] : []),
  ]);
}
