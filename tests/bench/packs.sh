#!/usr/bin/env bash
# The seconds that each built-in pack's solution takes over the whole pack, with two jobs, as a Markdown table.
# Usage: [RHAID=target/release/rhaid] tests/bench/packs.sh
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
# shellcheck source=tests/bench/solutions.sh
source "$root/tests/bench/solutions.sh"

TIMEFORMAT=%R
echo '| Pack | Seconds |'
echo '|---|--:|'
for pack in $(packs); do
  # Exit status 1 only says that a level was not cleared: some levels have solutions of their own.
  seconds=$({ time "$rhaid" run "$(solution_of "$pack")" --pack "$pack" --jobs 2 >/dev/null 2>&1 || (($? == 1)); } 2>&1)
  echo "| $pack | $seconds |"
done
