#!/bin/sh
# Usage: sh users.sh < hall-passwords > users.conf
# Turns lines of USER:PASSWORD into nats-server's users, with the rights that scrabbletron.acl gives on Mosquitto.
# NATS writes a topic's / as a dot, + as * and # as >.
set -euf

# Prints its arguments as a list.
list() { printf '"%s"\n' "$@" | paste -sd, -; }

# shellcheck disable=SC2016 # it is the name of a subject
delivery='$MQTT.sub.>' # what nats-server needs for a subscription at QoS 1

echo 'authorization { timeout: 5, users: ['
tr -d '\r' | while IFS=: read -r user password || [ -n "$user" ]; do
	case $user:$password in
	:) continue ;;
	:* | *: | *[!A-Za-z0-9_-]*:* | *[\"\\]*)
		echo "users.sh: $user: a name is letters, digits, - and _, and needs a password with no \" or \\" >&2
		exit 1
		;;
	esac
	all='scrabbletron.*'
	own=scrabbletron.$user
	case $user in
	hall) writes=scrabbletron-hall.roster reads="$all.status $all.state $all.results" ;;
	viewer) writes=nothing reads="$all.status $all.state $all.results $all.event" ;;
	homeassistant) writes='homeassistant.>' reads="$all.status $all.state homeassistant homeassistant.>" ;;
	director) writes='scrabbletron.>' reads='scrabbletron scrabbletron.>' ;;
	*)
		writes="$own.status $own.state $own.event $own.results $own.reply homeassistant.device.$own.config"
		reads="$own.status $own.cmd homeassistant.status"
		;;
	esac
	# shellcheck disable=SC2086 # each is a list of words
	echo "  {user: \"$user\", password: \"$password\", allowed_connection_types: [\"MQTT\"], permissions: {
    publish: [$(list $writes)], subscribe: [$(list $reads scrabbletron-hall.roster $delivery)]}}"
done
echo ']}'
