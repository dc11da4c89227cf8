#!/bin/bash
# Usage: .ci/boot.sh ROOT
# Boots a Debian root that has the package and a kernel, in an emulated PC with no network card, and runs
# booted.sh there. It presses the keys that the script asks for, and expects the table to switch the machine off.
set -euo pipefail
. "$(dirname "$0")/../scripts/lib.sh"

debian=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install -m755 "$root/.ci/booted.sh" "$debian/"
cat >"$debian/etc/systemd/system/booted.service" <<-'END'
	[Unit]
	After=scrabbletrond.service NetworkManager.service
	FailureAction=poweroff-immediate
	[Service]
	ExecStart=/bin/sh -c 'exec /booted.sh >/dev/ttyS0 2>&1'
END
ln -s ../booted.service "$debian/etc/systemd/system/multi-user.target.wants/"
# The kernel's own pretend Wi-Fi radio, and a camera whose frames are small enough for an emulator.
printf '%s\n' mac80211_hwsim vivid >"$debian/etc/modules-load.d/pretend.conf"
printf 'options %s\n' 'mac80211_hwsim radios=1' 'vivid node_types=1 num_inputs=1 input_types=2 ccs_cap_mode=0' >"$debian/etc/modprobe.d/pretend.conf"
printf '%s\n' 'hardware = on' 'hotspot = on' 'camera = usb:/dev/video0' >>"$debian/etc/scrabbletron/scrabbletron.conf"
chown -R root: "$debian"/var/lib/scrabbletron/*
mke2fs -q -t ext4 -d "$debian" "$work/disk" 4G >/dev/null

mkfifo "$work"/monitor.{in,out}
exec 3<>"$work/monitor.in"
timeout 1200 qemu-system-x86_64 -accel tcg -smp 2 -m 2048 -nodefaults -nic none -display none -no-reboot \
	-kernel "$debian"/boot/vmlinuz-* -initrd "$debian"/boot/initrd.img-* -append 'root=/dev/vda rw console=ttyS1 panic=-1' \
	-drive "file=$work/disk,format=raw,if=virtio,cache=unsafe" -device qemu-xhci -device usb-kbd \
	-serial stdio -serial "file:$work/console" -monitor "pipe:$work/monitor" </dev/null |
	while IFS=$'\r' read -r line; do
		say "$line"
		echo "$line" >"$work/last"
		[[ $line == "press "* ]] || continue
		for key in ${line#press }; do
			echo "sendkey $key" >&3
			sleep 1
		done
	done || true

if ! grep -qs '^press' "$work/last" || ! grep -q 'Reached target.*Power Off' "$work/console"; then
	tail -40 "$work/console"
	die "the table did not get as far as switching the machine off"
fi
say "The service runs under systemd, opens its hotspot and switches the machine off."
