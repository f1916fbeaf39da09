//! Where everything goes on the watch screen, from 80 × 24 and below to a whole monitor.

use std::path::Path;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::course::Course;
use super::screen::{Page, Watching};
use super::showing::Showing;
use super::{keys, overview};
use crate::core::engine::{FaultKind, Outcome};
use crate::core::progress::Progress;
use crate::core::text;
use crate::tui::lines::{self, Line, key_bar, key_hint, line, span, wrapped};
use crate::tui::pane::{Anchor, Pane, side_by_side, take_bottom, take_top};
use crate::tui::style::{GOOD, MUTED, PLAIN, STRONG, TREASURE};
use crate::tui::{help, viewer};

/// From this width, the levels are listed down the side.
const WIDE: u16 = 110;
const LIST_WIDTH: u16 = 29;
/// With this many lines under the scene, the script stays in sight above the other pages.
const TWO_ROWS_OF_PANES: u16 = 18;

impl Watching {
    pub(super) fn lay_out(&mut self, frame: &mut Frame<'_>) {
        let mut area = frame.area();
        let width = area.width.into();
        let bottom = take_bottom(&mut area, 1);
        if self.console.is_open() {
            self.console.prompt.draw(frame, bottom, "Rhai, such as me or this; ←→ step, esc leaves");
        } else {
            lines::draw(frame.buffer_mut(), bottom, [&key_bar(&self.hints(), &help::ESSENTIALS, width)]);
        }
        let buffer = frame.buffer_mut();
        let notices: Vec<Line> =
            self.notices.iter().flat_map(|text| wrapped(line(text, TREASURE), width, 0)).collect();
        lines::draw(buffer, take_bottom(&mut area, notices.len()), &notices);
        let course = self.course.as_ref().filter(|_| self.stuck.is_none());
        lines::draw(buffer, take_top(&mut area, 1), [&overview::header(&self.script, course, width)]);

        if let Some(why) = &self.stuck {
            let pane = Pane::new(
                area,
                "Nothing can run until this is mended; still watching",
                lines::from_ansi(why, width),
                Anchor::Top,
            );
            self.pages.draw(buffer, vec![pane], &[]);
        } else if let Some(course) = course {
            let notice = course.snapshot.options.budget.notice();
            let notice = notice.map_or_else(Vec::new, |notice| wrapped(line(notice, TREASURE), width, 0));
            lines::draw(buffer, take_top(&mut area, notice.len()), &notice);
            let area = draw_levels(buffer, area, course);
            self.draw_selected(buffer, area);
        }
        if self.helping {
            help::draw(frame, &keys::all());
        }
    }

    fn draw_selected(&mut self, buffer: &mut Buffer, mut area: Rect) {
        let Some(course) = &self.course else { return };
        let width = area.width.into();
        let fault = course.result(course.selected).and_then(|result| result.fault());
        let reading = self.pages.current() == Page::Problems;
        let mut heading = headline(course, reading && fault.is_some(), width);
        let advice = next_step(course, &self.progress).or_else(|| welcome(course, &self.script));
        heading.extend(advice.into_iter().flat_map(|line| wrapped(line, width, 2)));
        lines::draw(buffer, take_top(&mut area, heading.len()), &heading);

        let nothing_played = reading && fault.is_some_and(|fault| fault.kind == FaultKind::Syntax);
        let staged = self.playback().is_some() && !nothing_played;
        if self.recording_is_late && !staged && !nothing_played && course.result(course.selected).is_some() {
            lines::draw(
                buffer,
                take_top(&mut area, 1),
                [&line("Playing the match again, to show it…", MUTED)],
            );
        }
        let hint_height = self.height_for_hint(course, width);
        if let Some(showing) = self.showing.as_mut().filter(|_| staged) {
            let mut room = viewer::stage_room(area);
            let error = reading.then(|| lines::from_ansi(self.problems.trim_end(), width).len() + 1);
            if let Some(needed) = error.or(hint_height) {
                // An error or a hint is worth more than the picture, which is left out once it is too small to read.
                let spare = usize::from(area.height).saturating_sub(needed + 1);
                room.height = if spare < 5 { 0 } else { room.height.min(spare) };
            }
            room.height *= usize::from(!self.pages.zoomed);
            let note = if self.recording_is_late {
                line("  updating…", TREASURE)
            } else {
                match_note(course, showing)
            };
            viewer::draw_stage(buffer, &mut area, &mut showing.playback, note, room);
            if self.coaching.is_offered() {
                let remark =
                    self.coaching.remark(&showing.playback).map(|remark| lines::clipped(remark, width));
                lines::draw(buffer, take_top(&mut area, 1), &remark);
            }

            let has_room = area.height >= TWO_ROWS_OF_PANES && hint_height <= Some((area.height / 2).into());
            if has_room && !self.pages.zoomed && self.pages.current() != Page::Turn {
                let half = usize::from(area.height / 2);
                let panes = viewer::turn_panes(&showing.playback, side_by_side(take_top(&mut area, half)));
                panes.iter().for_each(|pane| pane.draw(buffer, 0));
            }
        }
        let (panes, tabs) = (self.panes(course, area), self.tabs());
        self.pages.draw(buffer, panes, &tabs);
    }
}

/// Returns what is left of `area`.
fn draw_levels(buffer: &mut Buffer, mut area: Rect, course: &Course) -> Rect {
    if course.snapshot.levels.len() == 1 {
        return area;
    }
    if area.width < WIDE {
        let strip = overview::strip(course, area.width.into());
        lines::draw(buffer, take_top(&mut area, 1), [&strip]);
        return area;
    }
    let [side, rest] =
        Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)]).spacing(1).areas(area);
    let list = overview::list(course, side.width.into(), usize::from(side.height).saturating_sub(1));
    Pane::new(side, "Levels", list, Anchor::Top).draw(buffer, 0);
    rest
}

/// A fault that is `told_below` in full gets only a few words.
fn headline(course: &Course, told_below: bool, width: usize) -> Vec<Line> {
    let at = course.selected;
    let title = vec![span(format!("{} ", at + 1), MUTED), span(&course.level().title, STRONG)];
    let verdict = course.result(at).map_or_else(
        || line(running(course), MUTED),
        |result| {
            let played = course.snapshot.played(at, result);
            let cleared = if played.verdict().cleared { " cleared: " } else { " " };
            let remark = if told_below && !played.level.partial {
                "stopped by an error".to_owned()
            } else {
                played.remark()
            };
            vec![overview::mark(course, at), span(cleared, GOOD.patch(STRONG)), span(remark, PLAIN)].into()
        },
    );
    lines::headline(title.into(), verdict, width)
}

/// How far the selected level has got, as in "running… 12 of 40 matches, 7 won".
fn running(course: &Course) -> String {
    let (tally, level) = (course.so_far[course.selected], course.level());
    if course.trial().matches == 1 || level.is_exercise() {
        return "running…".to_owned();
    }
    let standing = match level.goal.win_rate {
        _ if tally.played == 0 => String::new(),
        Some(_) => format!(", {} won", text::grouped(tally.wins.into())),
        None => format!(", mean score {:.1}", tally.mean_score()),
    };
    let played = text::grouped(tally.played.into());
    format!("running… {played} of {} matches{standing}", text::grouped(course.trial().matches.into()))
}

/// Tells a newcomer what to do, until the first save.
fn welcome(course: &Course, script: &Path) -> Option<Line> {
    let is_new = !course.saved
        && course.snapshot.levels.len() > 1
        && course.selected == 0
        && course.verdict(0).is_some_and(|verdict| !verdict.cleared);
    is_new.then(|| {
        let name = span(script.to_string_lossy(), TREASURE.patch(STRONG));
        vec![
            span("Open ", TREASURE),
            name,
            span(" in your editor. Each save plays the levels again.", TREASURE),
        ]
        .into()
    })
}

/// Points out an earlier version that did better here, or that the course is done.
fn next_step(course: &Course, progress: &Progress) -> Option<Line> {
    let result = course.result(course.selected)?;
    let verdict = result.verdict(course.level());
    let best = progress.best(&course.snapshot.key(course.selected)).map(|best| best.result);
    let compiles = result.fault().is_none_or(|fault| fault.kind != FaultKind::Syntax);
    let earlier = match best.filter(|_| compiles) {
        Some(best) if best.cleared && !verdict.cleared => "cleared this level",
        Some(best) if best.star && !verdict.star => "had the star",
        _ if compiles && course.is_complete() => {
            let more = if course.next_goal().is_some() { " Press n for a star still to earn." } else { "" };
            return Some(line(format!("Every level is cleared.{more}"), GOOD.patch(STRONG)));
        }
        _ => return None,
    };
    let mut line = line(format!("An earlier version {earlier}: "), TREASURE);
    line.extend(key_hint(("b", "writes it out beside your script")));
    Some(line)
}

/// Which of the level's matches is on show, from which seat, and how it ends.
fn match_note(course: &Course, showing: &Showing) -> Line {
    let (trial, standing) = (course.trial(), &showing.playback.standing);
    let seat = if trial.seats() > 1 { format!(" as {}", trial.seat(showing.seed)) } else { String::new() };
    if trial.matches == 1 {
        return line(seat, MUTED);
    }
    let [number, matches] =
        [showing.seed.0.saturating_sub(trial.seed.0) + 1, trial.matches.into()].map(text::grouped);
    // Where only the score counts, every finished match is "won".
    let (word, style) = match viewer::outcome_word(standing.outcome) {
        _ if standing.outcome == Outcome::Win && course.level().goal.win_rate.is_none() => {
            (format!("scored {}", standing.score), PLAIN)
        }
        (word, style) => (word.to_owned(), style),
    };
    let which = span(format!("  match {number}/{matches} (seed {}) ", showing.seed), MUTED);
    vec![which, span(word, style), span(seat, MUTED)].into()
}
