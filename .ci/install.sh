#!/bin/bash
# The binary holds all of its own data: built from a clone of the last commit, and by
# "go install MODULE@VERSION", it referees a game with no source anywhere near it.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"

"$root/scripts/setup.sh" build test
work=$(mktemp -d)
modules=$(go env GOMODCACHE)
module=$(cd "$root" && go list -m)
hash=$(git -C "$root" rev-parse --short=12 HEAD)
version=v0.0.0-$(TZ=UTC git -C "$root" log -1 --format=%cd --date=format-local:%Y%m%d%H%M%S)-$hash

forget_source() {
	[ ! -d "$modules/$module@$version" ] || chmod -R u+w "$modules/$module@$version"
	rm -rf "$work/clone" "$work/proxy" "${modules:?}/$module@$version" "$modules/cache/download/$module"
}
trap 'forget_source; rm -rf "$work"' EXIT

git clone --quiet "file://$root" "$work/clone"
make -C "$work/clone" build
mkdir "$work/cloned"
mv "$work/clone/bin/scrabbletrond" "$work/cloned/"

# A module proxy in a folder serves the commit, and the module cache serves what it requires.
served=$work/proxy/$module/@v
mkdir -p "$served"
git -C "$work/clone" archive --format=zip --prefix="$module@$version/" -o "$served/$version.zip" HEAD
cp "$work/clone/go.mod" "$served/$version.mod"
echo "{\"Version\": \"$version\"}" >"$served/$version.info"
echo "$version" >"$served/list"
go -C "$work/clone" mod download
GOPROXY=file://$work/proxy,file://$modules/cache/download GOSUMDB=off GOBIN=$work/installed \
	go -C "$work" install "$module/cmd/scrabbletrond@$version"
forget_source

for how in cloned installed; do
	cd "$work/$how"
	./scrabbletrond --version | grep -F "commit $hash" || die "the $how binary does not name commit $hash"
	HOME=$PWD XDG_CACHE_HOME='' XDG_STATE_HOME='' ./scrabbletrond demo >demo.txt || {
		tail -40 demo.txt
		die "the $how binary could not referee a game"
	}
	tail -3 demo.txt
done
