#!/bin/bash
# Builds the Raspberry Pi packages, and holds the binary in each, under qemu, to the results of this machine's.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"
cd "$root"

scripts/setup.sh build test
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- bookworm trixie
for release; do
	deb=$(scripts/cross-compile.sh "$release")
	dpkg-deb --extract "$deb" "$work/$release"
	printf '#!/bin/bash\nexec %q %q %q "$@"\n' "$root/scripts/run-arm64.sh" "$release" "$work/$release/usr/bin/scrabbletrond" >"$work/emulated"
	chmod +x "$work/emulated"
	"$work/emulated" --version | grep linux/arm64
	OTHER_SCRABBLETROND=$work/emulated go test -count 1 -timeout 20m -v -run '^TestAnotherBuildAgrees$' ./internal/trials
done
