//! The one-line notation in which API names are declared and shown.

use std::fmt;

/// One of four forms:
///
/// | | |
/// |---|---|
/// | function | `move(dir: direction) -> action` |
/// | method | `me.look(dir: direction) -> [tile]` |
/// | property | `tile.is_wall -> bool` |
/// | constant | `DIRECTIONS -> [direction]` |
///
/// A type is `int`, `float`, `bool`, `string`, `array`, `map`, `any`, a value type, the noun of a
/// set of words, or `[type]`. A trailing `?` adds "or nothing": `()`, or `""` for words and strings.
/// With no `->`, nothing is returned. A name with several forms is declared once for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    text: &'static str,
    /// The type before the dot.
    pub owner: Option<&'static str>,
    pub name: &'static str,
    /// None for a property or a constant.
    pub parameters: Option<Vec<Parameter>>,
    pub returns: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub type_name: &'static str,
}

impl Signature {
    pub fn parse(text: &'static str) -> Self {
        let (head, returns) = text.split_once(" -> ").map_or((text, None), |(head, tail)| (head, Some(tail)));
        let (path, list) = head.split_once('(').map_or((head, None), |(path, list)| (path, Some(list)));
        let (owner, name) = path.split_once('.').map_or((None, path), |(owner, name)| (Some(owner), name));
        let parameters = list.map(|list| {
            let parameters = list.trim_end_matches(')').split(", ").filter(|part| !part.is_empty());
            parameters
                .map(|part| part.split_once(": ").unwrap_or((part, "any")))
                .map(|(name, type_name)| Parameter { name, type_name })
                .collect()
        });
        Self { text, owner, name, parameters, returns }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}
