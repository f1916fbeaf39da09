//! What each key does on the watch screen.

use crossterm::event::{KeyCode, KeyEvent};

use super::screen::{Page, Watching};
use crate::core::engine::{FaultKind, Outcome};
use crate::host::progress;
use crate::tui::lines::KeyHint;
use crate::tui::pane::Pages;
use crate::tui::terminal::Flow;
use crate::tui::viewer::Playback;

const LEVEL_KEYS: [KeyHint<'static>; 6] = [
    ("↑ ↓", "select a level"),
    ("n", "the first level not cleared"),
    ("h", "one more hint"),
    ("b", "write out the version that did best here"),
    ("p", "the profile: where the operations go"),
    ("[ ]  { }", "another of the level's matches; one not won"),
];
const TURN_KEYS: [KeyHint<'static>; 2] =
    [("d", "the first turn that the last save changed"), (":", "the console: try Rhai at this turn")];

pub fn all() -> Vec<KeyHint<'static>> {
    [&LEVEL_KEYS[..], &Playback::KEYS, &TURN_KEYS, &Pages::<Page>::KEYS].concat()
}

impl Watching {
    pub(super) fn obey(&mut self, key: KeyEvent) -> Flow {
        let was_helping = std::mem::take(&mut self.helping);
        self.notices.clear();
        self.reading_hint &= matches!(key.code, KeyCode::PageUp | KeyCode::PageDown);
        if self.console.takes(key) {
            self.type_in_console(key);
            return Flow::Continue;
        }
        match key.code {
            KeyCode::Char('q') => return Flow::Quit,
            _ if was_helping => {}
            KeyCode::Char('?') => self.helping = true,
            key if self.stuck.is_some() => self.pages.key(key, &self.tabs()),
            KeyCode::Up | KeyCode::Char('k') => self.step_level(-1),
            KeyCode::Down | KeyCode::Char('j') => self.step_level(1),
            KeyCode::Char('n') => self.go_to_next_goal(),
            KeyCode::Char('h') => self.show_hint(),
            KeyCode::Char('b') => self.bring_back_best(),
            KeyCode::Char(bracket @ ('[' | ']' | '{' | '}')) => self.step_match(bracket),
            KeyCode::Char('p') => self.toggle_profile(),
            KeyCode::Char(':') => self.open_console(),
            key => self.control_match(key),
        }
        Flow::Continue
    }

    /// The most useful keys just now, first things first.
    pub(super) fn hints(&self) -> Vec<KeyHint<'static>> {
        let Some(course) = self.course.as_ref().filter(|_| self.stuck.is_none()) else { return Vec::new() };
        let playback = self.playback();
        let cleared = course.standings.is_cleared(course.level());
        let stepping = self.pages.current() == Page::Turn;
        let fault = course.result(course.selected).and_then(|result| result.fault());
        let over_limit = fault.is_some_and(|fault| fault.kind == FaultKind::Limit);
        let hints = [
            over_limit.then_some(("p", "profile")),
            (cleared && course.next_goal().is_some()).then_some(("n", "next")),
            (!cleared && course.hints_shown() < course.level().hints.len()).then_some(("h", "hint")),
            course.offers_star_hint().then_some(("h", "star hint")),
            (course.snapshot.levels.len() > 1).then_some(("↑↓", "level")),
            playback.map(|_| ("←→", "step")),
            playback.map(Playback::space_hint),
            stepping.then_some((":", "console")),
            playback.map(|_| ("-+", "speed")),
            Some(("tab", "page")),
            (course.trial().matches > 1).then_some(("[]", "match")),
            playback.filter(|_| !stepping).map(|_| (":", "console")),
            playback.filter(|_| !over_limit).map(|_| ("p", "profile")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn step_level(&mut self, step: isize) {
        let Some(course) = &mut self.course else { return };
        let level =
            course.selected.checked_add_signed(step).filter(|&level| level < course.snapshot.levels.len());
        if let Some(level) = level {
            (course.pinned, course.settled) = (true, true);
            self.select(level);
        }
    }

    fn go_to_next_goal(&mut self) {
        let Some(course) = &mut self.course else { return };
        course.pinned = false;
        if let Some(level) = course.next_goal() {
            self.select(level);
        }
    }

    fn show_hint(&mut self) {
        let Some(course) = &mut self.course else { return };
        let for_star = course.offers_star_hint();
        if course.level().hints.is_empty() && !for_star && course.star_hint_shown().is_none() {
            self.notices.push("This level has no hints.".to_owned());
        }
        // From another page, the first press brings back the hints already given.
        if self.pages.current() == Page::Brief || course.hints_shown() == 0 || for_star {
            course.show_hint();
        }
        self.reading_hint = true;
        self.moving_on = None;
        self.pages.open(Page::Brief);
    }

    fn bring_back_best(&mut self) {
        let Some(course) = &self.course else { return };
        let best = self.progress.best(&course.snapshot.key(course.selected));
        let written = best
            .map(|best| progress::bring_back(&self.script, &course.level().id, self.progress.files(best)));
        self.notices.push(match written {
            None => "No version has won a match of this level yet.".to_owned(),
            Some(Ok(path)) => {
                format!("Wrote the best version to {}. Your script is unchanged.", path.display())
            }
            Some(Err(error)) => format!("Can't write the best version beside the script: {error}"),
        });
    }

    fn step_match(&mut self, bracket: char) {
        let Some((course, showing)) = self.course.as_ref().zip(self.showing.as_ref()) else { return };
        let Some(result) = course.result(course.selected).filter(|_| !showing.stale) else { return };
        let (first, played) = (course.trial().seed, result.tally.played.max(1));
        let number = (showing.seed.0 - first.0) as u32;
        let failures = result.listed.iter().filter(|record| record.standing().outcome != Outcome::Win);
        let mut failures = failures.map(|record| record.seed);
        let seed = match bracket {
            '[' => Some(first.plus((number + played - 1) % played)),
            ']' => Some(first.plus((number + 1) % played)),
            '{' => failures.rfind(|&seed| seed < showing.seed),
            _ => failures.find(|&seed| seed > showing.seed),
        };
        if let Some(seed) = seed.filter(|&seed| seed != showing.seed) {
            self.moving_on = None;
            self.record_match(seed);
        }
    }

    fn control_match(&mut self, key: KeyCode) {
        self.pages.key(key, &self.tabs());
        // Whoever is studying the level would not want it taken away.
        self.moving_on = None;
        let Some(showing) = &mut self.showing else { return };
        let stepped = showing.playback.key(key);
        if stepped && matches!(self.pages.current(), Page::Brief | Page::Problems | Page::Turn) {
            self.pages.open(Page::Turn);
        }
    }

    fn toggle_profile(&mut self) {
        self.moving_on = None;
        self.pages.open(match self.pages.current() {
            Page::Profile if self.problems.is_empty() => Page::Brief,
            Page::Profile => Page::Problems,
            _ => Page::Profile,
        });
    }

    fn open_console(&mut self) {
        let Some(showing) = &mut self.showing else { return };
        showing.playback.pause();
        self.moving_on = None;
        self.console.open();
        self.pages.open(Page::Console);
    }

    fn type_in_console(&mut self, key: KeyEvent) {
        let Some(code) = self.console.key(key) else { return };
        self.pages.open(Page::Console);
        let showing = self.showing.as_ref().filter(|showing| !showing.stale);
        if let Some((course, showing)) = self.course.as_ref().zip(showing) {
            self.console.ask(code, course.trial(), showing, &self.runner, &self.post);
        } else {
            self.notices.push("The match is still being played; press ↑ and enter to ask again.".to_owned());
        }
    }
}
