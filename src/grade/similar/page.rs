//! The findings as a web page, or as a section of the class report.

use std::collections::HashSet;

use askama::Template;

use super::findings::{Group, Likenesses, Pair};
use super::passage::Excerpt;
use crate::core::script::Script;
use crate::core::text::{self, printable_line};
use crate::html;

/// An excerpt is cut to this size. The whole files have the rest.
const EXCERPT_LINES: usize = 40;
const EXCERPT_LINE_BYTES: usize = 200;
/// Whole files are shown, for the most alike first, until they take about this much of the page.
const WHOLE_FILES_BYTES: usize = 12 << 20;
/// What a line takes on the page besides its text.
const LINE_MARKUP_BYTES: usize = 20;

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "similar.html")]
pub struct Section<'a> {
    likenesses: &'a Likenesses<'a>,
    groups: Vec<(&'a Group<'a>, ShownPair<'a>)>,
    pairs: Vec<ShownPair<'a>>,
    sources: Vec<ShownPair<'a>>,
    /// Whether it has the page to itself.
    alone: bool,
}

struct ShownPair<'a> {
    pair: &'a Pair<'a>,
    passages: Vec<[Listing; 2]>,
    /// The files of each script, if the page has room for them.
    whole: Option<[Vec<Listing>; 2]>,
}

/// Some or all of one file.
struct Listing {
    file: String,
    /// Which lines, unless it is all of them.
    extent: Option<String>,
    lines: Vec<Line>,
    /// How many lines were cut from its end.
    more: usize,
}

struct Line {
    number: usize,
    text: String,
    is_marked: bool,
}

impl Likenesses<'_> {
    pub(in crate::grade) fn section(&self) -> Section<'_> {
        let mut room = WHOLE_FILES_BYTES;
        let mut show = |pair| ShownPair::new(pair, &mut room);
        Section {
            likenesses: self,
            groups: self.groups.iter().map(|group| (group, show(&group.closest))).collect(),
            pairs: self.pairs.iter().map(&mut show).collect(),
            sources: self.sources.iter().map(&mut show).collect(),
            alone: false,
        }
    }

    pub fn page(&self) -> String {
        html::page("Similar submissions", &Section { alone: true, ..self.section() }, &[])
    }
}

impl<'a> ShownPair<'a> {
    fn new(pair: &'a Pair<'a>, room: &mut usize) -> Self {
        let files = pair.scripts.iter().flat_map(|script| &script.files);
        let bytes: usize =
            files.map(|file| file.text.len() + file.text.lines().count() * LINE_MARKUP_BYTES).sum();
        let whole = room.checked_sub(bytes).map(|left| {
            *room = left;
            let passages = || pair.all_passages.iter();
            [
                Listing::whole(pair.scripts[0], passages().map(|passage| &passage.a)),
                Listing::whole(pair.scripts[1], passages().map(|passage| &passage.b)),
            ]
        });
        let passages = pair.passages.iter().map(|passage| [&passage.a, &passage.b].map(Listing::excerpt));
        Self { pair, passages: passages.collect(), whole }
    }
}

impl Listing {
    fn excerpt(excerpt: &Excerpt<'_>) -> Self {
        let Excerpt { file, first_line: first, last_line: last, text } = *excerpt;
        let line = |(number, line)| {
            let text = text::printable(&text::shortened(line, EXCERPT_LINE_BYTES)).into_owned();
            Line { number, text, is_marked: false }
        };
        Self {
            file: printable_line(file),
            extent: Some(if first == last {
                format!("line {first}")
            } else {
                format!("lines {first} to {last}")
            }),
            lines: (1..=last).zip(text.lines()).skip(first - 1).take(EXCERPT_LINES).map(line).collect(),
            more: (last + 1 - first).saturating_sub(EXCERPT_LINES),
        }
    }

    fn whole<'a>(script: &Script, marked: impl Iterator<Item = &'a Excerpt<'a>>) -> Vec<Self> {
        let lines_of = |excerpt: &'a Excerpt<'a>| {
            (excerpt.first_line..=excerpt.last_line).map(|line| (excerpt.file, line))
        };
        let marked: HashSet<(&str, usize)> = marked.flat_map(lines_of).collect();
        let listings = script.files.iter().map(|file| {
            let line = |(number, line)| Line {
                number,
                text: text::printable(line).into_owned(),
                is_marked: marked.contains(&(file.name.as_str(), number)),
            };
            let lines = (1..).zip(file.text.lines()).map(line).collect();
            Self { file: printable_line(&file.name), extent: None, lines, more: 0 }
        });
        listings.collect()
    }
}
