#!/bin/bash
# Usage: .ci/package.sh [DEB]
# Installs, upgrades, removes and purges the host's package in a minimal Debian root of its own, and then boots that.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"

conf=/etc/scrabbletron/scrabbletron.conf
state=/var/lib/scrabbletron

step() { say "-- $*"; }

inside() {
	env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive chroot "$debian" "$@"
}

as_service() {
	inside setpriv --reuid scrabbletron --regid scrabbletron --init-groups \
		env HOME=$state STATE_DIRECTORY=$state OMP_THREAD_LIMIT=1 "$@"
}

# --force-confdef gives dpkg's question about an edited configuration file its default answer.
apt_get() {
	inside apt-get -q -y --no-install-recommends -o Dpkg::Options::=--force-confdef "$@" >"$debian/apt.log" 2>&1 || {
		cat "$debian/apt.log"
		return 1
	}
}

make_root() {
	# A file system in memory spares the disk, and vanishes with this mount namespace.
	mount -t tmpfs -o size=4g,mode=755 debian "$debian"
	tar -C "$debian" -xf "$1"
	cp -L /etc/hosts /etc/resolv.conf "$debian/etc/"
	apt-config dump | { grep -i '^Acquire::.*::proxy' || true; } >"$debian/etc/apt/apt.conf.d/90proxy"
	mount -t proc proc "$debian/proc"
	apt_get update
}

# The same package with a higher version and a changed configuration file, as a later release would be.
make_upgrade() {
	dpkg-deb --raw-extract "$debian/first.deb" "$debian/next"
	sed -i '/^Version:/s/$/+1/' "$debian/next/DEBIAN/control"
	echo '# A new setting.' >>"$debian/next$conf"
	dpkg-deb -Znone --build "$debian/next" "$debian/next.deb" >/dev/null
}

check_install() {
	step "install, with only what Depends names"
	apt_get install /first.deb
	inside scrabbletrond --version | grep -E 'commit [0-9a-f]{12}'
	for group in video gpio i2c input; do
		inside id -nG scrabbletron | grep -qw $group
	done
	[ "$(inside stat -c '%U:%G %a' $conf)" = "root:scrabbletron 640" ]
	[ -L "$debian/etc/systemd/system/multi-user.target.wants/scrabbletrond.service" ]
	zgrep -q '^\.SS "serve' "$debian/usr/share/man/man1/scrabbletrond.1.gz"
	inside bash -c '. /usr/share/bash-completion/completions/scrabbletrond && complete -p scrabbletrond'
	grep -q '^======== gocv.io/x/gocv@' "$debian/usr/share/doc/scrabbletron/copyright"
	step "a game as the service's user"
	as_service scrabbletrond demo --turns 4 | tail -1
}

# Runs the daemon until it is ready under the name that the configuration file gives, and stops it.
start_once() {
	local pid line
	exec 3< <(as_service sh -c 'echo $$; exec timeout 300 scrabbletrond serve --hardware none --http off --camera none 2>&1')
	read -r pid <&3
	while read -r line <&3 && [[ $line != *"the table is ready"* ]]; do say "$line"; done
	[[ $line == *"table=$1 state=$state"* ]]
	kill "$pid"
	cat <&3 >/dev/null
}

games() { (cd "$debian$state" && cksum ./*.db); }

check_upgrade() {
	step "upgrade"
	echo 'table = kitchen' >>"$debian$conf"
	start_once kitchen
	stored=$(games)
	apt_get install systemd
	inside systemd-analyze verify --man=no scrabbletrond.service
	make_upgrade
	apt_get install /next.deb
	[[ $(inside dpkg-query -W scrabbletron) == *+1 ]]
	grep -qx 'table = kitchen' "$debian$conf"
	[ "$(games)" = "$stored" ]
}

check_removal() {
	step "remove"
	apt_get remove scrabbletron
	[ ! -e "$debian/usr/bin/scrabbletrond" ]
	grep -qx 'table = kitchen' "$debian$conf"
	[ "$(games)" = "$stored" ]
	step "purge"
	apt_get purge scrabbletron
	[ ! -e "$debian$conf" ]
	[ ! -L "$debian/etc/systemd/system/multi-user.target.wants/scrabbletrond.service" ]
	[ "$(games)" = "$stored" ]
	step "install again, over the old games"
	apt_get install /first.deb
	start_once table
}

check_boot() {
	step "boot"
	mkdir -p "$debian/etc/initramfs-tools/conf.d"
	echo MODULES=list >"$debian/etc/initramfs-tools/conf.d/few"
	apt_get install systemd-sysv udev network-manager wpasupplicant dnsmasq-base polkitd initramfs-tools
	printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >"$debian/etc/initramfs-tools/modules"
	apt_get install linux-image-amd64
	apt_get clean
	umount "$debian/proc"
	"$root/.ci/boot.sh" "$debian"
}

if [ "${1:-}" = --in-namespace ]; then
	set -o errtrace
	trap 'say "failed on line $LINENO: $BASH_COMMAND"' ERR
	debian=$2
	make_root "$4"
	cp "$3" "$debian/first.deb"
	check_install
	check_upgrade
	check_removal
	say "The package installs, upgrades and goes, and the games stay."
	check_boot
	exit
fi

"$root/scripts/setup.sh" package boot
deb=${1:-$root/$("$root/scripts/cross-compile.sh" host)}
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
minimal=$cache/minimal-$release.tar
if [ ! -f "$minimal" ]; then
	mkdir -p "$cache"
	as_root mmdebstrap --quiet --mode=root --variant=apt --format=tar --aptopt='Acquire::Retries "3"' \
		--keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$release" - >"$minimal.partial"
	mv "$minimal.partial" "$minimal"
fi
folder=$(mktemp -d)
trap 'rmdir "$folder"' EXIT
as_root unshare --mount --pid --fork --mount-proc "$0" --in-namespace "$folder" "$deb" "$minimal"
