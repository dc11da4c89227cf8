#!/bin/bash
# Usage: .ci/promises.sh api
#        .ci/promises.sh behaviour CHECKER
# Holds this checkout to the released commit: its exported Go API, or its commands, messages and stored games.
# What is made from the release is kept in the build cache.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"
cd "$root"

apidiff_version=v0.0.0-20261211212107-2c960c75c82f

# from_release FILE COMMAND... runs the command in the release's source, unless FILE is there. It must write FILE.part.
from_release() {
	local file=$1
	shift
	[ ! -e "$file" ] || return 0
	say "Making ${file##*/} from the release"
	mkdir -p "$released/source"
	git archive "$released_commit" | tar -x -C "$released/source"
	(cd "$released/source" && "$@")
	mv "$file.part" "$file"
}

check_api() {
	local apidiff module breaks api=$released/api-$apidiff_version
	apidiff=$(go_tool golang.org/x/exp/cmd/apidiff $apidiff_version)
	module=$(go list -m)
	from_release "$api" "$apidiff" -m -w "$api.part" "$module"
	# apidiff's status says only whether it could compare.
	breaks=$("$apidiff" -m -incompatible "$api" "$module" 2> >(grep -v '^Ignoring internal package' >&2))
	[ -z "$breaks" ] || die "programs written against the release would break:"$'\n'"$breaks"
	echo "The exported API has no incompatible change."
}

check_behaviour() {
	local old=$released/scrabbletrond result
	scripts/setup.sh score
	from_release "$old" go build -buildvcs=false -o "$old.part" ./cmd/scrabbletrond
	make build
	result=$(/usr/bin/python3 "$1" "$old" "$root/bin/scrabbletrond")
	echo "$result"
	# The checker's status, too, says only whether it could compare.
	[[ $result == *'"interface_breaks": 0, "stored_breaks": 0}' ]] || die "a promise of the release is broken"
}

scripts/setup.sh build lint
need_release
released=$cache/release-${released_commit:0:12}-$(go env GOVERSION)
case ${1-}/$# in
api/1) check_api ;;
behaviour/2) check_behaviour "$2" ;;
*) die "say api, or behaviour and the checker's path" ;;
esac
