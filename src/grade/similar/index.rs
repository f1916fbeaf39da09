//! Which scripts hold each fingerprint, so that one script is quickly scored against all the others.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::prints::{Digest, Print, View};
use crate::core::script::Script;
use crate::core::text::printable_line;

/// Fewer shared fingerprints, which is about 30 tokens, are no evidence whatever their share.
const LEAST_SHARED: usize = 8;

/// A student's script, or a source.
pub struct Work<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// The members of a team have the same.
    pub file: Option<&'a str>,
    pub script: &'a Script,
    /// For each view.
    pub prints: [Vec<Print>; 2],
}

impl Work<'_> {
    pub fn label(&self) -> String {
        let Self { id, name, .. } = self;
        printable_line(&if name == id { (*id).to_owned() } else { format!("{name} ({id})") })
    }
}

/// How alike two works are. The most alike sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Comparison {
    thousandths: Reverse<u16>,
    shared: Reverse<usize>,
    pub a: usize,
    pub b: usize,
    pub view: View,
}

impl Comparison {
    pub fn score(&self) -> f64 {
        f64::from(self.thousandths.0) / 1000.0
    }
}

pub struct Index<'w, 'a> {
    pub works: &'w [Work<'a>],
    /// For each view.
    tables: [Table; 2],
}

#[derive(Default)]
struct Table {
    /// For each work, its distinct prints that count.
    digests: Vec<Vec<Digest>>,
    /// For each print that counts, the works that hold it, in order.
    holders: HashMap<Digest, Vec<usize>>,
}

impl<'w, 'a> Index<'w, 'a> {
    pub fn of(works: &'w [Work<'a>]) -> Self {
        let table = |view: View| {
            let mut table = Table::default();
            for (place, work) in works.iter().enumerate() {
                let digests: HashSet<Digest> =
                    work.prints[view as usize].iter().map(|print| print.digest).collect();
                digests.iter().for_each(|&digest| table.holders.entry(digest).or_default().push(place));
                table.digests.push(digests.into_iter().collect());
            }
            table
        };
        Self { works, tables: View::BOTH.map(table) }
    }

    /// Leaves out the prints that too many submissions hold. `most` is given the number of submissions,
    /// and says how many is not too many. A team's submission counts once.
    pub fn without_common(works: &'w [Work<'a>], most: impl Fn(usize) -> usize) -> Self {
        let mut files = HashSet::new();
        let is_counted: Vec<bool> = works.iter().map(|work| files.insert(work.file)).collect();
        let (mut index, most) = (Self::of(works), most(files.len()));
        for Table { digests, holders } in &mut index.tables {
            holders.retain(|_, places| places.iter().filter(|&&place| is_counted[place]).count() <= most);
            digests.iter_mut().for_each(|digests| digests.retain(|digest| holders.contains_key(digest)));
        }
        index
    }

    /// Those of the works at `others` that score `threshold` or more against the one at `a`, in order.
    pub fn compare(&self, a: usize, others: Range<usize>, threshold: f64) -> Vec<Comparison> {
        let shared = self.tables.each_ref().map(|Table { digests, holders }| {
            let mut shared = vec![0; self.works.len()];
            for places in digests[a].iter().map(|digest| &holders[digest]) {
                places[places.partition_point(|&b| b < others.start)..].iter().for_each(|&b| shared[b] += 1);
            }
            shared
        });
        let in_view = |b: usize, view: View| {
            let (shared, digests) = (shared[view as usize][b], &self.tables[view as usize].digests);
            let score = shared as f64 / (digests[a].len() as f64 * digests[b].len() as f64).sqrt();
            let thousandths = Reverse((score * 1000.0).round() as u16);
            let counts = shared >= LEAST_SHARED && score >= threshold;
            counts.then_some(Comparison { thousandths, shared: Reverse(shared), a, b, view })
        };
        let best = |b| View::BOTH.into_iter().filter_map(|view| in_view(b, view)).min();
        others.filter_map(best).filter(|pair| self.works[a].file != self.works[pair.b].file).collect()
    }

    /// The prints of a work that count, in the order of its text.
    pub fn prints(&self, work: usize, view: View) -> Vec<&'w Print> {
        let holders = &self.tables[view as usize].holders;
        self.works[work].prints[view as usize]
            .iter()
            .filter(|print| holders.contains_key(&print.digest))
            .collect()
    }

    pub fn leaves_out_some_of(&self, work: usize) -> bool {
        View::BOTH
            .into_iter()
            .any(|view| self.prints(work, view).len() < self.works[work].prints[view as usize].len())
    }

    /// Whether not even an exact copy of it would be listed.
    pub fn is_too_short(&self, work: usize) -> bool {
        self.tables.iter().all(|table| table.digests[work].len() < LEAST_SHARED)
    }
}
