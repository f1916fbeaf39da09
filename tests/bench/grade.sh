#!/usr/bin/env bash
# Grades classes of distinct submissions on the dungeon pack, a tenth of them runaway scripts, and
# then one submission through the Gradescope bundle. Linux only; needs python3 and unzip.
# Usage: [RHAID=path] tests/bench/grade.sh [CLASS_SIZE...]   (default: 200 2000)
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
[[ $# -gt 0 ]] || set -- 200 2000
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export RHAID_HOME=$work/home

# shellcheck disable=SC2016 # The `${...}` is Rhai's.
runaways=(
  'fn turn(me) { loop {} }'
  'fn turn(me) { loop { print(`${me.position} ${rand(0, 999999)}`); } }'
  'fn turn(me) { let s = "x"; loop { s += s; } }'
  'fn turn(me) { let a = []; loop { a.push([1, 2, 3, 4, 5, 6, 7, 8]); } }'
  'fn turn(me) { turn(me) }'
)
steps=("$root"/scripts/dungeon/steps/*.rhai "$root/scripts/dungeon/veteran.rhai")

# Writes student number $2 into the folder $1, as Canvas names it. A constant makes each one distinct.
submit() {
  {
    if (($2 % 10 == 0)); then
      echo "${runaways[$2 / 10 % ${#runaways[@]}]}"
    else
      cat "${steps[($2 - $2 / 10) % ${#steps[@]}]}"
    fi
    echo "const STUDENT = $2;"
  } >"$1/student_$2_9$2_warrior.rhai"
}

# Runs a command and prints its wall time, its CPU time and the peak of its processes' summed memory.
# SHARE=0.5 stops all of them for half of every 100 ms, as a container's CPU quota does.
measure() {
  python3 - "$work/log" "$@" <<'PYTHON'
import os, resource, signal, subprocess, sys, time

log, label, *command = sys.argv[1:]
share = float(os.environ.get("SHARE", 1))

def resident(pid):
    try:
        with open(f"/proc/{pid}/statm") as statm:
            total = int(statm.read().split()[1]) * resource.getpagesize()
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/children") as children:
                total += sum(map(resident, children.read().split()))
        return total
    except (FileNotFoundError, ProcessLookupError):
        return 0

if share < 1:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
start, peak = time.monotonic(), 0
with open(log, "w") as output:
    run = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=share < 1)
while run.poll() is None:
    peak = max(peak, resident(run.pid))
    rest = 0.1 - time.monotonic() % 0.1
    if rest < 0.1 * (1 - share):
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(rest)
        os.killpg(run.pid, signal.SIGCONT)
    time.sleep(0.005)
if run.returncode != 0:
    sys.exit(open(log).read())
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
print(f"{label}: {wall:.2f} s wall, {cpu:.2f} s CPU, {peak / 1e6:.0f} MB peak (sampled every 5 ms)")
PYTHON
}

expect() {
  if ! grep -q "$1" "$2"; then
    echo "expected \"$1\" in:" >&2
    tail "$2" >&2
    exit 1
  fi
}

for size in "$@"; do
  class=$work/class-$size late=$work/late-$size
  mkdir "$class" "$late"
  for ((student = 1; student <= size; student++)); do submit "$class" "$student"; done
  for student in 1 2 3; do submit "$late" $((size + student)); done
  {
    printf 'Student,ID,Section,Dungeon (1)\nPoints Possible,,,100\n'
    seq -f 'Student,%.0f,A,' $((size + 3))
  } >"$work/gradebook.csv"
  options=(--pack dungeon --out "$work/out-$size" --jobs 2 --gradebook "$work/gradebook.csv" --assignment Dungeon)
  measure "$size submissions" "$rhaid" grade "$class" "${options[@]}"
  tail -n 2 "$work/log" | head -n 1
  expect " $(sed -E 's/([0-9])([0-9]{3})$/\1,\2/' <<<"$size") scripts played" "$work/log"
  measure "$size and 3 late" "$rhaid" grade "$class" "$late" "${options[@]}"
  expect ' 3 scripts played' "$work/log"
done

echo "Gradescope's default box gives half a CPU, 768 MB and 600 s:"
box=$work/autograder
"$rhaid" autograder gradescope --pack dungeon --out "$work/bundle.zip" >/dev/null 2>&1
mkdir -p "$box/submission"
unzip -q "$work/bundle.zip" -d "$box/source"
cp "$root/scripts/dungeon/veteran.rhai" "$box/submission/warrior.rhai"
SHARE=0.5 measure "a solution" "$box/source/run_autograder"
expect '"status": "passed"' "$box/results/results.json"
for number in "${!runaways[@]}"; do
  echo "${runaways[number]}" >"$box/submission/warrior.rhai"
  SHARE=0.5 measure "runaway $((number + 1))" "$box/source/run_autograder"
  expect '"output": "Cleared 0 of' "$box/results/results.json"
done
