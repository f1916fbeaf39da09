//! The parts of a drawing, each of which becomes a panel.

use rhai::Dynamic;

use super::value::{Read, Value, plain_text, quoted};
use super::{Drawing, MOST_BOARDS, MOST_PARTS, MOST_ROWS, board};
use crate::core::engine::scene::{Body, Face, Gauge, Meter, Panel, Symbol, Table, Text, Token, Tone};
use crate::core::engine::{Seat, Word, words};
use crate::core::games::custom::moves::Move;
use crate::core::text;

const DEEPEST: usize = 4;
/// Of one array of parts, which may be mostly `()`.
const MOST_ENTRIES: usize = 256;
/// Of all the arrays of parts together.
const MOST_VISITED: usize = 1024;
const MOST_TOKENS: usize = 60;
const MOST_COLUMNS: usize = 12;
const LONGEST_RANK: usize = 3;

words! {
    enum Kind: "part" {
        Board = "board",
        Dice = "dice",
        Cards = "cards",
        Tokens = "tokens",
        Meter = "meter",
        Table = "table",
        Text = "text",
    }
}

impl Kind {
    /// What such a part is called in a message, and its keys.
    fn description(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Board => ("a board", board::KEYS),
            Self::Dice => ("a row of dice", &["dice", "title", "seat", "moves", "captions", "marked"]),
            Self::Cards => ("a row of cards", &["cards", "title", "seat", "moves", "captions", "marked"]),
            Self::Tokens => ("a row of tokens", &["tokens", "title", "seat", "moves", "captions", "marked"]),
            Self::Meter => ("a meter", &["meter", "max", "title", "seat", "note"]),
            Self::Table => ("a table", &["table", "title", "seat", "header", "moves"]),
            Self::Text => ("a text", &["text", "title", "seat", "tone"]),
        }
    }
}

words! {
    enum NamedTone: "tone" {
        Plain = "plain",
        Muted = "muted",
        Strong = "strong",
        Good = "good",
        Bad = "bad",
        Gold = "gold",
    }
}

impl From<NamedTone> for Tone {
    fn from(named: NamedTone) -> Self {
        match named {
            NamedTone::Plain => Self::Plain,
            NamedTone::Muted => Self::Muted,
            NamedTone::Strong => Self::Strong,
            NamedTone::Good => Self::Good,
            NamedTone::Bad => Self::Bad,
            NamedTone::Gold => Self::Treasure,
        }
    }
}

/// Reads what `draw` returned in a match of `seats`. An error begins with the path to the part at fault.
pub fn read(drawn: &Dynamic, seats: usize) -> Result<Drawing, String> {
    if drawn.is_unit() {
        return Err("expected a part or an array of parts, but found ()".into());
    }
    let mut reader = Reader { seats, visited: 0, drawing: Drawing::default() };
    reader.parts(Value::whole(drawn), 0)?;
    Ok(reader.drawing.centred())
}

struct Reader {
    seats: usize,
    visited: usize,
    drawing: Drawing,
}

impl Reader {
    fn parts(&mut self, value: Value<'_>, depth: usize) -> Read<()> {
        self.visited += 1;
        if self.visited > MOST_VISITED {
            Err(value.error(format_args!("the arrays of parts have more than {MOST_VISITED} entries in all")))
        } else if value.data.is_unit() {
            Ok(())
        } else if !value.data.is_array() {
            self.part(value)
        } else if depth == DEEPEST {
            Err(value.error(format_args!("arrays of parts are nested more than {DEEPEST} deep")))
        } else {
            value.items("part", MOST_ENTRIES, |inner| self.parts(inner, depth + 1)).map(drop)
        }
    }

    fn part(&mut self, part: Value<'_>) -> Read<()> {
        if self.drawing.scene.panels.len() == MOST_PARTS {
            return Err(part.error(format_args!("a drawing has at most {MOST_PARTS} parts")));
        }
        if part.data.is_string() {
            self.drawing.add(Panel::main("", line(Text::plain(part.text()?))), Vec::new());
            return Ok(());
        }
        let kind = kind_of(part)?;
        let (owner, keys) = kind.description();
        part.check_keys(owner, keys)?;
        let seat = part.optional("seat", |seat| seat.seat(self.seats))?;
        let tone = seat.map_or(Tone::Plain, Tone::Seat);
        let title = part.optional("title", |title| title.text())?.or(seat.map(name)).unwrap_or_default();
        let (panel, moves) = match kind {
            Kind::Board if self.drawing.boards() == MOST_BOARDS => {
                return Err(part.error(format_args!("a drawing has at most {MOST_BOARDS} boards")));
            }
            Kind::Board => {
                let (board, moves) = board::read(part, self.seats)?;
                (Panel::main(title, Body::Board(board)), moves)
            }
            Kind::Dice | Kind::Cards | Kind::Tokens => {
                let tokens = self.tokens(part, kind, tone)?;
                let moves = moves(part, tokens.len(), "item")?;
                (Panel::main(title, Body::Tokens(tokens)), moves)
            }
            Kind::Meter => (Panel::side(title, Body::Meter(meter(part, tone)?)), Vec::new()),
            Kind::Table => {
                let table = self.table(part, tone)?;
                let moves = moves(part, table.rows.len(), "row")?;
                (Panel::side(title, Body::Table(table)), moves)
            }
            Kind::Text => (Panel::main(title, line(self.toned(part, tone)?)), Vec::new()),
        };
        self.drawing.add(panel, moves);
        Ok(())
    }

    fn tokens(&self, part: Value<'_>, kind: Kind, tone: Tone) -> Read<Vec<Token>> {
        let face = |item: Value<'_>| match kind {
            Kind::Dice if item.data.is_unit() => Ok(Face::DieBack),
            Kind::Dice => {
                Ok(Face::Die { pips: item.number_within("a die's number", 0, u8::MAX.into())? as u8 })
            }
            Kind::Cards => card(item),
            _ => self.cell(item, tone).map(badge),
        };
        let faces = part.required(kind.name(), |row| row.items("item", MOST_TOKENS, face))?;
        let count = faces.len();
        let captions = part.optional("captions", |list| {
            one_each(list, "caption", count, "item", |text| self.cell(text, tone))
        })?;
        let place = |place: Value<'_>| match count {
            0 => Err(place.error("the row is empty, so nothing in it can be marked")),
            _ => place.number_within("a place in the row", 0, count - 1),
        };
        let marked =
            part.optional("marked", |list| list.items("place", MOST_TOKENS, place))?.unwrap_or_default();
        let captions = captions.unwrap_or_else(|| vec![Text::new(tone, ""); count]);
        let tokens = faces.into_iter().zip(captions).enumerate();
        Ok(tokens
            .map(|(item, (face, caption))| Token { face, caption, marked: marked.contains(&item) })
            .collect())
    }

    fn table(&self, part: Value<'_>, tone: Tone) -> Read<Table> {
        let cells = |row: Value<'_>| row.items("cell", MOST_COLUMNS, |cell| self.cell(cell, tone));
        let fact = |key: &str, cell: Value<'_>| {
            Ok(vec![Text::new(Tone::Muted, Value::whole(&key.into()).text()?), self.cell(cell, tone)?])
        };
        let rows = part.required("table", |table| match table.data.is_map() {
            true => table.entries(MOST_ROWS, fact),
            false => table.items("row", MOST_ROWS, cells),
        })?;
        Ok(Table { header: part.optional("header", cells)?.unwrap_or_default(), rows })
    }

    /// A plain value in the tone of its part, or a map that gives a tone of its own.
    fn cell(&self, cell: Value<'_>, usual: Tone) -> Read<Text> {
        if let Some(text) = plain_text(cell.data) {
            return Ok(Text { text, tone: usual });
        } else if !cell.data.is_map() {
            return Err(
                cell.expected("a string, a number, or a map such as #{text: \"won\", tone: \"good\"}")
            );
        }
        cell.check_keys("a coloured text", &["text", "tone", "seat"])?;
        self.toned(cell, usual)
    }

    fn toned(&self, map: Value<'_>, usual: Tone) -> Read<Text> {
        let seat = map.optional("seat", |seat| seat.seat(self.seats))?;
        let named = map.optional("tone", |tone| tone.word::<NamedTone>())?;
        let text =
            if map.has("text") { Some(map.required("text", |text| text.text())?) } else { seat.map(name) };
        let tone = named.map(Tone::from).or(seat.map(Tone::Seat)).unwrap_or(usual);
        Ok(Text { text: text.unwrap_or_default(), tone })
    }
}

/// Painters put the player's name, or "You", in place of this.
fn name(seat: Seat) -> String {
    text::capitalised(&seat.to_string())
}

fn kind_of(part: Value<'_>) -> Read<Kind> {
    let names: Vec<&str> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    let Some(map) = part.data.read_lock::<rhai::Map>() else {
        return Err(part.expected("a part, such as #{board: …}, or a string"));
    };
    let mut kinds = Kind::ALL.iter().filter(|kind| map.contains_key(kind.name()));
    match (kinds.next(), kinds.next()) {
        (Some(&kind), None) => Ok(kind),
        (Some(first), Some(second)) => {
            Err(part
                .error(format_args!("has both `{first}` and `{second}`; make them two parts of an array")))
        }
        (None, _) => {
            let is_known = |key: &str| Kind::ALL.iter().any(|kind| kind.description().1.contains(&key));
            let unknown = map.keys().take(MOST_ENTRIES).filter(|key| !is_known(key));
            let mut guesses =
                unknown.map(|key| text::suggestion(text::prefix(key, 40), names.iter().copied()));
            let guess = guesses.find(|guess| !guess.is_empty()).unwrap_or_default();
            Err(part.error(format_args!(
                "no key says what this part is; {guess}it needs {}",
                quoted(&names, "or")
            )))
        }
    }
}

fn line(text: Text) -> Body {
    Body::Table(Table { header: Vec::new(), rows: vec![vec![text]] })
}

fn meter(part: Value<'_>, tone: Tone) -> Read<Meter> {
    let value = part.required("meter", |value| value.number())?;
    let max = part.required("max", |max| {
        max.data
            .as_int()
            .ok()
            .filter(|&max| max > 0)
            .ok_or_else(|| max.expected("the value of a full bar, above 0"))
    })?;
    let note = part.optional("note", |note| note.text())?.unwrap_or_default();
    Ok(Meter { gauge: Gauge { value, max }, tone, note })
}

fn card(card: Value<'_>) -> Read<Face> {
    if card.data.is_unit() {
        return Ok(Face::CardBack);
    }
    let written = plain_text(card.data).unwrap_or_default();
    let mut letters = written.chars();
    let last = letters.next_back();
    let before = letters.as_str();
    let follows_rank =
        before.ends_with(|letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit());
    let suit = [('♣', 'c'), ('♦', 'd'), ('♥', 'h'), ('♠', 's')]
        .into_iter()
        .find(|&(sign, letter)| last == Some(sign) || (last == Some(letter) && follows_rank));
    let (rank, suit) = suit.map_or((written.as_str(), ' '), |(sign, _)| (before, sign));
    if !(1..=LONGEST_RANK).contains(&rank.chars().count()) {
        return Err(
            card.expected("a card such as \"K♠\", \"10h\", \"Q\" or 7, or () for one that is face down")
        );
    }
    Ok(Face::Card { rank: rank.to_owned(), suit })
}

/// A badge with no picture.
fn badge(Text { text, tone }: Text) -> Face {
    Face::Badge { symbol: Symbol::new(' ', "", tone), label: text }
}

/// The part's `moves`, for its `count` items.
fn moves(part: Value<'_>, count: usize, item: &str) -> Read<Vec<(usize, Move)>> {
    let moves =
        part.optional("moves", |list| one_each(list, "move", count, item, |play| play.optional_move()))?;
    Ok(moves.into_iter().flatten().enumerate().filter_map(|(item, play)| Some((item, play?))).collect())
}

/// Reads a list that must have one `noun` for each of `count` items.
fn one_each<T>(
    list: Value<'_>,
    noun: &str,
    count: usize,
    item: &str,
    read: impl FnMut(Value<'_>) -> Read<T>,
) -> Read<Vec<T>> {
    let values = list.items(noun, MOST_ROWS, read)?;
    if values.len() == count {
        return Ok(values);
    }
    let (found, wanted) = (text::count(values.len(), noun), text::count(count, item));
    Err(list.error(format_args!("has {found} for {wanted}; give one for each, and () where there is none")))
}
