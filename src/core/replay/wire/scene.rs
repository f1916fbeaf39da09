//! What is drawn, as stored.

use super::frozen::{Frozen, twin};
use crate::core::engine::{self, board, scene};

twin!(struct Scene of scene::Scene { panels: Vec<Panel> });
twin!(struct Panel of scene::Panel { area: Area, title: String, body: Body });
twin!(enum Area of scene::Area { Main, Side });
twin!(enum Body of scene::Body {
    Grid(grid: Grid),
    Hexes(hexes: Vec<Hex>),
    Tokens(tokens: Vec<Token>),
    Meter(meter: Meter),
    Table(table: Table),
    Fighters(fighters: Vec<Fighter>),
    Piles(piles: Vec<Pile>),
    Board(board: Board),
});
twin!(enum Tone of scene::Tone { Plain, Muted, Strong, Good, Bad, Treasure, Seat(seat: usize) });
twin!(struct Text of scene::Text { text: String, tone: Tone });
twin!(struct Symbol of scene::Symbol { glyph: char, icon: String, tone: Tone });
twin!(struct Gauge of scene::Gauge { value: i64, max: i64 });
twin!(struct Square of scene::Square { x: u16, y: u16 });
twin!(struct Grid of scene::Grid { terrain: Vec<String>, pieces: Vec<Piece>, lit: Vec<Square>, focus: Square });
twin!(struct Piece of scene::Piece { square: Square, symbol: Symbol, health: Option<Gauge>, badge: Option<char> });
twin!(struct Hex of scene::Hex {
    q: i32,
    r: i32,
    label: String,
    owner: Option<usize>,
    stacks: Vec<Stack>,
    feature: Option<Symbol>,
    marked: bool,
});
twin!(struct Stack of scene::Stack { symbol: Symbol, count: i64 });
twin!(struct Token of scene::Token { face: Face, caption: Text, marked: bool });
twin!(enum Face of scene::Face {
    Die { pips: u8 },
    Card { rank: String, suit: char },
    CardBack,
    Badge { symbol: Symbol, label: String },
    DieBack,
});
twin!(struct Meter of scene::Meter { gauge: Gauge, tone: Tone, note: String });
twin!(struct Table of scene::Table { header: Vec<Text>, rows: Vec<Vec<Text>> });
twin!(struct Fighter of scene::Fighter { name: String, health: Meter, stance: Option<Symbol>, marked: bool });
twin!(struct Pile of scene::Pile { owner: Text, cards: u32, incoming: u32 });

twin!(struct Board of board::Board { layout: Layout, squares: Vec<Option<Counter>>, marks: Marks });
twin!(struct Layout of board::Layout { style: BoardStyle, width: usize, upwards: bool, labels: Labels, seats: usize });
twin!(enum BoardStyle of board::BoardStyle { Plain, Lines, Frame, Felt, Chequered, Crossings, Hexagons });
twin!(enum Labels of board::Labels { None, Columns, Squares, Names });
twin!(struct Counter of board::Counter { owner: Option<usize>, shape: Shape, text: String, name: String });
twin!(enum Shape of board::Shape { Disc, King, Cross, Ring, Block, Text });
twin!(struct Marks of board::Marks { last: Vec<usize>, runs: Vec<Vec<usize>>, marked: Vec<usize> });

twin!(enum Change of engine::Change {
    Scene(scene: Scene),
    Panel { panel: usize, to: Panel },
    Grid { panel: usize, pieces: PiecePatch, lit: Vec<Square>, focus: Square },
    Hexes { panel: usize, hexes: HexPatch },
    Rows { panel: usize, rows: RowPatch },
    Board { panel: usize, squares: SquarePatch, marks: Marks },
});
twin!(struct PiecePatch of engine::Patch<scene::Piece> { len: usize, items: Vec<(usize, Piece)> });
twin!(struct HexPatch of engine::Patch<scene::Hex> { len: usize, items: Vec<(usize, Hex)> });
twin!(struct RowPatch of engine::Patch<Vec<scene::Text>> { len: usize, items: Vec<(usize, Vec<Text>)> });
twin!(struct SquarePatch of engine::Patch<Option<board::Counter>> { len: usize, items: Vec<(usize, Option<Counter>)> });
