//! The teacher's own Canvas, Brightspace or Blackboard gradebook, with one column filled in.

use std::path::Path;

use super::columns::{self, Maximum};
use super::{Export, Final, Marked};
use crate::class::roster::Roster;
use crate::class::sheet::{self, Row};
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::text;
use crate::grade::Assignment;
use crate::grade::paths::GRADEBOOKS;

const WANTED: &str = "give a gradebook as Canvas, Brightspace or Blackboard exports it";

pub struct Gradebook {
    pub roster: Roster,
    /// Of the filled copy.
    pub(super) name: &'static str,
    column: usize,
    maximum: Option<Points>,
}

impl Gradebook {
    /// `assignment` is the column's heading, or the assignment's name in it.
    pub fn open(path: &Path, assignment: &str) -> Result<Self> {
        let roster = Roster::open_as(path, WANTED)?;
        let header = &roster.sheet.header;
        if roster.is_worksheet() && header.column(&["identifier"]).is_some() {
            return Err(roster.sheet.mistake(header, "this is a Moodle worksheet; give it as --worksheet"));
        }
        let column = columns::find(&roster, assignment)?;
        let maximum = match column.maximum {
            Maximum::Stated(maximum) => Some(maximum),
            Maximum::Unknown => None,
            Maximum::NotPoints => {
                let help = "choose an assignment's own column, shown as a score";
                let why = format!("the column `{}` does not hold points; {help}", column.heading);
                return Err(roster.sheet.mistake(header, &why));
            }
        };
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let name = GRADEBOOKS.into_iter().find(|name| Path::new(name).extension() == Some(&ending));
        Ok(Self { name: name.unwrap_or(GRADEBOOKS[0]), column: column.place, maximum, roster })
    }

    pub(super) fn filled(&self, marked: Marked<'_>) -> Export {
        let rows = marked.by_row(&self.roster);
        let (mut cells, mut excused, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        let has_decimal_comma = self.has_decimal_comma();
        for (row, mark) in rows.iter().filter_map(|&(row, mark)| Some((row, mark?))) {
            let (old, new) = (row.get(self.column), self.scaled(marked.assignment, mark));
            if is_excusal(old) && !mark.feedback.is_adjusted {
                excused.push(&mark.student.id);
            } else if sheet::points(old) != Some(new) {
                changed.extend(sheet::points(old).map(|_| &mark.student.id));
                cells.push((row, new.to_string().replace('.', if has_decimal_comma { "," } else { "." })));
            }
        }

        let name = self.name;
        let mut warnings = Vec::from_iter(marked.left_out(&rows, "gradebook", name));
        if self.maximum.is_none() {
            let maximum = marked.assignment.max_mark();
            warnings.push(format!(
                "the gradebook states no maximum for that column, so {name} has marks out of {maximum}; --scale changes that"
            ));
        }
        let by_hand = marked.finals().filter(|mark| mark.feedback.is_adjusted).map(|mark| &mark.student.id);
        let (by_hand, out_of) = (text::few(by_hand, "and"), marked.assignment.max_mark());
        if let Some(maximum) = self.maximum.filter(|&maximum| maximum != out_of && !by_hand.is_empty()) {
            warnings.push(format!(
                "the adjusted marks of {by_hand} are read as out of {out_of}, and scaled to {maximum} in {name}; \
                 if they are out of {maximum}, add --scale {maximum}"
            ));
        }
        if !excused.is_empty() {
            let ids = text::few(excused, "and");
            warnings
                .push(format!("{name} leaves {ids} excused, though they have work; --adjust sets a mark"));
        }
        if !changed.is_empty() {
            warnings.push(format!(
                "{name} changes the mark that the gradebook had for {}",
                text::few(changed, "and")
            ));
        }
        Export { name, bytes: self.roster.sheet.with_cells(self.column, cells.into_iter()), warnings }
    }

    /// From the levels' points where it can be, so that a mark is rounded only once.
    fn scaled(&self, assignment: &Assignment<'_>, mark: Final<'_>) -> Points {
        let Some(maximum) = self.maximum.filter(|&maximum| maximum != assignment.max_mark()) else {
            return mark.points;
        };
        let (earned, worth) = match mark.feedback.is_adjusted {
            true => (mark.points, assignment.max_mark()),
            false => (mark.feedback.level_points(), assignment.level_points()),
        };
        let share = earned.as_f64() / worth.as_f64();
        match () {
            () if worth == Points::ZERO => mark.points,
            () if earned < worth => maximum.short_of_full(share),
            () => (maximum.as_f64() * share).into(),
        }
    }

    /// By the file's own numbers, or else by its separator.
    fn has_decimal_comma(&self) -> bool {
        let sheet = &self.roster.sheet;
        let cells =
            sheet.rows.iter().flat_map(|row: &Row| (0..row.cells.len()).map(|column| row.get(column)));
        let mut decimals = cells.filter(|cell| cell.contains(['.', ',']) && sheet::points(cell).is_some());
        decimals.next().map_or(sheet.delimiter == ';', |first| first.contains(','))
    }
}

fn is_excusal(cell: &str) -> bool {
    ["ex", "excused", "exempt"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}
