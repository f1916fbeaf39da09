//! What a match looks like, as data that the terminal and the web page paint without knowing the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Seat;
use super::board::Board;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub panels: Vec<Panel>,
}

impl Scene {
    /// Marks what has happened since the scene of the step before.
    pub fn follow(&mut self, before: &Self) {
        for (board, earlier) in self.panels.iter_mut().filter_map(Panel::board_mut).zip(before.boards()) {
            board.follow(earlier);
        }
    }

    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.panels.iter().filter_map(|panel| match &panel.body {
            Body::Board(board) => Some(board),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub area: Area,
    /// May be empty.
    pub title: String,
    pub body: Body,
}

impl Panel {
    pub fn main(title: impl Into<String>, body: Body) -> Self {
        Self { area: Area::Main, title: title.into(), body }
    }

    pub fn side(title: impl Into<String>, body: Body) -> Self {
        Self { area: Area::Side, title: title.into(), body }
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        match &mut self.body {
            Body::Board(board) => Some(board),
            _ => None,
        }
    }
}

/// Each area stacks its panels in order. When space is short, the last ones are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    Main,
    Side,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Grid(Grid),
    Hexes(Vec<Hex>),
    /// A row of dice, cards or badges.
    Tokens(Vec<Token>),
    Meter(Meter),
    Table(Table),
    /// Those who stand face to face, from left to right.
    Fighters(Vec<Fighter>),
    Piles(Vec<Pile>),
    Board(Board),
}

/// What a colour means. Nothing may depend on colour alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Strong,
    Good,
    Bad,
    Treasure,
    Seat(Seat),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub text: String,
    pub tone: Tone,
}

impl Text {
    pub fn new(tone: Tone, text: impl ToString) -> Self {
        Self { text: text.to_string(), tone }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Tone::Plain, text)
    }
}

/// A small picture: the terminal shows the glyph, and a page the icon if it has one of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub glyph: char,
    /// The thing's usual name: `warrior`, `potion`, `exit`, `archers`, `gold`.
    pub icon: String,
    pub tone: Tone,
}

impl Symbol {
    pub fn new(glyph: char, icon: impl Into<String>, tone: Tone) -> Self {
        Self { glyph, icon: icon.into(), tone }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauge {
    pub value: i64,
    pub max: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub x: u16,
    pub y: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Rows of equal length, of `#` for wall and `.` for floor. Share it between a match's scenes.
    pub terrain: Arc<[String]>,
    /// Later pieces cover earlier ones. A steady order keeps replays small.
    pub pieces: Vec<Piece>,
    /// The squares that the viewer can see.
    pub lit: Vec<Square>,
    /// What to keep in sight when the grid is larger than the window.
    pub focus: Square,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub square: Square,
    pub symbol: Symbol,
    pub health: Option<Gauge>,
    /// One optional character beside the glyph: a countdown, a facing, a rope.
    pub badge: Option<char>,
}

/// A pointy-topped hexagon at axial coordinates: rows run along `q`, and `r` grows downwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hex {
    pub q: i32,
    pub r: i32,
    pub label: String,
    pub owner: Option<Seat>,
    /// At most three.
    pub stacks: Vec<Stack>,
    pub feature: Option<Symbol>,
    /// Whether something just happened here.
    pub marked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    pub symbol: Symbol,
    pub count: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub face: Face,
    /// A word or two underneath; may be empty.
    pub caption: Text,
    /// Kept, winning or otherwise picked out.
    pub marked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Die {
        pips: u8,
    },
    /// `rank` is as printed (`10`, `K`), and `suit` one of `♣♦♥♠`, or a space for none.
    Card {
        rank: String,
        suit: char,
    },
    CardBack,
    /// A symbol whose glyph is a space leaves only the label.
    Badge {
        symbol: Symbol,
        label: String,
    },
    DieBack,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meter {
    pub gauge: Gauge,
    pub tone: Tone,
    /// A line under the bar; may be empty.
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// May be empty, as for a list of facts.
    pub header: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub health: Meter,
    /// The way it last chose to fight.
    pub stance: Option<Symbol>,
    /// Whether that stance had the better of it.
    pub marked: bool,
}

/// One player's cards, face down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pile {
    pub owner: Text,
    pub cards: u32,
    /// Won, and not yet put on the pile.
    pub incoming: u32,
}
