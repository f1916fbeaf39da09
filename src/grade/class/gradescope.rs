//! Who handed in each folder of a Gradescope export.

use super::layout::{Attempt, Claim};
use crate::engine::{KeyPath, KeyStep};
use crate::files;
use crate::pack::yaml::Document;

pub const METADATA: &str = "submission_metadata.yml";

/// Drops each submission's earlier results, which are nearly all of a large course's file.
pub fn abridge(metadata: Vec<u8>) -> Vec<u8> {
    let mut wanted = true;
    let lines = metadata.split_inclusive(|&byte| byte == b'\n').filter(|line| {
        if line.starts_with(b"  :") || line.first().is_some_and(|first| !first.is_ascii_whitespace()) {
            wanted = !line.starts_with(b"  :results:") && !line.starts_with(b"  :history:");
        }
        wanted
    });
    lines.flatten().copied().collect()
}

pub struct Metadata(Document);

impl Metadata {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        Document::parse(METADATA, &files::decode(bytes)).ok().map(Self)
    }

    /// One for each member of the group that handed in the file at `path`.
    pub fn claims(&self, path: &str) -> Vec<Claim> {
        let Some((folder, below)) = path.split_once('/') else { return Vec::new() };
        let key = |name: &str| KeyStep::Key(name.to_owned());
        let submitter = |index| {
            let field = |name| {
                let path = KeyPath(vec![key(folder), key(":submitters"), KeyStep::Index(index), key(name)]);
                self.0.scalar(&path).map(str::trim).filter(|text| !matches!(*text, "" | "~" | "null"))
            };
            Some(Claim {
                id: field(":sid").or_else(|| field(":email")).or_else(|| field(":name"))?.to_owned(),
                name: field(":name").unwrap_or_default().to_owned(),
                attempt: Attempt::Undated(folder.to_owned()),
                path: below.to_owned(),
                ..Claim::default()
            })
        };
        (0..).map_while(submitter).collect()
    }
}
