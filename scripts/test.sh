#!/bin/bash
# Usage: scripts/test.sh ARGUMENT...
# Runs "go test", and ends with each skipped or failed test and a count of all that ran.
set -euo pipefail
. "$(dirname "$0")/lib.sh"

gotestsum=$(go_tool gotest.tools/gotestsum v1.13.0)
mkdir -p "$root/.cache"
exec "$gotestsum" --format pkgname --format-icons text --format-hide-empty-pkg --jsonfile "$root/.cache/tests.json" -- "$@"
