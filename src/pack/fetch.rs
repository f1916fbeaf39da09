//! Gets a pack from wherever its author put it: a path, a zip's URL or a git repository.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::archive::{self, MANIFEST};
use super::{Built, Edition, Pack, is_pack_path};
use crate::error::{Error, Result};

const DOWNLOAD_TIME: Duration = Duration::from_secs(120);
/// Not `ext`, with which a URL runs a command.
const GIT_PROTOCOLS: &str = "file:git:http:https:ssh";

/// The pack as a zip of its own, which holds nothing but what the pack names.
pub fn fetch(source: &str) -> Result<Built> {
    let path =
        Path::new(source.strip_prefix("file://").filter(|path| Path::new(path).is_file()).unwrap_or(source));
    let is_web = source.starts_with("http://") || source.starts_with("https://");
    let address = source.split(['?', '#']).next().unwrap_or(source).trim_end_matches('/').to_lowercase();
    if is_pack_path(path) {
        Pack::open(path)?.build(Edition::Whole)
    } else if is_web && !address.ends_with(".git") {
        match download(source) {
            Ok(bytes) if archive::is_zip(&bytes) || address.ends_with(".zip") => {
                Pack::from_zip(&bytes, source)?.build(Edition::Whole)
            }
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
    let _ = rustls::crypto::ring::default_provider().install_default();
    let agent = ureq::Agent::from(ureq::Agent::config_builder().timeout_global(Some(DOWNLOAD_TIME)).build());
    let limit = archive::MAX_ZIP_BYTES as u64;
    let body = agent
        .get(url)
        .call()
        .and_then(|mut response| response.body_mut().with_config().limit(limit).read_to_vec());
    body.map_err(|error| match error {
        ureq::Error::BodyExceedsLimit(_) => Error::input(format!(
            "{url} is larger than {} MiB; a pack must be smaller",
            archive::MAX_BYTES >> 20
        )),
        _ => Error::input(format!("can't download {url}: {error}; check the address and your connection")),
    })
}

fn clone(url: &str) -> Result<Built> {
    let folder = tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
    let output = Command::new("git")
        .args(["clone", "--quiet", "--depth=1", "--", url])
        .arg(folder.path())
        .env("GIT_ALLOW_PROTOCOL", GIT_PROTOCOLS)
        .env("GIT_TERMINAL_PROMPT", "0")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| {
            Error::input(format!("can't run git: {error}; install it, or download the pack as a zip"))
        })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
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
    let files = std::sync::Arc::new(crate::files::DiskFolder::new(folder.path()));
    Pack::in_folder(files, &format!("{}/", url.trim_end_matches('/')))?.build(Edition::Whole)
}
