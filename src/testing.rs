//! Shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// A property test's settings: the same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
