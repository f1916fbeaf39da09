// A match frame by frame. Scenes are never changed in place, so a panel that is the same object looks the same.

/** @import { Change, MatchData, Origin, Panel, PanelBody, Patch, Place, Step, TonedText, Turn } from "./types.js" */
/** @typedef {TonedText & {frame: number, round: number, isPrint: boolean}} LogLine */

/** The scene is kept before every so many frames, so that any frame is quick to reach. */
const KEYFRAME_GAP = 64;

export class Timeline {
  /** @param {MatchData} data */
  constructor(data) {
    this.data = data;
    const { rounds, calls, events, changes } = data.frames;
    this.last = rounds.length - 1;
    /** -1 if the script had no fault. */
    this.faultFrame = data.fault ? calls.findIndex((call) => call?.faulted) : -1;
    /** @type {Panel[][]} */
    this.keyframes = [];
    /** @type {(Turn | undefined)[]} By frame. */
    this.turns = [];
    /** @type {LogLine[]} */
    this.log = [];
    /** @type {number[]} By frame, how much of the log has happened. */
    this.logLengths = [];

    /** @type {Panel[]} */
    let panels = [];
    /** @type {Turn | undefined} */
    let turn;
    rounds.forEach((round, frame) => {
      if (frame % KEYFRAME_GAP === 0) this.keyframes.push(panels);
      panels = changes[frame].reduce(changed, panels);
      const call = calls[frame];
      if (call) {
        // A call has its own number after a gap in the recording.
        const number = call.number ?? (turn ? turn.number + 1 : 0);
        turn = { number, frame, round, call, memory: call.memory ?? turn?.memory ?? "" };
        for (const text of call.prints) this.log.push({ text, tone: "Plain", frame, round, isPrint: true });
      }
      this.turns.push(turn);
      for (const event of events[frame]) this.log.push({ ...event, frame, round, isPrint: false });
      this.logLengths.push(this.log.length);
    });
  }

  /**
   * The panels after a frame.
   * @param {number} frame
   */
  scene(frame) {
    const key = Math.floor(frame / KEYFRAME_GAP);
    const changes = this.data.frames.changes.slice(key * KEYFRAME_GAP, frame + 1);
    return changes.flat().reduce(changed, this.keyframes[key]);
  }

  /**
   * The first frame of a round, or the last frame if the match is shorter.
   * @param {number} round
   */
  frameOfRound(round) {
    const frame = this.data.frames.rounds.findIndex((begun) => begun >= round);
    return frame < 0 ? this.last : frame;
  }

  /**
   * @param {number} frame
   * @returns {Step}
   */
  step(frame) {
    const turn = this.turns[frame];
    const fault = turn?.call.faulted ? this.data.fault : null;
    const origin = fault?.origin ?? turn?.call.origin;
    const kind = fault ? "fault" : turn?.frame === frame ? "chosen" : "earlier";
    const place = origin ? this.place(origin, kind) : null;
    return { frame, round: this.data.frames.rounds[frame], isLast: frame === this.last, place, turn, timeline: this };
  }

  /**
   * @param {Origin} origin
   * @param {Place["kind"]} kind
   * @returns {Place}
   */
  place({ file, line, column }, kind) {
    return { file: this.data.files[file]?.name ?? "", line, column, kind };
  }
}

/**
 * A change that doesn't fit the scene is ignored.
 * @param {Panel[]} panels
 * @param {Change} change
 * @returns {Panel[]}
 */
function changed(panels, change) {
  if ("Scene" in change) return change.Scene.panels;
  if ("Panel" in change) return panels.map((old, index) => (index === change.Panel.panel ? change.Panel.to : old));
  /** @type {(target: number, edit: (body: PanelBody) => PanelBody) => Panel[]} */
  const edited = (target, edit) =>
    panels.map((old, index) => (index === target ? { ...old, body: edit(old.body) } : old));
  if ("Grid" in change) {
    const { panel, pieces, lit, focus } = change.Grid;
    return edited(panel, (body) =>
      "Grid" in body ? { Grid: { ...body.Grid, pieces: patched(body.Grid.pieces, pieces), lit, focus } } : body,
    );
  }
  if ("Hexes" in change) {
    const { panel, hexes } = change.Hexes;
    return edited(panel, (body) => ("Hexes" in body ? { Hexes: patched(body.Hexes, hexes) } : body));
  }
  if ("Board" in change) {
    const { panel, squares, marks } = change.Board;
    return edited(panel, (body) =>
      "Board" in body && body.Board.squares.length === squares.len
        ? { Board: { ...body.Board, squares: patched(body.Board.squares, squares), marks } }
        : body,
    );
  }
  const { panel, rows } = change.Rows;
  return edited(panel, (body) =>
    "Table" in body ? { Table: { ...body.Table, rows: patched(body.Table.rows, rows) } } : body,
  );
}

/**
 * @template T
 * @param {T[]} old
 * @param {Patch<T>} patch
 */
function patched(old, { len, items }) {
  const list = old.slice(0, len);
  for (const [index, item] of items) list[Math.min(index, list.length)] = item;
  return list;
}
