// The cues of a game that gives none, found by comparing a scene with the one before it.

/** @import { Board, Counter, Cue, Panel, Token } from "./types.js" */

/** When more squares than this change, it is a new position and not a move. */
const MOST_CHANGES = 48;

/**
 * @param {Panel[]} before
 * @param {Panel[]} after
 * @returns {Cue[]}
 */
export function impliedCues(before, after) {
  return after.flatMap(({ body }, panel) => {
    const old = before[panel]?.body;
    if ("Tokens" in body) return tokenCues(old && "Tokens" in old ? old.Tokens : [], body.Tokens, panel);
    return "Board" in body && old && "Board" in old ? boardCues(old.Board, body.Board, panel) : [];
  });
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * @param {Token[]} before
 * @param {Token[]} after
 * @param {number} panel
 * @returns {Cue[]}
 */
function tokenCues(before, after, panel) {
  return after.flatMap(({ face }, item) =>
    isSame(face, before[item]?.face) ? [] : { Arrive: { at: { Spot: { panel, item } } } },
  );
}

/**
 * Pieces arrive or slide first. Those that flip or are taken do so as a result.
 * @param {Board} before
 * @param {Board} after
 * @param {number} panel
 * @returns {Cue[]}
 */
function boardCues(before, after, panel) {
  const [was, now, { width }] = [before.squares, after.squares, after.layout];
  const changed = [...now.keys()].filter((square) => !isSame(was[square], now[square]));
  if (!isSame(before.layout, after.layout) || was.length !== now.length || changed.length > MOST_CHANGES) return [];
  const at = (/** @type {number} */ item) => ({ Spot: { panel, item } });
  const distance = (/** @type {number} */ from, /** @type {number} */ to) =>
    Math.hypot((from % width) - (to % width), Math.floor(from / width) - Math.floor(to / width));
  const vacated = new Set(changed.filter((square) => !now[square]));
  /** @type {Cue[]} */
  const deeds = [];
  /** @type {Cue[]} */
  const results = [];
  for (const to of changed.filter((square) => now[square])) {
    const origins = [...vacated].filter((from) => couldBecome(was[from], now[to]));
    const from = origins.sort((one, other) => distance(one, to) - distance(other, to)).at(0);
    if (from !== undefined) {
      vacated.delete(from);
      deeds.push({ Move: { from: at(from), to: at(to) } });
    } else if (was[to]) results.push({ Flip: { at: at(to) } });
    else deeds.push({ Arrive: { at: at(to) } });
  }
  return [...deeds, ...results, ...[...vacated].map((square) => ({ Fall: { at: at(square) } }))];
}

/**
 * A player's piece may be promoted as it moves.
 * @param {Counter | null} earlier
 * @param {Counter | null} later
 */
function couldBecome(earlier, later) {
  return later?.owner === null ? isSame(earlier, later) : earlier?.owner === later?.owner;
}
