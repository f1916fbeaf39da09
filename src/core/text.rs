//! Small helpers for the words that rhaid shows people.

use std::borrow::Cow;
use std::fmt::Display;

/// The candidate that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let length = typed.chars().count();
    // No name is this long, and the distance is quadratic.
    if length > 100 {
        return None;
    }
    let tolerance = length.div_ceil(3).max(1);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < length.max(1))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// ``"did you mean `x`? "`` for the nearest candidate, or nothing.
pub fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, candidates).map_or_else(String::new, |name| format!("did you mean `{name}`? "))
}

/// `a, b and c`, with `last` as the final joining word.
pub fn list(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., end] => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// As [`list`], but of the first five only: `a, b, c, d, e and 7 more`.
pub fn few(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(5).map(|item| item.to_string()).collect();
    named.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    list(named, last)
}

/// `1 round`, `1,200 rounds`, `2 matches`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// As [`count`], for a figure that is shown in its own way: `1 point`, `0.5 points`.
pub fn amount(figure: impl Display, noun: &str) -> String {
    let figure = figure.to_string();
    format!("{figure} {noun}{}", if figure == "1" { "" } else { "s" })
}

/// `12 rounds or fewer`. No match is shorter than `1 round`.
pub fn rounds_at_most(figure: impl Display) -> String {
    let rounds = amount(figure, "round");
    if rounds.ends_with('s') { rounds + " or fewer" } else { rounds }
}

/// `1,000,000`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first `limit` bytes of `text`, cut at a character.
pub fn prefix(text: &str, limit: usize) -> &str {
    &text[..text.floor_char_boundary(limit)]
}

/// `text` cut to about `limit` bytes, ending in an ellipsis if anything is missing.
pub fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit { text.into() } else { format!("{}…", prefix(text, limit)).into() }
}

/// Users' text made safe for a terminal: control codes become visible, and line breaks stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(steers_terminal) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push_str("    "),
            _ if steers_terminal(character) => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe.into()
}

/// As [`printable`], on one line.
pub fn printable_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

pub fn steers_terminal(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (character.is_control() && character != '\n') || reorders_text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_close_spellings_are_suggested() {
        let names = ["move", "health", "x"];
        assert_eq!(nearest("mvoe", names), Some("move"));
        assert_eq!(nearest("Helth ", names), Some("health"));
        assert_eq!(nearest("attack", names), None);
        assert_eq!(nearest("y", names), None);
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(count(1, "round"), "1 round");
        assert_eq!(count(1_200_000, "match"), "1,200,000 matches");
        assert_eq!([1.0, 0.5].map(|it| amount(it, "point")), ["1 point", "0.5 points"]);
        assert_eq!([1.0, 1.5].map(rounds_at_most), ["1 round", "1.5 rounds or fewer"]);
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn control_codes_become_visible() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\nb"), "a\\u{1b}[2J\\u{9b}\\r\nb");
        assert_eq!(shortened("añb", 2), "a…");
    }
}
