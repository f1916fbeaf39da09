//! Which submissions look alike. It gives evidence, and never a verdict.

mod dead_code;
mod findings;
mod groups;
mod index;
mod page;
mod passage;
mod prints;
mod source;

use std::collections::HashSet;

pub use self::findings::{CAUTION, Group, Likenesses, Pair};
use self::groups::Groups;
use self::index::{Comparison, Index, Work};
use self::prints::Fingerprinter;
pub use self::source::Source;
use crate::class::{self, Class};
use crate::core::pack::Pack;

/// What so few submissions share is never taken for common, even in a tiny class.
const FEW_SUBMISSIONS: usize = 3;

#[derive(Clone, Copy)]
pub struct Search {
    /// The least score worth listing.
    pub threshold: f64,
    /// The most to list, of pairs and again of sources.
    pub limit: usize,
}

impl Search {
    pub const DEFAULT: Self = Self { threshold: findings::USUAL_THRESHOLD, limit: 100 };

    pub fn run<'a>(&self, pack: &Pack, class: &'a Class, sources: &'a [Source]) -> Likenesses<'a> {
        let fingerprinter = Fingerprinter::new(pack);
        let work =
            |id, name, file, script| Work { id, name, file, script, prints: fingerprinter.prints(script) };
        let of_students = class.students.iter().filter_map(|student| {
            Some(work(&student.id, &student.name, student.file.as_deref(), student.script()?))
        });
        let mut works: Vec<Work<'a>> = of_students.collect();
        let students = works.len();
        works.extend(sources.iter().map(|source| work(&source.id, source.description, None, &source.script)));

        // Common code counts here: a solution that most of the class copied is still worth knowing of.
        let all = Index::of(&works);
        let closest = |a| all.compare(a, students..works.len(), self.threshold).into_iter().min();
        let mut sources: Vec<Comparison> = (0..students).filter_map(closest).collect();
        let mut found = sources.len();
        self.keep_best(&mut sources);

        let rare =
            Index::without_common(&works[..students], |submissions| FEW_SUBMISSIONS.max(submissions / 2));
        let (mut pairs, mut groups) = (Vec::new(), Groups::new(students));
        for a in 0..students {
            let theirs = rare.compare(a, a + 1..students, self.threshold);
            if rare.leaves_out_some_of(a) {
                let paired: HashSet<usize> = theirs.iter().map(|pair| pair.b).collect();
                let with_common = all.compare(a, a + 1..students, self.threshold).into_iter();
                with_common.filter(|pair| !paired.contains(&pair.b)).for_each(|pair| groups.join(pair));
            }
            found += theirs.len();
            pairs.extend(theirs);
            self.keep_best(&mut pairs);
        }

        let explain = |index: &Index<'_, 'a>, mut list: Vec<Comparison>| {
            list.sort();
            list.into_iter().map(|comparison| Pair::new(index, comparison)).collect()
        };
        let ambiguous =
            class.students.iter().filter(|student| matches!(student.work, class::Work::Ambiguous(_)));
        Likenesses {
            unlisted: found - pairs.len() - sources.len(),
            pairs: explain(&rare, pairs),
            sources: explain(&all, sources),
            groups: groups.list(&all),
            too_short: (0..students).filter(|&at| all.is_too_short(at)).map(|at| works[at].id).collect(),
            ambiguous: ambiguous.map(|student| student.id.as_str()).collect(),
            threshold: self.threshold,
        }
    }

    fn keep_best(&self, comparisons: &mut Vec<Comparison>) {
        if comparisons.len() > self.limit {
            comparisons.select_nth_unstable(self.limit);
            comparisons.truncate(self.limit);
        }
    }
}
