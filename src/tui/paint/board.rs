//! A board of squares. Its colours are fixed ones, front and back, so that it looks the same in every theme.
//! Without them, the pieces' glyphs and the signs beside them still say everything.

use std::ops::Range;

use ratatui::style::{Color, Style};

use super::{Picks, Room, window_start};
use crate::core::engine::Seat;
use crate::core::engine::board::{Board, BoardStyle, Counter, Labels, Shape, column_letter};
use crate::core::engine::scene::Tone;
use crate::tui::lines::{Line, Span, centred, gap, indented, line, span};
use crate::tui::style::{self, KEY, MUTED, PLAIN, SELECTED, STRONG};

const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);
/// By seat.
const DISCS: [&str; 8] = ["●", "○", "■", "◆", "▲", "▼", "□", "◇"];
const KINGS: [&str; 2] = ["♛", "♕"];

/// The size of a square, without the lines between squares.
#[derive(Clone, Copy, PartialEq)]
struct Size {
    /// Of what stands in it.
    inner: usize,
    height: usize,
    /// 2 for a sign on each side, or 1 for a sign on the left alone.
    signs: usize,
}

impl Size {
    fn width(self) -> usize {
        self.inner + self.signs
    }
}

pub fn paint(board: &Board, viewer: Seat, picks: &Picks, room: Room) -> Vec<Line> {
    let (width, height) = (board.layout.width, board.height());
    if height == 0 {
        return Vec::new();
    }
    let numbers = match board.layout.labels {
        Labels::Squares => digits(board.squares.len() - 1),
        Labels::Columns => digits(width - 1),
        Labels::None | Labels::Names => 1,
    };
    let texts = board.squares.iter().flatten().map(|piece| span(&piece.text, PLAIN).width());
    let inner = texts.fold(numbers, usize::max);
    let large = if board.layout.style == BoardStyle::Lines { (5, 3) } else { (4, 2) };
    let is_offered = |square: usize| picks.offered.contains(&square);
    let offers_some = (0..board.squares.len()).any(is_offered)
        && (0..board.squares.len()).any(|square| board.squares[square].is_none() && !is_offered(square));
    let forms =
        [(large.0.max(inner), large.1, 2), (inner, 1, 2), (inner, 1, 1)].map(|(inner, height, signs)| Form {
            board,
            picks,
            offers_some,
            size: Size { inner, height, signs },
        });
    let fits = |form: &&Form<'_>| {
        let whole = form.room_for(width, height);
        whole.width <= room.width && whole.height <= room.height
    };
    // Lines do not cross in the middle of a square of even size.
    let usable = &forms[usize::from(board.layout.style == BoardStyle::Crossings)..];
    let wide_enough =
        |form: &&Form<'_>| form.size.height == 1 && form.room_for(width, height).width <= room.width;
    let form = usable.iter().find(fits).or_else(|| usable.iter().find(wide_enough)).unwrap_or(&forms[2]);

    // A board that is too large scrolls to the cursor or the last move, and keeps a line to say so.
    let is_whole = fits(&form);
    let spare = room.height.saturating_sub(usize::from(!is_whole));
    let rows = (1..=height).rev().find(|&rows| form.room_for(1, rows).height <= spare).unwrap_or(1);
    let columns =
        (1..=width).rev().find(|&columns| form.room_for(columns, rows).width <= room.width).unwrap_or(1);
    let (x, y) = board.place(picks.cursor.or(board.marks.last.first().copied()).unwrap_or(0));
    let (left, top) = (window_start(x, columns, width), window_start(y, rows, height));
    let mut lines = form.lines(left..left + columns, top..top + rows);

    let footer = if is_whole { legend(board, viewer) } else { line("part of the board", MUTED) };
    if footer.width() > 0 && lines.len() < room.height {
        let board_width = lines.iter().map(Line::width).max().unwrap_or(0);
        let indent = footer.width().min(room.width).saturating_sub(board_width) / 2;
        lines = lines.into_iter().map(|line| indented(indent, line)).collect();
        let width = footer.width().max(board_width);
        lines.push(centred(footer, width));
    }
    lines
}

/// Enough for the small form with its legend, or for a good part of a large board.
pub fn modest_height(board: &Board) -> usize {
    let lines_per_row = if board.layout.style == BoardStyle::Lines { 2 } else { 1 };
    (board.height() * lines_per_row + 2).min(11)
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

fn legend(board: &Board, viewer: Seat) -> Line {
    let style = board.layout.style;
    let entry = |seat: Seat| {
        let piece = Counter {
            owner: Some(seat),
            shape: style.shape_of(seat),
            text: String::new(),
            name: String::new(),
        };
        let name = if seat == viewer { "you".to_owned() } else { seat.to_string() };
        let sample = span(format!(" {} ", glyph(&piece)), surface(style, 1).patch(ink(style, &piece)));
        [gap(if seat.0 == 0 { 0 } else { 2 }), sample, span(format!(" {name}"), PLAIN)]
    };
    Seat::all(board.layout.seats).flat_map(entry).collect()
}

/// A board at one size.
struct Form<'a> {
    board: &'a Board,
    picks: &'a Picks,
    /// Whether squares are on offer, but not all the empty ones. Only then is it worth marking which.
    offers_some: bool,
    size: Size,
}

impl Form<'_> {
    fn style(&self) -> BoardStyle {
        self.board.layout.style
    }

    /// 1 if lines run between the squares, and otherwise 0.
    fn ruling(&self) -> usize {
        usize::from(self.style() == BoardStyle::Lines && self.size.signs == 2)
    }

    /// The width of the rows' numbers.
    fn margin(&self) -> usize {
        if self.board.layout.labels == Labels::Names { digits(self.board.height()) + 1 } else { 0 }
    }

    /// How far the row that is `rows` below the first is set to the right.
    fn slant(&self, rows: usize) -> usize {
        if self.style() == BoardStyle::Hexagons { rows * self.step() / 2 } else { 0 }
    }

    /// From one square to the next. Hexagons need an even step, to lie halfway between those above.
    fn step(&self) -> usize {
        let width = self.size.width();
        width + if self.style() == BoardStyle::Hexagons { width % 2 } else { self.ruling() }
    }

    fn has_headings(&self) -> bool {
        matches!(self.board.layout.labels, Labels::Columns | Labels::Names)
    }

    fn room_for(&self, columns: usize, rows: usize) -> Room {
        Room {
            width: self.margin() + columns * self.step() + self.slant(rows - 1) - self.ruling(),
            height: usize::from(self.has_headings()) + rows * (self.size.height + self.ruling())
                - self.ruling(),
        }
    }

    /// `rows` are counted from the top.
    fn lines(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<Line> {
        let between = match (self.ruling(), self.step() - self.size.width()) {
            (1, _) => span("│", MUTED),
            (_, width) => gap(width),
        };
        let mut lines = Vec::new();
        if self.has_headings() {
            let headings: Vec<Vec<Span>> = columns.clone().map(|x| self.heading(x)).collect();
            lines.push(indented(self.margin(), headings.join(&gap(between.width())).into()));
        }
        for row in rows.clone() {
            if self.ruling() == 1 && row > rows.start {
                let rule = vec!["─".repeat(self.size.width()); columns.len()].join("┼");
                lines.push(indented(self.margin(), line(rule, MUTED)));
            }
            let y = self.board.row_from_top(row);
            for part in 0..self.size.height {
                let squares: Vec<Vec<Span>> = columns.clone().map(|x| self.square(x, y, part)).collect();
                let number = match self.margin() {
                    margin @ 1.. if part == self.middle() => {
                        span(format!("{:>1$} ", y + 1, margin - 1), MUTED)
                    }
                    margin => gap(margin),
                };
                let start = vec![gap(self.slant(row - rows.start)), number];
                lines.push([start, squares.join(&between)].concat().into());
            }
        }
        lines
    }

    /// The line of a square that its text is on.
    fn middle(&self) -> usize {
        (self.size.height - 1) / 2
    }

    fn heading(&self, x: usize) -> Vec<Span> {
        let item = self.board.column_item(x);
        let text = match self.board.layout.labels {
            Labels::Columns => x.to_string(),
            _ => column_letter(x).to_string(),
        };
        let (signs, style) = match () {
            _ if self.picks.cursor == Some(item) => (["[", "]"], KEY.patch(SELECTED)),
            _ if self.picks.offered.contains(&item) => ([" ", " "], KEY),
            _ => ([" ", " "], MUTED),
        };
        self.between(signs, &text, style, style, item)
    }

    /// 1 for a dark square, as the one at the bottom left is, and 0 for a light one.
    fn shade(&self, x: usize, y: usize) -> usize {
        (x + self.board.height() - self.board.row_from_top(y)) % 2
    }

    /// Line `part` of one square.
    fn square(&self, x: usize, y: usize, part: usize) -> Vec<Span> {
        let (board, picks) = (self.board, self.picks);
        let square = y * board.layout.width + x;
        let ground = surface(self.style(), self.shade(x, y));
        let is_winning = board.marks.runs.iter().any(|run| run.contains(&square));
        let sign = match () {
            _ if picks.cursor == Some(square) => Some(["[", "]"]),
            _ if picks.chosen.contains(&square) => Some(["«", "»"]),
            _ if is_winning => Some(["*", "*"]),
            _ if board.marks.marked.contains(&square) => Some(["‹", "›"]),
            _ if board.marks.last.contains(&square) => Some(["(", ")"]),
            _ => None,
        };
        let (text, ink) = match &board.squares[square] {
            Some(piece) => (self.piece(piece, part), ink(self.style(), piece)),
            None if part == self.middle() => self.empty(x, y),
            None => (String::new(), PLAIN),
        };
        let mut style = ground.patch(ink);
        if picks.cursor == Some(square) && self.size.height == 1 {
            style = KEY.patch(SELECTED);
        } else if picks.offered.contains(&square) && board.squares[square].is_some() && self.size.height == 1
        {
            style = style.underlined();
        }
        let (signs, sign_style) = match sign {
            Some(signs) if picks.cursor == Some(square) => (signs, KEY.patch(SELECTED)),
            Some(signs) if self.size.height == 2 || part == self.middle() => {
                (signs, ground.patch(bright(self.style())))
            }
            None if self.style() == BoardStyle::Crossings => (
                [if x == 0 { " " } else { "─" }, if x + 1 == board.layout.width { " " } else { "─" }],
                ground,
            ),
            _ => ([" ", " "], ground),
        };
        // On a board whose moves are columns, a click anywhere in the column will do.
        let item = if board.layout.labels == Labels::Columns { board.column_item(x) } else { square };
        self.between(signs, &text, sign_style, style, item)
    }

    /// `text` in the middle of a square's width, with a sign on either side.
    fn between(
        &self,
        [left, right]: [&str; 2],
        text: &str,
        signs: Style,
        style: Style,
        item: usize,
    ) -> Vec<Span> {
        let inside =
            centred(line(text, style), self.size.inner).spans.into_iter().map(|span| span.patch_style(style));
        let right = (self.size.signs == 2).then(|| span(right, signs));
        let spans = [span(left, signs)].into_iter().chain(inside).chain(right);
        spans.map(|span| span.patch_style(self.picks.tag(item))).collect()
    }

    fn piece(&self, piece: &Counter, part: usize) -> String {
        let seat = piece.owner.map(|seat| seat.0);
        let picture: &[&str] = match (self.size.height, piece.shape, seat) {
            _ if !piece.text.is_empty() => &[],
            (3, Shape::Cross, _) => &["▚ ▞", " █ ", "▞ ▚"],
            (3, Shape::Ring, _) => &["▞▀▚", "▌ ▐", "▚▄▞"],
            (2, Shape::Disc, Some(0)) => &["▄██▄", "▀██▀"],
            (2, Shape::Disc, Some(1)) => &["▄▀▀▄", "▀▄▄▀"],
            (2, Shape::King, Some(0)) => &["▙▟▙▟", "████"],
            (2, Shape::King, Some(1)) => &["▙▟▙▟", "▙▄▄▟"],
            (2, Shape::Cross, _) => &["▀▄▄▀", "▄▀▀▄"],
            (2, Shape::Ring, _) => &["╭──╮", "╰──╯"],
            (2, Shape::Block, None) => &["▒▒▒▒", "▒▒▒▒"],
            _ => &[],
        };
        match picture.get(part) {
            Some(line) => (*line).to_owned(),
            None if part == self.middle() => glyph(piece).to_owned(),
            // Text may be the same for two seats, so a large square says whose it is.
            None if !piece.text.is_empty() && part > 0 => {
                seat.map_or("", |seat| DISCS[seat % DISCS.len()]).to_owned()
            }
            None => String::new(),
        }
    }

    fn empty(&self, x: usize, y: usize) -> (String, Style) {
        let board = self.board;
        let square = y * board.layout.width + x;
        let is_offered = self.offers_some && self.picks.offered.contains(&square);
        let faint = if surface(self.style(), 0) == PLAIN { MUTED } else { PLAIN };
        let ink = if is_offered { bright(self.style()) } else { faint };
        let text = match self.style() {
            _ if board.layout.labels == Labels::Squares && is_offered == self.offers_some => {
                return (square.to_string(), ink);
            }
            BoardStyle::Crossings if is_offered => "×",
            BoardStyle::Crossings => {
                let edge =
                    |place: usize, length: usize| usize::from(place > 0) + usize::from(place + 1 == length);
                let corners = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
                let crossing =
                    corners[edge(board.row_from_top(y), board.height())][edge(x, board.layout.width)];
                return (crossing.to_owned(), PLAIN);
            }
            _ if is_offered => "+",
            BoardStyle::Lines if self.ruling() == 1 => " ",
            BoardStyle::Chequered if self.shade(x, y) == 0 => " ",
            _ => "·",
        };
        (text.to_owned(), ink)
    }
}

/// The colours of an empty square. `shade` is 1 for a dark square.
fn surface(style: BoardStyle, shade: usize) -> Style {
    let (ground, lines) = match (style, shade) {
        (BoardStyle::Frame, _) => (26, 153),
        (BoardStyle::Felt, _) => (29, 151),
        (BoardStyle::Chequered, 0) => (180, 94),
        (BoardStyle::Chequered, _) => (137, 94),
        (BoardStyle::Crossings, _) => (137, 58),
        (BoardStyle::Plain | BoardStyle::Lines | BoardStyle::Hexagons, _) => return PLAIN,
    };
    Style::new().bg(Color::Indexed(ground)).fg(Color::Indexed(lines))
}

/// What stands out on the board's surface.
fn bright(style: BoardStyle) -> Style {
    if surface(style, 0) == PLAIN { STRONG } else { STRONG.fg(WHITE) }
}

fn ink(style: BoardStyle, piece: &Counter) -> Style {
    let Some(seat) = piece.owner else { return bright(style) };
    let colour = match (style, seat.0) {
        (BoardStyle::Frame, 0) => Color::Indexed(203),
        (BoardStyle::Frame, 1) => Color::Indexed(226),
        (BoardStyle::Felt | BoardStyle::Crossings, 0) | (BoardStyle::Chequered, 1) => BLACK,
        (BoardStyle::Felt | BoardStyle::Crossings, 1) | (BoardStyle::Chequered, 0) => WHITE,
        _ => return style::of(Tone::Seat(seat)).patch(STRONG),
    };
    Style::new().fg(colour)
}

fn glyph(piece: &Counter) -> &str {
    let seat = piece.owner.map(|seat| seat.0);
    match piece.shape {
        _ if !piece.text.is_empty() => &piece.text,
        Shape::Disc => seat.map_or("•", |seat| DISCS[seat % DISCS.len()]),
        Shape::King => seat.and_then(|seat| KINGS.get(seat)).unwrap_or(&"K"),
        Shape::Cross => "X",
        Shape::Ring => "O",
        Shape::Block => seat.map_or("▒", |seat| ["█", "□"][seat % 2]),
        Shape::Text => " ",
    }
}
