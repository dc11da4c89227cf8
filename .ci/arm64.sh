#!/bin/bash
# Usage: .ci/arm64.sh [bookworm|trixie]...
# Builds the Raspberry Pi packages, and holds the binary in each, under qemu, to the results of this machine's.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"
cd "$root"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

results() {
	"$@" demo --turns 3
	"$@" read "$work/board.jpg"
}

compare() {
	local run=(timeout 1800 scripts/run-arm64.sh "$1" "$work/$1/usr/bin/scrabbletrond")
	"${run[@]}" --version | grep linux/arm64
	results "${run[@]}" >"$work/$1.txt"
	diff -u "$work/host.txt" "$work/$1.txt"
	say "On $1 for arm64, the game and the photo come out the same."
}

make build
bin/scrabbletrond demo --turns 12 --photo "$work/board.jpg" >/dev/null
results bin/scrabbletrond >"$work/host.txt"
tail -16 "$work/host.txt"

[ $# -gt 0 ] || set -- bookworm trixie
for release; do
	deb=$(scripts/cross-compile.sh "$release")
	dpkg-deb --extract "$deb" "$work/$release"
done
pids=()
for release; do
	compare "$release" &
	pids+=($!)
done
failed=0
for pid in "${pids[@]}"; do wait "$pid" || failed=1; done
exit $failed
