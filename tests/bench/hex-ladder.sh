#!/usr/bin/env bash
# Plays every pair of Hex's built-in bots on the classic rules and on the arena's, and prints Markdown tables.
# Each seed is played from both seats. Needs jq.
# Usage: [RHAID=target/release/rhaid] [MATCHES=400] tests/bench/hex-ladder.sh [FLAG of `rhaid run`]...
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
matches=${MATCHES:-400}
if [[ ! $matches =~ ^[1-9][0-9]*$ ]] || ((matches % 2)); then
  echo "MATCHES is $matches; use an even number, half for each seat" >&2
  exit 2
fi
bots=(random hexbot grabber minimax)

# Exit status 1 only says that the level's goal was missed.
from_seat() {
  "$rhaid" run "$root/scripts/hex/$bot.rhai" --pack hex --level "$level" --vs "$rival" --seat "$1" \
    --matches $((matches / 2)) --all-matches --json "${@:2}" || (($? == 1))
}

# shellcheck disable=SC2016 # These are jq's variables.
row='
  def percent: . * 1000 | round | "\(. / 10 | floor).\(. % 10)%";
  def score: map({win: 1, draw: 0.5, loss: 0}[.outcome]) | add / length | percent;
  def count($outcome): map(select(.outcome == $outcome)) | length;
  [.[].scripts[0].levels[0].matches[]]
  | if length != $matches or any(.reason != "eliminated" and .reason != "round_limit")
    then error("\($bot) against \($rival): a match is missing, or a script faulted") else . end
  | "| `\($bot)` | `\($rival)` | \(count("win")) | \(count("draw")) | \(count("loss")) | \(score)"
    + " | \(map(select(.seat == 0)) | score) | \(map(select(.seat == 1)) | score) |"'

for rules in classic:random arena:arena; do
  level=${rules#*:}
  printf '\n%s rules\n\n' "${rules%:*}"
  echo '| Bot | Against | Won | Drawn | Lost | Score | From seat 0 | From seat 1 |'
  echo '|---|---|--:|--:|--:|--:|--:|--:|'
  for ((stronger = 1; stronger < ${#bots[@]}; stronger++)); do
    bot=${bots[stronger]}
    for rival in "${bots[@]:0:stronger}"; do
      { from_seat 0 "$@" && from_seat 1 "$@"; } |
        jq -rs --arg bot "$bot" --arg rival "$rival" --argjson matches "$matches" "$row"
    done
  done
done
