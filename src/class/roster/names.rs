//! Comparing the names of people and groups, which each system spells in its own way.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What groups are usually called, in lower case and without accents.
pub const GROUP_WORDS: &[&str] = &[
    "group",
    "team",
    "gruppe",
    "groupe",
    "equipe",
    "grupo",
    "equipo",
    "gruppo",
    "squadra",
    "groep",
    "grupp",
    "grupa",
    "ryhma",
    "skupina",
    "csoport",
    "группа",
    "команда",
    "グループ",
    "小组",
    "그룹",
];

/// In lower case and without accents.
fn words(name: &str) -> Vec<String> {
    let plain: String = name.to_lowercase().nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(20).map(str::to_owned).collect()
}

/// `leekim` for `Lee, Kim`, which is how Canvas puts a name into a file's.
pub fn key(name: &str) -> String {
    words(name).concat()
}

/// The keys of a name with its surname first or last, wherever the surname begins.
pub fn keys(name: &str) -> Vec<String> {
    let words = words(name);
    let mut keys: Vec<String> =
        (0..words.len()).map(|at| [&words[at..], &words[..at]].concat().concat()).collect();
    keys.sort();
    keys.dedup();
    keys
}

/// Whether one is the other in another order, or with words left out.
pub fn agree(a: &str, b: &str) -> bool {
    let is_made_of = |name: &str, other: &str| {
        let mut parts = words(other);
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let whole = key(name);
        !whole.is_empty() && parts.iter().fold(whole, |rest, part| rest.replacen(part, "", 1)).is_empty()
    };
    keys(b).contains(&key(a)) || is_made_of(a, b) || is_made_of(b, a)
}

/// Whether they could be one person's, such as `Bob Smith` and `smithrobert`.
pub fn overlap(a: &str, b: &str) -> bool {
    let has_word_of = |name: &str, other: &str| {
        let whole = key(name);
        words(other).iter().any(|word| word.len() > 1 && (whole.starts_with(word) || whole.ends_with(word)))
    };
    has_word_of(a, b) || has_word_of(b, a)
}

/// `Red team` and `Gruppe7`.
pub fn sounds_like_group(name: &str) -> bool {
    let is_group_word = |word: &String| {
        let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        GROUP_WORDS.iter().any(|known| key(known) == word)
    };
    words(name).iter().any(is_group_word)
}
