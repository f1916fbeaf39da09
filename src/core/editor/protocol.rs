//! What an editor asks, and what it is told. Offsets count bytes of the text as the editor gave it.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::games::GameId;
use crate::core::pack::Rules;
use crate::core::script::diagnostic::Severity;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Query {
    pub game: GameId,
    /// They tell which functions the game calls, and which names are off in all of them.
    pub levels: Vec<Arc<Rules>>,
    /// The script itself first.
    pub files: Vec<File>,
    /// The one that the question is about. Every `file` in an answer is an index into `files` too.
    pub file: usize,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Relative to the script's folder, with `/` between its parts.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Of the script and all its imports, and of the file asked about if nothing imports it.
    Diagnostics,
    Completion {
        at: usize,
    },
    Hover {
        at: usize,
    },
    Signature {
        at: usize,
    },
    Definition {
        at: usize,
    },
    References {
        at: usize,
    },
    PrepareRename {
        at: usize,
    },
    Rename {
        at: usize,
        name: String,
    },
    Outline,
    Format,
}

/// An error is a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Diagnostics(Vec<Diagnostic>),
    Completion(Completions),
    Hover(Option<Hover>),
    Signature(Option<SignatureHelp>),
    Definition(Vec<Place>),
    References(Vec<Reference>),
    PrepareRename(Result<Span, String>),
    Rename(Result<Vec<Edit>, String>),
    Outline(Vec<Symbol>),
    Format(Result<Vec<Edit>, String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether a cursor there is inside it or at either end.
    pub fn touches(self, at: usize) -> bool {
        self.start <= at && at <= self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    pub file: usize,
    pub span: Span,
    pub defines: bool,
}

/// The edits of one list are in order, never overlap, and all refer to the old text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub file: usize,
    pub span: Span,
    pub text: String,
}

/// `text` after the edits, which must all be its own.
pub fn edited<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.push_str(&text[done..edit.span.start]);
        result.push_str(&edit.text);
        done = edit.span.end;
    }
    result + &text[done..]
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub file: usize,
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub fixes: Vec<QuickFix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuickFix {
    pub title: String,
    pub edits: Vec<Edit>,
}

/// Plain text, of which any part may be empty. As in messages, `doc` has code between backticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doc {
    pub signature: String,
    pub doc: String,
    pub example: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completions {
    /// The word that an item replaces.
    pub span: Span,
    /// The best first. The editor filters them by what has been typed.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    pub label: String,
    pub kind: Kind,
    pub insert: String,
    /// Where in `insert` the cursor goes, if not at its end.
    pub cursor: Option<usize>,
    pub doc: Doc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Function,
    Method,
    Property,
    Field,
    Variable,
    Constant,
    Module,
    Keyword,
    /// A string that the game knows, such as `"right"`.
    Word,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    pub span: Span,
    /// One for each form of the name.
    pub docs: Vec<Doc>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignatureHelp {
    pub forms: Vec<Form>,
    /// The form that fits best, and its parameter that the cursor is at.
    pub form: usize,
    pub parameter: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub doc: Doc,
    /// Within the signature, which is ASCII.
    pub parameters: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub kind: Kind,
    pub span: Span,
    pub name_span: Span,
}
