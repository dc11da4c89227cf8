#!/bin/bash
# Usage: scripts/web-pictures.sh
# Makes the pictures of docs/web.md by running the browser tests, whose boards are drawn.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"

scripts/setup.sh build test pictures
screens=$(mktemp -d)
trap 'rm -rf "$screens"' EXIT

go test -count 1 ./internal/ui/web -run TestBrowser -pictures "$screens"
grep -oE 'images/[a-z-]+\.png' docs/web.md | sort -u | while read -r picture; do
	cp "$screens/${picture#images/}" "docs/$picture"
done
