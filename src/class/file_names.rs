//! What a file's name says about its kind, and the numbers that platforms and browsers add to it.

/// `bot` for `bot.rhai`, `bot.RHAI` and `bot.rhai.txt`. Platforms number a file before its last
/// extension, so `bot.rhai-1.txt` is `bot-1`.
pub fn script_stem(name: &str) -> Option<String> {
    let bare = without_ending(name, ".rhai");
    let stem = bare.or_else(|| without_ending(name, ".txt"))?;
    let doubled = [stem, first_upload_stem(stem), first_copy_stem(stem)]
        .into_iter()
        .find_map(|first| Some(format!("{}{}", without_ending(first, ".rhai")?, &stem[first.len()..])));
    doubled.or_else(|| bare.map(str::to_owned))
}

/// As [`script_stem`], for a script with any ending.
pub fn stem(name: &str) -> String {
    script_stem(name).unwrap_or_else(|| split_ending(name).0.to_owned())
}

pub fn zip_stem(name: &str) -> Option<&str> {
    without_ending(name, ".zip")
}

/// Whether a learner might save a script under this ending by mistake.
pub fn may_be_misnamed_script(name: &str) -> bool {
    let ending = split_ending(name).1.to_lowercase();
    matches!(&*ending, "" | "txt" | "text" | "rs" | "js") || strsim::osa_distance(&ending, "rhai") == 1
}

/// Whether it is an archive that rhaid can't open.
pub fn is_other_archive(name: &str) -> bool {
    matches!(&*split_ending(name).1.to_lowercase(), "7z" | "rar" | "tar" | "gz" | "tgz" | "xz" | "bz2")
}

/// `bot.rhai` for `bot-1.rhai`, which is what Canvas calls a second upload of it.
pub fn first_upload_name(name: &str) -> String {
    let stem = split_ending(name).0;
    format!("{}{}", first_upload_stem(stem), &name[stem.len()..])
}

/// Canvas adds `-1` to `-7` to a name that is uploaded again, and after that a UUID.
fn first_upload_stem(stem: &str) -> &str {
    const UUID_GROUPS: [usize; 5] = [8, 4, 4, 4, 12];
    let without_uuid = UUID_GROUPS.iter().rev().try_fold(stem, |rest, &digits| {
        let (before, group) = rest.rsplit_once('-')?;
        (group.len() == digits && group.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(before)
    });
    without_uuid.or_else(|| unnumbered(stem.rsplit_once('-'))).unwrap_or(stem)
}

/// `bot` for `bot(1)` and `bot (1)`, which is what Google and browsers call a second file of that name.
pub fn first_copy_stem(stem: &str) -> &str {
    unnumbered(stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('))).map_or(stem, str::trim_end)
}

/// Digits alone.
pub fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The part after the last `/`.
pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Everything up to and including the last `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - last_part(path).len()]
}

fn unnumbered<'a>(parts: Option<(&'a str, &str)>) -> Option<&'a str> {
    parts.filter(|(stem, copy)| !stem.trim().is_empty() && number(copy).is_some()).map(|(stem, _)| stem)
}

fn split_ending(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, ending)| !ending.contains(['/', ' ', '_'])).unwrap_or((path, ""))
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}
