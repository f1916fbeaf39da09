//! Scripts as the files that a pupil downloads and opens.

use std::collections::BTreeMap;

use super::wire::{Bytes, Download, File, MAIN_FILE};
use crate::core::error::{Error, Result};
use crate::core::files::{self, InnerPath, name_part};
use crate::core::pack::archive;
use crate::core::script::{FILE_BYTES, Script};

/// What `rhaid grade` reads: the script, signed with `student`, in a zip if it has imports.
pub fn hand_in(script: &Script, pack: &str, student: &str) -> Result<Download> {
    let signed = Script::from_text(MAIN_FILE, &script.text_for_pack(pack)).text_with_header("student", student);
    let is_read_back = Script::from_text(MAIN_FILE, &signed).header("student") == Some(student);
    if !is_read_back || student.contains(char::is_control) {
        return Err(Error::input("that id can't be written in a script; type it as your teacher gave it"));
    }
    let mut files = File::all_of(script, pack);
    files[0].text = signed;
    download(&name_part(student), &files)
}

/// One file as it is, and several as a zip.
pub fn download(stem: &str, files: &[File]) -> Result<Download> {
    if let [only] = files {
        return Ok(Download { name: format!("{stem}.rhai"), bytes: Bytes(only.text.clone().into_bytes()) });
    }
    let entries = files.iter().map(|file| (file.name.as_str(), file.text.as_bytes()));
    let zip = archive::zip(entries).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(Download { name: format!("{stem}.zip"), bytes: Bytes(zip) })
}

/// The scripts in a file that the user opened: itself, or those of a zip.
pub fn scripts_in(name: &str, bytes: &[u8]) -> Result<Vec<File>> {
    let found: BTreeMap<String, Vec<u8>> = if archive::is_zip(bytes) {
        let entries = archive::entries(bytes).map_err(Error::Input)?.0.into_iter();
        let is_script = |path: &InnerPath| path.as_str().ends_with(".rhai");
        entries.filter(|(path, _)| is_script(path)).map(|(path, text)| (path.to_string(), text)).collect()
    } else {
        BTreeMap::from([(name.to_owned(), bytes.to_vec())])
    };
    if found.is_empty() {
        return Err(Error::input(format!("{name} holds no pack.yaml and no .rhai script; choose another file")));
    }
    let read = |(name, bytes): (String, Vec<u8>)| {
        let text = files::decode(&bytes[..bytes.len().min(FILE_BYTES)]);
        if bytes.len() > FILE_BYTES || text.contains('\0') {
            return Err(Error::input(format!(
                "{name} is not a script, a pack or a replay; open a .rhai, .zip, .yaml or .replay file"
            )));
        }
        Ok(File { name, text })
    };
    found.into_iter().map(read).collect()
}
