#!/usr/bin/env bash
# Type-checks and lints rhaid and its tests for macOS, on any Unix. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/systems/tools.sh
source tests/systems/tools.sh

TARGET=aarch64-apple-darwin
has_target "$TARGET" || rust_with "rust-std-$TARGET"

# The C in ring and mimalloc needs Apple's headers. A check links nothing, so empty libraries will do.
archiver=$PWD/target/macos/empty-ar
mkdir -p "$(dirname "$archiver")"
cat >"$archiver" <<'SCRIPT'
#!/bin/sh
for argument; do
  case $argument in *.a) echo '!<arch>' >"$argument" ;; esac
done
SCRIPT
chmod +x "$archiver"

env "CC_${TARGET//-/_}=true" "CXX_${TARGET//-/_}=true" "AR_${TARGET//-/_}=$archiver" \
  cargo clippy --all-targets --target "$TARGET" --target-dir target/macos -- -D warnings
