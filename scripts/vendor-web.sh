#!/bin/bash
# Usage: scripts/vendor-web.sh [--check]
# Copies the libraries that package-lock.json pins into the pages, with their licences. Run "npm ci" first.
# With --check it changes nothing, and fails if the copies differ.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"

kept=internal/ui/web/pages/third_party
made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT

# A browser resolves no package names, and the source maps are not shipped.
copy() { sed -e '/^\/\/# sourceMappingURL=/d' -e 's|from"preact"|from"./preact.js"|' "node_modules/$2" >"$made/$1.js"; }
types() { printf 'export %s from "%s";\n' "$3" "$2" >"$made/$1.d.ts"; }

copy mqtt mqtt/dist/mqtt.esm.js
copy preact preact/dist/preact.module.js
copy hooks preact/hooks/dist/hooks.module.js
types mqtt mqtt '*'
types preact preact '*'
types hooks preact/hooks '*'

# MQTT.js comes as one file with its dependencies inside, so their licences ship too.
npm ls --omit=dev --all --parseable | grep /node_modules/ | grep -v 'types' | LC_ALL=C sort | while read -r package; do
	find "$package" -maxdepth 1 -iname 'licen[sc]e*' | LC_ALL=C sort | while read -r licence; do
		printf '==== %s ====\n\n%s\n\n' "${package##*/node_modules/}" "$(tr -d '\r' <"$licence")"
	done
done >"$made/LICENSES.txt"

# Only the browser tests use axe-core. Its licence is at its head.
axe=internal/testkit/axe/third_party/axe.js

if [ "${1:-}" = --check ]; then
	cmp node_modules/axe-core/axe.min.js "$axe" || die "axe-core is not the pinned one: run scripts/vendor-web.sh"
	diff -rq "$made" "$kept" || die "the pages' libraries are not the pinned ones: run scripts/vendor-web.sh"
else
	cp "$made"/* "$kept"
	cp node_modules/axe-core/axe.min.js "$axe"
fi
