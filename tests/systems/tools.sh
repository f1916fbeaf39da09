# shellcheck shell=bash
# Finds or installs the tools that build for other systems. Source it from the repository's root.

# shellcheck source=web/tools.sh
source web/tools.sh

# need_program PROGRAM PACKAGE... installs Debian's packages if the program is missing.
need_program() {
  local program=$1 as_root=()
  shift
  command -v "$program" >/dev/null && return
  if ! command -v apt-get >/dev/null; then
    echo "error: $program is missing; install what Debian calls $*" >&2
    exit 2
  fi
  [[ $(id -u) == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# has_target TARGET succeeds if Rust has the target's standard library, or rustup can add it.
has_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" 2>/dev/null
}

# rust_with PACKAGE puts conda-forge's Rust on the PATH, with one more package of the same version.
rust_with() {
  from_conda_forge "$1" "rustup can't add the target; install rustup, or micromamba" rust=1.96.0 "$1=1.96.0"
}
