//! What the teacher should look at before a mark goes out.

use super::Assignment;
use super::marks::{Concern, ConcernKind as Kind, Mark, Status};
use crate::class::{Listing, Origin, Reading};
use crate::core::pack::{Pack, Points, builtin};
use crate::core::script::Script;

/// A sign that the wrong file was handed in, which the student is told of too.
pub enum WrongFile {
    Starter,
    /// With the name of that pack.
    OtherPack(String),
}

impl WrongFile {
    pub fn of(assignment: &Assignment<'_>, mark: &Mark<'_>) -> Option<Self> {
        let script = mark.student.script()?;
        if Reading::for_pack(assignment.pack).is_untouched_starter(script) {
            return Some(Self::Starter);
        }
        let earned_nothing = earned_nothing(assignment, mark);
        let of_other_game =
            mark.levels.iter().find_map(|level| level.other_game.clone()).filter(|_| earned_nothing);
        // A script that began as another pack's may well have been made to fit this one.
        let named = other_pack(script, assignment.pack)
            .filter(|name| earned_nothing || (mark.cleared() == 0 && builtin::pack_names().contains(name)));
        named.map(str::to_owned).or(of_other_game).map(Self::OtherPack)
    }
}

/// The pack that the script's `// pack:` line names, unless it could be this one. The line may hold a path.
fn other_pack<'a>(script: &'a Script, pack: &Pack) -> Option<&'a str> {
    let line = script.header("pack")?;
    let is_starters =
        pack.starter.as_ref().is_some_and(|starter| starter.script.header("pack") == Some(line));
    let mut parts =
        line.split(['/', '\\', '.']).filter(|part| !matches!(*part, "" | "pack" | "yaml" | "zip")).peekable();
    let is_other = parts.peek().is_some() && !parts.any(|part| part.eq_ignore_ascii_case(&pack.name));
    (is_other && !is_starters).then_some(line)
}

fn earned_nothing(assignment: &Assignment<'_>, mark: &Mark<'_>) -> bool {
    mark.level_points() == Points::ZERO && (assignment.level_points() > Points::ZERO || mark.cleared() == 0)
}

/// A mark set by hand settles every doubt about the work.
pub fn concerns(assignment: &Assignment<'_>, mark: &Mark<'_>) -> Vec<Concern> {
    let student = mark.student;
    let mut concerns = Vec::new();
    let mut add = |kind, why: String| concerns.push(Concern { kind, why });
    let kind = match mark.status {
        Status::Graded => None,
        Status::Missing => Some(Kind::Missing),
        Status::Ambiguous => Some(Kind::Ambiguous),
        Status::Review => Some(Kind::Review),
    };
    kind.into_iter().for_each(|kind| add(kind, mark.why.clone().unwrap_or_default()));
    if student.origin == Origin::MoodleGroup {
        let help = "give --worksheet, or a --roster with a `group` column";
        add(
            Kind::Group,
            format!("this looks like a group, whose members are unknown and get no mark; {help}"),
        );
    } else if student.listing == Listing::Unlisted {
        add(Kind::Unlisted, "not on the roster".to_owned());
    }
    let maximum = assignment.max_mark();
    if mark.points > maximum {
        let why =
            format!("the adjusted mark {} is above {maximum}, and Moodle skips such marks", mark.points);
        add(Kind::Adjustment, why);
    }
    if mark.adjusted.is_none() {
        match WrongFile::of(assignment, mark) {
            Some(WrongFile::Starter) => add(Kind::Check, "the script is the untouched starter".to_owned()),
            Some(WrongFile::OtherPack(name)) => {
                add(Kind::Check, format!("the script is for another pack, `{name}`"))
            }
            None => {}
        }
        let doubts =
            student.doubts.iter().filter(|doubt| !doubt.only_at_zero || earned_nothing(assignment, mark));
        doubts.for_each(|doubt| add(Kind::Check, doubt.text.clone()));
    }
    concerns
}
