//! All that a student may see. Pages and exports are made from this type alone, and it is the one
//! place where hidden levels are masked.

use std::sync::LazyLock;

use askama::Template;

use super::Assignment;
use super::attention::WrongFile;
use super::marks::{LevelMark, Mark, Review, Status};
use super::markup::with_code;
use super::play::ShownMatch;
use crate::core::engine::{FaultKind, Seed};
use crate::core::pack::{Level, Points};
use crate::core::shell;
use crate::core::text::{self, printable, printable_line};
use crate::html::{self, Shell};

const REASON_BYTES: usize = 500;

static PLAIN_SHELL: LazyLock<Shell> = LazyLock::new(|| Shell::new(&[]));
static SHELL_WITH_PLAYER: LazyLock<Shell> = LazyLock::new(|| Shell::new(&[html::PLAYER]));

pub struct Feedback {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub status: Status,
    /// A sentence on why the status is not `graded`.
    pub caveat: Option<String>,
    /// A sentence on why the script may be the wrong file.
    pub wrong_file: Option<String>,
    pub points: Points,
    pub max_points: Points,
    pub is_adjusted: bool,
    pub note: Option<String>,
    /// One for each of the assignment's levels.
    pub levels: Vec<LevelFeedback>,
}

pub struct LevelFeedback {
    pub id: String,
    pub verdict: Verdict,
    pub points: Points,
    pub max_points: Points,
    /// None for a hidden level.
    pub visible: Option<Visible>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Cleared,
    Failed,
    /// The teacher has to look at the result.
    Review,
    /// There was no script to play it.
    Unplayed,
}

pub struct Visible {
    pub title: String,
    pub star: bool,
    /// None if the level was cleared, or there was no script to play it.
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub reason: String,
    pub diagnostic: Option<String>,
    /// Plays the failure again.
    pub command: String,
    /// The match that is worth a replay.
    shown_match: Option<Seed>,
}

impl Feedback {
    pub fn new(assignment: &Assignment<'_>, mark: &Mark<'_>) -> Self {
        let student = mark.student;
        let level = |(place, level): (usize, &&Level)| {
            let played = mark.levels.get(place);
            let visible = || Visible {
                title: level.title.clone(),
                star: played.is_some_and(|played| played.report.star),
                failure: played
                    .zip(student.script())
                    .filter(|(played, _)| !played.report.cleared)
                    .map(|(played, script)| Failure::new(assignment, played, &script.files[0].name)),
            };
            LevelFeedback {
                id: level.id.clone(),
                verdict: match played {
                    None => Verdict::Unplayed,
                    Some(played) if played.review.is_some() => Verdict::Review,
                    Some(played) if played.report.cleared => Verdict::Cleared,
                    Some(_) => Verdict::Failed,
                },
                points: played.map_or(Points::ZERO, LevelMark::points),
                max_points: level.points,
                visible: (!level.hidden).then(visible),
            }
        };
        let caveat = match mark.status {
            Status::Graded => None,
            // The teacher's reason may come from a hidden level.
            Status::Review => {
                Some("This mark is not final: your teacher has to look at one of the results.".into())
            }
            // So may this one name a classmate, or a classmate's file.
            Status::Ambiguous if student.is_disputed => {
                Some("Nothing was graded yet: your teacher has to check which work is yours.".into())
            }
            Status::Missing | Status::Ambiguous => {
                mark.why.as_ref().map(|why| format!("Nothing was graded: {}.", printable_line(why)))
            }
        };
        let wrong_file = WrongFile::of(assignment, mark).map(|wrong| {
            let what = match wrong {
                WrongFile::Starter => "is the starter, unchanged".to_owned(),
                WrongFile::OtherPack(other) => {
                    let other = printable_line(&text::shortened(&other, 100));
                    format!(
                        "is for another pack, `{other}`, and this assignment is `{}`",
                        assignment.pack.name
                    )
                }
            };
            format!("This script {what}. If you handed in the wrong file, tell your teacher.")
        });
        Self {
            id: student.id.clone(),
            name: printable_line(&student.name),
            late: student.late,
            status: mark.status,
            caveat,
            wrong_file,
            points: mark.points,
            max_points: assignment.max_mark(),
            is_adjusted: mark.adjusted.is_some(),
            note: mark.note.as_ref().map(|note| printable(note).into_owned()),
            levels: assignment.levels.iter().enumerate().map(level).collect(),
        }
    }

    /// The mark, unless a gradebook should be left blank.
    pub fn final_points(&self) -> Option<Points> {
        (self.status == Status::Graded).then_some(self.points)
    }

    /// `Cleared 7 of 8 levels`.
    pub fn summary(&self) -> String {
        let cleared = self.levels.iter().filter(|level| level.is_cleared()).count();
        format!("Cleared {cleared} of {}", text::count(self.levels.len(), "level"))
    }

    /// Whether `text` starts as a [`summary`](Self::summary) does.
    pub fn is_summary(text: &str) -> bool {
        let words: Vec<&str> = text.splitn(5, ' ').collect();
        matches!(words[..], ["Cleared", _, "of", _, levels] if levels.starts_with("level"))
    }

    /// Before any scaling or adjusting.
    pub fn level_points(&self) -> Points {
        self.levels.iter().map(|level| level.points).sum()
    }

    /// The first failure that has something to show.
    pub fn shown_match(&self) -> Option<ShownMatch> {
        let mut levels = self.levels.iter().enumerate();
        levels
            .find_map(|(level, feedback)| Some(ShownMatch { level, seed: feedback.failure()?.shown_match? }))
    }

    /// `player` is the HTML of [`shown_match`](Self::shown_match).
    pub fn page(&self, assignment: &Assignment<'_>, player: Option<&str>) -> String {
        let mut failures: Vec<Shown<'_>> = Vec::new();
        for (place, level) in self.levels.iter().enumerate() {
            let Some(failure) = level.failure() else { continue };
            let same_fault = |shown: &&mut Shown<'_>| {
                failure.diagnostic.is_some() && shown.failure.diagnostic == failure.diagnostic
            };
            match failures.iter_mut().find(same_fault) {
                Some(shown) => shown.also.push(level.label()),
                None => {
                    let player = player
                        .filter(|_| self.shown_match().is_some_and(|shown_match| shown_match.level == place));
                    failures.push(Shown { level, failure, also: Vec::new(), player });
                }
            }
        }
        let title = &printable_line(assignment.title());
        let has_player = failures.iter().any(|shown| shown.player.is_some());
        let shell = if has_player { &SHELL_WITH_PLAYER } else { &PLAIN_SHELL };
        shell.around(&format!("{title}: {}", self.name), &Page { title, feedback: self, failures })
    }
}

impl LevelFeedback {
    pub fn is_cleared(&self) -> bool {
        self.verdict == Verdict::Cleared
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.visible.as_ref()?.failure.as_ref()
    }

    pub fn label(&self) -> &str {
        self.visible.as_ref().map_or(&self.id, |visible| &visible.title)
    }

    pub fn has_star(&self) -> bool {
        self.visible.as_ref().is_some_and(|visible| visible.star)
    }

    /// The verdict and all that explains it, as plain text.
    pub fn account(&self) -> String {
        match self.failure() {
            Some(Failure { reason, diagnostic, command, .. }) => {
                let diagnostic = diagnostic.as_ref().map_or_else(String::new, |shown| format!("{shown}\n\n"));
                format!("{reason}\n\n{diagnostic}To see it again: {command}")
            }
            None => match self.verdict {
                Verdict::Cleared => "Cleared.",
                Verdict::Failed => "Not cleared.",
                Verdict::Review => "Under review: your teacher has to look at this result.",
                Verdict::Unplayed => "Not played.",
            }
            .to_owned(),
        }
    }
}

impl Failure {
    fn new(assignment: &Assignment<'_>, played: &LevelMark, script: &str) -> Self {
        let reason = match played.review {
            Some(Review::PackFault) => "one of the level's own scripts faulted, which is not your mistake",
            _ => played.report.why.as_deref().unwrap_or_default(),
        };
        let failed = played.report.matches.first();
        let seed = failed.map_or(assignment.seed, |failed| Seed(failed.seed));
        // Without a failed match, it is the level's totals that fall short.
        let extent = match (failed, assignment.matches) {
            _ if played.is_exercise => String::new(),
            (Some(_), _) => " --matches 1 --trace".to_owned(),
            (None, matches) => matches.map_or_else(String::new, |matches| format!(" --matches {matches}")),
        };
        let script = if script.starts_with('-') { format!("./{script}") } else { script.to_owned() };
        let (pack, level) = (option("--pack", &assignment.pack.name), option("--level", &played.report.id));
        let error = failed.and_then(|failed| failed.error.as_ref());
        let never_began = error.is_some_and(|error| error.kind == FaultKind::Syntax);
        Self {
            reason: printable_line(&text::shortened(reason, REASON_BYTES)),
            diagnostic: played.diagnostic.clone(),
            command: format!("rhaid run {} {pack} {level} --seed {seed}{extent}", shell::word(&script)),
            shown_match: (played.review.is_none() && !never_began && !played.is_exercise).then_some(seed),
        }
    }
}

/// A flag and its value, for a shell.
pub fn option(name: &str, value: &str) -> String {
    format!("{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell::word(value))
}

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "feedback.html")]
struct Page<'a> {
    title: &'a str,
    feedback: &'a Feedback,
    failures: Vec<Shown<'a>>,
}

struct Shown<'a> {
    level: &'a LevelFeedback,
    failure: &'a Failure,
    /// Later levels with the very same fault.
    also: Vec<&'a str>,
    player: Option<&'a str>,
}

impl Page<'_> {
    fn level_maximum(&self) -> Points {
        self.feedback.levels.iter().map(|level| level.max_points).sum()
    }
}
