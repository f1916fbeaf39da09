//! The pages of text under the scene.

use ratatui::layout::Rect;

use super::course::Course;
use super::screen::{Page, Watching};
use super::test_list;
use crate::tui::lines::{self, Line, indented, key_hint, line, span, wrapped};
use crate::tui::pane::{Anchor, Pane, Tab, side_by_side};
use crate::tui::style::{BAD, MUTED, PLAIN, STRONG, TREASURE};
use crate::tui::viewer;

impl Watching {
    pub(super) fn tabs(&self) -> Vec<Tab<Page>> {
        let result = self.course.as_ref().and_then(|course| course.result(course.selected));
        let (name, style) = match result.and_then(|result| result.fault()) {
            Some(_) => ("Error", BAD.patch(STRONG)),
            None if result.is_some_and(|result| result.tally.tests_passed < result.tally.tests) => {
                ("Failures", BAD.patch(STRONG))
            }
            None => ("Warning", TREASURE.patch(STRONG)),
        };
        let tabs = [
            (Tab::new(Page::Brief, "Brief"), true),
            (Tab::new(Page::Turn, "Script"), self.playback().is_some()),
            (Tab { page: Page::Problems, name, style }, !self.problems.is_empty()),
            (Tab::new(Page::Tests, "Your tests"), self.course.as_ref().is_some_and(|it| it.tested.is_some())),
            (Tab::new(Page::Coach, "Coach"), self.coaching.is_offered()),
            (Tab::new(Page::Profile, "Profile"), false),
            (Tab::new(Page::Console, "Console"), self.console.has_been_used()),
        ];
        let offered = tabs.into_iter().filter(|(tab, offered)| *offered || tab.page == self.pages.current());
        offered.map(|(tab, _)| tab).collect()
    }

    pub(super) fn panes(&self, course: &Course, area: Rect) -> Vec<Pane> {
        let [left, right] = side_by_side(area);
        let playback = self.playback();
        let whole = |lines, anchor| vec![Pane::new(area, "", lines, anchor)];
        match (self.pages.current(), playback) {
            (Page::Problems, _) => {
                whole(lines::from_ansi(self.problems.trim_end(), area.width.into()), Anchor::Top)
            }
            (Page::Tests, _) => {
                let page = course.tested.as_ref().map(|tested| test_list::page(tested, area.width.into()));
                whole(page.unwrap_or_default(), Anchor::Top)
            }
            (Page::Turn, Some(playback)) => viewer::turn_panes(playback, [left, right]),
            (Page::Coach, _) => whole(self.coaching.lines(area.width.into()), Anchor::Top),
            (Page::Profile, _) => self.profiling.panes(course, area),
            (Page::Console, Some(playback)) => {
                let console = Pane::new(left, "", self.console.lines(left.width.into()), Anchor::Bottom);
                vec![console, viewer::turn_pane(playback, right)]
            }
            (_, Some(playback)) if !self.needs_whole_width(course, left) => {
                vec![brief(course, left), viewer::log_pane(playback.shown(), right, self.pages.reach(right))]
            }
            _ if course.level().is_exercise() && !self.needs_whole_width(course, left) => {
                let tests = course.result(course.selected).map_or(&[][..], |result| result.tests());
                let list = test_list::list(tests, right.width.into());
                vec![brief(course, left), Pane::new(right, "Tests", list, Anchor::Top)]
            }
            _ => vec![brief(course, area)],
        }
    }

    /// The lines that a hint which has just been asked for takes, with the page's title.
    pub(super) fn height_for_hint(&self, course: &Course, width: usize) -> Option<usize> {
        let is_open = self.reading_hint && self.pages.current() == Page::Brief;
        hints(course, width).last().filter(|_| is_open).map(|hint| hint.len() + 1)
    }

    /// Code is hard to copy once its lines are wrapped.
    fn needs_whole_width(&self, course: &Course, beside_log: Rect) -> bool {
        let Some(height) = self.height_for_hint(course, beside_log.width.into()) else { return false };
        let latest = course.level().hints[..course.hints_shown()].last().map(String::as_str);
        let mut code = course.star_hint_shown().or(latest).into_iter().flat_map(|hint| hint.lines().skip(1));
        height > beside_log.height.into()
            || code.any(|line| line.chars().count() + 2 > beside_log.width.into())
    }
}

/// The hints asked for so far, each under its heading.
fn hints(course: &Course, width: usize) -> Vec<Vec<Line>> {
    let all = &course.level().hints;
    let numbered = all[..course.hints_shown()].iter().enumerate();
    let headed =
        numbered.map(|(index, hint)| (format!("Hint {} of {}", index + 1, all.len()), hint.as_str()));
    let for_star = course.star_hint_shown().map(|hint| ("For the star".to_owned(), hint));
    let laid_out = |(heading, hint): (String, &str)| {
        let text = lines::prose(hint, width.saturating_sub(2)).into_iter().map(|line| indented(2, line));
        [line(heading, TREASURE.patch(STRONG))].into_iter().chain(text).collect()
    };
    headed.chain(for_star).map(laid_out).collect()
}

/// The brief, the hints asked for so far, the goal, and the API that the level teaches.
fn brief(course: &Course, area: Rect) -> Pane {
    let (level, width) = (course.level(), usize::from(area.width));
    let mut lines = lines::prose(&level.briefing(), width);
    let mut start = 0;
    for hint in hints(course, width) {
        let latest = lines.len();
        lines.extend(hint);
        // Scrolled just far enough to show the latest hint.
        start = latest.min((lines.len() + 1).saturating_sub(area.height.into()));
    }
    let mut goal = Line::from(vec![span("Goal: ", MUTED), span(level.goal_in_words(), PLAIN)]);
    if let Some(par) = level.par_in_words() {
        goal.extend([span("  Star: ", MUTED), span(par, PLAIN)]);
    }
    // Commands, and the news of what a save has gained, name a level by its id.
    goal.extend([span("  Id: ", MUTED), span(&level.id, PLAIN)]);
    if (1..level.hints.len()).contains(&course.hints_shown()) && course.star_hint_shown().is_none() {
        lines.push(key_hint(("h", "gives another")));
    }
    lines.extend(wrapped(goal, width, 2));
    lines.extend(course.lessons.teachings(level, width));
    Pane::new(area, "Brief", lines, Anchor::From(start))
}
