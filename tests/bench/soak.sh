#!/usr/bin/env bash
# Saves a script over and over under the watch screen, and fails if rhaid's memory, threads,
# processes or file handles grow. One save in ten runs away, and one in ten does not compile.
# Needs Linux: /proc, and util-linux's `script` for a terminal.
# Usage: [RHAID=target/release/rhaid] tests/bench/soak.sh [SAVES]   (default: 5000)
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
saves=${1:-5000}
samples=20
if [[ ! $saves =~ ^[1-9][0-9]*00$ ]]; then
  echo "the number of saves must be a multiple of 100" >&2
  exit 2
fi
work=$(mktemp -d)
pid=
finish() {
  [[ -z $pid ]] || kill "$pid" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT
cd "$work"

cat >pack.yaml <<'YAML'
format: 1
name: soak
game: dungeon
levels:
  - {id: hall, setup: {map: "@..>"}}
  - {id: bend, max_rounds: 8, matches: 2, setup: {map: "@....\n####>"}}
YAML

runaways=(
  'loop {}'
  'let all = []; loop { let more = []; more.pad(100000, 0); all.push(more); }'
  'let text = "x"; loop { text += text; }'
  'deeper(0);'
  'loop { print("and again"); }'
)

# Every version clears `hall` and not `bend`, so each becomes the best, and the progress file shows that it ran.
write_version() {
  local number=$1 trouble=${2:-}
  printf '%s\n' "// save $number." 'fn deeper(n) { deeper(n + 1) }' \
    "fn turn(me) { if me.round > 3 { $trouble } this.last = me.round; move(\"right\") }"
}

save() {
  case $(($1 % 3)) in
    0) write_version "$@" >bot.rhai ;;
    1) write_version "$@" >new && mv new bot.rhai ;;
    2) rm bot.rhai && write_version "$@" >bot.rhai ;;
  esac
}

await() {
  local deadline=$((SECONDS + 120))
  until [[ -f .rhaid/bot.rhai.json && $(<.rhaid/bot.rhai.json) == *"// save $1."* ]]; do
    if ((SECONDS > deadline)) || [[ -n $pid && ! -e /proc/$pid ]]; then
      echo "save $1 got no verdict" >&2
      exit 1
    fi
    sleep 0.005
  done
}

# Prints rhaid's KiB, its workers' KiB, and the threads, processes and handles of them all.
measure() {
  local workers process name value own=0 theirs=0 threads=0 handles=0 open
  read -ra workers <<<"$(cat /proc/"$pid"/task/*/children 2>/dev/null)"
  for process in "$pid" "${workers[@]}"; do
    while read -r name value _; do
      case $name in
        VmRSS:) if [[ $process == "$pid" ]]; then own=$value; else theirs=$((theirs + value)); fi ;;
        Threads:) threads=$((threads + value)) ;;
      esac
    done < <(cat "/proc/$process/status" 2>/dev/null)
    open=(/proc/"$process"/fd/*)
    handles=$((handles + ${#open[@]}))
  done
  echo "$own $theirs $threads $((1 + ${#workers[@]})) $handles"
}

save 0
mkfifo keys
exec 3<>keys
# shellcheck disable=SC2016 # The terminal's own shell expands these.
RHAID=$rhaid RHAID_HOME=$work/home TERM=xterm SHELL=/bin/sh script -qec \
  'stty cols 80 rows 24; echo $$ >pid; exec "$RHAID" watch bot.rhai --pack pack.yaml' /dev/null <keys >/dev/null &
terminal=$!
await 0
pid=$(<pid)

row='%8s %10s %12s %8s %10s %8s\n'
# shellcheck disable=SC2059
printf "$row" saves "rhaid KiB" "workers KiB" threads processes handles
for ((number = 1; number <= saves; number++)); do
  case $((number % 20)) in
    3) save "$number" "${runaways[number / 20 % ${#runaways[@]}]}" && await "$number" ;;
    # The next save cuts this one short.
    13) save "$number" "${runaways[number / 20 % ${#runaways[@]}]}" && sleep 0.01 ;;
    7 | 17) save "$number" 'let = ;' && sleep 0.02 ;;
    *) save "$number" && await "$number" ;;
  esac
  # Another match, a step, a question for the console and a change of level all hire workers.
  ((number % 50 != 21)) || printf '].:this\r\e' >&3
  ((number % 50 != 31)) || printf 'kj' >&3
  if ((number % (saves / samples) == 0)); then
    sleep 0.5
    read -ra figures <<<"$(measure)"
    echo "${figures[*]}" >>samples
    # shellcheck disable=SC2059
    printf "$row" "$number" "${figures[@]}"
  fi
done

kill "$pid"
pid=
if ! wait "$terminal"; then
  echo "rhaid did not end cleanly" >&2
  exit 1
fi

# Workers come and go, so the figures waver. Growth is when the last quarter's lowest tops the first quarter's highest.
awk -v quarter=$((samples / 4)) '
  BEGIN { split("memory,memory of workers,threads,processes,handles", name, ","); split("1024 4096 0 0 0", slack) }
  NR <= quarter { for (i = 1; i <= NF; i++) if ($i > early[i]) early[i] = $i }
  NR > 3 * quarter { for (i = 1; i <= NF; i++) if (!(i in late) || $i < late[i]) late[i] = $i }
  END {
    for (i = 1; i <= 5; i++) if (late[i] > early[i] + slack[i]) { print name[i] " grew from " early[i] " to " late[i]; grew = 1 }
    if (!grew) print "level"
    exit grew
  }' samples
