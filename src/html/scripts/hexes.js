// A board of pointy-topped hexagons. A hex shows its owner by a shape as well as a colour.
/* exported HexPainter */

/** From a hexagon's centre to a corner, in the drawing's units. */
const HEX_RADIUS = 50;
const HEX_WIDTH = HEX_RADIUS * Math.sqrt(3);

class HexPainter {
  constructor() {
    this.drawing = svg("svg", { role: "img", "aria-label": "The board" });
    this.element = html("div", "board hexes", [this.drawing]);
    /** @type {Hex[]} */
    this.shown = [];
  }

  /**
   * @param {Hex[]} hexes
   * @param {boolean} lively whether this is the very next frame
   */
  paint(hexes, lively) {
    const drawn = [...this.drawing.children];
    for (const stale of drawn.slice(hexes.length)) stale.remove();
    hexes.forEach((hex, index) => {
      if (hex === this.shown[index]) return;
      const element = drawHex(hex);
      if (drawn[index]) drawn[index].replaceWith(element);
      else this.drawing.append(element);
      if (lively && hex.marked) animate(element, { opacity: 0.3 });
    });
    this.shown = hexes;

    const centres = hexes.map(hexCentre);
    const [left, width] = extent(centres.map(({ x }) => x), HEX_WIDTH / 2);
    const [top, height] = extent(centres.map(({ y }) => y), HEX_RADIUS);
    this.drawing.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.element.style.setProperty("--aspect", `${width} / ${height}`);
  }
}

/** @param {Hex} hex */
function hexCentre({ q, r }) {
  return { x: HEX_WIDTH * (q + r / 2), y: 1.5 * HEX_RADIUS * r };
}

/**
 * The start and length of a range that holds all the values, with a margin.
 * @param {number[]} values
 * @param {number} margin
 */
function extent(values, margin) {
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  return [least - margin, most - least + 2 * margin];
}

/** @param {number} radius */
function hexagon(radius) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return angles.map((angle) => `${radius * Math.sin(angle)},${radius * Math.cos(angle)}`).join(" ");
}

/** @param {Hex} hex */
function drawHex(hex) {
  const { x, y } = hexCentre(hex);
  const owner = hex.owner === null ? "" : seatClass(hex.owner);
  const element = svg("g", { class: `hex ${owner}`, transform: `translate(${x} ${y})` }, [
    svg("polygon", { points: hexagon(HEX_RADIUS - 3), class: owner ? "tile owned" : "tile" }),
    svg("text", { x: owner ? 5 : 0, y: -29, "font-size": 10, class: "muted" }, [hex.label]),
  ]);
  if (hex.marked) element.append(svg("polygon", { points: hexagon(HEX_RADIUS - 8), class: "mark" }));
  if (owner) element.append(sprite(owner, -1.5 - 3.3 * hex.label.length, -29, 8));
  const held = hex.stacks.length > 0;
  if (hex.feature) element.append(held ? picture(hex.feature, 0, 30, 15) : picture(hex.feature, 0, 2, 38));

  const pitch = [0, 26, 21, 15][hex.stacks.length];
  hex.stacks.forEach(({ symbol, count }, row) => {
    const middle = (row - (hex.stacks.length - 1) / 2) * pitch - 1;
    const digits = count < 100_000 ? String(count) : count.toLocaleString("en", { notation: "compact" });
    const size = Math.min(pitch * 0.85, 52 / digits.length);
    const start = -(pitch + 2 + digits.length * size * 0.66) / 2;
    element.append(
      picture(symbol, start + pitch / 2, middle, pitch - 2),
      svg("text", { x: start + pitch + 2, y: middle, "font-size": size, class: "count" }, [digits]),
    );
  });
  return element;
}
