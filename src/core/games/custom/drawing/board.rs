//! The part `board`.

use std::collections::BTreeMap;

use super::squares::Squares;
use super::value::{Read, Value, plain_text};
use crate::core::engine::board::{
    Board, BoardStyle, Counter, LONGEST_SIDE, Labels, Layout, Marks, Shape, column_letter,
};
use crate::core::engine::{Seat, words};
use crate::core::games::custom::moves::Move;

pub const KEYS: &[&str] = &["board", "title", "style", "moves", "pieces", "run", "marked", "upwards"];
const MOST_KINDS_OF_PIECE: usize = 256;
/// The characters that fit on a piece.
const PIECE_TEXT: usize = 4;

words! {
    enum Scheme: "way to name moves" {
        Columns = "columns",
        Squares = "squares",
        Names = "names",
    }
}

/// The board, and the move that each of its items makes.
pub fn read(part: Value<'_>, seats: usize) -> Read<(Board, Vec<(usize, Move)>)> {
    let style = part.optional("style", |style| style.word())?.unwrap_or(BoardStyle::Plain);
    let mut pieces = Pieces { style, seats, named: None };
    let named = |map: Value<'_>| {
        map.entries(MOST_KINDS_OF_PIECE, |key, piece| Ok((key.into(), pieces.piece(piece)?)))
    };
    pieces.named = part.optional("pieces", named)?.map(BTreeMap::from_iter);
    let squares = part.required("board", |rows| Squares::read(rows, |square| pieces.on(square)))?;

    let upwards = part.optional("upwards", |flag| flag.flag())?.unwrap_or(false);
    let seats = if seats > 1 && pieces.can_be_owned() { seats } else { 0 };
    let layout = Layout { style, width: squares.width, upwards, labels: Labels::None, seats };
    let mut board = Board { layout, squares: squares.values, marks: Marks::default() };
    if let Some(length) = part.optional("run", |run| run.number_within("a length", 2, LONGEST_SIDE))? {
        board.marks.runs = board.runs(length);
    }
    let marked =
        |list: Value<'_>| list.items("square", LONGEST_SIDE.pow(2), |place| square_at(place, &board));
    board.marks.marked = part.optional("marked", marked)?.unwrap_or_default();
    let (labels, moves) =
        part.optional("moves", |scheme| moves(scheme, &board))?.unwrap_or((Labels::None, Vec::new()));
    board.layout.labels = labels;
    Ok((board, moves))
}

/// A board that shows its values as they are, since nothing says what they stand for.
pub fn of_values(rows: Value<'_>) -> Read<Board> {
    let squares = Squares::read(rows, |square| square.text().map(|text| unexplained(square, &text)))?;
    let layout = Layout {
        style: BoardStyle::Plain,
        width: squares.width,
        upwards: false,
        labels: Labels::None,
        seats: 0,
    };
    Ok(Board { layout, squares: squares.values, marks: Marks::default() })
}

/// What the values in the squares stand for.
struct Pieces {
    style: BoardStyle,
    seats: usize,
    /// The part's `pieces`.
    named: Option<BTreeMap<rhai::Identifier, Option<Counter>>>,
}

impl Pieces {
    fn on(&self, square: Value<'_>) -> Read<Option<Counter>> {
        if square.data.is_map() {
            return self.piece(square);
        }
        let text =
            plain_text(square.data).ok_or_else(|| square.expected("a number, a string, a piece or ()"))?;
        Ok(match (&self.named, square.data.as_int()) {
            (Some(named), _) => {
                named.get(text.as_str()).cloned().unwrap_or_else(|| unexplained(square, &text))
            }
            (None, Ok(-1)) => None,
            (None, Ok(seat)) if (0..self.seats as i64).contains(&seat) => {
                Some(self.usual(Seat(seat as usize)))
            }
            (None, _) => unexplained(square, &text),
        })
    }

    fn piece(&self, piece: Value<'_>) -> Read<Option<Counter>> {
        if piece.data.is_unit() {
            return Ok(None);
        } else if piece.data.is_int() {
            return Ok(Some(self.usual(piece.seat(self.seats)?)));
        } else if !piece.data.is_map() {
            return Err(
                piece.expected("a piece: a seat's number, (), or a map such as #{seat: 0, shape: \"king\"}")
            );
        }
        piece.check_keys("a piece", &["seat", "shape", "text", "name"])?;
        let owner = piece.optional("seat", |seat| seat.seat(self.seats))?;
        let usual_shape = owner.map_or(Shape::Text, |seat| self.style.shape_of(seat));
        Ok(Some(Counter {
            owner,
            shape: piece.optional("shape", |shape| shape.word())?.unwrap_or(usual_shape),
            text: fitted(&piece.optional("text", |text| text.text())?.unwrap_or_default()),
            name: piece.optional("name", |name| name.text())?.unwrap_or_default(),
        }))
    }

    fn usual(&self, seat: Seat) -> Counter {
        Counter {
            owner: Some(seat),
            shape: self.style.shape_of(seat),
            text: String::new(),
            name: String::new(),
        }
    }

    fn can_be_owned(&self) -> bool {
        self.named.as_ref().is_none_or(|named| named.values().flatten().any(|piece| piece.owner.is_some()))
    }
}

/// A value that stands for no piece is shown as its text, and a bool as a square that is filled or not.
fn unexplained(square: Value<'_>, text: &str) -> Option<Counter> {
    if let Ok(is_filled) = square.data.as_bool() {
        let block =
            || Counter { owner: None, shape: Shape::Block, text: String::new(), name: text.to_owned() };
        return is_filled.then(block);
    }
    let shown = fitted(text);
    let name = if shown == text { String::new() } else { text.to_owned() };
    (!matches!(text, "" | " " | ".")).then_some(Counter {
        owner: None,
        shape: Shape::Text,
        text: shown,
        name,
    })
}

fn fitted(text: &str) -> String {
    match text.chars().nth(PIECE_TEXT) {
        Some(_) => text.chars().take(PIECE_TEXT - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

fn square_at(place: Value<'_>, board: &Board) -> Read<usize> {
    let (width, height) = (board.layout.width, board.height());
    if !place.data.is_array() {
        return Err(place.expected("a square as [x, y]"));
    }
    match place.items("number", 2, |number| number.number())?[..] {
        [x, y] if (0..width as i64).contains(&x) && (0..height as i64).contains(&y) => {
            Ok(y as usize * width + x as usize)
        }
        [x, y] => Err(place.error(format_args!("[{x}, {y}] is off the board, which is {width} by {height}"))),
        _ => Err(place.error("a square is two numbers, [x, y]")),
    }
}

fn moves(scheme: Value<'_>, board: &Board) -> Read<(Labels, Vec<(usize, Move)>)> {
    let (width, height) = (board.layout.width, board.height());
    if !scheme.data.is_string() {
        let moves = Squares::read(scheme, |square| square.optional_move())?;
        if (moves.width, moves.height()) != (width, height) {
            let size = format!("{} by {}", moves.width, moves.height());
            return Err(scheme.error(format_args!("is {size}, but the board is {width} by {height}")));
        }
        let placed = moves.values.into_iter().enumerate().filter_map(|(square, play)| Some((square, play?)));
        return Ok((Labels::Names, placed.collect()));
    }
    let squares = 0..board.squares.len();
    let number = |number: usize| Move::Number(number as i64);
    let name =
        |square: usize| Move::Word(format!("{}{}", column_letter(square % width), square / width + 1).into());
    Ok(match scheme.word()? {
        Scheme::Columns => (Labels::Columns, (0..width).map(|x| (board.column_item(x), number(x))).collect()),
        Scheme::Squares => (Labels::Squares, squares.map(|square| (square, number(square))).collect()),
        Scheme::Names => (Labels::Names, squares.map(|square| (square, name(square))).collect()),
    })
}
