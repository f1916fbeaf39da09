//! One student, and what they handed in.

use std::sync::Arc;

use crate::core::script::Script;

#[derive(Clone, Debug)]
pub struct Student {
    /// Any text: not fit to be a file's name.
    pub id: String,
    pub origin: Origin,
    /// What else the download or the roster calls them.
    pub other_ids: Vec<String>,
    /// The id, if nothing gives a name.
    pub name: String,
    /// The entry script within the download, or else the first file handed in. A group's members share it.
    pub file: Option<String>,
    pub late: bool,
    pub listing: Listing,
    pub work: Work,
    /// Whether the reason for [`Work::Ambiguous`] may name a classmate or a classmate's file.
    pub is_disputed: bool,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Debug)]
pub enum Work {
    Script(Arc<Script>),
    /// Why there is no script.
    Missing(String),
    /// Why it is unclear which script is theirs.
    Ambiguous(String),
}

/// Where a student's id comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A folder's name, `--student` or the roster.
    #[default]
    Teacher,
    /// The name of a loose script or zip.
    FileName,
    /// A `// student:` line.
    Line,
    Canvas,
    CanvasAnonymous,
    Moodle,
    /// A group whose members are unknown. Its number is no participant's.
    MoodleGroup,
    Blackboard,
    Brightspace,
    Gradescope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// They have not been looked for in a roster.
    Unchecked,
    /// Their place among the roster's people.
    Listed(usize),
    Unlisted,
}

/// A sign that the wrong work was graded, in words for the teacher.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub text: String,
    /// Whether it is too slight to mention once the script has earned something.
    pub only_at_zero: bool,
}

impl Student {
    pub fn absent(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            origin: Origin::Teacher,
            other_ids: Vec::new(),
            name: id.to_owned(),
            file: None,
            late: false,
            listing: Listing::Unchecked,
            work: Work::Missing("nothing was handed in".to_owned()),
            is_disputed: false,
            doubts: Vec::new(),
        }
    }

    pub fn script(&self) -> Option<&Arc<Script>> {
        if let Work::Script(script) = &self.work { Some(script) } else { None }
    }

    /// The id first, and then the others.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.other_ids).map(String::as_str)
    }

    /// None if the name only repeats the id, as Moodle's `Participant 12` does.
    pub fn known_name(&self) -> Option<&str> {
        let is_id = self.name.strip_prefix("Participant ").unwrap_or(&self.name) == self.id;
        (!is_id).then_some(&self.name)
    }

    /// Their place among the roster's people.
    pub(super) fn person(&self) -> Option<usize> {
        if let Listing::Listed(person) = self.listing { Some(person) } else { None }
    }

    /// Withholds the mark, because the evidence disagrees about whose work this is.
    pub(super) fn dispute(&mut self, why: String) {
        (self.work, self.is_disputed) = (Work::Ambiguous(why), true);
        self.doubts.clear();
    }
}

impl Origin {
    /// Whether a person chose the id, so that it may be any kind of id or a name.
    pub fn is_typed(self) -> bool {
        matches!(self, Self::Teacher | Self::FileName | Self::Line)
    }
}

impl Doubt {
    pub(super) fn always(text: String) -> Self {
        Self { text, only_at_zero: false }
    }

    pub(super) fn at_zero(text: String) -> Self {
        Self { text, only_at_zero: true }
    }
}
