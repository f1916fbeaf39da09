//! An assignment's column in a gradebook that Canvas, Brightspace or Blackboard exported.

use crate::class::roster::Roster;
use crate::class::sheet;
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::text;

pub struct Column<'a> {
    pub place: usize,
    pub heading: &'a str,
    /// The heading without what the platform adds to the assignment's name.
    title: &'a str,
    pub maximum: Maximum,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maximum {
    Stated(Points),
    Unknown,
    /// The column holds totals, percentages or letters.
    NotPoints,
}

/// The only column that has `wanted` as its heading, or else as its title.
pub fn find<'a>(roster: &'a Roster, wanted: &str) -> Result<Column<'a>> {
    let header = &roster.sheet.header;
    let places =
        || (0..header.cells.len()).filter(|&at| !roster.is_identifying(at) && !header.get(at).is_empty());
    let all = || places().map(|place| Column::at(roster, place));
    let simple = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let mut found: Vec<Column<'_>> =
        all().filter(|column| simple(column.heading) == simple(wanted)).collect();
    if found.is_empty() {
        found = all().filter(|column| simple(column.title) == simple(wanted)).collect();
    }
    let quoted = |text: &str| format!("`{text}`");
    let why = match found.len() {
        1 => return Ok(found.remove(0)),
        0 => {
            let titles =
                || all().filter(|column| matches!(column.maximum, Maximum::Stated(_))).map(|it| it.title);
            let guess = text::suggestion(wanted, all().map(|column| column.title));
            let help = match text::list(titles().take(40).map(quoted), "or") {
                titles if titles.is_empty() => {
                    "create the assignment, and export the gradebook again".to_owned()
                }
                titles => format!("give --assignment one of {titles}"),
            };
            format!("there is no column `{wanted}`; {guess}{help}")
        }
        _ => {
            let headings = text::list(found.iter().map(|column| quoted(column.heading)), "or");
            format!("`{wanted}` could be the column {headings}; give --assignment the whole heading of one")
        }
    };
    Err(roster.sheet.mistake(header, &why))
}

impl<'a> Column<'a> {
    fn at(roster: &'a Roster, place: usize) -> Self {
        let heading = roster.sheet.header.get(place);
        let (title, maximum) = brightspace(heading).or_else(|| blackboard(heading)).unwrap_or_else(|| {
            let cells = || roster.preamble().iter().map(|row| row.get(place));
            let is_total = cells().any(|cell| cell.starts_with('('));
            let maximum = if is_total { Maximum::NotPoints } else { stated(cells().rev().find_map(points)) };
            (canvas_title(heading), maximum)
        });
        Self { place, heading, title: title.trim(), maximum }
    }
}

/// `Maze (5512)`. The maximum is in a row of its own, which says `(read only)` under a total.
fn canvas_title(heading: &str) -> &str {
    let parts = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    parts.filter(|(_, id)| id.parse::<u64>().is_ok()).map_or(heading, |(title, _)| title)
}

/// `Maze Points Grade <Numeric MaxPoints:10 Weight:5>`.
fn brightspace(heading: &str) -> Option<(&str, Maximum)> {
    let (name, details) = heading.strip_suffix('>')?.rsplit_once('<')?;
    let Some((_, rest)) = details.split_once("MaxPoints:") else { return Some((name, Maximum::NotPoints)) };
    Some((name.trim_end().trim_end_matches("Points Grade"), stated(points(rest.split(' ').next()?))))
}

/// `Maze [Total Pts: 10 Score] |5512`.
fn blackboard(heading: &str) -> Option<(&str, Maximum)> {
    const NOT_POINTS: [&str; 5] = ["up to", "Percentage", "Letter", "Text", "Complete"];
    let (title, rest) = heading.rsplit_once('[')?;
    let (_, details) = rest.split_once(']')?.0.split_once(':')?;
    let is_points = !NOT_POINTS.iter().any(|word| details.contains(word));
    Some((
        title,
        if is_points { stated(details.split_whitespace().find_map(points)) } else { Maximum::NotPoints },
    ))
}

/// A maximum may have a separator of thousands beside its decimals, as in `1,000.00`.
fn points(text: &str) -> Option<Points> {
    let decimals = text.rfind(['.', ',']).unwrap_or(text.len());
    sheet::points(&(text[..decimals].replace(['.', ','], "") + &text[decimals..]))
}

fn stated(maximum: Option<Points>) -> Maximum {
    maximum.filter(|&maximum| maximum > Points::ZERO).map_or(Maximum::Unknown, Maximum::Stated)
}
