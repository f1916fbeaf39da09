//! The library's public face. Every item here is a promise, so it wraps the internals and adds nothing.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::core::engine::{Detail, Seed};
use crate::core::judge::{Listing, Options};
use crate::core::report::wire::RunReport;
use crate::core::{error, pack};
use crate::host::packs;
use crate::host::run::Run;
use crate::host::runner::{self, Cancel};
use crate::host::scripts::open_script;

/// Why a pack did not load or a run could not be carried out. A script's mistakes are in the report instead.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(error::Error);

impl Error {
    /// Whether the fault is rhaid's own or its worker's, rather than the input's.
    pub fn is_internal(&self) -> bool {
        matches!(self.0, error::Error::Internal(_))
    }
}

/// A loaded level pack.
#[derive(Clone)]
pub struct Pack(pack::Pack);

impl Pack {
    /// Loads what `--pack` would: a path, else an installed pack, else a built-in one.
    ///
    /// # Errors
    /// If there is no such pack, or it has mistakes. The message lists them with their positions.
    pub fn find(reference: &str) -> Result<Self, Error> {
        packs::find(reference).map(Self).map_err(|error| Error(error.into()))
    }

    /// The pack's `name`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The ids of its levels, in order.
    pub fn level_ids(&self) -> impl Iterator<Item = &str> {
        self.0.levels.iter().map(|level| level.id.as_str())
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.name()).finish()
    }
}

/// The flags of `rhaid run`. Start from the default, and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The ids of the levels to play; all of them if empty.
    pub levels: Vec<String>,
    /// The seed of each level's first match, up to 2^53.
    pub seed: u64,
    /// In place of each level's number of matches, from 1 to 1,000,000.
    pub matches: Option<u32>,
    /// Whether to report every turn.
    pub trace: bool,
}

/// Plays scripts in worker processes, which it keeps between runs and ends when dropped.
pub struct Runner(runner::Runner);

impl Runner {
    /// Uses as many workers as the cores and the memory allow. `rhaid` is the binary's path, or its name on `PATH`.
    pub fn new(rhaid: impl Into<PathBuf>) -> Self {
        Self(runner::Runner::new(Some(rhaid.into()), None))
    }

    /// Plays up to `jobs` matches at once.
    pub fn with_jobs(rhaid: impl Into<PathBuf>, jobs: NonZeroUsize) -> Self {
        Self(runner::Runner::new(Some(rhaid.into()), Some(jobs)))
    }

    /// Plays each script through the pack. The report serialises as `rhaid run --json` prints it.
    ///
    /// # Errors
    /// If a script can't be read, an option is out of range, or the binary is missing or another build.
    pub fn run(
        &self,
        pack: &Pack,
        scripts: &[impl AsRef<Path>],
        options: &RunOptions,
    ) -> Result<RunReport, Error> {
        self.play(&pack.0, scripts, options).map_err(Error)
    }

    fn play(
        &self,
        pack: &pack::Pack,
        scripts: &[impl AsRef<Path>],
        options: &RunOptions,
    ) -> error::Result<RunReport> {
        let &RunOptions { ref levels, seed, matches, trace } = options;
        if Seed(seed) > Seed::MAX
            || matches.is_some_and(|matches| !(1..=pack::MAX_MATCHES).contains(&matches))
        {
            return Err(error::Error::input("`seed` goes up to 2^53, and `matches` from 1 to 1,000,000"));
        }
        let detail = if trace { Detail::Trace } else { Detail::Result };
        let run = Run {
            pack,
            levels: pack.select(levels)?,
            scripts: scripts.iter().map(|path| open_script(path.as_ref())).collect::<error::Result<_>>()?,
            options: Options { seed: Seed(seed), matches, detail, ..Options::default() },
            listing: Listing::default(),
            first: None,
        };
        Ok(RunReport::new(run.pack, run.options.seed, &run.play(&self.0, &Cancel::default(), |_, _| {})?))
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").finish_non_exhaustive()
    }
}
