//! Where a tournament's results are kept: one file, or one for each shard.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::results::BlockResults;
use crate::core::checksum::Checksum;
use crate::core::error::{Error, Result};
use crate::core::text;
use crate::host::store::Store;

const MAX_SHARDS: usize = 100_000;

/// One of several parts of a tournament, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    of: usize,
    number: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The blocks go to the shards in turn.
    pub fn has(self, block: usize) -> bool {
        block % self.of + 1 == self.number
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        folder.join(format!("shard-{}-of-{}.results", self.number, self.of))
    }

    fn named(file: &str) -> Option<Self> {
        file.strip_prefix("shard-")?.strip_suffix(".results")?.replace("-of-", "/").parse().ok()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let shard = numbers.filter(|&(number, of)| (1..=of).contains(&number) && of <= MAX_SHARDS);
        let help = || "write I/N, with I from 1 to N: `--shard 2/4` is the second of four parts".to_owned();
        shard.map(|(number, of)| Self { number, of }).ok_or_else(help)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

pub struct ResultStore {
    store: Store,
}

impl ResultStore {
    /// Without a folder, the results last only as long as the command.
    pub fn open(folder: Option<&Path>, shard: Option<Shard>) -> Result<Self> {
        let store = match (folder, shard) {
            (None, _) => Store::temporary(),
            (Some(folder), None) => Store::open(folder),
            (Some(folder), Some(shard)) => Store::open_file(&shard.path(folder)),
        };
        store.map(|store| Self { store })
    }

    pub fn is_empty(&self) -> bool {
        self.store.is_empty()
    }

    pub(super) fn get(&self, key: Checksum) -> Option<BlockResults> {
        self.store.get(key)
    }

    pub(super) fn put(&self, key: Checksum, results: &BlockResults) -> Result<()> {
        self.store.put(key, results)
    }

    /// Copies in the shards' results for these blocks, or names every shard that lacks some.
    pub(super) fn merge(&self, folder: &Path, keys: &[Checksum]) -> Result<()> {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let shards: BTreeSet<Shard> =
            files.filter_map(|file| Shard::named(file.file_name().to_str()?)).collect();
        let shown = folder.display();
        let Some(&Shard { of, .. }) = shards.last() else {
            return Err(Error::input(format!(
                "{shown} holds no shards; play them with --shard I/N, and copy their .results files there"
            )));
        };
        let mut found = BTreeSet::new();
        // One at a time, since there may be more shards than a process can have files open.
        for shard in &shards {
            let part = Store::read(&shard.path(folder))?;
            for (block, &key) in keys.iter().enumerate().filter(|&(block, _)| shard.has(block)) {
                if let Some(results) = part.get::<BlockResults>(key) {
                    self.put(key, &results)?;
                    found.insert(block);
                }
            }
        }
        let lacking = (0..keys.len()).filter(|block| !found.contains(block));
        let lacking: BTreeSet<Shard> = lacking.map(|block| Shard { number: block % of + 1, of }).collect();
        let (unfinished, missing): (Vec<Shard>, Vec<Shard>) =
            lacking.iter().partition(|shard| shards.contains(shard));
        let complaints =
            [(missing, "missing"), (unfinished, "unfinished, or played with other scripts or flags")];
        let complaints = complaints.iter().filter(|(shards, _)| !shards.is_empty()).map(|(shards, what)| {
            match &shards[..] {
                [only] => format!("shard {only} is {what}"),
                _ => format!("shards {} are {what}", text::list(shards, "and")),
            }
        });
        match complaints.collect::<Vec<_>>().join("; ") {
            complaint if complaint.is_empty() => Ok(()),
            complaint => Err(Error::input(format!(
                "{complaint}; play each with --shard, copy its .results file to {shown} and merge again"
            ))),
        }
    }
}
