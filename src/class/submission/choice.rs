//! Which of a student's scripts is graded.

use super::scripts::ScriptFile;
use crate::class::layout::Attempt;
use crate::class::{Reading, outline};

pub enum Choice<'s, 'a> {
    None,
    One(&'s ScriptFile<'a>),
    /// No rule chooses between these.
    Tied(Vec<&'s ScriptFile<'a>>),
    /// These were handed in apart and in no known order, so they may be different people's.
    Disputed(Vec<&'s ScriptFile<'a>>),
}

pub fn choose<'s, 'a>(all: &'s [ScriptFile<'a>], reading: &Reading<'_>) -> Choice<'s, 'a> {
    let is_ordered =
        |file: &ScriptFile<'_>| file.claim().upload.is_some() || file.claim().attempt.time().is_some();
    let is_current =
        |file: &&ScriptFile<'_>| !is_ordered(file) || !all.iter().any(|other| other.replaces(file));
    let mut rivals = Rivals(all.iter().filter(is_current).collect());
    let is_entry = |file: &ScriptFile<'_>| reading.entry.is_some_and(|name| file.is_copy_of(name));
    let is_named_like_starter =
        |file: &ScriptFile<'_>| reading.starter_name.is_some_and(|name| file.is_copy_of(name));

    let by_turn = !reading.has_no_match && rivals.0.iter().any(|file| file.handed.file.is_playable());
    let is_answer = |file: &ScriptFile<'_>| match by_turn {
        true => file.handed.file.is_playable(),
        false => reading.answers_exercise(file.handed.file.script_bytes()),
    };

    rivals.prefer(|file| is_entry(file) || is_named_like_starter(file) || is_answer(file));
    let is_undated = rivals.0.iter().any(|file| matches!(file.claim().attempt, Attempt::Undated(_)));
    if is_undated && rivals.differ_in(|file| &file.claim().attempt) {
        return Choice::Disputed(rivals.0);
    }
    rivals.prefer(is_entry);
    rivals.prefer(|file| !file.is_untouched_starter(all, reading));
    rivals.prefer(|file| !file.is_misnamed());
    let latest = rivals.0.iter().filter_map(|&file| file.claim().attempt.time()).max();
    rivals.prefer(|file| file.claim().attempt.time() == latest);
    rivals.prefer(|file| reading.entry.is_some_and(|name| file.is_named(name)));
    // A name says which of one project's files is the main one, but not which of two uploads is meant.
    if !rivals.differ_in(|file| file.zip()) {
        rivals.prefer(|file| file.handed.file.script_bytes().and_then(outline::signature).is_some());
        rivals.prefer(is_named_like_starter);
    }
    match rivals.0[..] {
        [] => Choice::None,
        [only] => Choice::One(only),
        _ => Choice::Tied(rivals.0),
    }
}

/// The scripts that could still be the one.
struct Rivals<'s, 'a>(Vec<&'s ScriptFile<'a>>);

impl<'s, 'a> Rivals<'s, 'a> {
    /// Drops those that fail `rule`, unless all do.
    fn prefer(&mut self, rule: impl Fn(&ScriptFile<'a>) -> bool) {
        if self.0.len() > 1 {
            let preferred: Vec<_> = self.0.iter().copied().filter(|file| rule(file)).collect();
            if !preferred.is_empty() {
                self.0 = preferred;
            }
        }
    }

    fn differ_in<T: PartialEq>(&self, key: impl Fn(&'s ScriptFile<'a>) -> T) -> bool {
        self.0.windows(2).any(|pair| key(pair[0]) != key(pair[1]))
    }
}
