#!/usr/bin/env bash
# Type-checks and lints rhaid and its tests for macOS, on any Unix. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/systems/tools.sh
source tests/systems/tools.sh

TARGET=aarch64-apple-darwin
has_target "$TARGET" || rust_with "rust-std-$TARGET"

# The C in ring and mimalloc needs Apple's headers. A check reads no object file, so empty ones will do.
compiler=$PWD/target/macos/empty-cc
mkdir -p "$(dirname "$compiler")"
cat >"$compiler" <<'SCRIPT'
#!/bin/sh
while [ $# -gt 1 ]; do
  if [ "$1" = -o ]; then : >"$2"; fi
  shift
done
SCRIPT
chmod +x "$compiler"

env "CC_${TARGET//-/_}=$compiler" "AR_${TARGET//-/_}=ar" \
  cargo clippy --all-targets --target "$TARGET" --target-dir target/macos -- -D warnings
