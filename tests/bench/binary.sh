# shellcheck shell=bash
# Sets `root` to the repository, and `rhaid` to the binary that a benchmark measures.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
rhaid=${RHAID:-$root/target/release/rhaid}
if [[ ! -x $rhaid ]]; then
  echo "no binary at $rhaid; run \`cargo build --release\`, or set RHAID" >&2
  exit 2
fi
# Some benchmarks change folder.
rhaid=$(realpath "$rhaid")
