//! Which submissions look alike. It gives evidence, and never a verdict.

mod passage;
mod prints;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use askama::Template;
use serde::Serialize;

pub use self::passage::Passage;
use self::prints::{Digest, Print, Printer};
use crate::class::Class;
use crate::core::pack::{Entrant, Pack, builtin};
use crate::core::script::Script;
use crate::html;

pub const CAUTION: &str = "Likeness is evidence, not proof: people who follow the same hints write alike. \
                           Read the passages, and talk to the students.";
/// Fewer shared fingerprints, which is about 30 tokens, are no evidence whatever their share.
const LEAST_SHARED: usize = 8;
/// What so few students share is never taken for common, even in a tiny class.
const FEW_STUDENTS: usize = 3;

#[derive(Clone, Copy)]
pub struct Search {
    /// The least score worth listing.
    pub threshold: f64,
    /// The most to list, of pairs and again of sources.
    pub limit: usize,
}

/// Each list has the highest score first.
#[derive(Serialize)]
pub struct Likenesses<'a> {
    /// Of two students.
    pub pairs: Vec<Pair<'a>>,
    /// Of a student and the source that is most like their script.
    pub sources: Vec<Pair<'a>>,
    /// How many more reached the threshold.
    pub unlisted: usize,
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub a: String,
    pub b: String,
    pub score: f64,
    pub passages: Vec<Passage<'a>>,
    /// With the students' names.
    #[serde(skip)]
    pub labels: [String; 2],
}

/// A script from outside the class.
pub struct Source {
    /// `built-in:veteran`, `pack:solution.rhai` or `earlier:ada`.
    id: String,
    script: std::sync::Arc<Script>,
}

impl Source {
    /// The pack's solutions and opponents, the game's built-in scripts, and earlier classes' work.
    pub fn all(pack: &Pack, earlier: &[Class]) -> Vec<Self> {
        let built_in = builtin::script_names(pack.game);
        let built_in: Vec<Entrant> =
            built_in.iter().filter_map(|name| builtin::script(pack.game, name).ok()).collect();
        let of_levels = pack.levels.iter().flat_map(|level| level.solution.iter().chain(&level.opponents));
        let shipped = pack.solution.iter().chain(of_levels).chain(&built_in).map(|entrant| {
            let origin = if entrant.files.is_empty() { "built-in" } else { "pack" };
            Self { id: format!("{origin}:{}", entrant.name), script: entrant.script.clone() }
        });
        let earlier = earlier.iter().flat_map(|class| &class.students).filter_map(|student| {
            Some(Self { id: format!("earlier:{}", student.id), script: student.script()?.clone() })
        });
        let mut seen = HashSet::new();
        shipped.chain(earlier).filter(|source| seen.insert(source.script.checksum())).collect()
    }
}

struct Work<'a> {
    id: &'a str,
    name: &'a str,
    /// Members of a group have the same.
    file: Option<&'a str>,
    script: &'a Script,
    prints: Vec<Print>,
}

/// Two works by their places. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    thousandths: Reverse<u16>,
    shared: Reverse<usize>,
    a: usize,
    b: usize,
}

impl Search {
    pub const DEFAULT: Self = Self { threshold: 0.5, limit: 100 };

    pub fn run<'a>(&self, pack: &Pack, class: &'a Class, sources: &'a [Source]) -> Likenesses<'a> {
        let printer = Printer::new(pack);
        let work = |id, name, file, script: &'a Script| Work {
            id,
            name,
            file,
            script,
            prints: printer.prints(script),
        };
        let students = class.students.iter();
        let mut works: Vec<Work<'a>> = students
            .filter_map(|student| {
                Some(work(&student.id, &student.name, student.file.as_deref(), student.script()?))
            })
            .collect();
        let students = works.len();
        works.extend(sources.iter().map(|source| work(&source.id, &source.id, None, &source.script)));

        // Sources go first: a solution that most of the class copied is still worth knowing of.
        let whole = Holdings::of(&works);
        let closest = |a| self.candidates(&works, &whole, a, students..works.len()).into_iter().min();
        let mut sources: Vec<Candidate> = (0..students).filter_map(closest).collect();
        let mut found = sources.len();
        self.keep_best(&mut sources);
        let sources = explain(&works, sources);

        works.truncate(students);
        let most = FEW_STUDENTS.max(students / 2);
        let is_rare =
            |print: &Print| whole.holders[&print.digest].partition_point(|&place| place < students) <= most;
        works.iter_mut().for_each(|work| work.prints.retain(is_rare));
        let (rare, mut pairs) = (Holdings::of(&works), Vec::new());
        for a in 0..students {
            let theirs = self.candidates(&works, &rare, a, a + 1..students);
            found += theirs.len();
            pairs.extend(theirs);
            self.keep_best(&mut pairs);
        }
        Likenesses { unlisted: found - pairs.len() - sources.len(), pairs: explain(&works, pairs), sources }
    }

    /// Those of the works at `others` that are like the one at `a`.
    fn candidates(
        &self,
        works: &[Work<'_>],
        holdings: &Holdings,
        a: usize,
        others: Range<usize>,
    ) -> Vec<Candidate> {
        let Holdings { digests, holders } = holdings;
        let mut shared = vec![0; works.len()];
        for places in digests[a].iter().map(|digest| &holders[digest]) {
            places[places.partition_point(|&b| b < others.start)..].iter().for_each(|&b| shared[b] += 1);
        }
        let candidate = |b: usize| {
            let score = shared[b] as f64 / (digests[a].len() as f64 * digests[b].len() as f64).sqrt();
            let counts =
                shared[b] >= LEAST_SHARED && score >= self.threshold && works[a].file != works[b].file;
            let thousandths = Reverse((score * 1000.0).round() as u16);
            counts.then_some(Candidate { thousandths, shared: Reverse(shared[b]), a, b })
        };
        others.filter_map(candidate).collect()
    }

    fn keep_best(&self, candidates: &mut Vec<Candidate>) {
        if candidates.len() > self.limit {
            candidates.select_nth_unstable(self.limit);
            candidates.truncate(self.limit);
        }
    }
}

fn explain<'a>(works: &[Work<'a>], mut list: Vec<Candidate>) -> Vec<Pair<'a>> {
    list.sort();
    list.iter().map(|pair| Pair::new(&works[pair.a], &works[pair.b], pair.thousandths.0)).collect()
}

struct Holdings {
    /// Each work's prints.
    digests: Vec<HashSet<Digest>>,
    /// The places of the works that hold each print, in order.
    holders: HashMap<Digest, Vec<usize>>,
}

impl Holdings {
    fn of(works: &[Work<'_>]) -> Self {
        let digests: Vec<HashSet<Digest>> = works.iter().map(Work::digests).collect();
        let mut holders: HashMap<Digest, Vec<usize>> = HashMap::new();
        for (place, digests) in digests.iter().enumerate() {
            digests.iter().for_each(|&digest| holders.entry(digest).or_default().push(place));
        }
        Self { digests, holders }
    }
}

impl Work<'_> {
    fn digests(&self) -> HashSet<Digest> {
        self.prints.iter().map(|print| print.digest).collect()
    }

    fn label(&self) -> String {
        let label =
            if self.name == self.id { self.id.to_owned() } else { format!("{} ({})", self.name, self.id) };
        crate::core::text::printable_line(&label)
    }
}

impl<'a> Pair<'a> {
    fn new(a: &Work<'a>, b: &Work<'a>, thousandths: u16) -> Self {
        Self {
            a: a.id.to_owned(),
            b: b.id.to_owned(),
            score: f64::from(thousandths) / 1000.0,
            passages: passage::passages(a, b),
            labels: [a.label(), b.label()],
        }
    }
}

/// The pairs with their passages, as part of a page.
#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "similar.html")]
pub struct Section<'a> {
    likenesses: &'a Likenesses<'a>,
    /// Whether it has the page to itself.
    alone: bool,
}

impl Likenesses<'_> {
    pub fn count(&self) -> usize {
        self.pairs.len() + self.sources.len() + self.unlisted
    }

    pub(super) fn section(&self) -> Section<'_> {
        Section { likenesses: self, alone: false }
    }

    pub fn page(&self) -> String {
        html::page("Similar submissions", &Section { likenesses: self, alone: true }, &[])
    }
}
