//! Reading a value of a drawing, with errors that say where in the drawing it is.

use std::fmt::{self, Display};

use rhai::{Array, Dynamic, Map};

use crate::core::engine::{Seat, Word};
use crate::core::games::custom::moves::{Move, WORD_BYTES};
use crate::core::text;

const TEXT_BYTES: usize = 200;
/// Of a key or a string that a message quotes.
const QUOTED_BYTES: usize = 40;

pub type Read<T> = Result<T, String>;

/// A value, and the way to it from the whole drawing. The path is spelt out only for an error.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub data: &'a Dynamic,
    parent: Option<(&'a Value<'a>, Step<'a>)>,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Index(usize),
    Key(&'a str),
    /// Of a `grid`.
    Cell(usize, usize),
}

impl<'a> Value<'a> {
    pub fn whole(data: &'a Dynamic) -> Self {
        Self { data, parent: None }
    }

    pub fn child(&'a self, step: Step<'a>, data: &'a Dynamic) -> Self {
        Self { data, parent: Some((self, step)) }
    }

    pub fn error(&self, problem: impl Display) -> String {
        match self.parent {
            Some(_) => format!("{}: {problem}", self.to_string().trim_start_matches('.')),
            None => problem.to_string(),
        }
    }

    pub fn expected(&self, wanted: impl Display) -> String {
        self.error(format_args!("expected {wanted}, but found {}", described(self.data)))
    }

    /// Reads each item of an array of at most `most`. `noun` is what one of them is called.
    pub fn items<T>(
        &self,
        noun: &str,
        most: usize,
        mut read: impl FnMut(Value<'_>) -> Read<T>,
    ) -> Read<Vec<T>> {
        let array = self
            .data
            .read_lock::<Array>()
            .ok_or_else(|| self.expected(format_args!("an array of {noun}s")))?;
        if array.len() > most {
            return Err(
                self.error(format_args!("has {}, and the most is {most}", text::count(array.len(), noun)))
            );
        }
        array.iter().enumerate().map(|(index, item)| read(self.child(Step::Index(index), item))).collect()
    }

    /// Reads each entry of a map of at most `most`.
    pub fn entries<T>(&self, most: usize, mut read: impl FnMut(&str, Value<'_>) -> Read<T>) -> Read<Vec<T>> {
        let map = self.data.read_lock::<Map>().ok_or_else(|| self.expected("a map"))?;
        if map.len() > most {
            return Err(
                self.error(format_args!("has {}, and the most is {most}", text::count(map.len(), "key")))
            );
        }
        map.iter().map(|(key, item)| read(key, self.child(Step::Key(key), item))).collect()
    }

    /// Refuses a map with any key but these. `owner` is what the map is, such as "a board".
    pub fn check_keys(&self, owner: &str, known: &[&str]) -> Read<()> {
        let map = self.data.read_lock::<Map>().ok_or_else(|| self.expected("a map"))?;
        let Some(unknown) = map.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
        let unknown = text::shortened(unknown, QUOTED_BYTES);
        let guess = text::suggestion(&unknown, known.iter().copied());
        Err(self.error(format_args!(
            "{owner} has no key `{unknown}`; {guess}its keys are {}",
            quoted(known, "and")
        )))
    }

    pub fn has(&self, key: &str) -> bool {
        self.data.read_lock::<Map>().is_some_and(|map| map.contains_key(key))
    }

    /// Reads a key of a map, unless it is absent or `()`.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(Value<'_>) -> Read<T>) -> Read<Option<T>> {
        let Some(map) = self.data.read_lock::<Map>() else { return Ok(None) };
        map.get(key)
            .filter(|data| !data.is_unit())
            .map(|data| read(self.child(Step::Key(key), data)))
            .transpose()
    }

    /// Reads a key of a map. One that is absent is read as `()`, for `read` to refuse in its own words.
    pub fn required<T>(&self, key: &str, read: impl FnOnce(Value<'_>) -> Read<T>) -> Read<T> {
        let (map, absent) = (self.data.read_lock::<Map>(), Dynamic::UNIT);
        read(self.child(Step::Key(key), map.as_ref().and_then(|map| map.get(key)).unwrap_or(&absent)))
    }

    pub fn number(&self) -> Read<i64> {
        self.data.as_int().map_err(|_| self.expected("a whole number"))
    }

    pub fn number_within(&self, noun: &str, least: usize, most: usize) -> Read<usize> {
        let number = self.data.as_int().ok().and_then(|number| usize::try_from(number).ok());
        let within = number.filter(|number| (least..=most).contains(number));
        within.ok_or_else(|| self.expected(format_args!("{noun} from {least} to {most}")))
    }

    pub fn seat(&self, seats: usize) -> Read<Seat> {
        self.number_within("a seat", 0, seats.saturating_sub(1)).map(Seat)
    }

    pub fn flag(&self) -> Read<bool> {
        self.data.as_bool().map_err(|_| self.expected("true or false"))
    }

    pub fn text(&self) -> Read<String> {
        plain_text(self.data).ok_or_else(|| self.expected("a string or a number"))
    }

    pub fn word<W: Word>(&self) -> Read<W> {
        let word = self.data.as_immutable_string_ref();
        let word = word.map_err(|_| self.expected(format_args!("the name of a {}", W::NOUN)))?;
        W::parse(text::prefix(&word, TEXT_BYTES)).map_err(|unknown| self.error(unknown))
    }

    pub fn optional_move(&self) -> Read<Option<Move>> {
        match Move::of(self.data) {
            None if !self.data.is_unit() => Err(self.expected(format_args!(
                "a move (a whole number, or a string of up to {WORD_BYTES} bytes) or ()"
            ))),
            play => Ok(play),
        }
    }
}

/// The path, as Rhai would index the drawing.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parent {
            None => Ok(()),
            Some((parent, Step::Index(index))) => write!(f, "{parent}[{index}]"),
            Some((parent, Step::Key(key))) => write!(f, "{parent}.{}", text::shortened(key, QUOTED_BYTES)),
            Some((parent, Step::Cell(x, y))) => write!(f, "{parent}.get({x}, {y})"),
        }
    }
}

/// How a string, a character, a number, a bool or `()` is shown.
pub fn plain_text(data: &Dynamic) -> Option<String> {
    if let Ok(string) = data.as_immutable_string_ref() {
        return Some(text::shortened(&string, TEXT_BYTES).into_owned());
    }
    let is_plain = data.is_unit() || data.is_int() || data.is_float() || data.is_char() || data.is_bool();
    is_plain.then(|| data.flatten_clone().to_string())
}

pub fn quoted(keys: &[&str], last: &str) -> String {
    text::list(keys.iter().map(|key| format!("`{key}`")), last)
}

fn described(data: &Dynamic) -> String {
    match plain_text(data) {
        Some(_) if data.is_unit() => "()".to_owned(),
        Some(string) if data.is_string() => format!("{:?}", text::shortened(&string, QUOTED_BYTES)),
        Some(character) if data.is_char() => format!("'{}'", character.escape_debug()),
        Some(other) => other,
        None if data.is_array() => "an array".to_owned(),
        None if data.is_map() => "a map".to_owned(),
        None => format!("a {}", kind(data)),
    }
}

/// What a value that is not plain data is called.
pub fn kind(data: &Dynamic) -> String {
    match data.type_name().rsplit("::").next().unwrap_or_default() {
        "Fn" => "function".to_owned(),
        name => name.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase(),
    }
}
