#!/usr/bin/env bash
# Solves Pig to 100 through levels/pig/rules.rhai, and checks that the first player wins 53.06% with best play,
# as Neller and Presser found. It takes some minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo test --test suite -- --ignored --exact classics::the_first_player_wins_53_06_percent_of_pig_to_100
