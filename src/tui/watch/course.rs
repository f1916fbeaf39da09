//! The levels, how the latest save fared in each, and which one the user is on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::core::judge::{LevelResult, Tally, Trial, Verdict};
use crate::core::pack::Level;
use crate::core::report::tested::Tested;
use crate::core::report::{ScriptResult, diagnostics};
use crate::core::script::Findings;
use crate::tui::lesson::Lessons;
use crate::watch::{Change, Snapshot, Standings};

pub struct Course {
    pub snapshot: Arc<Snapshot>,
    pub lessons: Lessons,
    /// By level; None until this snapshot has played it.
    results: Vec<Option<LevelResult>>,
    /// By level: the matches that have been played while its result is awaited.
    pub so_far: Vec<Tally>,
    /// By level id: what stays on show, dimmed, until the new result comes.
    earlier: HashMap<String, Verdict>,
    pub standings: Standings,
    /// None until the run has finished.
    pub findings: Option<Findings>,
    /// The script's own tests, as they last ran.
    pub tested: Option<Box<Tested>>,
    /// Whether the latest save made one of them fail.
    pub broke_a_test: bool,
    pub selected: usize,
    /// Whether the user chose the selected level, so that it stays selected.
    pub pinned: bool,
    /// Whether the selection has found its first level.
    pub settled: bool,
    /// Whether there has been a save since the course began.
    pub saved: bool,
    /// Whether the latest save was an edit of the selected level.
    pub authoring: bool,
    /// By level id.
    hints_shown: HashMap<String, usize>,
    /// The levels whose hint for the star has been asked for.
    star_hints_shown: HashSet<String>,
}

impl Course {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let mut standings = Standings::default();
        standings.begin(&snapshot);
        Self {
            lessons: Lessons::new(snapshot.pack.game),
            results: vec![None; snapshot.levels.len()],
            so_far: vec![Tally::default(); snapshot.levels.len()],
            snapshot,
            earlier: HashMap::new(),
            standings,
            findings: None,
            tested: None,
            broke_a_test: false,
            selected: 0,
            pinned: false,
            settled: false,
            saved: false,
            authoring: false,
            hints_shown: HashMap::new(),
            star_hints_shown: HashSet::new(),
        }
    }

    /// Whether `snapshot` is a later state of this course, with the selected level still in it.
    pub fn goes_on_in(&self, snapshot: &Snapshot) -> bool {
        let (old, new) = (&self.snapshot.pack, &snapshot.pack);
        (&old.name, old.game) == (&new.name, new.game) && snapshot.find(&self.level().id).is_some()
    }

    /// The level that a pack's author is working on: the only one that is new or changed in `snapshot`.
    pub fn edited_in(&self, snapshot: &Snapshot) -> Option<usize> {
        let before: HashMap<&str, &Level> =
            self.snapshot.levels.iter().map(|level| (&*level.id, level)).collect();
        let unchanged = |new: &Level| {
            before.get(&*new.id).is_some_and(|old| {
                (&old.title, &old.brief, &old.hints, &old.teaches, &old.rules, old.goal, old.par)
                    == (&new.title, &new.brief, &new.hints, &new.teaches, &new.rules, new.goal, new.par)
            })
        };
        let mut edited = (0..snapshot.levels.len()).filter(|&at| !unchanged(&snapshot.levels[at]));
        edited.next().filter(|_| edited.next().is_none())
    }

    pub fn begin(&mut self, snapshot: Arc<Snapshot>) {
        let verdicts = self.snapshot.levels.iter().enumerate().filter_map(|(at, level)| {
            Some((level.id.clone(), self.verdict(at).or(self.earlier_verdict(at))?))
        });
        self.earlier = verdicts.collect();
        self.selected = snapshot.find(&self.level().id).unwrap_or(0);
        self.results = vec![None; snapshot.levels.len()];
        self.so_far = vec![Tally::default(); snapshot.levels.len()];
        self.findings = None;
        self.saved = true;
        self.standings.begin(&snapshot);
        self.snapshot = snapshot;
    }

    pub fn enter(&mut self, level: usize, result: LevelResult) {
        self.standings.enter(&self.snapshot.levels[level], &result);
        self.results[level] = Some(result);
        if level == self.selected
            && !self.authoring
            && self.standings.change(self.level()) == Some(Change::Gained)
        {
            self.pinned = false;
        }
    }

    pub fn enter_tests(&mut self, tested: Option<Box<Tested>>) {
        let failing = |tested: &Option<Box<Tested>>| -> Vec<String> {
            let ran = tested.iter().filter(|tested| tested.fault.is_none()).flat_map(|tested| &tested.tests);
            ran.filter(|test| !test.passed()).map(|test| test.name.clone()).collect()
        };
        let before = failing(&self.tested);
        self.broke_a_test = failing(&tested).iter().any(|name| !before.contains(name));
        self.tested = tested;
    }

    pub fn level(&self) -> &Level {
        &self.snapshot.levels[self.selected]
    }

    pub fn trial(&self) -> &Trial {
        &self.snapshot.trials[self.selected]
    }

    pub fn result(&self, level: usize) -> Option<&LevelResult> {
        self.results[level].as_ref()
    }

    pub fn verdict(&self, level: usize) -> Option<Verdict> {
        Some(self.result(level)?.verdict(&self.snapshot.levels[level]))
    }

    pub fn earlier_verdict(&self, level: usize) -> Option<Verdict> {
        self.earlier.get(&self.snapshot.levels[level].id).copied()
    }

    /// The first level that is not cleared, as far as is known.
    pub fn first_open(&self) -> Option<usize> {
        self.snapshot.levels.iter().position(|level| !self.standings.is_cleared(level))
    }

    /// Whether a finished run cleared all of several levels.
    pub fn is_complete(&self) -> bool {
        self.results.len() > 1 && self.findings.is_some() && self.first_open().is_none()
    }

    /// Where `n` goes: the first level not cleared, or else the next whose star is missing.
    pub fn next_goal(&self) -> Option<usize> {
        let mut later = (1..self.results.len()).map(|step| (self.selected + step) % self.results.len());
        let lacks_star = |&at: &usize| {
            self.snapshot.levels[at].par.is_some() && self.verdict(at).is_some_and(|verdict| !verdict.star)
        };
        self.first_open().or_else(|| later.find(lacks_star)).filter(|&goal| goal != self.selected)
    }

    pub fn hints_shown(&self) -> usize {
        self.hints_shown.get(&self.level().id).map_or(0, |&shown| shown.min(self.level().hints.len()))
    }

    fn lacks_only_star(&self) -> bool {
        self.level().par.is_some() && self.verdict(self.selected).is_some_and(|it| it.cleared && !it.star)
    }

    pub fn star_hint_shown(&self) -> Option<&str> {
        self.level().star_hint.as_deref().filter(|_| self.star_hints_shown.contains(&self.level().id))
    }

    pub fn offers_star_hint(&self) -> bool {
        self.lacks_only_star() && self.star_hint_shown().is_none()
    }

    /// Whoever has cleared the level needs no more hints on how to.
    pub fn show_hint(&mut self) {
        if self.lacks_only_star() {
            self.star_hints_shown.insert(self.level().id.clone());
        } else {
            self.hints_shown.insert(self.level().id.clone(), self.hints_shown() + 1);
        }
    }

    /// The selected level's fault and the script's warnings, as coloured text.
    pub fn problems(&self) -> String {
        diagnostics::render(&[ScriptResult {
            script: Arc::clone(&self.snapshot.script),
            findings: self.findings.clone().unwrap_or_default(),
            levels: Vec::from_iter(
                self.result(self.selected).map(|result| self.snapshot.played(self.selected, result)),
            ),
        }])
    }
}
