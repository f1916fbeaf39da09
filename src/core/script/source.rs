//! A script's text and the files that it imports, read once so that workers need no file access.

use std::path::PathBuf;

use rhai::{Engine, Position, Token};
use serde::{Deserialize, Serialize};

use crate::core::checksum::Checksum;
use crate::core::engine::{Fault, FaultKind, Location, Origin};
use crate::core::files::{self, Folder, InnerPath, ReadError};
use crate::core::script::Limits;

/// The most that is read of a file. UTF-16 takes two bytes for a character that counts as one, after a BOM.
pub const FILE_BYTES: usize = 2 * Limits::SOURCE_BYTES + 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    /// The script itself first, then its imports.
    pub files: Vec<SourceFile>,
    /// Why it can't be compiled, if reading it already showed that.
    pub problem: Option<Fault>,
    /// What messages put before a file's name: the script's folder as the user wrote it.
    pub folder: String,
    /// Every file on disk that was read or looked for.
    #[serde(skip)]
    pub inputs: Vec<PathBuf>,
    /// The values that `--set` has written into its text. Such a script earns no progress.
    #[serde(skip)]
    pub settings: Vec<Setting>,
}

/// A value for a top-level constant, as a script would write it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Relative to the script's folder.
    pub name: String,
    pub text: String,
    pub imports: Vec<Import>,
    /// Whether it belongs to an exercise's tests, which have been joined to the player's own files.
    pub of_level: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    /// As written in the script.
    pub path: String,
    pub file: usize,
}

impl Script {
    /// A script whose own file has been read already, and whose imports are in `folder`.
    pub fn with_imports_from(
        folder: &dyn Folder,
        shown_as: &str,
        name: &str,
        bytes: Result<Vec<u8>, ReadError>,
    ) -> Result<Self, ReadError> {
        Reader::new(folder, "", shown_as).read_entry(name, bytes)
    }

    /// Reads a script of a pack or a submission. Messages call `folder` `shown_as`, which ends in `/` or is empty.
    pub fn load(folder: &dyn Folder, entry: &InnerPath, shown_as: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(folder, entry.folder(), &format!("{shown_as}{}", entry.folder()));
        reader.script.inputs.extend(folder.on_disk(entry));
        reader.read_entry(entry.file_name(), folder.read(entry, FILE_BYTES))
    }

    /// A script that has no folder to import from.
    pub fn from_text(name: &str, text: &str) -> Self {
        Reader::new(&files::MemoryFolder::default(), "", "").read_text(name, Some(text.as_bytes()))
    }

    pub fn text(&self) -> &str {
        &self.files[0].text
    }

    /// The script's path, as messages show it.
    pub fn path(&self) -> String {
        self.file_path(0)
    }

    /// Its path, and after it any settings: `bot.rhai DEPTH=4`.
    pub fn label(&self) -> String {
        self.path() + self.settings_text().as_str()
    }

    /// ` DEPTH=4 BOLD=true`, to follow a name. It is empty for a plain script.
    pub fn settings_text(&self) -> String {
        self.settings.iter().map(|Setting { name, value }| format!(" {name}={value}")).collect()
    }

    pub fn file_path(&self, file: usize) -> String {
        format!("{}{}", self.folder, self.files[file].name)
    }

    /// The text of the file that a [`Location`] names.
    pub fn text_of(&self, path: &str) -> Option<&str> {
        let name = path.strip_prefix(&self.folder)?;
        self.files.iter().find(|file| file.name == name).map(|file| file.text.as_str())
    }

    /// A checksum of the code alone, so renaming or moving the script leaves it the same.
    pub fn checksum(&self) -> Checksum {
        let problem = self.problem.iter().map(|fault| &fault.message);
        Checksum::of_parts(self.files.iter().map(|file| &file.text).chain(problem))
    }

    /// The value of a `// key: value` line among the opening comments, without any comment after it.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.header_line(key).map(|(_, value)| value)
    }

    /// A header's line, counted from 0, and its value.
    fn header_line(&self, key: &str) -> Option<(usize, &str)> {
        let mut in_block = false;
        for (index, line) in self.text().lines().map(str::trim).enumerate() {
            if in_block || line.starts_with("/*") {
                in_block = !line.contains("*/");
            } else if let Some(comment) = line.strip_prefix("//") {
                if let Some((name, value)) = comment.trim_start_matches(['/', '!']).split_once(':')
                    && name.trim().eq_ignore_ascii_case(key)
                    && let value = uncommented(value).trim()
                    && !value.is_empty()
                {
                    return Some((index, value));
                }
            } else if !line.is_empty() && !line.starts_with("#!") {
                break;
            }
        }
        None
    }

    /// The text under a `// pack:` line, in place of any that it has.
    pub fn text_for_pack(&self, pack: &str) -> String {
        self.text_with_header("pack", pack)
    }

    /// The text under a `// key: value` line, in place of any that it has.
    pub fn text_with_header(&self, key: &str, value: &str) -> String {
        let mut lines: Vec<&str> = self.text().lines().collect();
        if let Some((old, _)) = self.header_line(key) {
            lines.remove(old);
        }
        let header = format!("// {key}: {value}");
        // A `#!` line is valid only as the first.
        lines.insert(self.text().starts_with("#!").into(), &header);
        lines.join(
            "
",
        ) + "
"
    }

    pub fn locate(&self, origin: Origin) -> Location {
        Location::at(self.file_path(origin.file.into()), origin.line, origin.column)
    }

    pub(super) fn locate_position(&self, file: usize, position: Position) -> Location {
        Location {
            file: self.file_path(file),
            line: position.line().map(|line| line as u32),
            column: position.position().map(|column| column as u32),
        }
    }

    /// The file that Rhai calls `source`.
    pub(super) fn file_index(&self, source: Option<&str>) -> usize {
        self.files.iter().position(|file| Some(file.name.as_str()) == source).unwrap_or(0)
    }
}

/// The text of the file, among these scripts', that a fault points into.
pub fn source_of<'a>(fault: &Fault, scripts: impl IntoIterator<Item = &'a Script>) -> Option<&'a str> {
    let file = &fault.location.as_ref()?.file;
    scripts.into_iter().find_map(|script| script.text_of(file))
}

/// Only a `//` after a space starts a comment, since a path may hold one.
fn uncommented(value: &str) -> &str {
    let mut before_slashes = value.match_indices("//").map(|(start, _)| &value[..start]);
    before_slashes.find(|before| before.ends_with(char::is_whitespace)).unwrap_or(value)
}

struct Reader<'a> {
    folder: &'a dyn Folder,
    /// The script's own folder within `folder`.
    base: &'a str,
    script: Script,
    /// The chain of files being read, to notice a cycle.
    open: Vec<usize>,
    bytes: usize,
}

/// Deeper than any real script, and shallow enough for any thread's stack.
const IMPORT_DEPTH: usize = 32;

impl<'a> Reader<'a> {
    fn new(folder: &'a dyn Folder, base: &'a str, shown_as: &str) -> Self {
        let script = Script {
            files: Vec::new(),
            problem: None,
            folder: shown_as.to_owned(),
            inputs: Vec::new(),
            settings: Vec::new(),
        };
        Self { folder, base, script, open: Vec::new(), bytes: 0 }
    }

    fn read_entry(self, name: &str, bytes: Result<Vec<u8>, ReadError>) -> Result<Script, ReadError> {
        match bytes {
            Ok(bytes) => Ok(self.read_text(name, Some(&bytes))),
            Err(ReadError::TooLarge) => Ok(self.read_text(name, None)),
            Err(error) => Err(error),
        }
    }

    fn read_text(mut self, name: &str, bytes: Option<&[u8]>) -> Script {
        self.script.problem = self.add(name, bytes).err().map(|fault| *fault);
        self.script
    }

    /// Adds a file and all that it imports. It has no bytes if it was too large to read.
    fn add(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<usize, Box<Fault>> {
        let file = self.script.files.len();
        let text = bytes.map(files::decode).filter(|text| self.bytes + text.len() <= Limits::SOURCE_BYTES);
        let fits = text.is_some();
        let text = text.unwrap_or_default();
        self.bytes += text.len();
        let statements = import_statements(&text);
        self.script.files.push(SourceFile {
            name: name.to_owned(),
            text,
            imports: Vec::new(),
            of_level: false,
        });
        if !fits {
            let message =
                format!("the script, with its imports, is larger than {} KiB", Limits::SOURCE_BYTES >> 10);
            let fault =
                Fault::new(FaultKind::Limit, message).help("remove code or data that it doesn't need");
            return Err(fault.at(Location::file(self.script.file_path(file))).into());
        }
        self.open.push(file);
        for (path, position) in statements {
            let location = self.script.locate_position(file, position);
            let imported = self.import(file, &path).map_err(|mut fault| {
                fault.location.get_or_insert(location);
                fault
            })?;
            self.script.files[file].imports.push(Import { path, file: imported });
        }
        self.open.pop();
        Ok(file)
    }

    /// Looks beside the importing file first, then beside the script.
    fn import(&mut self, importer: usize, path: &str) -> Result<usize, Box<Fault>> {
        let refuse = |why: &str, help: &str| {
            Box::new(Fault::new(FaultKind::Syntax, format!("can't import {path:?}: {why}")).help(help))
        };
        let wanted = format!("{}.rhai", path.strip_suffix(".rhai").unwrap_or(path));
        let importer_folder =
            self.script.files[importer].name.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let beside = importer_folder
            .filter(|_| !wanted.starts_with(['/', '\\']))
            .map(|folder| format!("{folder}/{wanted}"));
        let mut failure = None;
        for candidate in beside.iter().chain([&wanted]) {
            let found = InnerPath::new(candidate).and_then(|name| Ok((self.fetch(&name)?, name)));
            match found {
                Ok((Fetched::Known(file), _)) if self.open.contains(&file) => {
                    let help = "move what both need into a third file";
                    return Err(refuse("the files import each other in a circle", help));
                }
                Ok((Fetched::Known(file), _)) => return Ok(file),
                Ok(_) if self.open.len() >= IMPORT_DEPTH => {
                    return Err(refuse(
                        "the imports are nested too deeply",
                        "import it from the script itself",
                    ));
                }
                Ok((Fetched::New(bytes), name)) => return self.add(name.as_str(), bytes.as_deref()),
                Err(error) => drop(failure.get_or_insert(error)),
            }
        }
        let why = format!("{wanted} {}", failure.unwrap_or(ReadError::Missing));
        Err(refuse(&why, "put the file in the script's folder or below it"))
    }

    fn fetch(&mut self, name: &InnerPath) -> Result<Fetched, ReadError> {
        if let Some(file) = self.script.files.iter().position(|file| file.name == name.as_str()) {
            return Ok(Fetched::Known(file));
        }
        let path = InnerPath::new(&format!("{}{name}", self.base))?;
        self.script.inputs.extend(self.folder.on_disk(&path));
        match self.folder.read(&path, FILE_BYTES) {
            Ok(bytes) => Ok(Fetched::New(Some(bytes))),
            Err(ReadError::TooLarge) => Ok(Fetched::New(None)),
            Err(error) => Err(error),
        }
    }
}

enum Fetched {
    Known(usize),
    New(Option<Vec<u8>>),
}

/// The path of each `import "path"`. Only the lexer runs, which no input can make recurse.
fn import_statements(text: &str) -> Vec<(String, Position)> {
    if !text.contains("import") {
        return Vec::new();
    }
    let tokens = super::tokens(&Engine::new_raw(), text);
    let paths = tokens.windows(2).filter_map(|pair| match pair {
        [(Token::Import, _), (Token::StringConstant(path), position)] => Some((path.to_string(), *position)),
        _ => None,
    });
    paths.collect()
}
