#!/usr/bin/env bash
# Builds rhaid for Windows on Linux, and runs the tests under Wine. Arguments go to the test harness:
#   tests/systems/wine.sh packs::sharing
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/systems/tools.sh
source tests/systems/tools.sh

TARGET=x86_64-pc-windows-gnu
need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
need_program wine wine wine64

cargo_test=(cargo test --target "$TARGET" --target-dir target/windows --lib --test suite --no-fail-fast)
if ! has_target "$TARGET"; then
  # conda-forge has no standard library for this target, so it is built from its source.
  rust_with rust-src
  export RUSTC_BOOTSTRAP=1
  cargo_test+=(-Zbuild-std)
fi
"${cargo_test[@]}" --no-run

# A Windows of the tests' own. It is outside the repository because it holds a link to the root folder.
export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all
# No offer to download .NET or a browser, and no debugger for the workers that crash on purpose.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
# Wine reads file names in the locale's encoding.
export LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
# The server would otherwise start and stop around each program. This ends only that of our own prefix.
trap 'wineserver --kill || true' EXIT
wineserver --persistent
wine wineboot

# Rust's standard library needs this, and Wine 8 lacks it.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" tests/systems/bcryptprimitives.c -ladvapi32

skips=()
while read -r line; do
  case $line in
    '' | '#'*) ;;
    reason:*) reason=${line#reason: } ;;
    *)
      echo "SKIPPED $line: $reason"
      skips+=(--skip "$line")
      ;;
  esac
done <tests/systems/wine-skips.txt

CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine "${cargo_test[@]}" -- "${skips[@]}" "$@"
