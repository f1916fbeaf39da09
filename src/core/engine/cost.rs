//! How many operations a script used, and where they went.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::core::text::grouped;

/// One script's operations in one match, and the limits that it had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    pub ops: u64,
    /// In its costliest call.
    pub peak_ops: u64,
    pub turn_limit: u64,
    pub match_limit: u64,
}

impl Cost {
    /// `1,204 of 1,000,000 operations`.
    pub fn of_call(&self, ops: u64) -> String {
        format!("{} of {} operations", grouped(ops), grouped(self.turn_limit))
    }

    /// `9,310 of 50,000,000 operations; the costliest call took 1,204 of 1,000,000`.
    pub fn summary(&self) -> String {
        let [ops, match_limit, peak, turn_limit] =
            [self.ops, self.match_limit, self.peak_ops, self.turn_limit].map(grouped);
        format!("{ops} of {match_limit} operations; the costliest call took {peak} of {turn_limit}")
    }
}

/// A line of a script. `file` 0 is the script itself, and the rest are its imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: u16,
    pub line: u32,
}

/// A function, a closure or a file's top level, by the place where its code begins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Routine {
    pub start: SourceLine,
    pub column: u32,
    pub kind: RoutineKind,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RoutineKind {
    Function(String),
    Closure,
    TopLevel,
}

impl Routine {
    /// A function's own name. The other kinds have a description, with a space in it.
    pub fn name(&self) -> &str {
        match &self.kind {
            RoutineKind::Function(name) => name,
            RoutineKind::Closure => super::CallSite::CLOSURE,
            RoutineKind::TopLevel => "the top level",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoutineCost {
    pub calls: u64,
    /// Its own: those of the script's functions that it called are left out.
    pub ops: u64,
}

/// Where one script's operations went. Each operation is counted for one routine and for one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    routines: BTreeMap<Routine, RoutineCost>,
    lines: BTreeMap<SourceLine, u64>,
}

impl Profile {
    pub fn add_routine(&mut self, routine: Routine, cost: RoutineCost) {
        let total = self.routines.entry(routine).or_default();
        total.calls += cost.calls;
        total.ops += cost.ops;
    }

    pub fn add_line(&mut self, line: SourceLine, ops: u64) {
        *self.lines.entry(line).or_default() += ops;
    }

    /// Adds more matches of the same script.
    pub fn merge(&mut self, other: Self) {
        other.routines.into_iter().for_each(|(routine, cost)| self.add_routine(routine, cost));
        other.lines.into_iter().for_each(|(line, ops)| self.add_line(line, ops));
    }

    /// Leaves out all but the first `count` files. An exercise's tests come after the player's own.
    pub fn keep_files(&mut self, count: usize) {
        self.routines.retain(|routine, _| usize::from(routine.start.file) < count);
        self.lines.retain(|line, _| usize::from(line.file) < count);
    }

    pub fn ops(&self) -> u64 {
        self.lines.values().sum()
    }

    /// Costliest first, and then in the order of the source.
    pub fn routines(&self) -> Vec<(&Routine, RoutineCost)> {
        let mut routines: Vec<_> = self.routines.iter().map(|(routine, &cost)| (routine, cost)).collect();
        routines.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.ops));
        routines
    }

    /// Costliest first, and then in the order of the source.
    pub fn lines(&self) -> Vec<(SourceLine, u64)> {
        let mut lines: Vec<_> = self.lines.iter().map(|(&line, &ops)| (line, ops)).collect();
        lines.sort_by_key(|&(_, ops)| std::cmp::Reverse(ops));
        lines
    }
}
