#!/bin/bash
# Usage: scripts/setup.sh GROUP...
# Installs the missing Debian packages of those groups of scripts/packages.txt.
set -euo pipefail
. "$(dirname "$0")/lib.sh"

packages_of() {
	grep -qxF "[$1]" "$root/scripts/packages.txt" || die "scripts/packages.txt has no group [$1]"
	awk -v group="[$1]" '{ sub(/#.*/, "") } /^\[/ { inside = $1 == group; next } inside && NF { print $1 }' \
		"$root/scripts/packages.txt"
}

installed() {
	local name
	for name in ${1//|/ }; do
		[[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$name" 2>/dev/null) == ?i\ * ]] && return
	done
	return 1
}

# Its thousands of lines are shown only if it fails.
apt_get() {
	local said
	said=$(as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y \
		-o DPkg::Lock::Timeout=600 -o Acquire::Retries=3 "$@" </dev/null 2>&1) && return
	say "$said"
	return 1
}

[ $# -gt 0 ] || die "name the groups to install, such as: build test"
if ! go_is_recent; then
	archive=https://go.dev/dl/go$go_wanted.linux-$(uname -m | sed 's/aarch64/arm64/; s/x86_64/amd64/').tar.gz
	die "Go $go_wanted or later is needed." \
		"Run: sudo rm -rf /usr/local/go && curl -fL $archive | sudo tar -xzC /usr/local"
fi

wanted=$(for group in "$@"; do packages_of "$group"; done | sort -u)
if ! command -v dpkg-query >/dev/null; then
	say "This is not Debian, so install your system's equivalents yourself: ${wanted//$'\n'/ }"
	exit 0
fi

missing=()
for package in $wanted; do
	installed "$package" || missing+=("${package%%|*}")
done
[ ${#missing[@]} -gt 0 ] || exit 0

say "Installing Debian packages, which may take some minutes: ${missing[*]}"
apt_get update || say "Some package lists could not be fetched; going on with those that were."
apt_get install --no-install-recommends "${missing[@]}"
