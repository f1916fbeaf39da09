// The shapes that reel.rs writes. Only the type checker reads this file.

/**
 * @typedef {"Plain" | "Muted" | "Strong" | "Good" | "Bad" | "Treasure" | {Seat: number}} Tone
 * @typedef {{text: string, tone: Tone}} TonedText
 * @typedef {{glyph: string, icon: string, tone: Tone}} Emblem
 * @typedef {{value: number, max: number}} Gauge
 * @typedef {{x: number, y: number}} Square
 * @typedef {{square: Square, symbol: Emblem, health: Gauge | null, badge: string | null}} Piece
 * @typedef {{terrain: string[], pieces: Piece[], lit: Square[], focus: Square}} Grid
 * @typedef {{symbol: Emblem, count: number}} Stack
 * @typedef {{q: number, r: number, label: string, owner: number | null, stacks: Stack[],
 *   feature: Emblem | null, marked: boolean}} Hex
 * @typedef {{Die: {pips: number}} | {Card: {rank: string, suit: string}} | "CardBack"
 *   | {Badge: {symbol: Emblem, label: string}}} Face
 * @typedef {{face: Face, caption: TonedText, marked: boolean}} Token
 * @typedef {{gauge: Gauge, tone: Tone, note: string}} Meter
 * @typedef {{header: TonedText[], rows: TonedText[][]}} Table
 * @typedef {{Grid: Grid} | {Hexes: Hex[]} | {Tokens: Token[]} | {Meter: Meter} | {Table: Table}} PanelBody
 * @typedef {{area: "Main" | "Side", title: string, body: PanelBody}} Panel
 */

/**
 * @template T
 * @typedef {{len: number, items: [number, T][]}} Patch
 */

/**
 * @typedef {{Scene: {panels: Panel[]}} | {Panel: {panel: number, to: Panel}}
 *   | {Grid: {panel: number, pieces: Patch<Piece>, lit: Square[], focus: Square}}
 *   | {Hexes: {panel: number, hexes: Patch<Hex>}} | {Rows: {panel: number, rows: Patch<TonedText[]>}}} Change
 * @typedef {{file: number, line: number, column: number}} Origin
 * @typedef {{decision: string, action: string | null, origin: Origin | null, faulted: boolean,
 *   prints: string[], memory: string | null, sight: string | null}} Call
 * @typedef {{rounds: number[], calls: (Call | null)[], events: TonedText[][], changes: Change[][]}} Frames
 * @typedef {{name: string, text: string}} SourceFile
 * @typedef {{message: string, help: string | null, origin: Origin | null}} Fault
 * @typedef {{frames: Frames, files: SourceFile[], fault: Fault | null, outcome: string, verdict: string,
 *   explanation: string | null}} Match
 */

/**
 * The viewer's latest call as of some frame, with `this` as that call left it.
 * @typedef {{frame: number, round: number, call: Call, memory: string}} Turn
 */
