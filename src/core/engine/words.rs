//! Closed sets of lower-case names: directions, stances, boxes.

use crate::core::text;

/// One of a fixed set of names. Implement it with [`words!`].
pub trait Word: Copy + 'static {
    /// What one is called in messages and API signatures: `direction`.
    const NOUN: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn parse(text: &str) -> Result<Self, UnknownWord> {
        let names = || Self::ALL.iter().map(|word| word.name());
        let found = Self::ALL.iter().copied().find(|word| word.name() == text);
        found.ok_or_else(|| UnknownWord::new(Self::NOUN, text, names()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownWord(String);

impl UnknownWord {
    pub fn new<'a>(noun: &str, typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let article = if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        let guess = text::nearest(typed, names.clone())
            .map_or_else(String::new, |name| format!(" (did you mean {name:?}?)"));
        let all = text::list(names.map(|name| format!("{name:?}")), "or");
        let typed = text::shortened(typed, 60);
        Self(format!("{typed:?} is not {article} {noun}{guess}; use {all}"))
    }
}

impl From<UnknownWord> for String {
    fn from(error: UnknownWord) -> Self {
        error.0
    }
}

/// Declares an enum of [`Word`]s that prints, parses and serialises as its names.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $type:ident: $noun:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        $vis enum $type {
            $($(#[$variant_meta])* #[serde(rename = $name)] $variant),+
        }

        impl $crate::core::engine::Word for $type {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::core::engine::Word::name(*self))
            }
        }
    };
}
pub(crate) use words;
