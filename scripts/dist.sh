#!/bin/bash
# Usage: scripts/dist.sh [bookworm|trixie|host]...
# Leaves a whole release in dist/: the packages, an apt index for each Debian release, and checksums.
# With no arguments it builds for both Raspberry Pi OS releases and for this machine.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"

# Each Debian release has an index of its own, since its package needs that release's libraries.
write_index() {
	local suite=$1 deb
	mkdir "$suite"
	for deb in ./*"~${suite}"_*.deb; do
		apt-ftparchive packages "$deb"
	done >"$suite/Packages"
	apt-ftparchive -o APT::FTPArchive::Release::Origin=Scrabbletron release "$suite" >Release
	mv Release "$suite/"
}

[ $# -gt 0 ] || set -- bookworm trixie host
scripts/setup.sh package
rm -rf dist
scripts/cross-compile.sh "$@" >&2
cd dist
for suite in $(printf '%s\n' ./*.deb | sed 's/.*~\(.*\)_.*/\1/' | sort -u); do
	write_index "$suite"
done
sha256sum -- *.deb ./*/Packages ./*/Release >SHA256SUMS
cat SHA256SUMS
