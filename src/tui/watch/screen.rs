//! The watch screen's state, and how news and time change it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;
use ratatui::Frame;

use super::coaching::Coaching;
use super::console::Console;
use super::course::Course;
use super::profiling::Profiling;
use super::showing::Showing;
use super::{News, Selection};
use crate::core::engine::{Fault, FaultKind, Seed};
use crate::core::error::Error;
use crate::core::judge::LevelResult;
use crate::core::progress::Progress;
use crate::core::report::tested::Tested;
use crate::core::script::Findings;
use crate::host::runner::Runner;
use crate::tui::pane::Pages;
use crate::tui::terminal::{BackgroundTask, Flow, Post, Screen};
use crate::tui::viewer::{Playback, RecordedMatch};
use crate::watch::Snapshot;

/// A level that has just been cleared stays on show for this long at most, before the next one comes up.
const MOST_WAIT_AFTER_CLEARING: Duration = Duration::from_secs(5);
/// And for this long once its match has ended.
const WAIT_AFTER_MATCH: Duration = Duration::from_millis(1500);
/// An exercise has no match, and stays for this long.
const WAIT_AFTER_TESTS: Duration = Duration::from_secs(3);

/// How long the match on show may be out of date before the screen says so. Sooner would only flicker.
const RECORDING_GRACE: Duration = Duration::from_millis(150);

/// The pages of text under the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Brief,
    Turn,
    Problems,
    Tests,
    Coach,
    Profile,
    Console,
}

pub struct Watching {
    pub script: PathBuf,
    pub runner: Arc<Runner>,
    pub post: Post<News>,
    selection: Selection,
    /// Why nothing can be played, as coloured text.
    pub stuck: Option<String>,
    pub course: Option<Course>,
    /// The selected level's, as coloured text.
    pub problems: String,
    /// The messages of the warnings that the last run found.
    known_warnings: Vec<String>,
    pub showing: Option<Showing>,
    recording_task: BackgroundTask,
    /// When the match that is awaited will be late.
    recording_due: Option<Instant>,
    pub recording_is_late: bool,
    /// When the next level comes up.
    pub moving_on: Option<Instant>,
    pub progress: Progress,
    /// Shown until the next key.
    pub notices: Vec<String>,
    pub pages: Pages<Page>,
    pub console: Console,
    pub coaching: Coaching,
    pub profiling: Profiling,
    pub helping: bool,
    /// Whether a hint has just been asked for, and so comes before the scene and the log.
    pub reading_hint: bool,
    pub failure: Option<Error>,
}

impl Watching {
    pub fn new(script: &Path, runner: Arc<Runner>, post: Post<News>, selection: Selection) -> Self {
        Self {
            script: script.to_owned(),
            runner,
            post,
            selection,
            stuck: None,
            course: None,
            problems: String::new(),
            known_warnings: Vec::new(),
            showing: None,
            recording_task: BackgroundTask::default(),
            recording_due: None,
            recording_is_late: false,
            moving_on: None,
            progress: Progress::default(),
            notices: Vec::new(),
            pages: Pages::new(Page::Brief),
            console: Console::default(),
            coaching: Coaching::default(),
            profiling: Profiling::default(),
            helping: false,
            reading_hint: false,
            failure: None,
        }
    }

    pub fn select(&mut self, level: usize) {
        let Some(course) = &mut self.course else { return };
        course.selected = level;
        self.selection.set(&course.level().id);
        self.problems = course.problems();
        // Whoever is reading a profile wants to compare the levels'.
        if self.pages.current() != Page::Profile {
            self.pages.open(Page::Brief);
        }
        self.console.close();
        self.retire_match();
        self.record_default_match();
    }

    /// Another level's match is left up only for the moment that recording_task usually takes.
    pub fn playback(&self) -> Option<&Playback> {
        let level = self.course.as_ref()?.level();
        let showing =
            self.showing.as_ref().filter(|showing| showing.level == level.id || !self.recording_is_late);
        showing.filter(|_| !level.is_exercise()).map(|showing| &showing.playback)
    }

    fn await_recording(&mut self) {
        self.recording_due.get_or_insert(Instant::now() + RECORDING_GRACE);
    }

    fn stop_awaiting_recording(&mut self) {
        (self.recording_due, self.recording_is_late) = (None, false);
    }

    fn retire_match(&mut self) {
        self.await_recording();
        self.showing.iter_mut().for_each(|showing| showing.stale = true);
        self.recording_task = BackgroundTask::default();
        self.moving_on = None;
        self.coaching = Coaching::default();
        self.profiling = Profiling::default();
        self.console.forget_variables();
    }

    /// The fault, or the match that the user picked, or the first failure, or the one that was on show.
    fn record_default_match(&mut self) {
        let Some(course) = &self.course else { return };
        let Some(result) = course.result(course.selected) else { return };
        // An exercise has no match, and one that timed out would keep a worker busy for as long again.
        if course.level().is_exercise() || result.timed_out() {
            let done_here = course.standings.is_cleared(course.level()) && !course.pinned;
            self.moving_on = done_here.then(|| Instant::now() + WAIT_AFTER_TESTS);
            self.showing = None;
            self.stop_awaiting_recording();
            return;
        }
        let first = course.trial().seed;
        let played = first..first.plus(result.tally.played);
        let earlier =
            self.showing.as_ref().filter(|old| old.level == course.level().id && played.contains(&old.seed));
        let picked = earlier.filter(|old| old.picked && result.fault().is_none()).map(|old| old.seed);
        let failure = result.first_failure().map(|record| record.seed);
        self.record_match(picked.or(failure).or(earlier.map(|old| old.seed)).unwrap_or(first));
    }

    pub fn record_match(&mut self, seed: Seed) {
        self.await_recording();
        let Some(course) = &self.course else { return };
        let (runner, trial) = (Arc::clone(&self.runner), course.trial().clone());
        self.recording_task = BackgroundTask::start(&self.post, move |post, cancel| {
            post.send(runner.record_match(&trial, seed, cancel).map_or_else(News::Failed, |record| {
                News::Recorded(seed, Box::new(Playback::new(RecordedMatch::of(record, &trial.script))))
            }));
        });
    }

    fn start_run(&mut self, snapshot: Arc<Snapshot>) {
        (self.stuck, self.reading_hint) = (None, false);
        self.retire_match();
        match &mut self.course {
            Some(course) if course.goes_on_in(&snapshot) => {
                let edited = course.edited_in(&snapshot);
                course.begin(snapshot);
                course.authoring = edited.is_some();
                course.pinned |= course.authoring;
                course.settled |= course.authoring;
                if let Some(edited) = edited.filter(|&edited| edited != course.selected) {
                    self.select(edited);
                }
            }
            _ => {
                (self.course, self.showing) = (Some(Course::new(snapshot)), None);
                self.select(0);
            }
        }
    }

    fn enter_result(&mut self, level: usize, result: LevelResult) {
        let Some(course) = &mut self.course else { return };
        course.enter(level, result);
        let open = course.first_open().filter(|_| !course.pinned);
        // At the start it moves on through the cleared levels; later it goes back to one that broke.
        let moved =
            open.filter(|&open| open != course.selected && (!course.settled || open < course.selected));
        let arrived = moved.unwrap_or(course.selected);
        let answered = course.result(arrived).is_some();
        course.settled |= answered;
        if let Some(moved) = moved {
            self.select(moved);
        } else if level == arrived {
            self.problems = course.problems();
            self.record_default_match();
        } else {
            return;
        }
        self.open_page_for_verdict();
    }

    fn open_page_for_verdict(&mut self) {
        let result = self.course.as_ref().and_then(|course| course.result(course.selected));
        // The profile is what tells how to get under a limit.
        let is_in_hand =
            |fault: &Fault| fault.kind == FaultKind::Limit && self.pages.current() == Page::Profile;
        if result.and_then(|result| result.fault()).is_some_and(|fault| !is_in_hand(fault)) {
            self.pages.open(Page::Problems);
        } else if self.pages.current() == Page::Problems {
            self.pages.open(Page::Brief);
        }
    }

    fn enter_tests(&mut self, tested: Option<Box<Tested>>) {
        if tested.is_none() && self.pages.current() == Page::Tests {
            self.pages.open(Page::Brief);
        }
        if let Some(course) = &mut self.course {
            course.enter_tests(tested);
        }
    }

    fn finish_run(&mut self, findings: Findings) {
        let Some(course) = &mut self.course else { return };
        let warnings: Vec<String> =
            findings.errors.iter().chain(&findings.warnings).map(|fault| fault.message.clone()).collect();
        course.findings = Some(findings);
        self.problems = course.problems();
        let new = warnings.iter().any(|warning| !self.known_warnings.contains(warning));
        if new && self.pages.current() == Page::Brief && !course.standings.is_cleared(course.level()) {
            self.pages.open(Page::Problems);
        }
        if course.broke_a_test && self.pages.current() == Page::Brief {
            self.pages.open(Page::Tests);
        }
        self.known_warnings = warnings;
        self.consult_coach();
    }

    fn show(&mut self, seed: Seed, mut playback: Playback) {
        let Some(course) = &self.course else { return };
        let level = course.level().id.clone();
        let mut picked = false;
        if let Some(old) = self.showing.take() {
            playback.keep_speed_of(&old.playback);
            picked = !old.stale;
            if (&old.level, old.seed) == (&level, seed) && old.stale {
                picked = old.picked;
                playback.succeed(&old.playback);
            }
        }
        let is_held = course.pinned || self.pages.current() == Page::Profile;
        let done_here = course.standings.is_cleared(course.level()) && !is_held;
        self.moving_on = (done_here && !picked && !playback.is_paused())
            .then(|| Instant::now() + MOST_WAIT_AFTER_CLEARING);
        self.showing = Some(Showing { level, seed, picked, stale: false, playback });
        self.stop_awaiting_recording();
        self.hurry_on();
        self.consult_coach();
    }

    fn hurry_on(&mut self) {
        if self.showing.as_ref().is_some_and(|showing| showing.playback.is_over()) {
            self.moving_on = self.moving_on.map(|due| due.min(Instant::now() + WAIT_AFTER_MATCH));
        }
    }

    /// Only once the run is over, since a coach's first answer may keep every core busy for a while.
    fn consult_coach(&mut self) {
        if let Some((course, showing)) = self.course.as_ref().zip(self.showing.as_ref())
            && course.findings.is_some()
            && !showing.stale
        {
            self.coaching.consult(course.trial(), showing.seed, &self.runner, &self.post);
        }
    }

    /// Starts whatever work the open page needs.
    fn fill_page(&mut self) {
        let Some(course) = self.course.as_ref().filter(|_| self.stuck.is_none()) else { return };
        match (self.pages.current(), self.showing.as_ref().filter(|showing| !showing.stale)) {
            (Page::Profile, _) => self.profiling.start(course, &self.runner, &self.post),
            (Page::Console, Some(showing)) => {
                self.console.look(course.trial(), showing, &self.runner, &self.post)
            }
            _ => {}
        }
    }
}

impl Screen for Watching {
    type News = News;

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.lay_out(frame);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let flow = self.obey(key);
        self.fill_page();
        flow
    }

    fn paste(&mut self, text: &str) {
        self.console.paste(text);
    }

    fn news(&mut self, news: News) -> Flow {
        match news {
            News::Stuck(why) => {
                self.stuck = Some(why);
                self.console.close();
                self.pages.open(Page::Brief);
                self.retire_match();
            }
            News::Started(snapshot) => self.start_run(snapshot),
            News::Tested(tested) => self.enter_tests(tested),
            News::Advanced(level, tally) => self.course.iter_mut().for_each(|it| it.so_far[level] = tally),
            News::Played(level, result) => self.enter_result(level, result),
            News::Finished(findings) => self.finish_run(findings),
            News::ProgressSaved(progress, notices) => {
                self.progress = progress;
                self.notices.extend(notices.iter().map(ToString::to_string));
            }
            News::Recorded(seed, playback) => self.show(seed, *playback),
            News::Answered(answer) => self.console.answer(answer),
            News::Listed(answer) => self.console.list(answer),
            News::Profiled(result) => self.profiling.hear(result),
            News::Advised(review) => self.coaching.hear(review),
            News::Failed(error) => {
                self.failure = Some(error);
                return Flow::Quit;
            }
        }
        self.fill_page();
        Flow::Continue
    }

    fn alarm(&self) -> Option<Instant> {
        let showing = self.showing.as_ref().filter(|showing| !showing.stale);
        showing
            .and_then(|showing| showing.playback.alarm())
            .into_iter()
            .chain(self.moving_on)
            .chain(self.recording_due)
            .min()
    }

    fn tick(&mut self) {
        self.recording_is_late |= self.recording_due.take_if(|due| *due <= Instant::now()).is_some();
        self.showing.iter_mut().for_each(|showing| showing.playback.tick());
        self.hurry_on();
        if self.moving_on.take_if(|due| *due <= Instant::now()).is_some()
            && let Some(next) = self.course.as_ref().and_then(Course::first_open)
        {
            self.select(next);
        }
        self.fill_page();
    }
}
