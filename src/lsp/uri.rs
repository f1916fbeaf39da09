//! Between URIs and paths. Editors spell one file's URI in several ways, so documents go by their paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// An absolute path for a file. Any other document gets a relative one, which is only a name.
pub fn path_of(uri: &Uri) -> PathBuf {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
    let Some(rest) =
        uri.0.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file")).map(|it| it.1)
    else {
        return utf8_percent_encode(&uri.0, NON_ALPHANUMERIC).to_string().into();
    };
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let mut path = decoded(path).into_owned();
    if let [b'/', drive, b':', ..] = *path.as_bytes()
        && drive.is_ascii_alphabetic()
    {
        let root = if cfg!(windows) { "" } else { "/" };
        path.replace_range(..2, &format!("{root}{}", char::from(drive.to_ascii_uppercase())));
    }
    if matches!(host, "" | "localhost") { path.into() } else { format!("//{}{path}", decoded(host)).into() }
}

/// For a file that the editor has not named itself.
pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy();
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    let encoded = utf8_percent_encode(&path, ESCAPED).to_string();
    // Not every editor knows a drive by an escaped colon.
    Uri(format!("{start}{}", if cfg!(windows) { encoded.replacen("%3A", ":", 1) } else { encoded }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(uri: &str) -> PathBuf {
        path_of(&Uri(uri.to_owned()))
    }

    #[test]
    fn every_spelling_of_a_file_is_one_path() {
        for uri in
            ["file:///c%3A/a%20b/%C3%A9.rhai", "file:/C:/a b/é.rhai", "FILE://localhost/c:/a%20b/%c3%a9.rhai"]
        {
            assert_eq!(path(uri), path("file:///C:/a%20b/%C3%A9.rhai"), "{uri}");
        }
    }

    #[test]
    fn a_path_comes_back_from_its_uri() {
        for uri in ["file:///C:/100%25%20%23%3F/日本.rhai", "file://server/share/a.rhai"] {
            assert!(path(uri).is_absolute());
            assert_eq!(path_of(&uri_of(&path(uri))), path(uri));
        }
        assert_eq!(path("git:/home/a.rhai?old").components().count(), 1);
    }
}
