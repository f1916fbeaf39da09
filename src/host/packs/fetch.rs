//! Gets a pack from wherever its author put it: a path, a zip's URL, a git repository or a page of one.

use std::path::Path;
use std::sync::Arc;

use super::download::download;
use super::find::{is_pack_path, open};
use super::git::{Checkout, Refusal};
use crate::core::error::{Error, Result};
use crate::core::files::{Folder, InnerPath};
use crate::core::pack::archive::{self, MANIFEST};
use crate::core::pack::{Audience, Built, Opener, Pack};
use crate::host::disk::DiskFolder;
use crate::host::real_path;

/// A branch's name may have slashes in it, and so take up to this many parts of an address.
const MOST_REVISION_PARTS: usize = 4;

/// The pack as a zip of its own, which holds nothing but what the pack names.
pub fn fetch(source: &str) -> Result<Built> {
    let is_plain = |path: &&Path| is_pack_path(path) && !path.join(".git").exists();
    let path = file_url_path(source).filter(is_plain).unwrap_or(Path::new(source));
    let is_web = source.starts_with("http://") || source.starts_with("https://");
    if is_pack_path(path) {
        open(path)?.build(Audience::Author)
    } else if is_web && !ends_in(source, ".git") {
        from_web(source)
    } else if source.contains("://")
        || ends_in(source, ".git")
        || source.starts_with("git@") && source.contains(':')
    {
        let checkout = Checkout::of(source, None)?.map_err(|refusal| cannot_clone(source, &refusal))?;
        from_checkout(&checkout, "", source)
    } else {
        let why = if path.is_dir() { format!("has no {MANIFEST}") } else { "does not exist".to_owned() };
        Err(Error::input(format!("{source} {why}; give a pack's folder or zip, a zip's URL or a git URL")))
    }
}

/// On Windows, `file:///C:/packs` means `C:/packs`.
fn file_url_path(url: &str) -> Option<&Path> {
    let path = url.strip_prefix("file://")?;
    let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
    Some(Path::new(if has_drive { &path[1..] } else { path }))
}

fn from_web(url: &str) -> Result<Built> {
    let download_error = match download(url) {
        Ok(bytes) if archive::is_zip(&bytes) => return from_zip(&bytes, url),
        Ok(_) => None,
        Err(error) => Some(error),
    };
    if let Some(page) = RepositoryPage::at(url) {
        return page.fetch();
    }
    // A repository's own page is also its git URL.
    if !ends_in(url, ".zip") {
        match Checkout::of(url, None) {
            Ok(Ok(checkout)) => return from_checkout(&checkout, "", url),
            Err(error) if download_error.is_none() => return Err(error),
            _ => {}
        }
    }
    Err(download_error.unwrap_or_else(|| {
        let what =
            if ends_in(url, ".zip") { "a zip" } else { "a zip, or a git repository that you may read" };
        Error::input(format!(
            "{url} is not {what}; give the address that the page's download button leads to, \
             or download the pack in a browser and add that file"
        ))
    }))
}

/// The page that shows a file or a folder of a repository: `…/OWNER/NAME/blob/REVISION/PATH`, or the
/// same with `tree`. GitHub's addresses have this shape, and GitLab's too, with `/-` after the name.
struct RepositoryPage<'a> {
    url: &'a str,
    repository: String,
    /// The revision and then the path. Only the repository knows where the first ends.
    rest: Vec<&'a str>,
}

impl<'a> RepositoryPage<'a> {
    fn at(url: &'a str) -> Option<Self> {
        let parts: Vec<&str> = without_query(url).split('/').collect();
        // The scheme, nothing, the host, the owner and the name come first.
        let view = (5..parts.len().saturating_sub(1)).find(|&at| ["blob", "tree"].contains(&parts[at]))?;
        (view == 5 || parts[view - 1] == "-").then(|| Self {
            url,
            repository: parts[..view].join("/"),
            rest: parts[view + 1..].to_vec(),
        })
    }

    fn fetch(&self) -> Result<Built> {
        // This needs no git, and works however large the repository is.
        if ends_in(self.url, ".zip")
            && let Ok(bytes) = download(&format!("{}/raw/{}", self.repository, self.rest.join("/")))
            && archive::is_zip(&bytes)
        {
            return from_zip(&bytes, self.url);
        }
        let repository = self.repository.strip_suffix("/-").unwrap_or(&self.repository);
        let mut first_refusal = None;
        for length in 1..=self.rest.len().min(MOST_REVISION_PARTS) {
            let (revision, path) = self.rest.split_at(length);
            let [revision, path] = [revision, path].map(|parts| percent_decoded(&parts.join("/")));
            match Checkout::of(repository, Some(&revision))? {
                Ok(checkout) => return from_checkout(&checkout, &path, self.url),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(cannot_clone(repository, &first_refusal.unwrap_or(Refusal(String::new()))))
    }
}

/// `path` is that of a pack's folder, YAML file or zip in the repository, and is empty for its top.
fn from_checkout(checkout: &Checkout<'_>, path: &str, url: &str) -> Result<Built> {
    let place = if path.is_empty() { "at its top".to_owned() } else { format!("in {path}") };
    let no_pack = || {
        let help = "give the address of the pack's own folder, or clone it and add that folder";
        Error::input(format!("the repository has no {MANIFEST} {place}; {help}"))
    };
    let is_file = checkout.path().join(path).is_file();
    let file = InnerPath::new(&if is_file { path.to_owned() } else { format!("./{path}/{MANIFEST}") });
    let file = file.ok().filter(|file| checkout.path().join(file.as_str()).exists()).ok_or_else(no_pack)?;
    // Read from the top, which refuses a link that leads out of the repository.
    let bytes = DiskFolder::new(checkout.path()).read(&file, archive::MAX_ZIP_BYTES);
    let bytes =
        bytes.map_err(|error| Error::input(format!("{file} of {url} {error}; tell the pack's author")))?;
    if archive::is_zip(&bytes) {
        return from_zip(&bytes, url);
    }
    let folder = checkout.path().join(file.folder());
    if !real_path(&folder).is_ok_and(|real| real_path(checkout.path()).is_ok_and(|top| real.starts_with(top)))
    {
        return Err(no_pack());
    }
    let address = without_query(url);
    let shown_as =
        format!("{}/", address.rsplit_once('/').filter(|_| is_file).map_or(address, |(folder, _)| folder));
    let shown = format!("{shown_as}{}", file.file_name());
    Opener::default()
        .yaml(Arc::new(DiskFolder::new(folder)), &shown_as, &shown, &bytes)?
        .build(Audience::Author)
}

fn from_zip(bytes: &[u8], url: &str) -> Result<Built> {
    Pack::from_zip(bytes, url)?.build(Audience::Author)
}

fn cannot_clone(url: &str, Refusal(cause): &Refusal) -> Error {
    Error::input(format!("can't clone {url}: {cause}; check the address, and that you may read it"))
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url).trim_end_matches('/')
}

fn ends_in(url: &str, ending: &str) -> bool {
    without_query(url).to_lowercase().ends_with(ending)
}

/// Turns `week%201` into `week 1`.
fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let code =
            piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = code.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
