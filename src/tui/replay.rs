//! The screen for a saved match.

use std::io;
use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;

use super::help;
use super::lines::{self, Line, key_bar, line};
use super::paint::Room;
use super::pane::{Anchor, Pages, Pane, Tab, side_by_side, take_bottom, take_top};
use super::style::{BAD, STRONG};
use super::terminal::{self, Flow, Screen};
use super::viewer::{self, Playback, RecordedMatch};
use crate::core::replay::AgainstGoal;
use crate::core::script::diagnostic::Severity;

/// Shows a match until the user quits.
pub fn replay(title: &str, recorded: RecordedMatch, goal: Option<AgainstGoal>) -> io::Result<()> {
    let playback = Playback::new(recorded);
    let screen =
        Replay { title: title.to_owned(), goal, playback, pages: Pages::new(Page::Turn), helping: false };
    terminal::show(|_| screen).map(drop)
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Turn,
    Log,
    Fault,
}

struct Replay {
    title: String,
    goal: Option<AgainstGoal>,
    playback: Playback,
    pages: Pages<Page>,
    helping: bool,
}

impl Replay {
    fn tabs(&self) -> Vec<Tab<Page>> {
        let fault =
            self.playback.fault.as_ref().map(|_| Tab { style: BAD, ..Tab::new(Page::Fault, "Fault") });
        [Tab::new(Page::Turn, "Script"), Tab::new(Page::Log, "Log")].into_iter().chain(fault).collect()
    }
}

impl Screen for Replay {
    type News = ();

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let mut area = frame.area();
        let width = area.width.into();
        let buffer = frame.buffer_mut();
        let hints =
            [self.playback.space_hint(), ("←→", "step"), ("-+", "speed"), ("tab", "page"), ("f", "fault")];
        let hints = &hints[..hints.len() - usize::from(self.playback.fault.is_none())];
        lines::draw(buffer, take_bottom(&mut area, 1), [&key_bar(hints, &help::ESSENTIALS, width)]);

        let ending =
            viewer::ending(&self.playback.standing, self.playback.explanation.as_deref(), self.goal.as_ref());
        let heading = lines::headline(line(&self.title, STRONG), ending, width);
        lines::draw(buffer, take_top(&mut area, heading.len()), &heading);
        let room = if self.pages.zoomed { Room::default() } else { viewer::stage_room(area) };
        viewer::draw_stage(buffer, &mut area, &mut self.playback, Line::default(), room);

        let panes = match (self.pages.current(), &self.playback.fault) {
            (Page::Fault, Some(fault)) => {
                let lines = viewer::diagnosis(fault, Severity::Error, self.playback.script.as_ref(), width);
                vec![Pane::new(area, "", lines, Anchor::Top)]
            }
            (Page::Log, _) => vec![viewer::log_pane(self.playback.shown(), area, self.pages.reach(area))],
            _ => viewer::turn_panes(&self.playback, side_by_side(area)),
        };
        let tabs = self.tabs();
        self.pages.draw(buffer, panes, &tabs);
        if self.helping {
            help::draw(frame, &[&Playback::KEYS[..], &Pages::<Page>::KEYS].concat());
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let was_helping = std::mem::take(&mut self.helping);
        match key.code {
            KeyCode::Char('q') => return Flow::Quit,
            _ if was_helping => {}
            KeyCode::Char('?') => self.helping = true,
            key => {
                self.playback.key(key);
                self.pages.key(key, &self.tabs());
            }
        }
        Flow::Continue
    }

    fn alarm(&self) -> Option<Instant> {
        self.playback.alarm()
    }

    fn tick(&mut self) {
        self.playback.tick();
    }
}
