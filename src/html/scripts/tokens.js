// Rows of dice, cards and badges.
/* exported TokenPainter */

/** By a die's face, its pips on a 3 × 3 grid in reading order. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** @type {Record<string, string>} */
const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };

class TokenPainter {
  constructor() {
    this.element = html("div", "tokens");
  }

  /**
   * @param {Token[]} tokens
   * @param {boolean} lively whether this is the very next frame
   */
  paint(tokens, lively) {
    const old = [...this.element.querySelectorAll(".token")];
    const drawn = tokens.map(({ face, caption, marked }, index) => {
      const token = html("figure", marked ? "token marked" : "token", [
        drawFace(face),
        html("figcaption", toneClass(caption.tone), [caption.text]),
      ]);
      const fresh = lively && !old[index]?.firstChild?.isEqualNode(token.firstChild);
      if (fresh) animate(token, { transform: "scale(0.8) rotate(-8deg)", opacity: 0.4 });
      return token;
    });
    this.element.replaceChildren(html("div", "", drawn));
    this.element.style.setProperty("--count", String(tokens.length));
  }
}

/** @param {Face} face */
function drawFace(face) {
  if (face === "CardBack") {
    return drawBlank("a card, face down", 84, [
      svg("rect", { x: 5, y: 5, width: 50, height: 74, rx: 3, class: "card-back" }),
      svg("rect", { x: 5, y: 5, width: 50, height: 74, rx: 3, fill: "url(#pattern-lattice)" }),
    ]);
  }
  if ("Die" in face) return drawDie(face.Die.pips);
  if ("Card" in face) return drawCard(face.Card.rank, face.Card.suit);
  const { symbol, label } = face.Badge;
  return html("div", `emblem ${toneClass(symbol.tone)}`, [
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, [picture(symbol, 12, 12, 24)]),
    html("span", "", [label]),
  ]);
}

/**
 * A white die or card, 60 units wide.
 * @param {string} label
 * @param {number} height
 * @param {SVGElement[]} marks
 */
function drawBlank(label, height, marks) {
  const blank = svg("rect", { x: 0.5, y: 0.5, width: 59, height: height - 1, rx: height > 60 ? 6 : 11, class: "blank" });
  return svg("svg", { viewBox: `0 0 60 ${height}`, role: "img", "aria-label": label }, [blank, ...marks]);
}

/** @param {number} pips */
function drawDie(pips) {
  const spots = PIPS[pips]?.map((spot) =>
    svg("circle", { cx: 16 + 14 * (spot % 3), cy: 16 + 14 * Math.floor(spot / 3), r: 5.2, class: "black" }),
  );
  const number = () => svg("text", { x: 30, y: 30, "font-size": 26, class: "black" }, [String(pips)]);
  return drawBlank(`a die showing ${pips}`, 60, spots ?? [number()]);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function drawCard(rank, suit) {
  const name = SUITS[suit] ?? suit;
  const ink = "♦♥".includes(suit) ? "red" : "black";
  return drawBlank(`${rank} of ${name}`, 84, [
    svg("text", { x: 7, y: 17, "font-size": 23, class: `rank ${ink}` }, [rank]),
    sprite(`icon-${name}`, 34, 56, 38, ink),
  ]);
}
