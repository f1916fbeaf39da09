#!/usr/bin/env bash
# What counting, profiling and explaining a limit cost, as a Markdown table of CPU-seconds, each the best of ROUNDS.
# BEFORE names an older binary to time the plain runs against.
# Usage: [RHAID=target/release/rhaid] [BEFORE=old/rhaid] [ROUNDS=5] tests/bench/profile.sh
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Calls and statements that do almost nothing are the worst case for a profile.
echo 'fn f() { 1 } fn turn(me) { for i in 0..100000 { f(); } wait() }' >"$work/calls.rhai"
echo 'fn turn(me) { loop { wait(); } }' >"$work/endless.rhai"
# The same loop, with its numbers in constants and in variables.
loop='let sum = 0; let i = 0; while i < LIMIT { sum += i * STEP % LIMIT; i += STEP; } wait()'
echo "const LIMIT = 50000; const STEP = 1; fn turn(me) { $loop }" >"$work/constants.rhai"
echo "fn turn(me) { let LIMIT = 50000; let STEP = 1; $loop }" >"$work/variables.rhai"
mkdir "$work/class"
for student in {1..8}; do
  echo "fn turn(me) { let n = $student; while n > 0 { n += 1; } }" >"$work/class/$student.rhai"
done

# The workers' time counts too. Exit status 1 only says that a level was not cleared.
seconds() {
  local TIMEFORMAT='%U %S'
  for ((round = 0; round < ${ROUNDS:-5}; round++)); do
    rm -rf "$work/marks"
    { time "$@" --jobs 1 >/dev/null 2>&1 || (($? == 1)); } 2>&1
  done | awk 'NR == 1 || $1 + $2 < best { best = $1 + $2 } END { printf "%.2f", best }'
}

row() {
  local before=- profiled=- plain
  [[ -z ${BEFORE:-} ]] || before=$(seconds "$BEFORE" "${@:2}")
  plain=$(seconds "$rhaid" "${@:2}")
  [[ $2 != run ]] || profiled=$(seconds "$rhaid" "${@:2}" --profile)
  echo "| $1 | $before | $plain | $profiled |"
}

echo '| Work | Before | Plain | With a profile |'
echo '|---|--:|--:|--:|'
row "Hex's arena" run "$root/scripts/hex/minimax.rhai" --pack hex --level arena --matches 10
row 'Yatzy, a planner' run "$root/scripts/yatzy/planner.rhai" --pack yatzy --level odds --matches 10
row 'The dungeon, short turns' run "$root/scripts/dungeon/veteran.rhai" --level keep --matches 200
row 'The dungeon, very short matches' run "$root/scripts/dungeon/veteran.rhai" --level corridor --matches 5000
row 'Empty calls' run "$work/calls.rhai" --level corridor --matches 1
row 'A loop that reads constants' run "$work/constants.rhai" --level corridor --matches 3
row 'The same with variables' run "$work/variables.rhai" --level corridor --matches 3
row 'A loop with no way out, on every level' run "$work/endless.rhai"
row 'A condition that stays true, on every level' run "$work/class/1.rhai"
row 'Grading eight of those' grade "$work/class" --pack dungeon --out "$work/marks"
