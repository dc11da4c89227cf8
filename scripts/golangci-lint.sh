#!/bin/bash
# Runs the pinned golangci-lint with these arguments, building it first if need be.
set -euo pipefail
. "$(dirname "$0")/lib.sh"

version=v2.12.2
# It understands only source as new as the Go that built it.
folder=$cache/golangci-lint-$version-$(go env GOVERSION)
if [ ! -x "$folder/golangci-lint" ]; then
	say "Building golangci-lint $version"
	GOBIN=$folder go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$version"
fi
# Its cache holds paths, so one shared with another checkout would report that one's files.
GOLANGCI_LINT_CACHE=$root/.cache/golangci-lint exec "$folder/golangci-lint" "$@"
