//! From one student's files to the script that is graded, and any doubts about that choice.

mod choice;
mod scripts;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::choice::Choice;
use self::scripts::{Loaded, ScriptFile};
use super::gather::{Content, Found};
use super::layout::{Attempt, Claim, Receipt};
use super::{Doubt, Reading, Skipped, Student, Work, outline};
use crate::core::{files, text};

/// Each of a student's scripts is compared with each other one.
const MOST_SCRIPTS: usize = 1000;

/// A file and one of its owners.
pub struct Handed<'a> {
    pub file: &'a Found,
    /// The file's path in reports.
    pub shown: String,
    pub claim: Claim,
}

/// The student who handed in `files`, of which there is at least one. Those not graded go to `skipped`.
pub fn student(files: &[Handed<'_>], reading: &Reading<'_>, skipped: &mut Vec<Skipped>) -> Student {
    let scripts: Vec<ScriptFile<'_>> = files.iter().filter_map(ScriptFile::new).collect();
    let are_too_many = scripts.len() > MOST_SCRIPTS;
    let choice = if are_too_many { Choice::None } else { choice::choose(&scripts, reading) };
    let (mut read, mut doubts) = (BTreeSet::new(), Vec::new());
    let work = match &choice {
        Choice::None if are_too_many => Work::Ambiguous(format!(
            "there are more than {} to choose from",
            text::count(MOST_SCRIPTS, "script")
        )),
        Choice::None => Work::Missing(why_missing(files)),
        Choice::Tied(rivals) | Choice::Disputed(rivals) => Work::Ambiguous(why_ambiguous(rivals)),
        Choice::One(entry) => match entry.load(&scripts) {
            Ok(loaded) => {
                doubts = doubts_about(entry, &loaded, &scripts, files, reading);
                read = loaded.read;
                Work::Script(Arc::new(loaded.script))
            }
            Err(error) => Work::Missing(format!("{} {error}", entry.path)),
        },
    };

    let entry = if let Choice::One(entry) = choice { Some(entry) } else { None };
    for (_, file) in scripts.iter().enumerate().filter(|(index, _)| !read.contains(index)) {
        let why = match entry {
            _ if read.iter().any(|&index| scripts[index].replaces(file)) => {
                "a later attempt replaces it".into()
            }
            Some(entry) => format!("{} is graded, and does not import it", entry.claim().path),
            None => "it is one of several scripts that could be graded".to_owned(),
        };
        skipped.push(Skipped::new(&file.handed.shown, why));
    }
    let others = files.iter().filter(|handed| !matches!(handed.file.content, Content::Script(_)));
    skipped.extend(others.filter_map(|handed| Skipped::unread(handed.file, &handed.shown)));

    let is_file = |handed: &&Handed<'_>| !matches!(handed.file.content, Content::Folder);
    let first = entry.or(scripts.first()).map(|file| file.handed).or_else(|| files.iter().find(is_file));
    let claim = &first.unwrap_or(&files[0]).claim;
    doubts.extend(claim.rival_id.iter().map(|rival| {
        Doubt::always(format!("the file's name could also give the id {rival}; give --roster to decide"))
    }));
    let late = match entry {
        Some(_) => read.iter().any(|&index| scripts[index].claim().late),
        None => files.iter().any(|handed| handed.claim.late),
    };
    Student {
        name: first.into_iter().chain(files).find_map(name).unwrap_or_else(|| claim.id.clone()),
        origin: claim.origin,
        other_ids: claim.other_ids.iter().filter(|&id| *id != claim.id).cloned().collect(),
        file: first.map(|handed| handed.shown.clone()),
        late,
        work,
        doubts,
        is_disputed: matches!(choice, Choice::Disputed(_)),
        ..Student::absent(&claim.id)
    }
}

/// What suggests that the student meant something else to be graded.
fn doubts_about(
    entry: &ScriptFile<'_>,
    loaded: &Loaded,
    scripts: &[ScriptFile<'_>],
    files: &[Handed<'_>],
    reading: &Reading<'_>,
) -> Vec<Doubt> {
    let used = || loaded.read.iter().map(|&index| &scripts[index]);
    let is_later = |handed: &Handed<'_>| handed.claim.attempt.time() > entry.claim().attempt.time();
    let (mut may_be_newer, mut answers, mut playable) = (Vec::new(), Vec::new(), Vec::new());
    for (_, file) in scripts.iter().enumerate().filter(|(index, _)| !loaded.read.contains(index)) {
        let is_work_of_its_own =
            || !used().any(|used| used.has_same_text(file)) && !file.is_untouched_starter(scripts, reading);
        let is_rival_version = used().any(|used| file.is_version_of(used) && !used.replaces(file))
            && !scripts.iter().any(|other| other.replaces(file));
        if (is_later(file.handed) || is_rival_version) && is_work_of_its_own() {
            may_be_newer.push(&file.handed.shown);
        } else if reading.answers_exercise(file.handed.file.script_bytes())
            && !reading.answers_exercise(entry.handed.file.script_bytes())
            && is_work_of_its_own()
        {
            answers.push(&file.handed.shown);
        } else if (file.handed.file.is_playable() || used().any(|used| used.replaces(file)))
            && is_work_of_its_own()
        {
            playable.push(&file.handed.shown);
        }
    }

    let mut doubts = Vec::new();
    let graded = &entry.handed.shown;
    if !may_be_newer.is_empty() {
        let unused = text::few(may_be_newer, "and");
        doubts.push(Doubt::always(format!("{graded} is graded without {unused}, which may be newer work")));
    }
    if !answers.is_empty() {
        let unused = text::few(answers, "or");
        doubts.push(Doubt::always(format!(
            "{graded} is graded, and not {unused}, which has the exercises' functions"
        )));
    }
    if !playable.is_empty() {
        doubts.push(Doubt::at_zero(format!("{graded} is graded, and not {}", text::few(playable, "or"))));
    }
    let is_answer =
        entry.handed.file.is_playable() || reading.answers_exercise(entry.handed.file.script_bytes());
    if !is_answer && !reading.has_no_match {
        doubts.push(Doubt::at_zero(format!("{graded} has no `fn turn`, so it may be the wrong file")));
    }
    if let Some((handed, why)) =
        files.iter().filter_map(unreadable).max_by_key(|(handed, _)| is_later(handed))
    {
        let text = format!("{} may hold other work, and can't be read: {why}", handed.shown);
        doubts.push(if is_later(handed) { Doubt::always(text) } else { Doubt::at_zero(text) });
    }
    let missing = outline::missing_import(&loaded.script);
    doubts.extend(missing.map(|import| {
        Doubt::at_zero(format!("{graded} imports {import}.rhai, which is not among this student's files"))
    }));
    doubts
}

fn unreadable<'a>(handed: &'a Handed<'a>) -> Option<(&'a Handed<'a>, &'a str)> {
    if let Content::Unreadable(why) = &handed.file.content { Some((handed, why)) } else { None }
}

fn name(handed: &Handed<'_>) -> Option<String> {
    let name = match &handed.file.content {
        _ if !handed.claim.name.is_empty() => handed.claim.name.clone(),
        Content::Record(receipt) if handed.claim.path.is_empty() => {
            Receipt::parse(&files::decode(receipt))?.name.to_owned()
        }
        _ => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}

fn why_missing(files: &[Handed<'_>]) -> String {
    match files.iter().find_map(unreadable) {
        Some((handed, why)) => format!("{} can't be read: {why}", handed.claim.path),
        None => "no .rhai script was handed in".to_owned(),
    }
}

fn why_ambiguous(rivals: &[&ScriptFile<'_>]) -> String {
    let name = |file: &&ScriptFile<'_>| match &file.claim().attempt {
        Attempt::Undated(part) if *part != file.claim().path => format!("{part}/{}", file.path),
        _ => file.claim().path.clone(),
    };
    format!("the script to grade could be {}", text::few(rivals.iter().map(name), "or"))
}
