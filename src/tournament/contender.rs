//! One script that is being rated.

use std::sync::Arc;

use crate::core::checksum::Checksum;
use crate::core::script::Script;
use crate::core::text::printable_line;

pub struct Contender {
    pub id: String,
    pub name: String,
    pub pseudonym: Option<String>,
    pub script: Arc<Script>,
    pub(super) checksum: Checksum,
    pub(super) is_built_in: bool,
}

impl Contender {
    pub fn new(id: &str, script: Arc<Script>) -> Self {
        let (id, name) = (id.to_owned(), id.to_owned());
        Self { id, name, pseudonym: None, checksum: script.checksum(), script, is_built_in: false }
    }

    /// What the table and the page call it, with any control codes made visible.
    pub fn label(&self) -> String {
        printable_line(&match &self.pseudonym {
            Some(pseudonym) => pseudonym.clone(),
            None if self.id == self.name || self.is_built_in => self.id.clone(),
            None => format!("{} ({})", self.name, self.id),
        })
    }
}
