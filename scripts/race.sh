#!/bin/bash
# Runs every test under the race detector, which also watches the daemon that tests start.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"
export GORACE=atexit_sleep_ms=0 SCRABBLETROND=$root/.cache/test/scrabbletrond-race

# Watched, these run ten times slower and a press would time out, so only their own tests watch them.
loops=(./vision/internal/... ./internal/demo/sim ./hints ./lexicon)
unwatched=()
for package in "${loops[@]}"; do unwatched+=("-gcflags=$package=-race=false"); done
mapfile -t others < <(go list ./... | grep -vxFf <(go list "${loops[@]}"))

go build -race "${unwatched[@]}" -o "$SCRABBLETROND" ./cmd/scrabbletrond
status=0
scripts/test.sh -race -timeout 30m "${loops[@]}" || status=1
scripts/test.sh -race -timeout 30m -count 1 "${unwatched[@]}" "${others[@]}" || status=1
exit $status
