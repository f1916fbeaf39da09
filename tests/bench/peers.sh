#!/usr/bin/env bash
# Measures random moves a second in games written in Rhai, beside the same games in PettingZoo and OpenSpiel,
# and prints a Markdown table. It installs those from PyPI into VENV, unless they are already there.
# Usage: [RHAID=target/release/rhaid] [VENV=target/bench/peers] [ROUNDS=5] tests/bench/peers.sh
set -euo pipefail

# shellcheck source=tests/bench/binary.sh
source "$(dirname "$0")/binary.sh"
venv=${VENV:-$root/target/bench/peers}
[[ -x $venv/bin/python ]] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/tests/bench/peers/requirements.txt"
PYGAME_HIDE_SUPPORT_PROMPT=1 exec "$venv/bin/python" "$root/tests/bench/peers/measure.py" "$rhaid" --rounds "${ROUNDS:-5}"
