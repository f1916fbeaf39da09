//! Gets a pack from wherever its author put it: a path, a zip's URL or a git repository.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::find::{is_pack_path, open};
use crate::core::error::{Error, Result};
use crate::core::pack::archive::{self, MANIFEST};
use crate::core::pack::{Audience, Built, Pack};
use crate::host::disk::DiskFolder;

const DOWNLOAD_TIME: Duration = Duration::from_secs(120);
/// Not `ext`, with which a URL runs a command.
const GIT_PROTOCOLS: &str = "file:git:http:https:ssh";

/// The pack as a zip of its own, which holds nothing but what the pack names.
pub fn fetch(source: &str) -> Result<Built> {
    let is_plain = |path: &&Path| is_pack_path(path) && !path.join(".git").exists();
    let path = source.strip_prefix("file://").map(Path::new).filter(is_plain).unwrap_or(Path::new(source));
    let is_web = source.starts_with("http://") || source.starts_with("https://");
    let address = source.split(['?', '#']).next().unwrap_or(source).trim_end_matches('/').to_lowercase();
    if is_pack_path(path) {
        open(path)?.build(Audience::Author)
    } else if is_web && !address.ends_with(".git") {
        match download(source) {
            Ok(bytes) if archive::is_zip(&bytes) => Pack::from_zip(&bytes, source)?.build(Audience::Author),
            Ok(_) if address.ends_with(".zip") => Err(Error::input(format!(
                "{source} is not a zip; if that page asks you to sign in, download the pack in a browser"
            ))),
            // A repository's own page is also its git URL.
            Ok(_) => clone(source),
            Err(error) if address.ends_with(".zip") => Err(error),
            Err(error) => clone(source)
                .map_err(|cloning| if matches!(cloning, Error::Pack(_)) { cloning } else { error }),
        }
    } else if source.contains("://")
        || address.ends_with(".git")
        || (source.starts_with("git@") && source.contains(':'))
    {
        clone(source)
    } else {
        let why = if path.is_dir() { format!("has no {MANIFEST}") } else { "does not exist".to_owned() };
        Err(Error::input(format!("{source} {why}; give a pack's folder or zip, a zip's URL or a git URL")))
    }
}

fn download(url: &str) -> Result<Vec<u8>> {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds far more easily than aws-lc"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let agent = ureq::Agent::from(ureq::Agent::config_builder().timeout_global(Some(DOWNLOAD_TIME)).build());
    let limit = archive::MAX_ZIP_BYTES as u64;
    let body = agent
        .get(url)
        .call()
        .and_then(|mut response| response.body_mut().with_config().limit(limit).read_to_vec());
    body.map_err(|error| match error {
        ureq::Error::BodyExceedsLimit(_) => Error::input(archive::too_large(url)),
        _ => Error::input(format!("can't download {url}: {error}; check the address and your connection")),
    })
}

fn clone(url: &str) -> Result<Built> {
    let scratch = |error| Error::writing(&std::env::temp_dir(), error);
    let folder = tempfile::tempdir().map_err(scratch)?;
    let mut log = tempfile::tempfile().map_err(scratch)?;
    let mut git = Command::new("git")
        // The same bytes, and so the same checksum, on every platform.
        .args(["-c", "core.autocrlf=false", "clone", "--quiet", "--depth=1", "--", url])
        .arg(folder.path())
        .env("GIT_ALLOW_PROTOCOL", GIT_PROTOCOLS)
        .env("GIT_TERMINAL_PROMPT", "0")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(log.try_clone().map_err(scratch)?)
        .spawn()
        .map_err(|error| {
            Error::input(format!("can't run git: {error}; install it, or download the pack as a zip"))
        })?;
    let status = supervise(&mut git, url, folder.path()).inspect_err(|_| {
        let _ = git.kill().and_then(|()| git.wait());
    })?;
    if !status.success() {
        let mut said = Vec::new();
        log.rewind().and_then(|()| log.take(1 << 16).read_to_end(&mut said)).map_err(scratch)?;
        let said = String::from_utf8_lossy(&said);
        let cause = said.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(said.trim());
        return Err(Error::input(format!(
            "can't clone {url}: {cause}; check the address, and that you may read it"
        )));
    }
    if !is_pack_path(folder.path()) {
        return Err(Error::input(format!(
            "the repository has no {MANIFEST} at its top; clone it, and add the pack's folder"
        )));
    }
    let files = Arc::new(DiskFolder::new(folder.path()));
    Pack::in_folder(files, &format!("{}/", url.trim_end_matches('/')))?.build(Audience::Author)
}

/// Waits for git, which has no limit of its own on time or size.
fn supervise(git: &mut Child, url: &str, folder: &Path) -> Result<ExitStatus> {
    let deadline = Instant::now() + DOWNLOAD_TIME;
    loop {
        let status =
            git.try_wait().map_err(|error| Error::Internal(format!("lost sight of git: {error}")))?;
        if is_past_limit(folder) {
            return Err(Error::input(archive::too_large(url)));
        }
        match status {
            Some(status) => return Ok(status),
            None if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(50)),
            None => {
                let seconds = DOWNLOAD_TIME.as_secs();
                return Err(Error::input(format!(
                    "can't clone {url} in {seconds} seconds; clone it yourself, and add the folder"
                )));
            }
        }
    }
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
