#!/usr/bin/env bash
# Times the coach on one game of the full card: first solving it, then reading the cache.
# The binary is $RHAID, or else target/release/rhaid.
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export RHAID_HOME=$work/home
printf 'format: 1\nname: bench\ngame: yatzy\nlevels: [{id: card}]\n' >"$work/pack.yaml"

measure() {
  local TIMEFORMAT="$1: %R s wall, %U s user, %S s system"
  time "$rhaid" run "$root/scripts/yatzy/hasty.rhai" --pack "$work/pack.yaml" --coach --json >"$work/report.json"
  if ! grep -Eq '"optimum": ?248\.44\b' "$work/report.json"; then
    echo "the report lacks the optimum, 248.44" >&2
    exit 1
  fi
}

measure "empty cache"
measure "cached"
echo "cache: $(cat "$RHAID_HOME"/cache/yatzy-* | wc -c) bytes"
