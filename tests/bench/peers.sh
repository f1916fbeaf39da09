#!/usr/bin/env bash
# Measures random moves a second in games written in Rhai, beside the same games in PettingZoo and OpenSpiel,
# and prints a Markdown table. It installs those from PyPI into VENV, unless they are already there.
# Usage: [RHAID=target/release/rhaid] [VENV=target/bench/peers] [ROUNDS=5] tests/bench/peers.sh
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
rhaid=${RHAID:-$root/target/release/rhaid}
venv=${VENV:-$root/target/bench/peers}
if [[ ! -x $rhaid ]]; then
  echo "no binary at $rhaid; run \`cargo build --release\`, or set RHAID" >&2
  exit 2
fi
[[ -x $venv/bin/python ]] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/tests/bench/peers/requirements.txt"
PYGAME_HIDE_SUPPORT_PROMPT=1 exec "$venv/bin/python" "$root/tests/bench/peers/measure.py" "$rhaid" --rounds "${ROUNDS:-5}"
