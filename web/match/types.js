// The shapes that src/core/replay/match_data.rs writes, and those that the parts pass to each other.
// Only the type checker reads this file.

/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {"Plain" | "Muted" | "Strong" | "Good" | "Bad" | "Treasure" | {Seat: number}} Tone
 * @typedef {{text: string, tone: Tone}} TonedText
 * @typedef {{glyph: string, icon: string, tone: Tone}} SceneSymbol
 * @typedef {{value: number, max: number}} Gauge
 * @typedef {{x: number, y: number}} Point
 * @typedef {{square: Point, symbol: SceneSymbol, health: Gauge | null, badge: string | null}} Piece
 * @typedef {{terrain: string[], pieces: Piece[], lit: Point[], focus: Point}} Grid
 * @typedef {{symbol: SceneSymbol, count: number}} Stack
 * @typedef {{q: number, r: number, label: string, owner: number | null, stacks: Stack[],
 *   feature: SceneSymbol | null, marked: boolean}} Hex
 * @typedef {{Die: {pips: number}} | {Card: {rank: string, suit: string}} | "CardBack" | "DieBack"
 *   | {Badge: {symbol: SceneSymbol, label: string}}} Face
 * @typedef {{face: Face, caption: TonedText, marked: boolean}} Token
 * @typedef {{gauge: Gauge, tone: Tone, note: string}} Meter
 * @typedef {{header: TonedText[], rows: TonedText[][]}} Table
 * @typedef {{name: string, health: Meter, stance: SceneSymbol | null, marked: boolean}} Fighter
 * @typedef {{owner: TonedText, cards: number, incoming: number}} Pile
 * @typedef {"plain" | "lines" | "frame" | "felt" | "chequered" | "crossings" | "hexagons"} BoardStyle
 * @typedef {{style: BoardStyle, width: number, upwards: boolean, labels: "None" | "Columns" | "Squares" | "Names",
 *   seats: number}} BoardLayout
 * @typedef {{owner: number | null, shape: "disc" | "king" | "cross" | "ring" | "block" | "text", text: string,
 *   name: string}} Counter
 * @typedef {{last: number[], runs: number[][], marked: number[]}} Marks
 * @typedef {{layout: BoardLayout, squares: (Counter | null)[], marks: Marks}} Board
 * @typedef {{Grid: Grid} | {Hexes: Hex[]} | {Tokens: Token[]} | {Meter: Meter} | {Table: Table}
 *   | {Fighters: Fighter[]} | {Piles: Pile[]} | {Board: Board}} PanelBody
 * @typedef {{area: "Main" | "Side", title: string, body: PanelBody}} Panel
 */

/**
 * @template T
 * @typedef {{len: number, items: [number, T][]}} Patch
 */

/**
 * @typedef {{Scene: {panels: Panel[]}} | {Panel: {panel: number, to: Panel}}
 *   | {Grid: {panel: number, pieces: Patch<Piece>, lit: Point[], focus: Point}}
 *   | {Hexes: {panel: number, hexes: Patch<Hex>}} | {Rows: {panel: number, rows: Patch<TonedText[]>}}
 *   | {Board: {panel: number, squares: Patch<Counter | null>, marks: Marks}}} Change
 * @typedef {{panel: number, item: number}} Spot
 * @typedef {{Square: Point} | {Spot: Spot}} CuePlace
 * @typedef {"Move" | "Bump" | "Strike" | "Shoot" | "Blast" | "Arrive" | "Hurt" | "Heal" | "Dodge" | "Block"
 *   | "Say" | "Fall" | "Leave" | "Flip"} CueKind Only changes.js makes a `Flip`.
 * @typedef {({at: CuePlace} | {from: CuePlace, to: CuePlace})
 *   & {missile?: string, reach?: number, amount?: number, text?: TonedText}} CueDetails
 * @typedef {Partial<Record<CueKind, CueDetails>>} Cue It has one key.
 */

/**
 * @typedef {{file: number, line: number, column: number}} Origin
 * @typedef {{decision: string, action: string | null, origin: Origin | null, faulted: boolean,
 *   prints: string[], memory: string | null, sight: string | null, ops: number | null, number?: number}} Call
 * @typedef {{ops: number, peak_ops: number, turn_limit: number, match_limit: number}} Cost
 * @typedef {{rounds: number[], calls: (Call | null)[], events: TonedText[][], changes: Change[][],
 *   cues: Cue[][]}} Frames
 * @typedef {{name: string, text: string}} SourceFile
 * @typedef {{heading: string, message: string, help: string | null, origin: Origin | null,
 *   callers: {function: string, origin: Origin, times: number}[]}} Fault
 * @typedef {{goal: string, result: string, cleared: boolean, star: boolean, star_goal: string | null}} LevelSummary
 * @typedef {{outcome: string, tone: Tone, headline: string, detail: string, goal: string | null,
 *   level: LevelSummary | null}} Ending
 * @typedef {{title: string, players: string[], viewer: number, frames: Frames, files: SourceFile[],
 *   fault: Fault | null, cost: Cost | null, ending: Ending | null}} MatchData
 */

/**
 * @typedef {"Left" | "Right" | "Up" | "Down" | "Enter" | {Char: string}} Key
 * @typedef {{label: string, key: Key | null, spot: Spot | null, effect: {Pick: number} | {Play: string}}} Choice
 * @typedef {{prompt: string, draft: string, choices: Choice[], marked: Spot[]}} Controls
 */

/**
 * The viewer's latest call as of some frame, with `this` as that call left it. `number` counts calls from 0.
 * @typedef {{number: number, frame: number, round: number, call: Call, memory: string}} Turn
 */

/**
 * A line of the script: the one that chose this step's action, that chose an earlier step's, or that failed.
 * @typedef {{file: string, line: number, column: number, kind: "chosen" | "earlier" | "fault"}} Place
 */

/**
 * @typedef {{frame: number, round: number, isLast: boolean, place: Place | null, turn: Turn | undefined,
 *   timeline: Timeline}} Step
 */

/**
 * Who plays, by seat, and whom the match follows.
 * @typedef {{players: string[], viewer: number}} Seating
 */

export {};
