#!/bin/bash
# Usage: scripts/sysroot.sh bookworm|trixie
# Prints the folder that holds that release's arm64 libraries and headers, unpacking them on first use.
# The host's own packages are not touched.
set -euo pipefail
. "$(dirname "$0")/lib.sh"

case ${1:-} in
bookworm) gcc=12 ;;
trixie) gcc=14 ;;
*) die "the release must be bookworm or trixie" ;;
esac
release=$1
packages=libc6-dev,libstdc++-$gcc-dev,libopencv-dev,libtesseract-dev,libleptonica-dev,tesseract-ocr-eng
sysroot=$cache/sysroot-$release-$(cksum <<<"$packages" | cut -d' ' -f1)

unpack() {
	local work=$1 deb link
	# The .deb files are kept until their shlibs are read: those give our package its dependencies.
	mmdebstrap --quiet --mode=root --variant=extract --architectures=arm64 --include="$packages" \
		--aptopt='Acquire::Retries "3"' --skip=check/qemu,cleanup/apt/cache,essential/unlink,output/dev \
		--keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$release" "$work" </dev/null
	mkdir -p "$work/var/lib/dpkg/info"
	for deb in "$work"/var/cache/apt/archives/lib*.deb; do
		dpkg-deb --info "$deb" shlibs 2>/dev/null || true
	done >"$work/var/lib/dpkg/info/all.shlibs"
	rm -rf "$work/var/cache" "$work"/usr/share/{doc,locale,man}
	[ -e "$work/lib" ] || ln -s usr/lib "$work/lib"
	# An absolute link would lead the linker and qemu out to the host's files.
	find "$work" -type l -lname '/*' | while read -r link; do
		ln -sfnr "$work$(readlink "$link")" "$link"
	done
	chown -R "$2" "$work"
}

if [ "${2:-}" = --unpack ]; then
	unpack "$3" "$4"
	exit
fi
if [ ! -d "$sysroot" ]; then
	"$root/scripts/setup.sh" package
	say "Unpacking Debian $release for arm64 into $sysroot"
	mkdir -p "$cache"
	as_root rm -rf --one-file-system "$sysroot.partial"
	as_root "$0" "$release" --unpack "$sysroot.partial" "$(id -u):$(id -g)" >&2
	mv "$sysroot.partial" "$sysroot"
fi
echo "$sysroot"
