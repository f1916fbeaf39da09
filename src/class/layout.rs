//! What the name of a file in a platform's bulk download says about its owner.

/// A file's owner, and its place in their submission.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub id: String,
    /// Empty if the platform gives none.
    pub name: String,
    pub late: bool,
    /// Of a student's attempts, only the latest counts.
    pub attempt: Attempt,
    /// Canvas's file id, which grows with each upload.
    pub upload: Option<u64>,
    /// Whether a `// student:` line gave the id, so that the file's name may have Google's number.
    pub signed: bool,
    /// Blackboard's assignment and username, with nothing to show where the one ends.
    pub prefix: Option<String>,
    /// The path that the student gave the file.
    pub path: String,
}

/// Each file's owners: none for a stray file, and several for a group's.
pub type Owners = Vec<Vec<Claim>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attempt {
    #[default]
    Only,
    /// Told from the others by this text, but in no known order.
    Undated(String),
    /// From the year down.
    At(Vec<u64>),
}

/// Reads the first part of `path` as Moodle, Blackboard, Brightspace or Canvas writes it.
pub fn recognise(path: &str) -> Option<Claim> {
    let (head, below) = path.split_once('/').unwrap_or((path, ""));
    let claim = [moodle, blackboard, brightspace, canvas].iter().find_map(|platform| platform(head))?;
    let parts = [claim.path.as_str(), below].into_iter().filter(|part| !part.is_empty());
    Some(Claim { path: parts.collect::<Vec<_>>().join("/"), ..claim })
}

/// Whether it is the text file that Blackboard adds to each attempt.
pub fn is_receipt(name: &str) -> bool {
    blackboard(name).is_some_and(|claim| claim.path.is_empty())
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

/// `bot.rhai` for `bot-1.rhai`, which is what Canvas calls a second upload of it.
pub fn first_upload_name(path: &str) -> String {
    let parts = path.rsplit_once('.');
    parts.map_or_else(|| path.to_owned(), |(stem, ending)| format!("{}.{ending}", first_upload_stem(stem)))
}

/// `bot` for Canvas's `bot-1`.
pub fn first_upload_stem(stem: &str) -> &str {
    unnumbered(stem.rsplit_once('-')).unwrap_or(stem)
}

/// `bot` for `bot(1)`, which is what Google calls a second file of that name.
pub fn first_copy_stem(stem: &str) -> &str {
    unnumbered(stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('))).map_or(stem, str::trim_end)
}

fn unnumbered<'a>(parts: Option<(&'a str, &str)>) -> Option<&'a str> {
    parts.filter(|(stem, copy)| !stem.trim().is_empty() && number(copy).is_some()).map(|(stem, _)| stem)
}

fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// `Ada Lovelace_70412_assignsubmission_file_bot.rhai`, or a folder with no file's name at the end.
fn moodle(head: &str) -> Option<Claim> {
    let (owner, rest) = head.split_once("_assignsubmission_")?;
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| number(id).is_some())?;
    let path = rest.split_once('_').map_or("", |(_plugin, path)| path);
    let name = if name == "Participant" { format!("{name} {id}") } else { name.to_owned() };
    Some(Claim { id: id.into(), name, path: path.into(), ..Claim::default() })
}

/// `Lab 1_ada_attempt_2026-10-05-23-58-01_bot.rhai`.
fn blackboard(head: &str) -> Option<Claim> {
    head.match_indices("_attempt_").find_map(|(at, marker)| {
        let (_, id) = head[..at].rsplit_once('_').filter(|(_, id)| !id.is_empty())?;
        let (time, rest) = head[at + marker.len()..].split_at_checked("2026-10-05-23-58-01".len())?;
        let attempt = Attempt::At(time.split('-').map(number).collect::<Option<_>>()?);
        let path = if rest == ".txt" { "" } else { rest.strip_prefix('_')? };
        let prefix = Some(head[..at].to_owned());
        Some(Claim { id: id.into(), attempt, prefix, path: path.into(), ..Claim::default() })
    })
}

/// `31044-88210 - Ada Lovelace - Oct 5, 2026 926 PM - bot.rhai`, or a folder with no file's name at the end.
fn brightspace(head: &str) -> Option<Claim> {
    let fields: Vec<&str> = head.split(" - ").collect();
    let (id, _) =
        fields[0].split_once('-').filter(|(id, folder)| number(id).and(number(folder)).is_some())?;
    let has_year = |field: &str| field.split([' ', ',', '-']).filter_map(number).any(|year| year >= 2000);
    let when = (2..fields.len()).find(|&index| has_year(fields[index]))?;
    Some(Claim {
        id: id.into(),
        name: fields[1..when].join(" - "),
        attempt: english_time(fields[when])
            .map_or_else(|| Attempt::Undated(fields[when].into()), Attempt::At),
        path: fields[when + 1..].join(" - "),
        ..Claim::default()
    })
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
fn canvas(head: &str) -> Option<Claim> {
    let fields: Vec<&str> = head.split('_').collect();
    let is_late = |field: &&str| field.eq_ignore_ascii_case("late");
    (1..fields.len()).find_map(|at| {
        let (before, id) = (&fields[..at], fields[at]);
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
        let name = if anonymous { String::new() } else { name.join("_") };
        Some(Claim { id: id.into(), name, late, upload: Some(upload), path, ..Claim::default() })
    })
}
