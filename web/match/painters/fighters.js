// Fighters face to face in an arena, under their health bars.

import { champion } from "../art/characters.js";
import { icon } from "../art/icons.js";
import { picture, placed } from "../art/pictures.js";
import { oval } from "../art/shapes.js";
import { html, printable, seatOf, svg, toneClass } from "../dom.js";
import { act, translate } from "./acting.js";
import { drawMeter } from "./panels.js";

/** @import { Animated } from "../scene-view.js" */
/** @import { CuePlace, Fighter, Panel, Seating } from "../types.js" */

const SIZE = 150;
/** Of the drawing's part that is always in view. The scenery goes on beyond it. */
const VIEW = { width: 420, height: 190 };

export class FighterPainter {
  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
    this.pace = 1.6;
    this.figures = svg("g", {});
    this.effects = svg("g", { class: "effects" });
    const viewBox = `${-VIEW.width / 2} ${-VIEW.height / 2 - 12} ${VIEW.width} ${VIEW.height}`;
    this.drawing = svg("svg", { role: "img", viewBox }, [drawArena(), this.figures, this.effects]);
    this.bars = html("div", "fighter-bars");
    this.stances = html("div", "stances");
    this.element = html("div", "board of-fighters", [this.bars, this.drawing, this.stances]);
    /** @type {Fighter[]} */
    this.fighters = [];
  }

  /**
   * @param {Panel[]} panels
   * @param {Animated} [animated]
   */
  paint(panels, animated) {
    const panel = panels.findIndex(({ body }) => "Fighters" in body);
    const { body } = panels[panel];
    if (!("Fighters" in body)) return;
    const [before, fighters] = [this.fighters, body.Fighters];
    this.fighters = fighters;
    const centre = (/** @type {number} */ item) => ({
      x: ((item + 0.5) / fighters.length - 0.5) * VIEW.width * 0.95,
      y: 0,
    });
    const figures = fighters.map((fighter, item) => {
      const isDown = fighter.health.gauge.value <= 0;
      const element = drawFighter(fighter, item, centre(item).x > 0, isDown);
      element.style.transform = translate(centre(item));
      element.classList.add("fighter");
      element.classList.toggle("down", isDown);
      return element;
    });
    this.figures.replaceChildren(...figures);
    const meters = fighters.map((fighter) => drawMeter(this.nameOf(fighter), fighter.health));
    this.bars.replaceChildren(...meters.map(({ element }) => element));
    this.stances.replaceChildren(...fighters.map(drawStance));
    const told = fighters.map(
      ({ name, health, stance }) => `${name}: ${health.gauge.value > 0 ? (stance?.icon ?? "ready") : "down"}`,
    );
    this.drawing.setAttribute("aria-label", printable(`The arena. ${told.join(". ")}.`));
    if (!animated) return this.effects.replaceChildren();

    const itemAt = (/** @type {CuePlace} */ place) =>
      "Spot" in place && place.Spot.panel === panel ? place.Spot.item : -1;
    const standIn = (/** @type {CuePlace} */ place) => {
      const item = itemAt(place);
      const { gauge } = fighters[item].health;
      let value = before[item]?.health.gauge.value ?? gauge.value;
      const changeHealth = (/** @type {number} */ by) => meters[item].set((value = Math.max(value + by, 0)));
      changeHealth(0);
      animated.motion.onFinish(() => meters[item].set(gauge.value));
      return { element: drawFighter(fighters[item], item, centre(item).x > 0), changeHealth };
    };
    const board = {
      layer: this.effects,
      size: SIZE,
      centre: (/** @type {CuePlace} */ place) => fighters[itemAt(place)] && centre(itemAt(place)),
      standIn,
      occupants: (/** @type {CuePlace} */ place) => [figures[itemAt(place)]],
    };
    act(animated.cues, board, animated.motion);
  }

  /**
   * With its player's name, if a level gave the fighter another.
   * @param {Fighter} fighter
   */
  nameOf({ name, health }) {
    const player = this.seating.players[seatOf(health.tone) ?? -1] ?? name;
    return player.toLowerCase() === name.toLowerCase() ? name : `${player} · ${name}`;
  }
}

/**
 * @param {Fighter} fighter
 * @param {number} item
 * @param {boolean} isLeft whether it faces left
 */
function drawFighter({ health, stance }, item, isLeft, isDown = false) {
  const figure = placed(champion(isDown ? "down" : (stance?.icon ?? ""), item % 2 === 1), SIZE);
  figure.setAttribute("stroke-width", "1.4");
  return svg("g", { class: `${toneClass(health.tone)} ${isLeft ? "left" : "right"}` }, [
    svg("ellipse", { cy: SIZE * 0.44, rx: SIZE * 0.33, ry: 9, class: "shadow" }),
    svg("g", { class: "body" }, [svg("g", { class: "figure sprite" }, [figure])]),
  ]);
}

/** @param {Fighter} fighter */
function drawStance({ stance, marked }) {
  if (!stance) return html("div", "");
  // The dungeon's guard is a person, and has the picture of that name.
  const emblem = picture({ ...stance, icon: stance.icon === "guard" ? "guard_shield" : stance.icon });
  const won = marked && html("span", { role: "img", "aria-label": "the better stance" }, [icon("tick")]);
  return html("div", "", [html("span", marked ? "stance marked" : "stance", [emblem, stance.icon, won])]);
}

/** Sky, a crowd behind a wall with arches and flags, and sand. */
function drawArena() {
  const [left, width] = [-1200, 2400];
  const band = (/** @type {string} */ name, /** @type {number} */ y, /** @type {number} */ height) =>
    svg("rect", { class: name, x: left, y, width, height });
  /** @type {(name: string, gap: number, draw: (x: number, index: number) => string) => SVGElement} */
  const repeated = (name, gap, draw) =>
    svg("path", {
      class: name,
      d: Array.from({ length: width / gap }, (_, index) => draw(left + index * gap, index)).join(""),
    });
  const spectator = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${oval(x, y, 5.5)}M${x - 9} ${y + 24}v-11a9 8 0 0 1 18 0v11z`;
  return svg("g", {}, [
    band("sky", -1200, 1200),
    repeated(
      "cloud",
      300,
      (x, index) => `M${x + 40} ${-128 - (index % 3) * 22}a14 14 0 0 1 20 -14a20 20 0 0 1 38 0a14 14 0 0 1 22 14z`,
    ),
    repeated("stands", 40, (x) => `M${x} -40v-56h24v10h16v46z`),
    repeated("crowd-far", 20, (x, index) => spectator(x + 10, -68 - ((index * 7) % 5))),
    repeated("crowd-near", 24, (x, index) => spectator(x, -54 - ((index * 5) % 4))),
    band("wall", -38, 70),
    band("ledge", -41, 8),
    repeated("arch", 120, (x) => `M${x - 20} 32v-30a20 20 0 0 1 40 0v30z`),
    repeated("pennant", 120, (x) => `M${x + 50} -33h20v34l-10 -8l-10 8z`),
    band("sand", 30, 1200),
    band("wall-shadow", 30, 7),
    svg("ellipse", { class: "circle", cy: 70, rx: 205, ry: 24 }),
  ]);
}
