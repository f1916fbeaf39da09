//! Files that a command writes where the user says. A slip in the name never costs them another file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{disk, real_path};
use crate::core::error::{Error, Result};
use crate::core::pack::archive::{self, MANIFEST};

/// Every kind of file but a zip shows what it is within this many bytes.
const OPENING_BYTES: u64 = 4096;

/// What rhaid writes. A file's kind is judged by its contents, since `pack.zip` and `submissions.zip`
/// end alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Page,
    Replay,
    Pack,
    Autograder,
    /// A tournament's table, as CSV or JSON.
    Standings,
}

impl Kind {
    fn of(mut file: File) -> Option<Self> {
        let mut opening = Vec::new();
        (&mut file).take(OPENING_BYTES).read_to_end(&mut opening).ok()?;
        if archive::is_zip(&opening) {
            let zip = ZipArchive::new(file).ok()?;
            let known = [("run_autograder", Self::Autograder), (MANIFEST, Self::Pack)];
            return known.into_iter().find(|(name, _)| zip.index_for_name(name).is_some()).map(|it| it.1);
        }
        let text = String::from_utf8_lossy(&opening);
        // A spreadsheet or a JSON formatter may have changed the quotes, separators and spaces.
        let letters: String = text.chars().filter(char::is_ascii_alphabetic).collect();
        if text.starts_with("rhaid replay") {
            Some(Self::Replay)
        } else if text.contains("<meta name=\"generator\" content=\"rhaid") {
            Some(Self::Page)
        } else {
            let is_json = letters.starts_with("formatpack") && letters.contains("matchesstandingsid");
            (is_json || letters.starts_with("idnamerankratinglowhigh")).then_some(Self::Standings)
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Page => "a page that rhaid wrote",
            Self::Replay => "a replay",
            Self::Pack => "a pack that rhaid zipped",
            Self::Autograder => "an autograder",
            Self::Standings => "a tournament's standings",
        }
    }

    /// Refuses `path` unless it is free, or holds an empty file or one of this kind.
    pub fn may_replace(self, path: &Path) -> Result<()> {
        let Ok(found) = path.metadata() else { return Ok(()) };
        let what = if found.is_dir() {
            "is a folder".to_owned()
        } else if !found.is_file() {
            "is not a plain file".to_owned()
        } else if found.len() == 0 {
            return Ok(());
        } else {
            match File::open(path).map(Self::of) {
                Ok(Some(kind)) if kind == self => return Ok(()),
                Ok(Some(kind)) => format!("is {}", kind.noun()),
                Ok(None) if path.extension().is_some_and(|end| end == "rhai") => "is a script".to_owned(),
                Ok(None) => format!("is not {}", self.noun()),
                Err(error) => format!("can't be read ({error})"),
            }
        };
        Err(in_the_way(path, &what))
    }
}

/// A path at which one kind of file may be written. Claim it first, so that a refusal wastes no work.
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn claim(path: &Path, kind: Kind) -> Result<Self> {
        kind.may_replace(path).map(|()| Self(path.to_owned()))
    }

    /// A failure or a kill leaves the old file whole.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        disk::write_atomically(&self.0, bytes).map_err(|error| Error::writing(&self.0, error))
    }
}

/// `what` says what the file is, as in "is a script".
pub fn in_the_way(path: &Path, what: &str) -> Error {
    let help = "choose another name for the output, or move that away";
    Error::input(format!("{} {what}, so it was left as it is; {help}", path.display()))
}

/// Refuses an input that is the folder `out` itself, or is among what a run replaces there.
pub fn refuse_inputs<'a>(
    out: &Path,
    replaced: &[&str],
    inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Ok(out) = real_path(out) else { return Ok(()) };
    for input in inputs {
        let Ok(real) = real_path(input) else { continue };
        let why = match () {
            () if real == out => "is also --out; give --out a folder of its own",
            () if replaced.iter().any(|name| real.starts_with(out.join(name))) => {
                "is among the results that this run replaces; copy it out of --out, and give the copy"
            }
            () => continue,
        };
        return Err(Error::input(format!("{} {why}", input.display())));
    }
    Ok(())
}
