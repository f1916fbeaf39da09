//! Who handed in each folder of a Gradescope export.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::Origin;
use super::layout::{Attempt, Claim};
use crate::core::engine::{KeyPath, KeyStep};
use crate::core::files;
use crate::core::pack::yaml::Document;

pub const METADATA: &str = "submission_metadata.yml";

/// Keeps only the submitters, as one YAML document. Earlier results are nearly all of a large course's file.
///
/// Gradescope joins one document for each submission, so markers such as `...` stand between them. It also
/// closes a text that ends in a line break with a quote in column 0, which strict parsers refuse.
pub fn abridge(metadata: Vec<u8>) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut wanted = true;
    let metadata = metadata.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&metadata);
    for line in metadata.split_inclusive(|&byte| byte == b'\n') {
        match line {
            [b'.', b'.', b'.', ..] | [b'-', b'-', b'-', ..] => continue,
            [b'\'' | b'"', rest @ ..] if rest.trim_ascii().is_empty() => {
                kept.extend(if wanted { b"      ".as_slice() } else { b"" });
            }
            [b' ', b' ', b':', ..] => wanted = line.starts_with(b"  :submitters:"),
            [first, ..] if !first.is_ascii_whitespace() => wanted = true,
            _ => {}
        }
        if wanted {
            kept.extend(line);
        }
    }
    kept
}

/// Ruby writes tags, which [`Document`] refuses. `!binary` marks text in Base64, and the rest say nothing.
fn without_tags(yaml: &str) -> String {
    let is_base64 = |line: &&str| {
        line.starts_with(' ')
            && line.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
    };
    let starts_value = |before: &str| before.ends_with([':', '-']) && !before.contains(['"', '\'']);
    let mut plain = String::new();
    let mut lines = yaml.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some((before, tagged)) = line.split_once(" !").filter(|(before, _)| starts_value(before)) {
            let (tag, value) = tagged.split_once(' ').unwrap_or((tagged, ""));
            let mut value = value.to_owned();
            if tag.trim_start_matches('!') == "binary" {
                let mut encoded = value.trim_matches(['|', '-', '"', '\'', ' ']).to_owned();
                encoded.extend(std::iter::from_fn(|| lines.next_if(is_base64)).map(str::trim));
                let bytes = BASE64.decode(encoded).unwrap_or_default();
                value = serde_json::json!(files::decode(&bytes).replace(char::is_control, " ")).to_string();
            }
            plain.extend([before, " ", &value]);
        } else {
            plain.push_str(line);
        }
        plain.push('\n');
    }
    plain
}

pub struct Metadata(Document);

impl Metadata {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        Document::parse(METADATA, &without_tags(&files::decode(bytes))).ok().map(Self)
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
                origin: Origin::Gradescope,
                other_ids: field(":email").map(str::to_owned).into_iter().collect(),
                attempt: Attempt::Undated(folder.to_owned()),
                path: below.to_owned(),
                ..Claim::default()
            })
        };
        (0..).map_while(submitter).collect()
    }
}
