#!/bin/bash
# Usage: scripts/cross-compile.sh [bookworm|trixie|host]...
# Builds Debian packages into dist/ and prints their paths. With no arguments it builds the two for
# 64-bit Raspberry Pi OS; "host" is for this machine. It installs whatever it needs.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"
umask 022

# A tag such as v1.2.0 gives the version; before the first tag, the commit's time orders the builds.
version() {
	local tag
	if tag=$(git describe --tags --match 'v[0-9]*' 2>/dev/null); then
		tag=${tag#v}
		echo "${tag//-/+}"
	else
		echo "0~$(date -u -d "@$SOURCE_DATE_EPOCH" +%Y%m%d%H%M%S)${commit:+.${commit:0:7}}"
	fi
}

# Points Go, the C compilers and the linker at the libraries in $sysroot.
use_sysroot() {
	local libs=$sysroot/usr/lib/aarch64-linux-gnu gcc_libs=("$sysroot"/usr/lib/gcc/aarch64-linux-gnu/*)
	export GOOS=linux GOARCH=arm64 CGO_ENABLED=1 GOFLAGS='-trimpath -buildvcs=false'
	export CC="aarch64-linux-gnu-gcc --sysroot=$sysroot" CXX="aarch64-linux-gnu-g++ --sysroot=$sysroot"
	export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$libs/pkgconfig:$sysroot/usr/share/pkgconfig
	export CGO_CFLAGS=-O2 CGO_CXXFLAGS=-O2
	export CGO_LDFLAGS="-B$libs -L$libs -L${gcc_libs[0]} -Wl,-rpath-link,$libs -Wl,--allow-shlib-undefined"
}

# Names the package of each shared library that the binary loads, as the target's own shlibs files give it.
depends() {
	local shlibs
	# Those that name the architecture come first, for a cross compiler's libc has a shlibs file too.
	mapfile -t shlibs < <(for name in "*:$arch" '*'; do compgen -G "$sysroot/var/lib/dpkg/info/$name.shlibs" || true; done)
	readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\.so\.\(.*\)\]/\1 \2/p' |
		while read -r name abi; do
			grep -hm1 "^$name $abi " "${shlibs[@]}" | sed -n 1p | cut -d' ' -f3- ||
				die "no package is known to provide $name.so.$abi"
		done | sort -u | paste -sd, | sed 's/,/, /g'
}

licence() {
	printf '\n======== %s ========\n\n' "$1"
	shift
	cat "$@"
}

copyright() {
	local file module folder
	cat NOTICE.md
	licence Scrabbletron LICENSE
	grep -oP '\]\(\K[^):#]+(?=\))' NOTICE.md | grep -vx LICENSE | sort -u | while read -r file; do
		licence "$file" "$file"
	done
	# Debian's own Go keeps its licence outside GOROOT.
	file=$(go env GOROOT)/LICENSE
	[ -f "$file" ] || file=$(find /usr/share/doc/golang-*-src/copyright | tail -1)
	licence "The Go standard library" "$file"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/scrabbletrond |
		sort -u | while read -r module folder; do
		mapfile -t files < <(find "$folder" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\|e[dp]l-v\)[^/]*' | sort)
		[ ${#files[@]} -gt 0 ] || die "$module has no licence file"
		licence "$module" "${files[@]}"
	done
}

# The manual page, completion and configuration file come from the binary itself, so they match its flags.
lay_out() {
	local stage=$1 binary=$1/usr/bin/scrabbletrond
	mkdir -p "$stage"/{DEBIAN,etc/scrabbletron,usr/share/{man/man1,bash-completion/completions,doc/scrabbletron}}
	"${run[@]}" "$binary" generate man | gzip -9n >"$stage/usr/share/man/man1/scrabbletrond.1.gz"
	"${run[@]}" "$binary" generate bash >"$stage/usr/share/bash-completion/completions/scrabbletrond"
	"${run[@]}" "$binary" generate config >"$stage/etc/scrabbletron/scrabbletron.conf"
	copyright >"$stage/usr/share/doc/scrabbletron/copyright"
	cp -r share/scrabbletron "$stage/usr/share/"
	cp -r docs "$stage/usr/share/doc/scrabbletron/"
	install -Dm644 -t "$stage/usr/share/doc/scrabbletron/examples/mosquitto" deploy/mosquitto/*
	install -Dm644 -t "$stage/usr/share/doc/scrabbletron/examples/nats" deploy/nats/*
	install -Dm644 -t "$stage/usr/lib/systemd/system" deploy/systemd/scrabbletrond.service
	install -Dm644 deploy/systemd/scrabbletron.tmpfiles "$stage/usr/lib/tmpfiles.d/scrabbletron.conf"
	install -Dm644 -t "$stage/usr/share/polkit-1/rules.d" deploy/polkit/50-scrabbletron.rules
	install -m755 -t "$stage/DEBIAN" deploy/debian/{postinst,prerm,postrm}
	install -m644 -t "$stage/DEBIAN" deploy/debian/conffiles
	(cd "$stage" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
}

build() {
	local release=$1 sysroot='' run=() arch=arm64 stage libraries version deb
	if [ "$release" = host ]; then
		scripts/setup.sh build package
		arch=$(dpkg --print-architecture)
		release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
	else
		scripts/setup.sh package arm64
		sysroot=$(scripts/sysroot.sh "$release")
		run=(scripts/run-arm64.sh "$release")
		use_sysroot
	fi
	stage=$work/$release-$arch
	version=$(version)~$release
	say "Building $version for $arch"
	go build -ldflags "-s -w -X main.release=$version -X main.commit=$commit" -o "$stage/usr/bin/scrabbletrond" ./cmd/scrabbletrond
	lay_out "$stage"
	libraries=$(depends "$stage/usr/bin/scrabbletrond")
	sed -e "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@LIBRARIES@/$libraries/" \
		-e "s/@SIZE@/$(du -sk --apparent-size "$stage" | cut -f1)/" deploy/debian/control >"$stage/DEBIAN/control"
	mkdir -p dist
	rm -f dist/scrabbletron_*"~${release}_$arch.deb"
	deb=dist/scrabbletron_${version}_$arch.deb
	dpkg-deb --root-owner-group -Zxz -z1 --build "$stage" "$deb" >/dev/null
	echo "$deb"
}

[ $# -gt 0 ] || set -- bookworm trixie
for target; do
	[[ $target =~ ^(bookworm|trixie|host)$ ]] || die "usage: $0 [bookworm|trixie|host]..."
done
scripts/setup.sh package
commit=$(git describe --always --abbrev=12 --dirty --exclude '*' 2>/dev/null || true)
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
shopt -s inherit_errexit
for target; do
	(build "$target")
done
