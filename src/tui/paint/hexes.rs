//! A board of hexagons, outlined in Braille dots, or as staggered rows when there is no room for that.

use ratatui::style::Style;

use super::{Picks, Room, narrow, window_start};
use crate::core::engine::Seat;
use crate::core::engine::scene::{Hex, Tone};
use crate::tui::lines::{Line, centred, clipped, gap, line, span};
use crate::tui::style::{self, MUTED, PLAIN, SELECTED, STRONG, TREASURE};

/// One hexagon's size in characters.
#[derive(Clone, Copy)]
struct Shape {
    /// From one side to the next. Even, since each row is shifted by half of it.
    width: i64,
    /// Lines of the slope that two rows share. With none, there is no outline.
    slope: i64,
    /// Lines between the slopes.
    side: i64,
}

const fn shape(width: i64, slope: i64, side: i64) -> Shape {
    Shape { width, slope, side }
}

/// Largest first. The last one scrolls.
const SHAPES: [Shape; 9] = [
    shape(14, 2, 3),
    shape(12, 1, 3),
    shape(12, 1, 2),
    shape(12, 1, 1),
    shape(10, 1, 1),
    shape(8, 1, 1),
    shape(10, 0, 1),
    shape(8, 0, 1),
    shape(6, 0, 1),
];

impl Shape {
    /// The top left corner of the box around a hex.
    fn corner(self, hex: &Hex) -> (i64, i64) {
        let (q, r) = (i64::from(hex.q), i64::from(hex.r));
        ((2 * q + r) * self.width / 2, r * (self.slope + self.side))
    }

    /// The board's top left corner, and its size.
    fn bounds(self, board: &[Hex]) -> ((i64, i64), Room) {
        let corners = || board.iter().map(|hex| self.corner(hex));
        let (left, right) =
            (corners().map(|c| c.0).min().unwrap_or(0), corners().map(|c| c.0).max().unwrap_or(0));
        let (top, bottom) =
            (corners().map(|c| c.1).min().unwrap_or(0), corners().map(|c| c.1).max().unwrap_or(0));
        let width = right - left + self.width + self.slope.min(1);
        let height = bottom - top + 2 * self.slope + self.side;
        ((left, top), Room { width: width as usize, height: height as usize })
    }
}

pub fn paint(board: &[Hex], viewer: Seat, picks: &Picks, room: Room) -> Vec<Line> {
    let fits = |size: Room| size.width <= room.width && size.height <= room.height;
    let shape =
        SHAPES.into_iter().find(|shape| fits(shape.bounds(board).1)).unwrap_or(SHAPES[SHAPES.len() - 1]);
    let ((left, top), size) = shape.bounds(board);
    let Some(focus) = focus(board, viewer, picks) else { return Vec::new() };
    let (x, y) = shape.corner(focus);
    // A board that scrolls keeps a line for the legend, which says so.
    let height = room.height - usize::from(!fits(size) && room.height > 2);
    let shown = Room { width: size.width.min(room.width), height: size.height.min(height) };
    let mut canvas = Canvas {
        left: left + window_start((x - left + shape.width / 2) as usize, shown.width, size.width) as i64,
        top: top + window_start((y - top) as usize, shown.height, size.height) as i64,
        cells: vec![vec![(' ', PLAIN); shown.width]; shown.height],
    };

    let mut faces: Vec<Face<'_>> = board
        .iter()
        .enumerate()
        .map(|(index, hex)| Face {
            hex,
            viewer,
            chosen: picks.chosen.contains(&index),
            under_cursor: picks.cursor == Some(index),
        })
        .collect();
    // Neighbours share an edge, and the one that matters more colours it.
    faces.sort_by_key(|face| (face.under_cursor, face.chosen, face.hex.marked, face.hex.owner.is_some()));
    if shape.slope > 0 {
        faces.iter().for_each(|face| canvas.outline(shape, shape.corner(face.hex), face.edge_style()));
    }
    faces.iter().for_each(|face| face.write(&mut canvas, shape));
    for (index, hex) in board.iter().enumerate() {
        canvas.tint(shape, shape.corner(hex), picks.tag(index));
    }

    let mut lines = canvas.into_lines();
    if lines.len() < room.height {
        lines.push(centred(legend(board, viewer, fits(size)), shown.width));
    }
    lines
}

fn focus<'a>(board: &'a [Hex], viewer: Seat, picks: &Picks) -> Option<&'a Hex> {
    let own = |hex: &&Hex| hex.owner == Some(viewer);
    let marked = || board.iter().filter(|hex| hex.marked);
    let picked = picks.cursor.and_then(|cursor| board.get(cursor));
    picked
        .or_else(|| marked().find(own))
        .or_else(|| board.iter().find(own))
        .or(marked().next())
        .or(board.first())
}

/// Tells the sides apart without colour.
fn banner(owner: Seat, viewer: Seat) -> &'static str {
    if owner == viewer { "●" } else { "▲" }
}

fn legend(board: &[Hex], viewer: Seat, whole: bool) -> Line {
    let mut legend = Line::default();
    let rival = board.iter().filter_map(|hex| hex.owner).find(|&owner| owner != viewer);
    for (seat, name) in [(Some(viewer), " you"), (rival, " enemy")] {
        if let Some(seat) = seat {
            legend.extend([
                span(banner(seat, viewer), style::of(Tone::Seat(seat))),
                span(name, MUTED),
                gap(2),
            ]);
        }
    }
    if !whole {
        legend.push_span(span("part of the board", MUTED));
    }
    legend
}

/// What is written on one hex.
struct Face<'a> {
    hex: &'a Hex,
    viewer: Seat,
    chosen: bool,
    under_cursor: bool,
}

impl Face<'_> {
    fn owner_style(&self) -> Style {
        self.hex.owner.map_or(MUTED, |owner| style::of(Tone::Seat(owner)))
    }

    fn edge_style(&self) -> Style {
        match self.hex.owner {
            _ if self.under_cursor || self.chosen => TREASURE.patch(STRONG),
            None if self.hex.marked => STRONG,
            _ => self.owner_style(),
        }
    }

    fn label(&self) -> Line {
        let label = &self.hex.label;
        match self {
            Self { under_cursor: true, .. } => line(format!("[{label}]"), TREASURE.patch(SELECTED)),
            Self { chosen: true, .. } => line(format!("«{label}»"), TREASURE.patch(STRONG)),
            _ if self.hex.marked => line(format!("*{label}"), STRONG),
            _ => line(label, self.owner_style()),
        }
    }

    /// The feature's name if that fits, or else its glyph.
    fn feature(&self, width: usize) -> Line {
        self.hex.feature.as_ref().map_or_else(Line::default, |symbol| {
            let name = line(&symbol.icon, style::of(symbol.tone));
            let fits = (1..=width).contains(&name.width());
            if fits { name } else { line(narrow(symbol.glyph).to_string(), style::of(symbol.tone)) }
        })
    }

    /// Each kind and its count if that fits, or else the total.
    fn army(&self, width: usize) -> Line {
        let stacks = || self.hex.stacks.iter().filter(|stack| stack.count > 0);
        let kinds: Vec<String> =
            stacks().map(|stack| format!("{}{}", stack.count, narrow(stack.symbol.glyph))).collect();
        let total = stacks().fold(0, |total: i64, stack| total.saturating_add(stack.count));
        let banner = self.hex.owner.map_or("", |owner| banner(owner, self.viewer));
        let forms = [format!("{banner} {}", kinds.join(" ")), format!("{banner}{}", kinds.concat())];
        let fitting = forms.into_iter().find(|form| form.chars().count() <= width);
        let text = fitting.unwrap_or_else(|| format!("{banner}{total}"));
        line(text.trim(), self.owner_style().patch(STRONG))
    }

    fn write(&self, canvas: &mut Canvas, shape: Shape) {
        let width = shape.width as usize - 1;
        let occupied = self.army(width).width() > 0;
        let with_feature = |mut line: Line| {
            if self.hex.feature.is_some() {
                line.extend(self.feature(0).spans);
            }
            line
        };
        // With one line inside, the label moves up into the slope, or shares the line if there is none.
        let (above, rows) = match (shape.slope, shape.side, occupied) {
            (0, _, true) => {
                let picked = self.under_cursor || self.chosen;
                let army = self.army(width).spans.into_iter();
                (0, vec![army.map(|span| if picked { span.patch_style(SELECTED) } else { span }).collect()])
            }
            (0, _, false) => (0, vec![with_feature(self.label())]),
            (_, 1, true) => (1, vec![with_feature(self.label()), self.army(width)]),
            (_, 1, false) => (1, vec![self.label(), self.feature(width)]),
            (_, 2, true) => (0, vec![with_feature(self.label()), self.army(width)]),
            (_, 2, false) => (0, vec![self.label(), self.feature(width)]),
            _ => (0, vec![self.label(), self.army(width), self.feature(width)]),
        };
        let (x, y) = shape.corner(self.hex);
        for (row, text) in (y + shape.slope - above..).zip(rows) {
            let text = clipped(text, width);
            canvas.write((x + (shape.width + 1 - text.width() as i64) / 2, row), &text);
        }
    }
}

/// The part of the board that is on the screen.
struct Canvas {
    left: i64,
    top: i64,
    cells: Vec<Vec<(char, Style)>>,
}

/// A Braille character is two dots wide and four tall, with a bit for each above this one.
const NO_DOTS: u32 = 0x2800;
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

impl Canvas {
    fn cell(&mut self, (x, y): (i64, i64)) -> Option<&mut (char, Style)> {
        self.cells.get_mut(usize::try_from(y - self.top).ok()?)?.get_mut(usize::try_from(x - self.left).ok()?)
    }

    fn dot(&mut self, (x, y): (i64, i64), style: Style) {
        if let Some(cell) = self.cell((x.div_euclid(2), y.div_euclid(4))) {
            let bit = DOT_BITS[y.rem_euclid(4) as usize][x.rem_euclid(2) as usize];
            *cell = (char::from_u32(u32::from(cell.0).max(NO_DOTS) | bit).unwrap_or(' '), style);
        }
    }

    fn outline(&mut self, shape: Shape, (x, y): (i64, i64), style: Style) {
        let (left, top) = (2 * x, 4 * y);
        let (half, rise, side) = (shape.width, 4 * shape.slope, 4 * shape.side);
        for across in 0..=2 * half {
            // How far below the top corner the roof is here. The floor is the next row's roof.
            let drop = ((across - half).abs() * (rise - 1) + half / 2) / half;
            let floor = ((half - (across - half).abs()) * (rise - 1) + half / 2) / half;
            self.dot((left + across, top + drop), style);
            self.dot((left + across, top + rise + side + floor), style);
        }
        for down in top + rise..top + rise + side {
            self.dot((left, down), style);
            self.dot((left + 2 * half, down), style);
        }
    }

    /// Nothing, if the edge would cut it: part of a number reads as another number.
    fn write(&mut self, (x, y): (i64, i64), text: &Line) {
        if [x, x + text.width() as i64 - 1].into_iter().any(|end| self.cell((end, y)).is_none()) {
            return;
        }
        let glyphs =
            text.spans.iter().flat_map(|span| span.content.chars().map(|glyph| (narrow(glyph), span.style)));
        for (x, glyph) in (x..).zip(glyphs) {
            if let Some(cell) = self.cell((x, y)) {
                *cell = glyph;
            }
        }
    }

    /// Lays `style` over the inside of a hex.
    fn tint(&mut self, shape: Shape, (x, y): (i64, i64), style: Style) {
        for place in
            (1..shape.width).flat_map(|dx| (0..shape.side).map(move |dy| (x + dx, y + shape.slope + dy)))
        {
            self.cell(place).into_iter().for_each(|cell| cell.1 = cell.1.patch(style));
        }
    }

    fn into_lines(self) -> Vec<Line> {
        let run = |run: &[(char, Style)]| span(run.iter().map(|cell| cell.0).collect::<String>(), run[0].1);
        self.cells.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(run).collect()).collect()
    }
}
