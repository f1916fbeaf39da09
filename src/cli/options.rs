//! The flags that commands share, and the scripts and packs that they name.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::core::engine::{Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::games::GameId;
use crate::core::judge::Options;
use crate::core::pack::{self, Entrant, Pack};
use crate::core::script::{Script, Setting};
use crate::core::tuning;
use crate::host::packs;
use crate::host::runner::Runner;
use crate::host::scripts::open_script;

/// For every command that plays.
#[derive(Clone, clap::Args)]
pub struct Playing {
    /// A pack's folder, YAML file or zip, or its name [default: the script's `// pack:` line, else dungeon]
    #[arg(long, value_name = "P")]
    pub pack: Option<String>,
    /// Play only this level (repeatable)
    #[arg(long = "level", value_name = "ID")]
    pub levels: Vec<String>,
    /// The seed of each level's first match
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_seed)]
    pub seed: Seed,
    /// How many matches to play, in place of the usual number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(pack::MAX_MATCHES)))]
    pub matches: Option<u32>,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, clap::Args)]
pub struct Jobs {
    /// How many matches to play at once [default: what the cores and the memory allow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// For `run` and `watch`.
#[derive(Clone, clap::Args)]
pub struct Tuning {
    /// Play with another value for a top-level constant (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = tuning::parse)]
    pub settings: Vec<Setting>,
}

/// For `run`, `watch` and `play`.
#[derive(Clone, Default, clap::Args)]
pub struct Versus {
    /// The seat to play from, counted from 0
    #[arg(long, value_name = "N")]
    pub seat: Option<usize>,
    /// A built-in bot or a script, in place of the level's opponents (repeatable)
    #[arg(long, value_name = "BOT")]
    pub vs: Vec<String>,
}

impl Jobs {
    pub fn runner(&self) -> Runner {
        Runner::new(None, self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()))).warmed()
    }
}

impl Playing {
    pub fn runner(&self) -> Runner {
        self.jobs.runner()
    }

    /// Reads the scripts that `--vs` names.
    pub fn options(&self, versus: &Versus, pack: &Pack) -> Result<Options> {
        Ok(Options {
            seed: self.seed,
            matches: self.matches,
            seat: versus.seat.map(Seat),
            opponents: versus.vs.iter().map(|reference| entrant(reference, pack)).collect::<Result<_>>()?,
            ..Options::default()
        })
    }
}

pub fn parse_seed(text: &str) -> Result<Seed, String> {
    let seed = text.parse().ok().map(Seed).filter(|&seed| seed <= Seed::MAX);
    seed.ok_or_else(|| format!("a seed is a whole number from 0 to {}", Seed::MAX))
}

pub fn is_script_path(reference: &str) -> bool {
    Path::new(reference).is_file() || reference.to_lowercase().ends_with(".rhai")
}

/// A script's path, or else the name of a bot: a built-in one, or the pack's.
pub fn entrant(reference: &str, pack: &Pack) -> Result<Entrant> {
    if is_script_path(reference) {
        return Ok(Entrant::new(reference, open_script(Path::new(reference))?));
    }
    pack.bot(reference, "name a .rhai file, or one of these").map_err(Error::Input)
}

/// Opens scripts, and the one pack that they play: the chosen one, or else the one that they agree on.
pub fn scripts_and_pack(paths: &[PathBuf], playing: &Playing) -> Result<(Vec<Arc<Script>>, Pack)> {
    let (chosen, levels) = (playing.pack.as_deref(), &playing.levels);
    let scripts = paths.iter().map(|path| open_script(path)).collect::<Result<Vec<_>>>()?;
    let mut naming =
        scripts.iter().zip(paths).filter(|(script, _)| chosen.is_none() && script.header("pack").is_some());
    let Some((first, first_path)) = naming.next() else {
        return Ok((
            scripts.clone(),
            packs::find_for_levels(chosen.unwrap_or(GameId::DEFAULT.name()), levels)?,
        ));
    };
    let pack = packs::for_script(None, first, first_path, levels)?;
    for (other, path) in naming {
        let same_words = other.header("pack") == first.header("pack") && path.parent() == first_path.parent();
        if !same_words && packs::for_script(None, other, path, levels)?.checksum() != pack.checksum() {
            let (first, other) = (first.path(), other.path());
            return Err(Error::input(format!(
                "{first} and {other} name different packs; choose one with --pack"
            )));
        }
    }
    Ok((scripts, pack))
}

pub fn game_names() -> impl TypedValueParser<Value = GameId> {
    PossibleValuesParser::new(GameId::ALL.iter().map(|game| game.name())).try_map(|name| GameId::named(&name))
}
