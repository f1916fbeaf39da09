#!/bin/sh
# Gradescope runs this once, as it builds the image. There is nothing to install.
set -eu

source=$(dirname "$0")
[ -f "$source/pack.zip" ] || source=/autograder/source
chmod +x "$source/rhaid"
# A binary that does not run here fails the build, and not a student's upload.
"$source/rhaid" --version
