//! The budgets that a script plays within.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::core::text::{self, grouped};

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub turn_ops: u64,
    pub match_ops: u64,
    pub memory_mb: u64,
}

/// The limits that a user has chosen in place of a pack's, to try a script with. None is over its ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    pub turn_ops: Option<u64>,
    pub match_ops: Option<u64>,
    pub memory_mb: Option<u64>,
}

impl Budget {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }

    pub fn applied_to(&self, limits: Limits) -> Limits {
        let choose = |chosen: Option<u64>, limit: fn(Limits) -> u64| {
            chosen.map_or(limit(limits), |chosen| chosen.clamp(1, limit(Limits::CEILING)))
        };
        Limits {
            turn_ops: choose(self.turn_ops, |limits| limits.turn_ops),
            match_ops: choose(self.match_ops, |limits| limits.match_ops),
            memory_mb: choose(self.memory_mb, |limits| limits.memory_mb),
        }
    }

    /// The sentence that goes with any result under this budget, if it is set.
    pub fn notice(&self) -> Option<String> {
        let limits = [
            self.turn_ops.map(|ops| format!("{} operations a call", grouped(ops))),
            self.match_ops.map(|ops| format!("{} operations a match", grouped(ops))),
            self.memory_mb.map(|mib| format!("{mib} MiB of memory")),
        ];
        let limits = text::list(limits.into_iter().flatten(), "and");
        self.is_set().then(|| format!("Not the pack's limits, so this doesn't count: {limits}."))
    }
}

impl Limits {
    pub const DEFAULT: Self = Self { turn_ops: 1_000_000, match_ops: 50_000_000, memory_mb: 64 };
    pub const CEILING: Self = Self { turn_ops: 100_000_000, match_ops: 2_000_000_000, memory_mb: 512 };

    pub const CALL_DEPTH: usize = 200;
    pub const SOURCE_BYTES: usize = 256 << 10;
    pub const TURN_PRINT_BYTES: usize = 4 << 10;
    /// The functions and closures of one file, if it also uses variables thousands of times.
    pub const FUNCTIONS: usize = 12_000;
    /// Several times what the slowest script within the other limits takes to compile.
    pub const COMPILE_TIME: Duration = Duration::from_secs(30);

    /// Bytes that one call may allocate, freed or not. This is what stops copying in a loop.
    pub fn turn_allocation(&self) -> u64 {
        (256.0 * MIB as f64 * self.turn_scale()) as u64
    }

    /// The same for a match: as much for each operation as a call gets.
    pub fn match_allocation(&self) -> u64 {
        ((50 * 256 * MIB) as f64 * self.match_scale()) as u64
    }

    /// Nested values that one call may take out of collections. This is what stops moving a large value in
    /// a loop. It is four times as many as the call could have made.
    pub fn turn_moves(&self) -> u64 {
        (64e6 * self.turn_scale()) as u64
    }

    /// The same for a match, and again more than the match could have made.
    pub fn match_moves(&self) -> u64 {
        (1e9 * self.match_scale()) as u64
    }

    pub fn turn_time(&self) -> Duration {
        Duration::from_secs(5).mul_f64(self.turn_scale())
    }

    pub fn match_time(&self) -> Duration {
        Duration::from_secs(30).mul_f64(self.match_scale())
    }

    // A pack that lowers the operation limit keeps the usual times, or a slow machine could fail a script.
    fn turn_scale(&self) -> f64 {
        (self.turn_ops as f64 / Self::DEFAULT.turn_ops as f64).max(1.0)
    }

    fn match_scale(&self) -> f64 {
        (self.match_ops as f64 / Self::DEFAULT.match_ops as f64).max(1.0)
    }
}
