#!/usr/bin/env bash
# Times the scripts and levels that are hardest on the engine: playing each beside recording it, loops
# that do much work in few operations, and large scripts and packs. Needs GNU time.
# Usage: [RHAID=path] [TIMEOUT=seconds] tests/bench/stalls.sh [recording] [loops] [sizes]
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
[[ $# -gt 0 ]] || set -- recording loops sizes
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export RHAID_HOME=$work/home

# Runs rhaid, and prints the CPU time of all its processes and the peak memory of the largest.
measure() {
  local status=0
  command time -o time -f '%U %S %M' timeout "${TIMEOUT:-60}" "$rhaid" "$@" --pack pack.yaml --jobs 1 >log 2>&1 || status=$?
  if ((status == 124)); then
    printf '%-17s' "stopped"
  else
    tail -n 1 time | awk '{ printf "%6.2f s %4d MB ", $1 + $2, $3 / 1000 }'
  fi
}

pack() {
  echo "{format: 1, name: stalls, game: ${2:-dungeon}, levels: [$1]}" >pack.yaml
}

repeat() {
  local text
  printf -v text "%$2s" ""
  printf %s "${text// /$1}"
}

# An open map of 256 by 256 tiles whose second half starts with $1 of the symbol $2, as a YAML string.
field() {
  { printf @; repeat . 32767; repeat "$2" "$1"; repeat . $((32767 - $1)); printf '>'; } |
    fold -w 256 | awk '{ printf "%s%s", NR == 1 ? "\"" : "\\n", $0 } END { print "\"" }'
}

# Plays, records and grades the script $2 on the current pack.
record() {
  rm -rf class marks replays
  mkdir class
  echo "$2" >class/ada.rhai
  printf '%-44s' "$1"
  measure run class/ada.rhai
  measure run class/ada.rhai --replays replays
  grep -q 'too large to record' log && local note="shortened"
  measure grade class --out marks
  echo "${note:-}"
}

# shellcheck disable=SC2016 # The `${...}` is Rhai's.
recording() {
  printf '%-44s%-17s%-17s%s\n' "" "run" "run --replays" "grade"
  local idle='fn turn(me) { wait() }' pace='move(if me.round % 2 == 1 { "right" } else { "left" })'
  pack '{id: hall, max_rounds: 3000, setup: {map: "@...>"}}'
  record "A growing queue in this, 3,000 rounds" \
    'fn init(me) { this.open = queue(); } fn turn(me) { for i in 0..25 { this.open.push(i, [i]); } wait() }'
  record "A huge this, 3,000 rounds" \
    'fn init(me) { let s = "ab"; for i in 0..22 { s += s; } let a = []; a.pad(9999, 7);
      for i in 0..30 { this[`${i}`] = [a, s]; } this.chars = s.chars(); } fn turn(me) { wait() }'
  record "4 KiB of prints a turn, 3,000 rounds" 'fn turn(me) { for i in 0..600 { print("1234567"); } wait() }'
  pack '{id: hall, max_rounds: 100000, setup: {map: "@...>"}}'
  record "100,000 rounds in a corridor" "fn turn(me) { $pace }"
  pack "{id: field, max_rounds: 100000, setup: {map: $(field 0 .)}}"
  record "100,000 rounds on 256 x 256" "fn turn(me) { $pace }"
  pack "{id: field, max_rounds: 100000, setup: {map: $(field 30000 '!')}}"
  record "100,000 rounds among 30,000 potions" "$idle"
  echo 'fn turn(me) { move(DIRECTIONS.pick()) }' >unit.rhai
  for units in 99 999; do
    pack "{id: field, setup: {map: $(field $units U), legend: {U: {unit: dummy, script: unit.rhai}}}}"
    record "$units scripted units, 500 rounds" "$idle"
  done
  echo 'fn turn(me) { hold() }' >idle.rhai
  pack '{id: board, max_rounds: 100000, opponents: [idle.rhai]}' hex
  record "100,000 rounds of Hex" 'fn turn(me) { hold() }'
}

loops() {
  pack '{id: hall, setup: {map: "@...>"}}'
  local code
  for code in \
    'let a = [large()]; loop { a.push(a.pop()); }' \
    'let a = queue(); a.push(1, large()); loop { a.push(1, a.pop()); }' \
    'let a = set([long()]); let b = long(); loop { b in a; }' \
    'let a = grid(1000000, 1, 0); loop { a.longest_run(0, 0); }' \
    'let a = grid(1000, 1000, 0); loop { let b = a; b.set(0, 0, 1); }' \
    'let a = table(); a[0] = large(); loop { a[0].push(1); }' \
    'let a = large(); loop { a.max(); }' \
    'let a = #{ b: large() }; loop { a.b = a.remove("b"); }' \
    'let a = [large()]; loop { a.insert(0, a.shift()); }' \
    'let a = []; a.pad(3000000, 0); a.retain(|| false);' \
    'let a = grid(1, 1, large()); loop { try { a.get(0, 0)[1 / 0]; } catch {} }' \
    'let a = long(); loop { "b".index_of(a); }' \
    'let a = long(); let b = long(); loop { a == b; }'; do
    echo "fn large() { let a = []; a.pad(200000, 0); a } fn long() { let a = \"ab\"; for i in 0..22 { a += a; } a }
      fn turn(me) { $code }" >a.rhai
    printf '%-68s' "$code"
    measure run a.rhai
    grep -m 1 '^error' log
  done
}

sizes() {
  pack '{id: hall, setup: {map: "@...>"}}'
  local count levels=
  for count in 3000 6000 11999 13700; do
    { echo 'fn turn(me) { let a = 1;'; seq -f 'let f%g=|x|x+a;' $count; echo 'move("right") }'; } >a.rhai
    printf '%-44s' "$count closures"
    measure run a.rhai
    head -n 1 < <(grep '^hall' log)
  done
  echo 'fn turn(me) { wait() }' >a.rhai
  for count in $(seq 100); do
    levels+="{id: l$count, setup: {generate: {style: caves, width: 200, height: 200, place: {g: 20}}}},"
    if ((count == 1 || count == 100)); then
      pack "$levels"
      printf '%-44s' "--level, among $count generated"
      measure run a.rhai --level l1
      echo
    fi
  done
}

for part in "$@"; do
  case $part in
  recording) recording ;;
  loops) loops ;;
  sizes) sizes ;;
  *) echo "there is no part called $part; use recording, loops or sizes" >&2 && exit 2 ;;
  esac
done
