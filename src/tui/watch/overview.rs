//! All the levels at a glance: the header, and the strip or the list.

use std::path::Path;

use ratatui::style::Style;

use super::course::Course;
use super::test_list;
use crate::core::text;
use crate::tui::lines::{Line, Span, clipped, gap, line, padded, span, spread};
use crate::tui::paint::window_start;
use crate::tui::style::{BAD, GOOD, KEY, MUTED, PLAIN, SELECTED, STRONG, TREASURE};
use crate::watch::Change;

pub fn header(script: &Path, course: Option<&Course>, width: usize) -> Line {
    let mut title = Line::from(vec![span("rhaid ", KEY), span(script.to_string_lossy(), STRONG)]);
    let Some(course) = course else { return clipped(title, width) };
    title.push_span(span(course.snapshot.script.settings_text(), TREASURE));
    let (pack, total) = (&course.snapshot.pack, course.snapshot.levels.len());
    title.push_span(span(format!(" · {}", pack.title.as_ref().unwrap_or(&pack.name)), PLAIN));

    let verdicts = || (0..total).filter_map(|level| course.verdict(level).or(course.earlier_verdict(level)));
    let cleared = verdicts().filter(|verdict| verdict.cleared).count();
    let stars = verdicts().filter(|verdict| verdict.star).count();
    let score = vec![
        span(if course.findings.is_none() { "running…  " } else { "" }, MUTED),
        course.tested.as_deref().map(test_list::badge).unwrap_or_default(),
        span(
            format!("{cleared} of {total} cleared"),
            if cleared == total { GOOD.patch(STRONG) } else { STRONG },
        ),
        span(format!("  ★ {stars}"), if stars > 0 { TREASURE } else { MUTED }),
    ];
    spread(title, score.into(), width)
}

/// A level's verdict as one character. One from before the latest save is dimmed.
pub fn mark(course: &Course, level: usize) -> Span {
    let result = course.result(level);
    let (sign, style) = match course.verdict(level).or(course.earlier_verdict(level)) {
        None => ("·", MUTED),
        Some(verdict) if verdict.star => ("★", TREASURE),
        Some(verdict) if verdict.cleared => ("✓", GOOD),
        Some(_) if result.is_some_and(|result| result.is_review()) => ("?", TREASURE),
        Some(_) => ("✗", BAD),
    };
    span(sign, if result.is_some() { style } else { style.patch(MUTED) })
}

fn change_style(change: Change) -> Style {
    match change {
        Change::Gained => GOOD.patch(STRONG),
        Change::Broke => BAD.patch(STRONG),
        Change::Starred | Change::Unstarred => TREASURE,
    }
}

/// What the save gained or broke, by the levels' ids if they fit, or else in numbers.
fn changes(course: &Course, width: usize) -> Line {
    let changes = course.standings.changes(&course.snapshot.levels);
    let told = |named: bool| -> Line {
        let phrase = |(change, ids): &(Change, Vec<&str>)| {
            let levels = if named { ids.join(", ") } else { text::count(ids.len(), "level") };
            [gap(2), span(format!("{} {levels}", change.words()), change_style(*change))]
        };
        changes.iter().flat_map(phrase).skip(1).collect()
    };
    Some(told(true)).filter(|line| line.width() <= width).unwrap_or_else(|| clipped(told(false), width))
}

/// One line, for a narrow window.
pub fn strip(course: &Course, width: usize) -> Line {
    let total = course.snapshot.levels.len();
    let entry = |level: usize| -> Line {
        let number = (level + 1).to_string();
        let selected = level == course.selected;
        let number =
            span(if selected { format!("[{number}") } else { number }, if selected { STRONG } else { MUTED });
        vec![number, mark(course, level), span(if selected { "] " } else { " " }, STRONG)].into()
    };
    let entries = |shown: usize| -> Line {
        let first = window_start(course.selected, shown, total);
        let mut strip = line(if first > 0 { "… " } else { "" }, MUTED);
        strip.extend((first..first + shown).flat_map(entry));
        strip.push_span(span(if first + shown < total { "…" } else { "" }, MUTED));
        strip
    };
    let changes = changes(course, width * 9 / 20);
    let room = width.saturating_sub(changes.width() + 1);
    let fitting = (1..=total.min(room / 3)).rev().map(entries).find(|strip| strip.width() <= room);
    spread(fitting.unwrap_or_default(), changes, width)
}

/// One line for each level, for a wide window.
pub fn list(course: &Course, width: usize, height: usize) -> Vec<Line> {
    let levels = &course.snapshot.levels;
    let (digits, first) =
        (levels.len().to_string().len(), window_start(course.selected, height, levels.len()));
    let entry = |at: usize| -> Line {
        let selected = at == course.selected;
        let change = course.standings.change(&levels[at]).map(|change| {
            let word = match change {
                Change::Gained | Change::Broke => change.words(),
                Change::Starred => "+★",
                Change::Unstarred => "-★",
            };
            span(format!(" {word}"), change_style(change))
        });
        let mut entry = Line::from(vec![
            span(if selected { "▸" } else { " " }, KEY),
            span(format!("{:>digits$} ", at + 1), MUTED),
            mark(course, at),
            gap(1),
        ]);
        let room = width.saturating_sub(entry.width() + change.as_ref().map_or(0, Span::width));
        entry.extend(padded(line(&levels[at].title, if selected { SELECTED } else { PLAIN }), room));
        entry.extend(change);
        entry
    };
    (first..levels.len()).take(height).map(entry).collect()
}
