#!/usr/bin/env bash
# Round robins of distinct duel scripts, saved with --out: matches a second, and the largest process's peak memory.
# Usage: [RHAID=target/release/rhaid] tests/bench/tournament.sh    (needs GNU time)
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

measure() {
  local scripts=$1 per_pair=$2 folder=$work/$1-$2 number seconds kilobytes
  mkdir -p "$folder/bots"
  for ((number = 0; number < scripts; number++)); do
    cat >"$folder/bots/$number.rhai" <<RHAI
fn turn(me) {
    if me.round > 1 && rand(0, $((scripts - 1))) < $number { stance(counter(me.enemy.last_stance)) }
    else if rand(0, 2) == 0 { stance(STANCES[$((number % 3))]) }
    else { stance(STANCES.pick()) }
}
RHAI
  done
  command time -f '%e %M' -o "$folder/usage" \
    "$rhaid" tournament "$folder/bots" --pack duel --matches "$per_pair" --out "$folder/cup" --jobs 2 >/dev/null
  read -r seconds kilobytes <"$folder/usage"
  awk -v scripts="$scripts" -v matches=$((scripts * (scripts - 1) * per_pair / 2)) -v seconds="$seconds" -v kb="$kilobytes" \
    'BEGIN { printf "| %d | %d | %.1f | %.0f | %.0f |\n", scripts, matches, seconds, matches / seconds, kb / 1024 }'
}

echo '| Scripts | Matches | Seconds | Matches a second | Peak MiB |'
echo '|--:|--:|--:|--:|--:|'
measure 20 20
measure 20 2000
measure 200 20
