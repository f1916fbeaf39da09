//! What a search found. The serialised fields are those of `rhaid similar --json`.

use serde::Serialize;

use super::index::{Comparison, Index};
use super::passage::{Passage, passages};
use super::prints::View;
use crate::core::script::Script;
use crate::core::text::{self, printable_line};

pub const CAUTION: &str = "Likeness is evidence, not proof: people who follow the same hints write alike. \
                           Read the passages, and talk to the students.";
/// Scripts that score this much look alike.
pub(super) const USUAL_THRESHOLD: f64 = 0.5;
/// Of a pair's passages, only so many of the longest are listed.
const LISTED_PASSAGES: usize = 8;

/// Each list of pairs or groups has the highest score first.
#[derive(Serialize)]
pub struct Likenesses<'a> {
    /// Of two students.
    pub pairs: Vec<Pair<'a>>,
    /// Of a student and the source that is most like their script.
    pub sources: Vec<Pair<'a>>,
    /// How many more pairs reached the threshold.
    pub unlisted: usize,
    pub groups: Vec<Group<'a>>,
    /// The students whose scripts have too little in them, apart from the starter, to be compared.
    pub too_short: Vec<&'a str>,
    /// The students of whom it is not known which script counts.
    pub ambiguous: Vec<&'a str>,
    #[serde(skip)]
    pub(super) threshold: f64,
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub a: &'a str,
    pub b: &'a str,
    pub score: f64,
    /// The longest, in the order of `a`'s text.
    pub passages: Vec<Passage<'a>>,
    /// How many shorter ones there are.
    pub more_passages: usize,
    /// Whether the score is higher for leaving out dead code.
    pub without_dead_code: bool,
    /// With the students' names.
    #[serde(skip)]
    pub labels: [String; 2],
    #[serde(skip)]
    pub(super) scripts: [&'a Script; 2],
    #[serde(skip)]
    pub(super) all_passages: Vec<Passage<'a>>,
}

/// Students whose scripts are alike in code that most of the class has.
#[derive(Serialize)]
pub struct Group<'a> {
    pub students: Vec<&'a str>,
    /// The sets of them whose scripts score 1 against each other.
    pub identical: Vec<Vec<&'a str>>,
    pub closest: Pair<'a>,
    /// With the students' names.
    #[serde(skip)]
    pub labels: Vec<String>,
}

impl<'a> Pair<'a> {
    pub(super) fn new(index: &Index<'_, 'a>, comparison: Comparison) -> Self {
        let [a, b] = [comparison.a, comparison.b].map(|at| &index.works[at]);
        let [of_a, of_b] = [comparison.a, comparison.b].map(|at| index.prints(at, comparison.view));
        let all_passages = passages((a.script, &of_a), (b.script, &of_b));
        let mut passages: Vec<Passage<'a>> = all_passages.iter().take(LISTED_PASSAGES).copied().collect();
        let file = |passage: &Passage<'_>| a.script.files.iter().position(|file| file.name == passage.a.file);
        passages.sort_by_key(|passage| (file(passage), passage.a.first_line));
        Self {
            a: a.id,
            b: b.id,
            score: comparison.score(),
            more_passages: all_passages.len() - passages.len(),
            passages,
            without_dead_code: comparison.view == View::WithoutDeadCode,
            labels: [a.label(), b.label()],
            scripts: [a.script, b.script],
            all_passages,
        }
    }
}

impl Group<'_> {
    pub fn is_all_identical(&self) -> bool {
        self.identical.first() == Some(&self.students)
    }

    /// Such as `4 students have the same script`.
    pub fn heading(&self) -> String {
        let what = if self.is_all_identical() { "have the same script" } else { "share most of their code" };
        format!("{} {what}", text::count(self.students.len(), "student"))
    }
}

impl Likenesses<'_> {
    /// Of pairs and groups together.
    pub fn count(&self) -> usize {
        self.pairs.len() + self.sources.len() + self.unlisted + self.groups.len()
    }

    /// Such as `2 similar pairs and 1 script like a known source`.
    pub fn tally(&self) -> String {
        let kinds = [
            (self.pairs.len() + self.unlisted, "similar pair", ""),
            (self.groups.len(), "similar group", ""),
            (self.sources.len(), "script", " like a known source"),
        ];
        if self.count() == 0 {
            return "0 similar pairs".to_owned();
        }
        let found = kinds.into_iter().filter(|&(count, ..)| count > 0);
        text::list(found.map(|(count, noun, rest)| text::count(count, noun) + rest), "and")
    }

    /// What can be said when nothing is listed.
    pub fn all_clear(&self) -> String {
        let has_gaps = !(self.too_short.is_empty() && self.ambiguous.is_empty());
        let subject = if has_gaps { "Of the submissions that were compared, none" } else { "No submission" };
        if self.threshold > USUAL_THRESHOLD {
            format!("{subject} scores {} or more against another, or against a known source.", self.threshold)
        } else {
            format!("{subject} looks like another, or like a known source.")
        }
    }

    /// The students who were not compared, each list after its reason.
    pub fn gaps(&self) -> Vec<(&'static str, Vec<String>)> {
        let gaps = [
            ("Not compared, as they have too little code besides the starter's", &self.too_short),
            ("Not compared, as it is unclear which script counts", &self.ambiguous),
        ];
        let gaps = gaps.into_iter().filter(|(_, ids)| !ids.is_empty());
        gaps.map(|(why, ids)| (why, ids.iter().map(|id| printable_line(id)).collect())).collect()
    }
}
