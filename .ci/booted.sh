#!/bin/bash
# Runs inside the machine that boot.sh starts. A line that begins with "press" has keys pressed on its USB keyboard.
set -Eeuo pipefail
trap 'journalctl --no-pager --lines=100; echo "failed on line $LINENO: $BASH_COMMAND"' ERR

conf=/etc/scrabbletron/scrabbletron.conf

property() { systemctl show --value --property="$1" scrabbletrond; }

is() { [ "$(property "$1")" = "$2" ]; }

logged() { [[ $(journalctl --output=cat "_SYSTEMD_INVOCATION_ID=$(property InvocationID)") == *"$1"* ]]; }

games() { runuser -u scrabbletron -- scrabbletrond games list --json 2>/dev/null | grep -q .; }

eventually() {
	local deadline=$((SECONDS + 240))
	until "$@"; do
		[ $SECONDS -lt $deadline ] || return
		sleep 2
	done
}

echo "-- it starts at boot, though root has written to its folder, and reaches its devices"
is ActiveState active
[ "$(stat -c %U "/proc/$(property MainPID)")" = scrabbletron ]
eventually logged "found a keyboard"
eventually logged "size="

echo "-- a game from the keyboard"
echo "press 1 ret"
eventually games

echo "-- the hotspot, through polkit and NetworkManager"
eventually logged "url=http://10.42.0.1:8080"
eventually logged "answering by mDNS"
[ "$(nmcli --get-values 802-11-wireless.channel connection show scrabbletron-hotspot)" = 6 ]

echo "-- the watchdog is fed"
fed=$(property WatchdogTimestampMonotonic)
eventually eval "! is WatchdogTimestampMonotonic $fed"
is NRestarts 0

echo "-- a crash"
kill -KILL "$(property MainPID)"
eventually is NRestarts 1
eventually logged "url=http://10.42.0.1:8080"

echo "-- a wrong setting"
echo "lexikon = none" >>$conf
systemctl restart scrabbletrond 2>/dev/null || true
is ActiveState failed
eventually logged 'did you mean "lexicon"'
sed -i /^lexikon/d $conf

echo "-- an upgrade starts it again"
dpkg --force-confdef --install /next.deb >/tmp/dpkg.log 2>&1
is ActiveState active
eventually logged "found a keyboard"

echo "-- shutting down from the keyboard"
echo "press ret f3 2 1"
sleep 240
false
