//! The files of a git repository, fetched within the limits of time and size that a download has.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::download::TIME_LIMIT;
use crate::core::error::{Error, Result};
use crate::core::pack::archive;

/// Not `ext`, with which a URL runs a command.
const PROTOCOLS: &str = "file:git:http:https:ssh";

/// A temporary copy of a repository's files.
pub struct Checkout<'a> {
    url: &'a str,
    folder: TempDir,
    deadline: Instant,
}

/// What git said when it could not do as it was asked.
pub struct Refusal(pub String);

impl<'a> Checkout<'a> {
    /// `revision` is a branch, a tag or a commit. Without one, it is the default branch.
    pub fn of(url: &'a str, revision: Option<&str>) -> Result<Result<Self, Refusal>> {
        let folder = tempfile::tempdir().map_err(no_scratch_space)?;
        let checkout = Self { url, folder, deadline: Instant::now() + TIME_LIMIT };
        let path = checkout.path().to_string_lossy();
        let commands: &[&[&str]] = match revision {
            None => &[&["clone", "--quiet", "--depth=1", "--", url, &path]],
            // `clone` takes no commit.
            Some(revision) => &[
                &["-C", &path, "init", "--quiet"],
                &["-C", &path, "fetch", "--quiet", "--depth=1", "--", url, revision],
                &["-C", &path, "checkout", "--quiet", "FETCH_HEAD"],
            ],
        };
        for arguments in commands {
            if let Err(refusal) = checkout.run(arguments)? {
                return Ok(Err(refusal));
            }
        }
        Ok(Ok(checkout))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    fn run(&self, arguments: &[&str]) -> Result<Result<(), Refusal>> {
        let mut log = tempfile::tempfile().map_err(no_scratch_space)?;
        let mut git = Command::new("git")
            // The same bytes, and so the same checksum, on every platform.
            .args(["-c", "core.autocrlf=false"])
            .args(arguments)
            .env("GIT_ALLOW_PROTOCOL", PROTOCOLS)
            .env("GIT_TERMINAL_PROMPT", "0")
            // Inside a git hook, these would turn the commands on the user's own repository.
            .env_remove("GIT_DIR")
            .env_remove("GIT_WORK_TREE")
            .env_remove("GIT_INDEX_FILE")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log.try_clone().map_err(no_scratch_space)?)
            .spawn()
            .map_err(|error| {
                Error::input(format!("can't run git: {error}; install it, or download the pack as a zip"))
            })?;
        let status = self.supervise(&mut git).inspect_err(|_| {
            let _ = git.kill().and_then(|()| git.wait());
        })?;
        if status.success() {
            return Ok(Ok(()));
        }
        let mut said = Vec::new();
        log.rewind().and_then(|()| log.take(1 << 16).read_to_end(&mut said)).map_err(no_scratch_space)?;
        let said = String::from_utf8_lossy(&said);
        let cause = said.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(said.trim());
        Ok(Err(Refusal(cause.to_owned())))
    }

    /// Waits for git, which has no limit of its own on time or size.
    fn supervise(&self, git: &mut Child) -> Result<ExitStatus> {
        loop {
            let status =
                git.try_wait().map_err(|error| Error::Internal(format!("can't wait for git: {error}")))?;
            if is_past_limit(self.path()) {
                return Err(Error::input(archive::too_large(self.url)));
            }
            match status {
                Some(status) => return Ok(status),
                None if Instant::now() < self.deadline => std::thread::sleep(Duration::from_millis(50)),
                None => {
                    let (url, seconds) = (self.url, TIME_LIMIT.as_secs());
                    return Err(Error::input(format!(
                        "can't clone {url} in {seconds} seconds; clone it yourself, and add the folder"
                    )));
                }
            }
        }
    }
}

fn no_scratch_space(error: std::io::Error) -> Error {
    Error::writing(&std::env::temp_dir(), error)
}

/// Git's own copy of the files is allowed as much as a zip of them.
fn is_past_limit(clone: &Path) -> bool {
    let sizes = |folder: &Path| {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        let entries = entries.filter_entry(|entry| entry.depth() > 1 || entry.file_name() != ".git");
        let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|file| Some(file.metadata().ok()?.len())).collect::<Vec<u64>>()
    };
    let (files, objects) = (sizes(clone), sizes(&clone.join(".git")));
    files.len() > archive::MAX_FILES
        || files.iter().sum::<u64>() > archive::MAX_BYTES as u64
        || objects.iter().sum::<u64>() > archive::MAX_ZIP_BYTES as u64
}
