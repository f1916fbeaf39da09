//! The editor's tabs as a script, and the files that a pupil opens and downloads.

use std::sync::Arc;

use super::wire::{Bytes, Download, File, Opened};
use crate::core::error::{Error, Result};
use crate::core::files::{self, InnerPath, MemoryFolder, name_part};
use crate::core::pack::archive::{self, MANIFEST};
use crate::core::replay::{self, MatchData, Replay, Source};
use crate::core::script::{FILE_BYTES, Script};

/// The name of the editor's first tab.
const MAIN_FILE: &str = "bot.rhai";

/// The first file, with those of the others that it imports.
pub fn script(files: &[File]) -> Result<Arc<Script>> {
    let main = files.first().ok_or_else(|| Error::Internal("a script has no files".into()))?;
    let entry = |file: &File| Some((InnerPath::new(&file.name).ok()?, file.text.clone().into_bytes()));
    let folder = MemoryFolder(files.iter().filter_map(entry).collect());
    let script = Script::with_imports_from(&folder, "", &main.name, Ok(main.text.clone().into_bytes()));
    script.map(Arc::new).map_err(|error| Error::input(format!("{} {error}", main.name)))
}

/// A script as the editor's tabs, with `text` in the first.
pub fn tabs(script: &Script, text: String) -> Vec<File> {
    let imports =
        script.files[1..].iter().map(|file| File { name: file.name.clone(), text: file.text.clone() });
    [File { name: MAIN_FILE.to_owned(), text }].into_iter().chain(imports).collect()
}

/// What `rhaid grade` reads: the script, signed with `student`, in a zip if it has imports.
pub fn hand_in(script: &Script, pack: &str, student: &str) -> Result<Download> {
    let signed =
        Script::from_text(MAIN_FILE, &script.text_for_pack(pack)).text_with_header("student", student);
    let is_read_back = Script::from_text(MAIN_FILE, &signed).header("student") == Some(student);
    if !is_read_back || student.contains(char::is_control) {
        return Err(Error::input("that id can't be written in a script; type it as your teacher gave it"));
    }
    bundle(&name_part(student), &tabs(script, signed))
}

pub fn download(files: &[File]) -> Result<Download> {
    bundle(MAIN_FILE.trim_end_matches(".rhai"), files)
}

/// One file as it is, and several as a zip.
fn bundle(stem: &str, files: &[File]) -> Result<Download> {
    if let [only] = files {
        return Ok(Download { name: format!("{stem}.rhai"), bytes: Bytes(only.text.clone().into_bytes()) });
    }
    let entries = files.iter().map(|file| (file.name.as_str(), file.text.as_bytes()));
    let zip = archive::zip(entries).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(Download { name: format!("{stem}.zip"), bytes: Bytes(zip) })
}

pub fn open(name: &str, bytes: &[u8]) -> Result<Opened> {
    let ends_in = |ending: &str| name.to_lowercase().ends_with(&format!(".{ending}"));
    if archive::is_zip(bytes) || ends_in("zip") {
        return open_zip(name, bytes);
    }
    if ends_in("yaml") || ends_in("yml") {
        return Ok(Opened::Pack);
    }
    match Replay::from_bytes(bytes) {
        Ok(replay) => Ok(Opened::Replay {
            heading: replay.heading(),
            data: Box::new(MatchData::new(&replay, Source::Shown)),
            files: replay
                .script
                .as_ref()
                .map_or_else(Vec::new, |script| tabs(script, script.text().to_owned())),
        }),
        Err(error) if ends_in(replay::EXTENSION) => Err(Error::input(format!("{name} {error}"))),
        Err(_) => Ok(Opened::Scripts { files: vec![text_file(name, bytes)?] }),
    }
}

fn open_zip(name: &str, bytes: &[u8]) -> Result<Opened> {
    let entries = archive::entries(bytes).map_err(|why| Error::input(format!("{name}: {why}")))?.0;
    if entries.keys().any(|path| path.file_name() == MANIFEST) {
        return Ok(Opened::Pack);
    }
    let scripts: Vec<_> = entries.iter().filter(|(path, _)| path.as_str().ends_with(".rhai")).collect();
    let Some(root) = scripts.iter().map(|(path, _)| path.folder()).min_by_key(|folder| folder.len()) else {
        return Err(Error::input(format!(
            "{name} holds no {MANIFEST} and no .rhai script; choose another file"
        )));
    };
    let read = |(path, bytes): &(&InnerPath, &Vec<u8>)| {
        text_file(path.as_str().strip_prefix(root).unwrap_or(path.as_str()), bytes)
    };
    Ok(Opened::Scripts { files: scripts.iter().map(read).collect::<Result<_>>()? })
}

fn text_file(name: &str, bytes: &[u8]) -> Result<File> {
    let text = Some(bytes).filter(|bytes| bytes.len() <= FILE_BYTES).map(files::decode);
    let refusal =
        || format!("{name} is not a script, a pack or a replay; open a .rhai, .zip or .replay file");
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| Error::input(refusal()))?;
    Ok(File { name: name.to_owned(), text })
}
