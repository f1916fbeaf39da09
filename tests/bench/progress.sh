#!/usr/bin/env bash
# How soon after a save the watch screen shows the selected level at work, and how soon its first match is counted.
# Each built-in pack's solution is saved on the pack's last level, in place of a script that does not compile.
# The times are the slowest of ROUNDS, in ms, and include a few for reading the screen. Needs tmux.
# Usage: [RHAID=target/release/rhaid] [ROUNDS=5] tests/bench/progress.sh
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
# shellcheck source=tests/bench/solutions.sh
source "$root/tests/bench/solutions.sh"
work=$(mktemp -d)
terminal=(tmux -u -S "$work/tmux")
trap '"${terminal[@]}" kill-server 2>/dev/null; rm -rf "$work"' EXIT
export RHAID_HOME=$work/home

# Waits until the level's heading, which is the second line, matches $1 and not $2. Prints the ms since $saved.
await() {
  local heading deadline=$((SECONDS + 120))
  while heading=$("${terminal[@]}" capture-pane -p -S 1 -E 1) && [[ ! $heading =~ $1 || $heading =~ $2 ]]; do
    ((SECONDS < deadline)) || { echo "the heading stays \"$heading\"" >&2 && return 1; }
  done
  echo $(((${EPOCHREALTIME/[.,]/} - saved) / 1000))
}

save() {
  saved=${EPOCHREALTIME/[.,]/}
  echo "$1" >"$bot"
}

"${terminal[@]}" new-session -d -x 120 -y 40
echo '| Pack | Level | At work | First match, or the verdict |'
echo '|---|---|--:|--:|'
for pack in $(packs); do
  level=$(sed -n 's/^  - id: //p' "$root/levels/$pack/pack.yaml" | tail -n 1)
  solution=$(<"$(solution_of "$pack")")
  # The solution may import the scripts beside it.
  cp -r "$(dirname "$(solution_of "$pack")")" "$work/$pack"
  bot=$work/$pack/bot.rhai
  save 'fn turn(me) { ( }'
  "${terminal[@]}" respawn-pane -k "$rhaid" watch "$bot" --pack "$pack" --level "$level"
  at_work=0 first=0
  for ((round = 0; round < ${ROUNDS:-5}; round++)); do
    await '✗' 'running' >/dev/null
    sleep 0.3
    save "$solution"
    time=$(await 'running|cleared' '✗')
    ((time < at_work)) || at_work=$time
    time=$(await 'running… [1-9]|cleared' '✗')
    ((time < first)) || first=$time
    save 'fn turn(me) { ( }'
  done
  echo "| $pack | $level | $at_work | $first |"
done
