// Plays cues on a drawn board: a map, a field of hexagons or an arena.
//
// The board already shows the scene after the step. Whoever takes part in a cue is hidden there, and a
// stand-in, drawn as it was before the step, acts in its place until its last cue ends.

import { sprite } from "../art/pictures.js";
import { svg, toneClass } from "../dom.js";
import { placeName } from "../schedule.js";

/** @import { Motion } from "../motion.js" */
/** @import { TimedCue } from "../schedule.js" */
/** @import { CueKind, CuePlace, Point, TonedText } from "../types.js" */

/**
 * `element` is drawn around 0,0. Inside it, `.body` is what lunges and falls.
 * @typedef {{element: SVGElement, changeHealth?(by: number): void, face?(isLeft: boolean): void}} StandIn
 */

/**
 * @typedef {object} Board
 * @property {SVGElement} layer what effects are drawn on
 * @property {number} size of a character, in the drawing's units
 * @property {(place: CuePlace) => Point | undefined} centre nothing for a place that is not on show
 * @property {(place: CuePlace) => StandIn | undefined} standIn for whoever was there before the step
 * @property {(place: CuePlace) => SVGElement[]} [remains] what lay there before the step and is gone, drawn around 0,0
 * @property {(place: CuePlace) => Element[]} occupants what is there after the step
 */

/**
 * One cue, with all that it takes to play it.
 * @typedef {{cue: TimedCue, from: Point, to: Point, actor: StandIn | undefined, body: Element | null | undefined,
 *   board: Board, motion: Motion, say(text: TonedText): void}} Act
 */

/** Floating words are sized for a character of at most this size. */
const LARGEST_WORDS = 76;

/**
 * @param {TimedCue[]} cues
 * @param {Board} board
 * @param {Motion} motion
 */
export function act(cues, board, motion) {
  /** @type {Map<string, {place: CuePlace, centre: Point, standIns: StandIn[], settled: number}>} The last stand-in is on top. */
  const places = new Map();
  /** @type {Map<string, number[]>} By place, when words start there. */
  const spoken = new Map();
  const [floor, cast] = [svg("g", {}), svg("g", {})];
  for (const group of [floor, cast]) motion.add(board.layer, group);

  const enter = (/** @type {CuePlace} */ place, /** @type {Point} */ centre) => {
    const known = places.get(placeName(place));
    if (known) return known;
    const standIn = board.standIn(place);
    if (standIn) {
      standIn.element.style.transform = translate(centre);
      cast.append(standIn.element);
    }
    const entry = { place, centre, standIns: standIn ? [standIn] : [], settled: 0 };
    places.set(placeName(place), entry);
    return entry;
  };

  for (const cue of cues) {
    const [from, to] = [board.centre(cue.from), board.centre(cue.to)];
    if (!from || !to) continue;
    const [source, target] = [enter(cue.from, from), enter(cue.to, to)];
    const actor = source.standIns.at(-1);
    const say = (/** @type {TonedText} */ text) => {
      const starts = spoken.get(placeName(cue.to)) ?? [];
      const crowd = starts.filter((start) => Math.abs(start - cue.start) < 400).length;
      spoken.set(placeName(cue.to), [...starts, cue.start]);
      floatWords(
        text,
        { x: to.x, y: to.y - Math.min(board.size, LARGEST_WORDS) * (0.42 + 0.36 * crowd) },
        cue.start,
        board,
        motion,
      );
    };
    if (actor?.face && from.x !== to.x) motion.at(cue.start, () => actor.face?.(to.x < from.x));
    ACTS[cue.kind]?.({ cue, from, to, actor, body: actor?.element.querySelector(".body"), board, motion, say });
    if (cue.kind === "Move") target.standIns.push(...source.standIns.splice(-1));
    source.settled = Math.max(source.settled, cue.kind === "Move" ? cue.start : cue.end);
    target.settled = Math.max(target.settled, cue.end);
  }
  for (const { place, centre, standIns, settled } of places.values()) {
    for (const occupant of board.occupants(place)) motion.hideUntil(occupant, settled);
    for (const { element } of standIns) motion.hideFrom(element, settled);
    const lingering = svg("g", {}, board.remains?.(place));
    lingering.style.transform = translate(centre);
    floor.append(lingering);
    motion.hideFrom(lingering, settled);
  }
}

/** @param {Point} point */
export function translate({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {TonedText} words
 * @param {Point} point
 * @param {number} start
 * @param {Board} board
 * @param {Motion} motion
 */
function floatWords({ text, tone }, { x, y }, start, { layer, size }, motion) {
  const fontSize = Math.min(size, LARGEST_WORDS) * (text.length > 4 ? 0.27 : 0.42);
  const words = svg("text", { class: `floating ${toneClass(tone)}`, x, y, "font-size": fontSize }, [text]);
  words.style.transformOrigin = `${x}px ${y}px`;
  motion.float(layer, words, start, Math.min(size, LARGEST_WORDS) * 0.75);
}

/**
 * Goes towards the target until `gap` is left, and comes back.
 * @param {Act} act
 * @param {number} gap as a share of a character's size
 */
function lunge({ cue, from, to, body, board, motion }, gap) {
  if (!body) return;
  const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const along = (/** @type {number} */ length) =>
    translate({ x: ((to.x - from.x) * length) / distance, y: ((to.y - from.y) * length) / distance });
  const impact = (cue.impact - cue.start) / (cue.end - cue.start);
  const keyframes = [
    { transform: along(0) },
    { transform: along(-0.08 * board.size), offset: impact * 0.45, easing: "ease-in" },
    { transform: along(distance - gap * board.size), offset: impact, easing: "ease-out" },
    { transform: along(0) },
  ];
  motion.play(body, keyframes, cue, { easing: "linear" });
}

/**
 * @param {Act} act
 * @param {number[]} angles in degrees, between setting out and coming to rest
 */
function swing({ cue, body, motion }, angles) {
  const keyframes = [0, ...angles, 0].map((angle) => ({ transform: `rotate(${angle}deg)` }));
  for (const arm of body?.querySelectorAll(".arm") ?? []) motion.play(arm, keyframes, cue, { easing: "linear" });
}

/**
 * Something that swells and fades at the cue's place.
 * @param {Act} act
 * @param {SVGElement} drawn around 0,0
 * @param {{start: number, end: number}} span
 */
function burst({ to, board, motion }, drawn, span) {
  const keyframes = [
    { transform: `${translate(to)} scale(0.25)`, opacity: 1 },
    { transform: `${translate(to)} scale(0.95)`, opacity: 0.95, offset: 0.6 },
    { transform: `${translate(to)} scale(1.1)`, opacity: 0 },
  ];
  motion.flash(board.layer, svg("g", {}, [drawn]), keyframes, span);
}

/** @type {Partial<Record<CueKind, (act: Act) => void>>} */
const ACTS = {
  Move({ cue, from, to, actor, body, board, motion }) {
    if (!actor || !body) return;
    motion.at(cue.start, () => actor.element.classList.add("moving"));
    motion.play(actor.element, [{ transform: translate(from) }, { transform: translate(to) }], cue, {
      fill: "forwards",
    });
    const hop = (/** @type {number} */ tilt) => `translateY(${-0.09 * board.size}px) rotate(${tilt}deg)`;
    motion.play(
      body,
      ["none", hop(-5), "none", hop(5), "none"].map((transform) => ({ transform })),
      cue,
    );
  },
  Bump(act) {
    lunge(act, 0.68);
    act.say({ text: "bump", tone: "Muted" });
  },
  Strike(act) {
    lunge(act, 0.58);
    swing(act, [-50, 70, 45]);
  },
  Shoot(act) {
    const { cue, from, to, board, motion } = act;
    swing(act, [-18, -6]);
    const turn = `rotate(${Math.atan2(to.y - from.y, to.x - from.x)}rad)`;
    const keyframes = [from, to].map(({ x, y }) => ({
      transform: `${translate({ x, y: y - board.size * 0.08 })} ${turn}`,
    }));
    const missile = svg("g", { class: "missile" }, [sprite(cue.missile ?? "arrow", board.size * 0.8)]);
    motion.flash(board.layer, missile, keyframes, { start: cue.start + 50, end: cue.impact }, "ease-in");
  },
  Blast(act) {
    const radius = ((act.cue.reach ?? 0) + 0.5) * act.board.size;
    const flames = ["#ff5a2bcc", "#ffa12b", "#fff3b0"].map((fill, ring) =>
      svg("circle", { r: radius * (1 - 0.28 * ring), fill }),
    );
    burst(act, svg("g", { class: "blast" }, [...flames, sprite("spark", act.board.size * 1.6)]), act.cue);
    const jolts = [0, -5, 5, -3, 2, 0].map((x) => ({ transform: `translate(${x}px, ${-x / 2}px)` }));
    act.motion.play(act.board.layer.ownerSVGElement ?? act.board.layer, jolts, act.cue);
  },
  Arrive(act) {
    burst(act, svg("circle", { class: "ring", r: act.board.size * 0.55 }), act.cue);
    if (act.body)
      act.motion.play(
        act.body,
        [1, 1.25, 1].map((scale) => ({ transform: `scale(${scale})` })),
        act.cue,
      );
  },
  Hurt(act) {
    const { cue, actor, body, board, motion } = act;
    const amount = cue.amount ?? 0;
    act.say({ text: amount > 0 ? `−${amount}` : "0", tone: amount > 0 ? "Bad" : "Muted" });
    motion.at(cue.start, () => actor?.changeHealth?.(-amount));
    burst(act, sprite("spark", board.size * 0.55), { start: cue.start, end: cue.start + 170 });
    const shakes = [0, -9, 7, -4, 0].map((angle) => ({
      transform: `rotate(${angle}deg) scale(${1 - Math.abs(angle) / 110})`,
    }));
    if (body) motion.play(body, shakes, cue, { composite: "add" });
  },
  Heal(act) {
    const amount = act.cue.amount ?? 0;
    act.say({ text: `+${amount}`, tone: amount > 0 ? "Good" : "Muted" });
    act.motion.at(act.cue.start, () => act.actor?.changeHealth?.(amount));
    if (amount > 0) burst(act, svg("circle", { class: "ring healing", r: act.board.size * 0.55 }), act.cue);
  },
  Dodge({ cue, body, board, motion, say }) {
    say({ text: "dodged", tone: "Plain" });
    const leap = `translateY(${-0.32 * board.size}px)`;
    if (body)
      motion.play(
        body,
        ["none", leap, "none"].map((transform) => ({ transform })),
        cue,
      );
  },
  Block(act) {
    act.say({ text: "blocked", tone: "Plain" });
    burst(act, svg("circle", { class: "ring", r: act.board.size * 0.55 }), act.cue);
  },
  Say({ cue, say }) {
    if (cue.text) say(cue.text);
  },
  Fall({ cue, actor, body, board, motion }) {
    if (!actor || !body) return;
    const down = `translateY(${0.22 * board.size}px) rotate(var(--fall, 85deg))`;
    const landed = (cue.start + cue.end) / 2;
    motion.play(body, [{ transform: "none" }, { transform: down }], { ...cue, end: landed }, { fill: "forwards" });
    // A board that keeps its fallen in view sets `--fallen` to 1.
    const fading = [{ opacity: 1 }, { opacity: "var(--fallen, 0)" }];
    motion.play(actor.element, fading, { ...cue, start: landed }, { fill: "forwards" });
  },
  Leave({ cue, actor, body, board, motion }) {
    if (!actor || !body) return;
    motion.play(body, [{ transform: "none" }, { transform: `translateY(${-0.6 * board.size}px)` }], cue);
    motion.play(actor.element, [{ opacity: 1 }, { opacity: 0 }], cue, { fill: "forwards" });
  },
};
