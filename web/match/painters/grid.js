// A map of squares, and the pieces on it.

import { seatMark } from "../art/icons.js";
import { pictureName, sprite, symbolSprite } from "../art/pictures.js";
import { html, printable, seatOf, share, svg, toneClass } from "../dom.js";
import { act, translate } from "./acting.js";
import { Camera } from "./camera.js";
import { SQUARE, drawGround } from "./ground.js";

/** @import { Animated } from "../scene-view.js" */
/** @import { CuePlace, Gauge, Grid, Panel, Piece, Point, Seating } from "../types.js" */
/** @import { Board, StandIn } from "./acting.js" */

/** A screen reader is told of this many pieces, nearest first. */
const PIECES_TOLD = 12;
/** Zoomed out on a crowded map, only this many of the nearest are drawn. */
const PIECES_DRAWN = 400;
const BAR_WIDTH = 44;

export class GridPainter {
  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
    this.pace = 1;
    // The pieces show most of what the side panels list.
    this.widthForSide = 68;
    this.camera = new Camera({ least: 0.44, usual: 0.62, most: 1.9, headroom: 26 }, () => this.drawPieces());
    this.ground = svg("g", {});
    this.light = svg("path", { class: "lit" });
    this.pieces = svg("g", {});
    this.effects = svg("g", { class: "effects" });
    this.camera.world.append(this.ground, this.light, this.pieces, this.effects);
    this.title = html("div", "board-title");
    this.element = html("div", "board of-grid", [this.camera.element, this.title]);
    /** @type {Grid | undefined} */
    this.grid = undefined;
    /** @type {Map<Piece, SVGElement>} Those in view. */
    this.drawn = new Map();
    /** @type {Map<number, boolean>} By seat, whether it last moved or struck to the left. */
    this.facesLeft = new Map();
  }

  destroy() {
    this.camera.destroy();
  }

  /**
   * @param {Panel[]} panels
   * @param {Animated} [animated]
   */
  paint(panels, animated) {
    const panel = panels.find(({ body }) => "Grid" in body);
    if (!panel || !("Grid" in panel.body)) return;
    const [before, grid] = [this.grid, panel.body.Grid];
    this.grid = grid;
    if (grid.terrain !== before?.terrain && grid.terrain.join() !== before?.terrain.join()) {
      const { element, bounds } = drawGround(grid.terrain);
      this.ground.replaceChildren(element);
      this.camera.frame(bounds);
    }
    this.title.textContent = printable(panel.title);
    this.light.setAttribute(
      "d",
      grid.lit.map(({ x, y }) => `M${x * SQUARE} ${y * SQUARE}h${SQUARE}v${SQUARE}h${-SQUARE}z`).join(""),
    );
    this.camera.drawing.setAttribute("aria-label", printable(this.describe(grid)));
    this.camera.follow(centreOf(grid.focus), Boolean(animated));
    if (animated && before) {
      act(animated.cues, this.boardAfter(before, animated), animated.motion);
    } else {
      this.effects.replaceChildren();
      this.facesLeft.clear();
      this.drawPieces();
    }
  }

  /**
   * Draws the pieces, each player's facing the way that the step leaves it, and offers them to the cues.
   * @param {Grid} before
   * @param {Animated} animated
   * @returns {Board}
   */
  boardAfter(before, { cues }) {
    const on = (/** @type {Piece[]} */ pieces, /** @type {CuePlace} */ place) =>
      "Square" in place ? pieces.filter(({ square }) => isSame(square, place.Square)) : [];
    const character = (/** @type {CuePlace} */ place) => on(before.pieces, place).findLast(({ health }) => health);
    const facedLeft = new Map(this.facesLeft);
    for (const { from, to } of cues) {
      if (!("Square" in from && "Square" in to) || from.Square.x === to.Square.x) continue;
      const seat = seatOf(character(from)?.symbol.tone ?? "Plain");
      if (seat !== undefined) this.facesLeft.set(seat, to.Square.x < from.Square.x);
    }
    this.drawPieces();
    const isScenery = (/** @type {Piece} */ { health, square, symbol }) =>
      !health && on(before.pieces, { Square: square }).some((old) => old.symbol.icon === symbol.icon);
    return {
      layer: this.effects,
      size: SQUARE,
      centre: (place) => ("Square" in place && this.isNear(place.Square) ? centreOf(place.Square) : undefined),
      standIn: (place) => {
        const piece = character(place);
        return piece && this.drawPiece(piece, looksLeft(piece, before.focus, facedLeft));
      },
      remains: (place) => {
        const isGone = (/** @type {Piece} */ old) =>
          !old.health && !on(this.grid?.pieces ?? [], place).some(({ symbol }) => symbol.icon === old.symbol.icon);
        return on(before.pieces, place)
          .filter(isGone)
          .map((old) => this.drawPiece(old, false).element);
      },
      occupants: (place) =>
        on([...this.drawn.keys()], place).flatMap((piece) => (isScenery(piece) ? [] : (this.drawn.get(piece) ?? []))),
    };
  }

  /** @param {Point} square */
  isNear(square) {
    return this.camera.shows(centreOf(square), 4 * SQUARE);
  }

  drawPieces() {
    const { grid } = this;
    if (!grid) return;
    const near = nearestFirst(
      grid.pieces.filter(({ square }) => this.isNear(square)),
      grid.focus,
    ).slice(0, PIECES_DRAWN);
    // Characters stand in front of things, and lower ones in front of higher ones.
    near.sort((a, b) => Number(Boolean(a.health)) - Number(Boolean(b.health)) || a.square.y - b.square.y);
    const draw = (/** @type {Piece} */ piece) => {
      const element = this.drawn.get(piece) ?? this.drawPiece(piece, false).element;
      element.style.transform = translate(centreOf(piece.square));
      element.classList.add("piece");
      element.classList.toggle("left", looksLeft(piece, grid.focus, this.facesLeft));
      element.classList.toggle("followed", isSame(piece.square, grid.focus));
      return element;
    };
    this.drawn = new Map(near.map((piece) => [piece, draw(piece)]));
    this.pieces.replaceChildren(...this.drawn.values());
  }

  /**
   * @param {Piece} piece
   * @param {boolean} isLeft
   * @returns {StandIn}
   */
  drawPiece(piece, isLeft) {
    const { symbol, health, badge } = piece;
    const title = svg("title", {}, [this.nameOf(piece)]);
    if (!health) return { element: svg("g", {}, [title, symbolSprite(symbol, 58, 0, -2)]) };
    const seat = seatOf(symbol.tone);
    const isOneOfSeveral = seat !== undefined && this.seating.players.length > 1;
    const figure = svg("g", { class: "figure" }, [
      symbolSprite(symbol, 64, 0, -10),
      badge === "&" && sprite("rope", 64, 0, -10),
    ]);
    const bar = drawBar(health);
    const element = svg("g", { class: toneClass(symbol.tone) }, [
      title,
      svg("ellipse", { cy: 18, rx: 21, ry: 6.5, class: "shadow" }),
      svg("g", { class: "body" }, [figure]),
      // A wall of crates would be a wall of bars.
      (pictureName(symbol) !== "crate" || health.value < health.max) && bar.element,
      isOneOfSeveral && seatMark(seat, 17, -27, 25),
      isOneOfSeveral && svg("text", { y: -48, class: "name-tag" }, [shortened(this.seating.players[seat] ?? "")]),
      // A player's number says no more than its name and shape do.
      badge !== null && badge !== "&" && !(isOneOfSeveral && badge === String(seat)) && drawBadge(badge),
    ]);
    const face = (/** @type {boolean} */ left) => void element.classList.toggle("left", left);
    face(isLeft);
    return { element, face, changeHealth: bar.change };
  }

  /** @param {Piece} piece */
  nameOf({ symbol, square, health }) {
    const name = this.seating.players[seatOf(symbol.tone) ?? -1] ?? pictureName(symbol);
    return `${name} at ${square.x},${square.y}${health ? `, health ${health.value} of ${health.max}` : ""}`;
  }

  /** @param {Grid} grid */
  describe({ terrain, pieces, focus }) {
    const told = nearestFirst(pieces, focus)
      .slice(0, PIECES_TOLD)
      .map((piece) => this.nameOf(piece));
    if (pieces.length > told.length) told.push(`and ${pieces.length - told.length} more`);
    return `A map of ${terrain[0]?.length ?? 0} by ${terrain.length} squares: ${told.join("; ")}.`;
  }
}

/** @param {Point} square */
function centreOf({ x, y }) {
  return { x: (x + 0.5) * SQUARE, y: (y + 0.5) * SQUARE };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function isSame(a, b) {
  return a.x === b.x && a.y === b.y;
}

/**
 * @param {Piece[]} pieces
 * @param {Point} focus
 */
function nearestFirst(pieces, focus) {
  const distance = (/** @type {Piece} */ { square }) => Math.abs(square.x - focus.x) + Math.abs(square.y - focus.y);
  return pieces.toSorted((a, b) => distance(a) - distance(b));
}

/**
 * A piece looks the way of its arrow, a player the way that it last went, and anyone else at the focus.
 * @param {Piece} piece
 * @param {Point} focus
 * @param {Map<number, boolean>} facesLeft by seat
 */
function looksLeft({ badge, symbol, square }, focus, facesLeft) {
  if (badge === "←" || badge === "→") return badge === "←";
  return facesLeft.get(seatOf(symbol.tone) ?? -1) ?? focus.x < square.x;
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > 11 ? `${letters.slice(0, 10).join("")}…` : name;
}

/** @param {Gauge} health */
function drawBar({ value, max }) {
  const box = { x: -BAR_WIDTH / 2, y: 21, height: 8, rx: 3 };
  const fill = svg("rect", { ...box, class: "fill" });
  const number = svg("text", { y: 25.5, class: "health" });
  const change = (/** @type {number} */ by) => {
    value = Math.max(value + by, 0);
    fill.setAttribute("width", String(BAR_WIDTH * share({ value, max })));
    number.textContent = String(value);
  };
  change(0);
  return { element: svg("g", {}, [svg("rect", { ...box, width: BAR_WIDTH, class: "track" }), fill, number]), change };
}

/** @param {string} badge */
function drawBadge(badge) {
  const isCountdown = /[\d*]/.test(badge);
  return svg("g", { transform: "translate(-23 -27)" }, [
    isCountdown ? sprite("bomb", 42, 0.5, -2.5) : svg("circle", { r: 8.5, class: "badge" }),
    svg("text", { class: "badge-text" }, [badge]),
  ]);
}
