//! Every name that a script gets without defining it: the game's, and the everyday part of Rhai's library.

use std::collections::HashMap;

use super::protocol::{Doc, Kind};
use crate::core::engine::{Decision, Withheld};
use crate::core::script::{Api, Signature};

/// Rhai is built without its own docs. Each entry is three lines: a signature, a doc and an example.
/// `number` stands for both `int` and `float`.
pub const LIBRARY: &str = include_str!("library.txt");

/// What the levels make of a game.
#[derive(Clone, Debug, Default)]
pub struct Demands {
    /// For each level, the functions that it calls.
    pub decisions: Vec<&'static [Decision]>,
    /// The names that are off in all of them.
    pub withheld: Vec<Withheld>,
}

pub struct Native {
    pub signature: Signature,
    doc: &'static str,
    example: &'static str,
    /// Why the pack does not allow it, as words that follow its name.
    pub off: Option<&'static str>,
    /// Whether it is Rhai's own.
    pub standard: bool,
}

/// An index into [`Catalogue::natives`].
pub type NativeId = usize;

pub struct Catalogue<'a> {
    pub api: &'a Api,
    pub demands: &'a Demands,
    pub natives: Vec<Native>,
    by_name: HashMap<&'static str, Vec<NativeId>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(api: &'a Api, demands: &'a Demands) -> Self {
        let declared = api.entries.iter().map(|entry| {
            let signature = entry.signature.clone();
            let withheld = demands.withheld.iter().find(|it| it.name == signature.name);
            let off = withheld.filter(|_| matches!(signature.owner, None | Some("me"))).map(|it| it.message);
            Native { signature, doc: entry.doc, example: entry.example, off, standard: false }
        });
        let lines: Vec<&'static str> = LIBRARY.lines().collect();
        let standard = lines.chunks(4).map(|entry| Native {
            signature: Signature::parse(entry[0]),
            doc: entry[1],
            example: entry[2],
            off: None,
            standard: true,
        });
        let natives: Vec<Native> = declared.chain(standard).collect();
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (id, native) in natives.iter().enumerate() {
            by_name.entry(native.signature.name).or_default().push(id);
        }
        Self { api, demands, natives, by_name }
    }

    /// The forms of a name that pass the test.
    pub fn named(&self, name: &str, test: impl Fn(&Native) -> bool) -> Vec<NativeId> {
        self.by_name.get(name).into_iter().flatten().copied().filter(|&id| test(&self.natives[id])).collect()
    }

    pub fn words(&self, noun: &str) -> Option<&'a [&'static str]> {
        self.api.word_sets.iter().find(|set| set.noun == noun).map(|set| set.words.as_slice())
    }

    /// The doc of the function that the game calls by this name.
    pub fn decision(&self, name: &str) -> Option<(Decision, &'static str)> {
        self.api.decisions.iter().find(|it| it.decision.name == name).map(|it| (it.decision, it.doc))
    }

    /// Whether a type holds whatever is put into it, as a queue does.
    pub fn is_container(&self, type_name: &str) -> bool {
        let gives_any = |it: &Signature| it.returns.is_some_and(|kind| kind.trim_end_matches('?') == "any");
        let holds = |it: &Signature| it.owner == Some(type_name) && (gives_any(it) || it.name == "to_array");
        self.api.entries.iter().any(|it| holds(&it.signature))
    }

    /// The type that the API's declarations give to things of this name: `tile`, `dir` or `dice`.
    pub fn usual_type(&self, name: &str) -> Option<&'static str> {
        let types = self.api.types.iter().map(|it| it.name);
        let mut nouns = types.chain(self.api.word_sets.iter().map(|it| it.noun)).filter(|&it| it != "item");
        let parameters = self.api.entries.iter().flat_map(|it| it.signature.parameters.iter().flatten());
        let mut telling = parameters.filter(|it| !["any", "int", "string", "bool"].contains(&it.type_name));
        (nouns.find(|&noun| noun == name))
            .or_else(|| telling.find(|it| it.name == name && name != "name").map(|it| it.type_name))
    }
}

impl Native {
    pub fn belongs_to(&self, type_name: &str) -> bool {
        let owner = self.signature.owner;
        owner == Some(type_name) || owner == Some("number") && matches!(type_name, "int" | "float")
    }

    pub fn arity(&self) -> usize {
        self.signature.parameters.as_ref().map_or(0, Vec::len)
    }

    pub fn kind(&self) -> Kind {
        match (self.signature.owner, &self.signature.parameters) {
            (Some(_), Some(_)) => Kind::Method,
            (Some(_), None) => Kind::Property,
            (None, Some(_)) => Kind::Function,
            (None, None) => Kind::Constant,
        }
    }

    pub fn doc(&self) -> Doc {
        let off = self.off.map(|why| format!("\n\n`{}` {why}.", self.signature.name));
        Doc {
            signature: self.signature.to_string(),
            doc: format!("{}{}", self.doc, off.unwrap_or_default()),
            example: self.example.to_owned(),
        }
    }
}
