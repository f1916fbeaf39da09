//! What the name of a file in a platform's bulk download says about its owner.

use super::Origin;
use super::file_names::number;

/// A file's owner, and its place in their submission.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub id: String,
    pub origin: Origin,
    /// Empty if the platform gives none.
    pub name: String,
    /// What else the platform calls the owner: another id, or their group.
    pub other_ids: Vec<String>,
    /// The id by another reading of the same name, where nothing decides between the two.
    pub rival_id: Option<String>,
    pub late: bool,
    pub attempt: Attempt,
    /// Canvas's file id, which grows with each upload.
    pub upload: Option<u64>,
    /// Blackboard's assignment and username, with nothing to show where the one ends.
    pub prefix: Option<String>,
    /// The path that the student gave the file.
    pub path: String,
}

/// Each file's owners: none for a stray file, and several for a group's.
pub type Owners = Vec<Vec<Claim>>;

/// One occasion on which a student handed in files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Attempt {
    #[default]
    Only,
    /// Told from the others by this text, but in no known order.
    Undated(String),
    /// From the year down.
    At(Vec<u64>),
}

impl Attempt {
    pub fn time(&self) -> Option<&[u64]> {
        if let Self::At(time) = self { Some(time) } else { None }
    }
}

/// Whether the roster has an id. It decides where a name can be read in two ways.
pub type IsListed<'a> = &'a dyn Fn(&str) -> bool;

/// Reads the first part of `path` as Moodle, Blackboard, Brightspace or Canvas writes it.
pub fn recognise(path: &str, is_listed: IsListed<'_>) -> Option<Claim> {
    let (head, below) = path.split_once('/').unwrap_or((path, ""));
    let claim = moodle(head)
        .or_else(|| blackboard(head, is_listed))
        .or_else(|| brightspace(head))
        .or_else(|| canvas(head, is_listed))?;
    let parts = [claim.path.as_str(), below].into_iter().filter(|part| !part.is_empty());
    Some(Claim { path: parts.collect::<Vec<_>>().join("/"), ..claim })
}

/// Whether it is the text file that Blackboard adds to each attempt.
pub fn is_receipt(name: &str) -> bool {
    blackboard(name, &|_| false).is_some_and(|claim| claim.path.is_empty())
}

/// A receipt's first line: `Name: Ada Lovelace (ada)`.
pub struct Receipt<'a> {
    pub name: &'a str,
    pub username: &'a str,
}

impl<'a> Receipt<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (_, value) = text.lines().next()?.split_once(':')?;
        let (name, username) = value.rsplit_once('(')?;
        Some(Self { name: name.trim(), username: username.trim().trim_end_matches(')') })
    }
}

/// `Ada Lovelace_70412_assignsubmission_file_bot.rhai`, or a folder with no file's name at the end.
/// A group's looks the same, but for that of the students in no group, which has no number.
fn moodle(head: &str) -> Option<Claim> {
    let (owner, rest) = head.split_once("_assignsubmission_").filter(|(owner, _)| !owner.is_empty())?;
    let (name, id, origin) = match owner.rsplit_once('_').filter(|(_, id)| number(id).is_some()) {
        Some(("Participant", id)) => (format!("Participant {id}"), id, Origin::Moodle),
        Some((name, id)) => (name.to_owned(), id, Origin::Moodle),
        None => (owner.to_owned(), owner, Origin::MoodleGroup),
    };
    let path = rest.split_once('_').map_or("", |(_plugin, path)| path);
    Some(Claim { id: id.into(), origin, name, path: path.into(), ..Claim::default() })
}

/// `Lab 1_ada_attempt_2026-10-05-23-58-01_bot.rhai`.
fn blackboard(head: &str, is_listed: IsListed<'_>) -> Option<Claim> {
    head.match_indices("_attempt_").find_map(|(at, marker)| {
        let prefix = &head[..at];
        let mut endings = prefix.match_indices('_').map(|(start, _)| &prefix[start + 1..]);
        let id =
            endings.clone().find(|id| is_listed(id)).or(endings.next_back()).filter(|id| !id.is_empty())?;
        let (time, rest) = head[at + marker.len()..].split_at_checked("2026-10-05-23-58-01".len())?;
        Some(Claim {
            id: id.into(),
            origin: Origin::Blackboard,
            attempt: Attempt::At(time.split('-').map(number).collect::<Option<_>>()?),
            prefix: Some(prefix.to_owned()),
            path: if rest == ".txt" { "" } else { rest.strip_prefix('_')? }.into(),
            ..Claim::default()
        })
    })
}

/// `31044-88210 - Ada Lovelace - Oct 5, 2026 926 PM - bot.rhai`, or a folder with no file's name at the end.
/// Another id or a group may come before the name, and the dash before the date may follow no space.
fn brightspace(head: &str) -> Option<Claim> {
    let (numbers, rest) = head.split_once(" - ")?;
    let (id, _) = numbers.split_once('-').filter(|(id, folder)| number(id).and(number(folder)).is_some())?;
    let (who, when, path) = rest.match_indices("- ").find_map(|(at, dash)| {
        let after = &rest[at + dash.len()..];
        let (when, path) = after.split_once(" - ").unwrap_or((after, ""));
        (is_date(when) && !when.contains("- ")).then_some((&rest[..at], when, path))
    })?;
    let mut labels: Vec<String> = who.split(" - ").map(|label| label.trim().to_owned()).collect();
    Some(Claim {
        id: id.into(),
        origin: Origin::Brightspace,
        name: labels.pop().unwrap_or_default(),
        other_ids: labels,
        attempt: english_time(when).map_or_else(|| Attempt::Undated(when.into()), Attempt::At),
        path: path.into(),
        ..Claim::default()
    })
}

/// In any language, a date has a year and another number.
fn is_date(text: &str) -> bool {
    let numbers = || text.split(|letter: char| !letter.is_ascii_digit()).filter_map(number);
    numbers().count() > 1 && numbers().any(|year| (2000..2100).contains(&year))
}

/// `Oct 5, 2026 926 PM` or `5 October 2026 2126`.
fn english_time(text: &str) -> Option<Vec<u64>> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.to_lowercase().replace([',', ':', '_', '.'], "");
    let words: Vec<&str> = text.split_whitespace().collect();
    let [first, second, year, time, half @ ..] = words.as_slice() else { return None };
    let (day, month) = if number(first).is_some() { (first, second) } else { (second, first) };
    let month = MONTHS.iter().position(|name| month.starts_with(name))? as u64;
    let time = match half {
        [] => number(time)?,
        ["am"] => number(time)? % 1200,
        ["pm"] => number(time)? % 1200 + 1200,
        _ => return None,
    };
    Some(vec![number(year)?, month, number(day)?, time])
}

/// `lovelaceada_LATE_48213_9917345_bot-1.rhai`, or `anon_aB3xZ_9917345_bot.rhai`.
///
/// Three numbers in a row read in two ways: `team_3_48213_9917345_bot.rhai` is from a group whose name
/// ends in a number, and `ada_48213_9917345_2026_bot.rhai` is a file whose name starts with one.
fn canvas(head: &str, is_listed: IsListed<'_>) -> Option<Claim> {
    const SHORT_NUMBER: usize = 2;
    let fields: Vec<&str> = head.split('_').collect();
    let (at, first) = (1..fields.len()).find_map(|at| Some((at, canvas_id_at(&fields, at)?)))?;
    let second = canvas_id_at(&fields, at + 1).filter(|_| first.origin == Origin::Canvas && !first.late);
    let Some(second) = second else { return Some(first) };
    Some(match (is_listed(&first.id), is_listed(&second.id)) {
        (true, false) => first,
        (false, true) => second,
        _ if first.id.len() <= SHORT_NUMBER => Claim { rival_id: Some(first.id), ..second },
        _ => Claim { rival_id: Some(second.id), ..first },
    })
}

fn canvas_id_at(fields: &[&str], at: usize) -> Option<Claim> {
    let is_late = |field: &&str| field.eq_ignore_ascii_case("late");
    let (before, id) = (&fields[..at], *fields.get(at)?);
    let (name, late) = match before {
        ["LATE", "anon"] => (&before[1..], true),
        [name @ .., last] if !name.is_empty() && is_late(last) => (name, true),
        _ => (before, false),
    };
    let anonymous = name == ["anon"] && !id.is_empty() && !is_late(&id);
    let (upload, path) = match &fields[at + 1..] {
        _ if !anonymous && number(id).is_none() => return None,
        // What was typed into the page has no file id.
        [page @ ("text.html" | "link.html")] => (0, (*page).to_owned()),
        [upload, path @ ..] if !path.is_empty() => (number(upload)?, path.join("_")),
        _ => return None,
    };
    let (origin, name) =
        if anonymous { (Origin::CanvasAnonymous, String::new()) } else { (Origin::Canvas, name.join("_")) };
    Some(Claim { id: id.into(), origin, name, late, upload: Some(upload), path, ..Claim::default() })
}
