# shellcheck shell=bash
# Finds or installs the tools that build the playground. Source it from the repository's root.

WASM=wasm32-unknown-unknown
# For the tools that the system does not have.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/rhaid/build-tools

# from_conda_forge NAME ADVICE PACKAGE... puts the packages on the PATH, and installs them the first time.
from_conda_forge() {
  local folder=$TOOLS/$1 advice=$2
  shift 2
  if [[ ! -e $folder/installed ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "error: $advice" >&2
      exit 2
    fi
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    touch "$folder/installed"
  fi
  PATH=$folder/bin:$PATH
}

need_npm_packages() {
  if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || ! command -v npm >/dev/null; then
    from_conda_forge node "the playground's build needs Node.js 20 or later; install that, or micromamba" nodejs
  fi
  # npm writes the first file when it installs.
  if [[ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then
    npm ci --prefix web --no-audit --no-fund --ignore-scripts
  fi
}

need_wasm_target() {
  [[ -d $(rustc --print target-libdir --target "$WASM") ]] && return
  [[ ! -e $TOOLS/rust/installed ]] && rustup target add "$WASM" 2>/dev/null && return
  from_conda_forge rust "Rust's $WASM target is missing, and rustup can't add it; install rustup, or micromamba" \
    rust=1.96.0 "rust-std-$WASM=1.96.0"
}
