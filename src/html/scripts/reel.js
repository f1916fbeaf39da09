// A match frame by frame. Scenes are never changed in place, so a panel that is the same object looks the same.
/* exported Reel */

const KEYFRAME_GAP = 64;

class Reel {
  /** @param {string} packed as reel.rs wrote it */
  static async unpack(packed) {
    const binary = atob(packed);
    const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    return new Reel(await new Response(stream).json());
  }

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    const { rounds, calls, events, changes } = match.frames;
    this.rounds = rounds;
    this.last = rounds.length - 1;
    this.faultFrame = calls.findIndex((call) => call?.faulted);
    /** @type {Panel[][]} The scene before every `KEYFRAME_GAP`th frame. */
    this.keyframes = [];
    /** @type {(Turn | undefined)[]} By frame. */
    this.turns = [];
    /** @type {{frame: number, round: number, event: TonedText}[]} */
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
      if (call) turn = { frame, round, call, memory: call.memory ?? turn?.memory ?? "" };
      this.turns.push(turn);
      for (const event of events[frame]) this.log.push({ frame, round, event });
      this.logLengths.push(this.log.length);
    });
  }

  /**
   * The panels after a frame.
   * @param {number} frame
   */
  scene(frame) {
    const key = Math.floor(frame / KEYFRAME_GAP);
    const changes = this.match.frames.changes.slice(key * KEYFRAME_GAP, frame + 1);
    return changes.flat().reduce(changed, this.keyframes[key]);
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
