// When each of a step's cues plays. Those that share a place follow each other, and the rest play at once.

import { spotName } from "./dom.js";

/** @import { Cue, CueDetails, CueKind, CuePlace, TonedText } from "./types.js" */

/**
 * Times are milliseconds at normal speed. A cue with one place has it as both `from` and `to`.
 * @typedef {{kind: CueKind, from: CuePlace, to: CuePlace, start: number, impact: number, end: number,
 *   missile?: string, reach?: number, amount?: number, text?: TonedText}} TimedCue
 */

/**
 * A deed waits for its places, and has its effect after `impact`. A cue with no `impact` is an effect
 * of the last deed, and starts `delay` after that.
 * @type {Record<CueKind, {length: number, impact?: number, delay?: number}>}
 */
const TIMINGS = {
  Move: { length: 300, impact: 300 },
  Bump: { length: 320, impact: 130 },
  Strike: { length: 380, impact: 190 },
  Shoot: { length: 360, impact: 360 },
  Blast: { length: 480, impact: 100 },
  Arrive: { length: 480, impact: 200 },
  Heal: { length: 420, impact: 0 },
  Hurt: { length: 240 },
  Block: { length: 240 },
  Dodge: { length: 340, delay: -110 },
  Say: { length: 200 },
  Fall: { length: 440, delay: 180 },
  Leave: { length: 480 },
  Flip: { length: 380 },
};
/** Between things that leave one place, or come to one, such as the cards of a pile. */
const STAGGER = 70;

/** @param {CuePlace} place */
export function placeName(place) {
  return "Spot" in place ? spotName(place.Spot) : `${place.Square.x},${place.Square.y}`;
}

/**
 * @param {Cue[]} cues
 * @returns {TimedCue[]}
 */
export function schedule(cues) {
  /** @type {Map<string, {free: number, arriving?: number}>} By place; `arriving` is the start of a move there. */
  const uses = new Map();
  const freeAt = (/** @type {CuePlace} */ place) => uses.get(placeName(place))?.free ?? 0;
  let [lastImpact, lastEnd] = [0, 0];
  return cues.map((cue) => {
    const [kind, details] = /** @type {[CueKind, CueDetails]} */ (Object.entries(cue)[0]);
    const [from, to] = "at" in details ? [details.at, details.at] : [details.from, details.to];
    const { length, impact, delay = 0 } = TIMINGS[kind];
    const ahead = kind === "Move" ? uses.get(placeName(to))?.arriving : undefined;
    const ready = Math.max(freeAt(from), ahead === undefined ? freeAt(to) : ahead + STAGGER);
    // A blast reaches further than its place, so it waits for everything before it.
    const start = impact === undefined ? Math.max(lastImpact + delay, 0) : kind === "Blast" ? lastEnd : ready;
    const end = start + length;
    lastEnd = Math.max(lastEnd, end);
    if (impact !== undefined) lastImpact = start + impact;
    if (kind === "Move") {
      uses.set(placeName(from), { free: start + STAGGER });
      uses.set(placeName(to), { free: end, arriving: start });
    } else {
      for (const place of [from, to]) uses.set(placeName(place), { free: Math.max(end, freeAt(place)) });
    }
    return { ...details, kind, from, to, start, impact: start + (impact ?? 0), end };
  });
}
