//! Students whose scripts are alike in code that most of the class has.
//!
//! Such code may come from a lecture, so it makes no pairs. But in a small class it may as well be one
//! script that was passed round, so those who share it are listed together, once.

use std::collections::BTreeMap;

use super::findings::{Group, Pair};
use super::index::{Comparison, Index};

pub struct Groups {
    alike: Sets,
    identical: Sets,
    /// For each student, the best of their comparisons with later students.
    closest: Vec<Option<Comparison>>,
}

impl Groups {
    pub fn new(students: usize) -> Self {
        Self { alike: Sets::new(students), identical: Sets::new(students), closest: vec![None; students] }
    }

    pub fn join(&mut self, pair: Comparison) {
        self.alike.join(pair.a, pair.b);
        if pair.score() == 1.0 {
            self.identical.join(pair.a, pair.b);
        }
        let closest = &mut self.closest[pair.a];
        *closest = Some(closest.map_or(pair, |closest| closest.min(pair)));
    }

    pub fn list<'a>(mut self, index: &Index<'_, 'a>) -> Vec<Group<'a>> {
        let identical = self.identical.of_several();
        let ids = |members: &Vec<usize>| members.iter().map(|&member| index.works[member].id).collect();
        let group = |members: Vec<usize>| {
            let closest = members.iter().filter_map(|&member| self.closest[member]).min()?;
            Some(Group {
                students: ids(&members),
                identical: identical.iter().filter(|set| members.contains(&set[0])).map(ids).collect(),
                closest: Pair::new(index, closest),
                labels: members.iter().map(|&member| index.works[member].label()).collect(),
            })
        };
        let mut groups: Vec<Group<'a>> = self.alike.of_several().into_iter().filter_map(group).collect();
        groups.sort_by(|a, b| b.closest.score.total_cmp(&a.closest.score));
        groups
    }
}

/// Disjoint sets of students. Each student points at an earlier one of their set, and the first at itself.
struct Sets(Vec<usize>);

impl Sets {
    fn new(students: usize) -> Self {
        Self((0..students).collect())
    }

    fn first(&mut self, mut student: usize) -> usize {
        while self.0[student] != student {
            self.0[student] = self.0[self.0[student]];
            student = self.0[student];
        }
        student
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The sets that have more than one member.
    fn of_several(&mut self) -> Vec<Vec<usize>> {
        let mut sets: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        (0..self.0.len()).for_each(|student| sets.entry(self.first(student)).or_default().push(student));
        sets.into_values().filter(|set| set.len() > 1).collect()
    }
}
