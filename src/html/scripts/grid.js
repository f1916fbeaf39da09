// A map of squares. One too large to read is shown through a window that follows its focus.
/* exported GridPainter */

/** A square's side, in the drawing's units. */
const SQUARE = 40;
/** The least and the most that a square takes on screen, in ems. */
const SQUARE_EMS = { least: 1.3, most: 5.5 };

class GridPainter {
  constructor() {
    this.ground = svg("g", {});
    this.light = svg("path", { class: "lit" });
    this.pieces = svg("g", {});
    this.drawing = svg("svg", { role: "img", "aria-label": "The map" }, [this.ground, this.light, this.pieces]);
    this.element = html("div", "board grid", [this.drawing]);
    /** @type {Grid | undefined} */
    this.shown = undefined;
    /** In squares, the rim included. */
    this.extent = { width: 0, height: 0, rim: 0 };
    /** The squares that fit on screen. */
    this.room = { columns: 0, rows: 0 };
    new ResizeObserver(([{ contentRect }]) => {
      const least = SQUARE_EMS.least * parseFloat(getComputedStyle(this.element).fontSize);
      this.room = { columns: contentRect.width / least, rows: contentRect.height / least };
      if (this.shown) this.paint(this.shown, false);
    }).observe(this.element);
  }

  /**
   * @param {Grid} grid
   * @param {boolean} lively whether this is the very next frame, so that moves can be animated
   */
  paint(grid, lively) {
    if (grid.terrain !== this.shown?.terrain) this.layGround(grid.terrain);
    const { width, height, rim } = this.extent;
    const across = span(width, this.room.columns, grid.focus.x + rim);
    const down = span(height, this.room.rows, grid.focus.y + rim);
    const box = [across.from - rim, down.from - rim, across.length, down.length];
    this.drawing.setAttribute("viewBox", box.map((squares) => squares * SQUARE).join(" "));
    this.drawing.style.maxWidth = `${across.length * SQUARE_EMS.most}em`;
    this.light.setAttribute("d", grid.lit.map(({ x, y }) => block(x, y, 1, SQUARE)).join(""));

    // A drawing shows more than its view box when their shapes differ, so this is generous.
    const near = (/** @type {Piece} */ { square }) =>
      Math.abs(square.x - grid.focus.x) <= Math.max(this.room.columns, across.length) &&
      Math.abs(square.y - grid.focus.y) <= Math.max(this.room.rows, down.length);
    const before = lively && this.shown ? movers(this.shown.pieces, grid.pieces) : [];
    const after = new Set(lively && this.shown ? movers(grid.pieces, this.shown.pieces) : []);
    const drawn = grid.pieces.filter(near).map((piece) => {
      const element = drawPiece(piece);
      if (after.has(piece)) enliven(element, piece, before);
      return element;
    });
    this.pieces.replaceChildren(...drawn);
    this.shown = grid;
  }

  /**
   * A map whose floor reaches its edge gets a rim of wall, to show where it ends.
   * @param {string[]} terrain
   */
  layGround(terrain) {
    const edges = terrain.map((row, y) => (y === 0 || y === terrain.length - 1 ? row : row[0] + row.at(-1)));
    const rim = edges.some((edge) => edge.includes(".")) ? 1 : 0;
    const width = (terrain[0]?.length ?? 0) + 2 * rim;
    const rows = rim ? ["#".repeat(width), ...terrain.map((row) => `#${row}#`), "#".repeat(width)] : terrain;
    this.extent = { width, height: rows.length, rim };
    this.ground.replaceChildren(...ground(rows));
    this.ground.setAttribute("transform", `translate(${-rim * SQUARE} ${-rim * SQUARE})`);
    this.element.style.setProperty("--aspect", `${width} / ${rows.length}`);
  }
}

/**
 * The part of one axis to show.
 * @param {number} whole
 * @param {number} room 0 if not yet known
 * @param {number} focus
 */
function span(whole, room, focus) {
  const length = room >= 1 ? Math.min(whole, Math.floor(room)) : whole;
  return { from: Math.min(Math.max(focus - Math.floor(length / 2), 0), whole - length), length };
}

/**
 * The path around a run of squares, or around the lowest `height` units of it.
 * @param {number} x
 * @param {number} y
 * @param {number} run
 * @param {number} height
 */
function block(x, y, run, height) {
  return `M${x * SQUARE} ${(y + 1) * SQUARE}v${-height}h${run * SQUARE}v${height}z`;
}

/**
 * Floor, the tops of walls, and their faces where floor lies below.
 * @param {string[]} terrain
 */
function ground(terrain) {
  /** @type {(rows: string[], runs: RegExp, height: number) => string} */
  const outline = (rows, runs, height) =>
    rows.flatMap((row, y) => [...row.matchAll(runs)].map((run) => block(run.index, y, run[0].length, height))).join("");
  const exposed = terrain.map((row, y) => row.replace(/#/g, (wall, x) => (terrain[y + 1]?.[x] === "#" ? " " : wall)));
  const [floor, walls] = [outline(terrain, /[^#]+/g, SQUARE), outline(terrain, /#+/g, SQUARE)];
  const faces = outline(exposed, /#+/g, SQUARE / 4);
  return [
    svg("path", { d: floor, class: "floor" }),
    svg("path", { d: floor, fill: "url(#pattern-flagstones)" }),
    svg("path", { d: walls, class: "wall" }),
    svg("path", { d: walls, fill: "url(#pattern-bricks)" }),
    svg("path", { d: faces, class: "wall-face" }),
  ];
}

/**
 * The pieces of one list that the other lacks. An unchanged piece is the same object in both.
 * @param {Piece[]} pieces
 * @param {Piece[]} others
 */
function movers(pieces, others) {
  const unchanged = new Set(others);
  return pieces.filter((piece) => !unchanged.has(piece));
}

/**
 * Slides a piece from the next square, or makes it flinch if it lost health.
 * @param {SVGElement} element
 * @param {Piece} piece
 * @param {Piece[]} before
 */
function enliven(element, piece, before) {
  const kin = before.filter(({ symbol }) => symbol.icon === piece.symbol.icon && symbol.glyph === piece.symbol.glyph);
  const away = (/** @type {number} */ steps) =>
    kin.find(({ square }) => Math.abs(square.x - piece.square.x) + Math.abs(square.y - piece.square.y) === steps);
  const old = away(0) ?? away(1);
  if (!old) return;
  const hurt = (piece.health?.value ?? 0) < (old.health?.value ?? 0);
  animate(element, {
    transform: `translate(${old.square.x * SQUARE}px, ${old.square.y * SQUARE}px)`,
    opacity: hurt ? 0.15 : 1,
  });
}

/** @param {Piece} piece */
function drawPiece({ square, symbol, health, badge }) {
  const middle = SQUARE / 2;
  const piece = svg("g", { class: "piece", transform: `translate(${square.x * SQUARE} ${square.y * SQUARE})` });
  if (health) {
    const bar = { x: 5, y: 34.5, height: 3.5, rx: 1.75 };
    piece.append(
      svg("title", {}, [`${symbol.icon}: ${health.value} of ${health.max}`]),
      svg("rect", { x: 1.5, y: 1.5, width: 37, height: 37, rx: 8, class: `plinth ${toneClass(symbol.tone)}` }),
      picture(symbol, middle, 18, 28),
      svg("rect", { ...bar, width: 30, class: "track" }),
      svg("rect", { ...bar, width: 30 * share(health), class: share(health) > 0.34 ? "good" : "bad" }),
    );
  } else {
    piece.append(picture(symbol, middle, middle, 28));
  }
  if (typeof symbol.tone !== "string") {
    piece.append(sprite(seatClass(symbol.tone.Seat), 7, 7, 7, toneClass(symbol.tone)));
  }
  if (badge) {
    piece.append(
      svg("circle", { cx: 33, cy: 7, r: 6.5, class: "badge" }),
      svg("text", { x: 33, y: 7, "font-size": 10, class: "badge-text" }, [badge]),
    );
  }
  return piece;
}
