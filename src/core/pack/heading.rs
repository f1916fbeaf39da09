//! The keys that decide how the rest is read. A newer pack's unknown keys are not its mistakes.

use semver::Version;

use super::yaml::Document;
use super::{FORMAT, Problem};
use crate::core::engine::UnknownWord;
use crate::core::games::GameId;
use crate::core::text;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub fn read(document: &Document) -> Result<GameId, Vec<Problem>> {
    let value = |key: &str| document.scalar(&key.into()).filter(|value| !value.is_empty());
    let refuse = |key: &str, message: String| vec![document.problem(&key.into(), &message)];
    let missing = |key: &str, help: String| vec![document.missing_at_top(key, &help)];

    let format = value("format").ok_or_else(|| missing("format", format!("write `format: {FORMAT}`")))?;
    check_format(format).map_err(|message| refuse("format", message))?;
    value("requires").map_or(Ok(()), check_release).map_err(|message| refuse("requires", message))?;
    let built_in = || GameId::BUILT_IN.iter().map(|game| game.name());
    let or_file = "or name the pack's own rules, as in `game: rules.rhai`";
    let game = value("game").ok_or_else(|| {
        missing("game", format!("`game` is one of {}; {or_file}", text::list(built_in(), "or")))
    })?;
    match GameId::named(game) {
        _ if is_file(game) => Ok(GameId::Custom),
        Ok(game) if game != GameId::Custom => Ok(game),
        _ => Err(refuse("game", format!("{}; {or_file}", UnknownWord::new("game", game, built_in())))),
    }
}

/// Whether a pack means one of its files by this, and not something built in.
pub fn is_file(reference: &str) -> bool {
    reference.to_lowercase().ends_with(".rhai")
}

fn check_format(format: &str) -> Result<(), String> {
    match format.parse::<u64>() {
        Ok(format) if format > FORMAT.into() => Err(format!(
            "this pack has format {format}, and rhaid {RELEASE} reads up to {FORMAT}; install a newer rhaid"
        )),
        Ok(1..) => Ok(()),
        _ => Err(format!("this is not a pack format; write `format: {FORMAT}`")),
    }
}

fn check_release(required: &str) -> Result<(), String> {
    let completed = |rest| Version::parse(&format!("{required}{rest}")).ok();
    match ["", ".0", ".0.0"].into_iter().find_map(completed) {
        Some(required) if Version::parse(RELEASE).is_ok_and(|ours| required > ours) => {
            Err(format!("this pack needs rhaid {required}, and this is {RELEASE}; install a newer rhaid"))
        }
        Some(_) => Ok(()),
        None => Err(format!("this is not a version; write the oldest that will do, such as `{RELEASE}`")),
    }
}
