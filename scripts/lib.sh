# shellcheck shell=bash
# Shared by the scripts here and by .ci/run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Tools and sysroots are large and the same for every checkout, so they live outside it.
cache=${SCRABBLETRON_BUILD_CACHE:-${XDG_CACHE_HOME:-${HOME:-/var/tmp}/.cache}/scrabbletron-build}
# The released commit, whose interfaces and stored data every later one must keep.
released_commit=cfad69d71368782dec9fa555dccf375fbe5f7e3e
# The exit status of a check that could not be made, as in Automake.
skipped=77
readonly root cache released_commit skipped
export root cache released_commit skipped

say() { printf '%s\n' "$*" >&2; }

die() {
	say "${0##*/}: $*"
	exit 1
}

skip() {
	say "skipped: $*"
	exit $skipped
}

need_release() {
	git -C "$root" cat-file -e "$released_commit^{commit}" 2>/dev/null ||
		skip "this checkout's history lacks the released commit; git fetch --unshallow gets it"
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		die "this needs root, and there is no sudo. As root, run: $*"
	fi
}

# go_tool PACKAGE VERSION prints the path of that program, building it first if need be.
go_tool() {
	local name=${1##*/} folder
	# A tool that reads source understands only source as new as the Go that built it.
	folder=$cache/$name-$2-$(go env GOVERSION)
	if [ ! -x "$folder/$name" ]; then
		say "Building $name $2"
		GOBIN=$folder go install "$1@$2" || return
	fi
	echo "$folder/$name"
}

go_wanted=$(sed -nE 's/^go ([0-9]+\.[0-9]+).*/\1.0/p' "$root/go.mod")

go_is_recent() {
	local version
	version=$(cd "$root" && go env GOVERSION 2>/dev/null) &&
		printf '%s\n' "go$go_wanted" "$version" | sort -C --version-sort
}

# Go's own archive is not on PATH under sudo, and Debian's Go may be too old.
go_is_recent || PATH=/usr/local/go/bin:$PATH
