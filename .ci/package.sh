#!/bin/bash
# Usage: .ci/package.sh
# In a minimal Debian root of its own: installs the host's package from dist/ through apt, upgrades it, removes and
# purges it, upgrades to it from the released package, and then boots that root.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"

conf=/etc/scrabbletron/scrabbletron.conf
state=/var/lib/scrabbletron
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)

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
	cp -r "$root/dist" "$debian/"
	(cd "$debian/dist" && sha256sum --quiet --check SHA256SUMS)
	echo "deb [trusted=yes] file:/dist $suite/" >"$debian/etc/apt/sources.list.d/scrabbletron.list"
	apt_get update
}

# The same package with a higher version and a changed configuration file, as a later release would be.
make_upgrade() {
	dpkg-deb --raw-extract "$debian"/dist/*.deb "$debian/next"
	sed -i '/^Version:/s/$/+1/' "$debian/next/DEBIAN/control"
	echo '# A new setting.' >>"$debian/next$conf"
	dpkg-deb -Znone --build "$debian/next" "$debian/next.deb" >/dev/null
}

check_install() {
	step "install, with only what Depends names"
	apt_get install scrabbletron
	inside scrabbletrond --version | grep -E 'commit [0-9a-f]{12}'
	for group in video gpio i2c input audio; do
		inside id -nG scrabbletron | grep -qw $group
	done
	[ "$(inside stat -c '%U:%G %a' $conf)" = "root:scrabbletron 640" ]
	[ -L "$debian/etc/systemd/system/multi-user.target.wants/scrabbletrond.service" ]
	zgrep -qx '\.SH serve' "$debian/usr/share/man/man1/scrabbletrond.1.gz"
	inside bash -c '. /usr/share/bash-completion/completions/scrabbletrond && complete -p scrabbletrond'
	grep -q '^======== gocv.io/x/gocv@' "$debian/usr/share/doc/scrabbletron/copyright"
	step "a game as the service's user"
	as_service scrabbletrond demo --turns 4 | tail -1
	step "a French game, by the package's French words"
	as_service scrabbletrond demo --turns 4 --tiles french | tail -1
}

# Runs the daemon until it is ready under the name that the configuration file gives, and stops it.
start_once() {
	local pid line
	local serve='scrabbletrond serve --hardware none --http off --camera none'
	# Without --foreground, timeout passes a signal on twice, and the second cuts the shutdown short.
	exec 3< <(as_service sh -c "echo \$\$; exec timeout --foreground 300 $serve 2>&1")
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
	apt_get install scrabbletron
	start_once table
}

check_upgrade_from_release() {
	step "upgrade from the released package"
	apt_get purge scrabbletron
	rm -r "${debian:?}$state"
	apt_get install /released.deb
	echo 'table = study' >>"$debian$conf"
	printf '%s\n' '#player1 a Ann' '#player2 b Bob' '>a: ACT 8H CAT +10 10' '>b: S 8H ...S +6 6' >"$debian/game.gcg"
	as_service scrabbletrond games import /game.gcg
	start_once study
	local games logins
	games=$(as_service scrabbletrond games list)
	logins=$(cat "$debian$state"/{seats.json,table-password})
	grep -q Bob <<<"$games"
	apt_get install scrabbletron
	[ "$(inside dpkg-query -W scrabbletron | cut -f2)" = "$(dpkg-deb --field "$debian"/dist/*.deb Version)" ]
	start_once study
	[ "$(as_service scrabbletrond games list)" = "$games" ]
	[ "$(cat "$debian$state"/{seats.json,table-password})" = "$logins" ]
	sed -i '/^table = study/d' "$debian$conf"
}

# The released package is built by that commit's own script, in a clone of it.
build_released() {
	local clone
	clone=$(mktemp -d)
	git clone --quiet --no-checkout "$root" "$clone"
	git -C "$clone" checkout --quiet "$released_commit"
	mv "$clone/$("$clone/scripts/cross-compile.sh" host)" "$1"
	rm -rf "$clone"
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
	cp "$3" "$debian/released.deb"
	check_install
	check_upgrade
	check_removal
	check_upgrade_from_release
	say "The package installs, upgrades and goes, and the games stay."
	check_boot
	exit
fi

"$root/scripts/setup.sh" package boot
need_release
mkdir -p "$cache"
"$root/scripts/dist.sh" host
deb=$cache/released-${released_commit:0:12}-$suite.deb
[ -f "$deb" ] || build_released "$deb"
minimal=$cache/minimal-$suite.tar
if [ ! -f "$minimal" ]; then
	as_root mmdebstrap --quiet --mode=root --variant=apt --format=tar --aptopt='Acquire::Retries "3"' \
		--keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$suite" - >"$minimal.partial"
	mv "$minimal.partial" "$minimal"
fi
folder=$(mktemp -d)
trap 'rmdir "$folder"' EXIT
as_root unshare --mount --pid --fork --mount-proc "$0" --in-namespace "$folder" "$deb" "$minimal"
