#!/bin/bash
# Runs the pinned golangci-lint with these arguments, building it first if need be.
set -euo pipefail
. "$(dirname "$0")/lib.sh"

lint=$(go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint v2.12.2)
# Its cache holds paths, so one shared with another checkout would report that one's files.
GOLANGCI_LINT_CACHE=$root/.cache/golangci-lint exec "$lint" "$@"
