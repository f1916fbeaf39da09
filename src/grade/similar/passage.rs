//! Where two scripts match, for a person to read side by side.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::prints::{Digest, Place, Print};
use crate::core::script::Script;

/// A print that is repeated more often than this is looked for in its first places only.
const REPEATS: usize = 50;

#[derive(Clone, Copy, Serialize)]
pub struct Passage<'a> {
    pub a: Excerpt<'a>,
    pub b: Excerpt<'a>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Excerpt<'a> {
    pub file: &'a str,
    pub first_line: usize,
    pub last_line: usize,
    #[serde(skip)]
    pub text: &'a str,
}

/// The longest first. Each of `a` and `b` is a script with the prints of it that count.
pub(super) fn passages<'a>(a: (&'a Script, &[&Print]), b: (&'a Script, &[&Print])) -> Vec<Passage<'a>> {
    let mut in_b: HashMap<Digest, Vec<&Place>> = HashMap::new();
    b.1.iter().for_each(|print| in_b.entry(print.digest).or_default().push(&print.place));
    let mut matches: Vec<(Place, Place)> = Vec::new();
    for print in a.1 {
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
    matches.sort_by_key(|(here, _)| Reverse(here.lines.clone().count()));
    let mut covered = HashSet::new();
    matches
        .retain(|(here, _)| here.lines.clone().filter(|&line| covered.insert((here.file, line))).count() > 0);
    let passage =
        |(here, there): &(Place, Place)| Passage { a: Excerpt::of(a.0, here), b: Excerpt::of(b.0, there) };
    matches.iter().map(passage).collect()
}

/// Whether `next` starts within `place`, or just after it.
fn touches(place: &Place, next: &Place) -> bool {
    place.file == next.file && (*place.lines.start()..=place.lines.end() + 1).contains(next.lines.start())
}

fn extend(place: &mut Place, next: &Place) {
    place.lines = *place.lines.start()..=*place.lines.end().max(next.lines.end());
}

impl<'a> Excerpt<'a> {
    fn of(script: &'a Script, place: &Place) -> Self {
        let file = &script.files[place.file];
        Self {
            file: &file.name,
            first_line: *place.lines.start(),
            last_line: *place.lines.end(),
            text: &file.text,
        }
    }
}

impl std::fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}-{}", self.file, self.first_line, self.last_line)
    }
}
