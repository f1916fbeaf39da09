#!/usr/bin/env bash
# Counts the game trees of Connect Four and Othello through the shipped rules, and fails unless they match
# the known figures. The test suite checks only the first depths. Needs jq.
# Usage: [RHAID=target/release/rhaid] tests/bench/reference.sh
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat >"$work/pack.yaml" <<YAML
format: 1
name: reference
game: rules.rhai
limits: {turn_ops: 100000000, match_ops: 2000000000, memory_mb: 512}
levels: [{id: start, opponents: [random]}]
YAML

status=0
check() {
  local pack=$1 what=$2 expected=$3 depth distinct=false counted
  depth=$(jq length <<<"$expected")
  [[ $what == sequences ]] || distinct=true
  cp "$root/levels/$pack/rules.rhai" "$work"
  # The script ends by throwing its counts, which gives the exit status 1.
  counted=$({ "$rhaid" run "$root/tests/bench/reference/count.rhai" --pack "$work" --json \
    --set "DEPTH=$depth" --set "DISTINCT=$distinct" || (($? == 1)); } |
    jq -r '.scripts[0].levels[0].matches[0].error.message')
  if [[ $counted == "$expected" ]]; then
    echo "$pack, $what: $counted"
  else
    echo "$pack, $what: expected $expected, but got $counted" >&2
    status=1
  fi
}

check connect4 sequences '[7, 49, 343, 2401, 16807, 117649, 823536, 5673234]'
check connect4 positions '[7, 49, 238, 1120, 4263, 16422, 54859, 184275]'
check othello sequences '[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]'
exit "$status"
