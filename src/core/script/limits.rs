//! The budgets that a script plays within.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub turn_ops: u64,
    pub match_ops: u64,
    pub memory_mb: u64,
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
