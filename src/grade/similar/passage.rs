//! Where two scripts match, for a person to read side by side.

use std::collections::HashMap;

use serde::Serialize;

use super::Work;
use super::prints::{Digest, Place};
use crate::core::text;

/// Only the longest are given.
const PASSAGES: usize = 8;
const SHOWN_LINES: usize = 40;
const SHOWN_LINE_BYTES: usize = 200;
/// A print that is repeated more often than this is looked for in its first places only.
const REPEATS: usize = 50;

#[derive(Serialize)]
pub struct Passage<'a> {
    pub a: Excerpt<'a>,
    pub b: Excerpt<'a>,
}

#[derive(Serialize)]
pub struct Excerpt<'a> {
    pub file: &'a str,
    pub first_line: usize,
    pub last_line: usize,
    #[serde(skip)]
    text: &'a str,
}

/// In the order of `a`'s text.
pub(super) fn passages<'a>(a: &Work<'a>, b: &Work<'a>) -> Vec<Passage<'a>> {
    let mut in_b: HashMap<Digest, Vec<&Place>> = HashMap::new();
    b.prints.iter().for_each(|print| in_b.entry(print.digest).or_default().push(&print.place));
    let mut matches: Vec<(Place, Place)> = Vec::new();
    for print in &a.prints {
        let Some(places) = in_b.get(&print.digest) else { continue };
        let going_on = matches.last_mut().filter(|(here, _)| touches(here, &print.place)).and_then(|last| {
            let next = places.iter().take(REPEATS).rfind(|place| touches(&last.1, place))?;
            Some((last, next))
        });
        match going_on {
            Some(((here, there), next)) => {
                extend(here, &print.place);
                extend(there, next);
            }
            None => matches.push((print.place.clone(), places[0].clone())),
        }
    }
    matches.sort_by_key(|(here, _)| std::cmp::Reverse(here.lines.clone().count()));
    let mut longest: Vec<(Place, Place)> = Vec::new();
    for (here, there) in matches {
        let repeats = |(kept, _): &(Place, Place)| {
            kept.file == here.file
                && kept.lines.contains(here.lines.start())
                && kept.lines.contains(here.lines.end())
        };
        if longest.len() < PASSAGES && !longest.iter().any(repeats) {
            longest.push((here, there));
        }
    }
    longest.sort_by_key(|(here, _)| (here.file, *here.lines.start()));
    longest
        .iter()
        .map(|(here, there)| Passage { a: Excerpt::of(a, here), b: Excerpt::of(b, there) })
        .collect()
}

/// Whether `next` starts within `place`, or just after it.
fn touches(place: &Place, next: &Place) -> bool {
    place.file == next.file && (*place.lines.start()..=place.lines.end() + 1).contains(next.lines.start())
}

fn extend(place: &mut Place, next: &Place) {
    place.lines = *place.lines.start()..=*place.lines.end().max(next.lines.end());
}

impl<'a> Excerpt<'a> {
    fn of(work: &Work<'a>, place: &Place) -> Self {
        let file = &work.script.files[place.file];
        Self {
            file: &file.name,
            first_line: *place.lines.start(),
            last_line: *place.lines.end(),
            text: &file.text,
        }
    }

    /// With the lines' numbers, and cut short if it is long.
    pub fn listing(&self) -> String {
        let lines = (1..=self.last_line).zip(self.text.lines()).skip(self.first_line - 1);
        let shown = lines.take(SHOWN_LINES).map(|(number, line)| {
            format!("{number:>4}  {}", text::printable(&text::shortened(line, SHOWN_LINE_BYTES)))
        });
        let cut = (self.last_line >= self.first_line + SHOWN_LINES).then(|| "      …".to_owned());
        shown.chain(cut).collect::<Vec<_>>().join("\n")
    }
}

impl std::fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}-{}", self.file, self.first_line, self.last_line)
    }
}
