// A board of pointy-topped hexagons. A hex shows its owner by a shape as well as a colour.

import { seatIcon, seatMark } from "../art/icons.js";
import { symbolSprite } from "../art/pictures.js";
import { html, printable, spotName, svg, toneClass } from "../dom.js";
import { act, translate } from "./acting.js";
import { Camera, boxAround } from "./camera.js";

/** @import { Animated } from "../scene-view.js" */
/** @import { CuePlace, Hex, Panel, Seating, Spot } from "../types.js" */

/** From a hexagon's centre to a corner, in the drawing's units. */
const RADIUS = 50;
const WIDTH = RADIUS * Math.sqrt(3);
/** By the number of stacks on a hex: each one's size and centre. */
const FORMATIONS = [
  [],
  [[56, 0, 1]],
  [
    [44, -19, 0],
    [44, 19, 0],
  ],
  [
    [36, 0, -19],
    [36, -21, 11],
    [36, 21, 11],
  ],
];

export class HexPainter {
  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
    this.pace = 1.15;
    this.camera = new Camera({ least: 0.52, usual: 0.66, most: 1.9, headroom: 0 });
    this.shore = svg("path", { class: "shore" });
    this.shallows = svg("path", { class: "shallows" });
    this.tiles = svg("g", {});
    this.effects = svg("g", { class: "effects" });
    this.camera.world.append(this.shallows, this.shore, this.tiles, this.effects);
    const legend = seating.players.map((name, seat) => html("span", "", [seatIcon(seat), name]));
    this.element = html("div", "board of-hexes", [this.camera.element, html("div", "board-title legend", legend)]);
    /** @type {Hex[]} */
    this.hexes = [];
  }

  destroy() {
    this.camera.destroy();
  }

  /**
   * @param {Panel[]} panels
   * @param {Animated} [animated]
   */
  paint(panels, animated) {
    const panel = panels.findIndex(({ body }) => "Hexes" in body);
    const { body } = panels[panel];
    if (!("Hexes" in body)) return;
    const [before, hexes] = [this.hexes, body.Hexes];
    this.hexes = hexes;
    if (
      hexes.length !== before.length ||
      hexes.some(({ q, r }, item) => q !== before[item].q || r !== before[item].r)
    ) {
      const land = hexes.map((hex) => hexagon(RADIUS, centreOf(hex))).join("");
      for (const coast of [this.shore, this.shallows]) coast.setAttribute("d", land);
      this.camera.frame(boxAround(hexes.map(centreOf), WIDTH / 2 + 12, RADIUS + 12));
    }
    const drawn = [...this.tiles.children];
    for (const stale of drawn.slice(hexes.length)) stale.remove();
    hexes.forEach((hex, item) => {
      if (hex === before[item]) return;
      const element = drawHex(hex, { panel, item }, this.nameOf(hex));
      if (drawn[item]) drawn[item].replaceWith(element);
      else this.tiles.append(element);
    });
    const held = hexes.filter(({ owner }) => owner !== null).map((hex) => this.nameOf(hex));
    this.camera.drawing.setAttribute("aria-label", printable(`A board of ${hexes.length} hexes. ${held.join(". ")}.`));

    const marked = hexes.filter((hex) => hex.marked);
    const own = hexes.find(({ owner }) => owner === this.seating.viewer);
    const focus = marked.findLast(({ owner }) => owner !== null) ?? marked[0] ?? (animated ? undefined : own);
    this.camera.follow(focus ? centreOf(focus) : this.camera.focus, Boolean(animated));
    if (!animated) return this.effects.replaceChildren();

    const itemAt = (/** @type {CuePlace} */ place) =>
      "Spot" in place && place.Spot.panel === panel ? place.Spot.item : -1;
    const board = {
      layer: this.effects,
      size: 76,
      centre: (/** @type {CuePlace} */ place) => hexes[itemAt(place)] && centreOf(hexes[itemAt(place)]),
      standIn: (/** @type {CuePlace} */ place) => {
        const hex = before[itemAt(place)];
        return hex?.stacks.length ? { element: drawArmy(hex) } : undefined;
      },
      remains: (/** @type {CuePlace} */ place) => {
        const [old, now] = [before[itemAt(place)], hexes[itemAt(place)]];
        return old
          ? [drawOwner(old), !now.feature && drawFeature(old)].filter((part) => part instanceof SVGElement)
          : [];
      },
      occupants: (/** @type {CuePlace} */ place) => [
        ...(this.tiles.children[itemAt(place)]?.querySelectorAll(".army, .owned") ?? []),
      ],
    };
    act(animated.cues, board, animated.motion);
  }

  /** @param {Spot} spot */
  reveal({ item }) {
    if (this.hexes[item]) this.camera.follow(centreOf(this.hexes[item]), true);
  }

  /** @param {Hex} hex */
  nameOf({ label, owner, stacks, feature }) {
    const army = stacks.map(({ count, symbol }) => `${count} ${symbol.icon}`).join(", ");
    const contents = [owner !== null && `${army} (${this.seating.players[owner]})`, feature?.icon].filter(Boolean);
    return `Hex ${label}${contents.length ? `: ${contents.join(", ")}` : ""}`;
  }
}

/** @param {Hex} hex */
function centreOf({ q, r }) {
  return { x: WIDTH * (q + r / 2), y: 1.5 * RADIUS * r };
}

/** @param {number} radius */
function hexagon(radius, { x, y } = { x: 0, y: 0 }) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return `M${angles.map((angle) => `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y + radius * Math.cos(angle)).toFixed(1)}`).join("L")}z`;
}

/**
 * @param {Hex} hex
 * @param {Spot} spot
 * @param {string} name
 */
function drawHex(hex, spot, name) {
  const { q, r, feature, stacks } = hex;
  const shade = (((q - r) % 3) + 3) % 3;
  const [label, isHeld] = [stacks.length > 2 ? { x: -27, y: -19 } : { x: 0, y: -35 }, stacks.length > 0];
  const element = svg("g", { class: "hex", "data-spot": spotName(spot) }, [
    svg("title", {}, [name]),
    svg("path", { d: hexagon(RADIUS - 2), class: `tile shade-${shade}` }),
    !isHeld &&
      !feature &&
      svg("path", { d: `M${shade * 14 - 22} ${14 - shade * 9}l-3 -7m7 7v-10m4 10l3 -7`, class: "grass" }),
    drawOwner(hex),
    hex.marked && svg("path", { d: hexagon(RADIUS - 4), class: "mark" }),
    svg("path", { d: hexagon(RADIUS - 4), class: "offer" }),
    drawFeature(hex),
    isHeld && drawArmy(hex),
    svg("text", { ...label, class: "hex-label" }, [hex.label]),
  ]);
  element.style.transform = translate(centreOf(hex));
  return element;
}

/** @param {Hex} hex */
function drawOwner({ owner }) {
  return owner !== null && svg("path", { d: hexagon(RADIUS - 5), class: `owned ${toneClass({ Seat: owner })}` });
}

/** @param {Hex} hex */
function drawFeature({ feature, stacks }) {
  return feature && (stacks.length > 0 ? symbolSprite(feature, 26, 28, -21) : symbolSprite(feature, 52, 0, 3));
}

/** @param {Hex} hex */
function drawArmy({ stacks, owner }) {
  const formation = FORMATIONS[stacks.length];
  const figures = stacks.map(({ symbol }, place) =>
    symbolSprite(symbol, .../** @type {[number, number, number]} */ (formation[place])),
  );
  const counts = stacks.map(({ count }, place) => {
    const [size, x, y] = formation[place];
    const digits = count < 10_000 ? String(count) : count.toLocaleString("en", { notation: "compact" });
    return svg("text", { x, y: y + size * 0.46, class: "count", "font-size": stacks.length > 1 ? 18 : 22 }, [digits]);
  });
  // Odd seats face the even ones.
  return svg("g", { class: (owner ?? 0) % 2 ? "army left" : "army" }, [
    svg(
      "g",
      { class: "body" },
      figures.map((figure, place) => mirrored(figure, formation[place][1])),
    ),
    ...counts,
    owner !== null && (stacks.length === 1 ? seatMark(owner, 17, -29, 15) : seatMark(owner, 15, 0, 38)),
  ]);
}

/**
 * Lets a figure turn about its own middle.
 * @param {SVGElement} figure
 * @param {number} x
 */
function mirrored(figure, x) {
  const element = svg("g", { class: "figure" }, [figure]);
  element.style.transformOrigin = `${x}px 0`;
  return element;
}
