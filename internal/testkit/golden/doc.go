// Package golden holds the daemon to what the released one sent on every MQTT topic and HTTP route.
//
// Each testdata/*.golden file is a script and its recording. A line that begins with ">" is a step, and the
// indented lines below it are what the step brought about. A retained topic shows only what changed in it, with an
// array's changed elements under their indexes. Other clients show a topic only where they get something else than
// the table's client does. Times, revisions, pictures and random values are masked.
//
// The steps are:
//
//	WHO COMMAND [JSON]             sends a command as table, mirror, owner or a seat
//	WHO raw TEXT                   sends any payload
//	join WHO [PLAYER]              takes a seat, or logs the owner in, and connects over the WebSocket
//	http WHO METHOD PATH [BODY]    BODY is JSON, a quoted string or @photo; WHO may also be anybody, guest or hall
//	show [dark] H8=Q I8=i ...      puts a drawn board before the camera
//	screen                         shows the display's screen, which the other steps leave out
//	publish TOPIC PAYLOAD          publishes a retained message on the mirror
//	hall, restart, stop            start a hall on the mirror, and restart or stop the daemon
//
// After an http step that ends with " ...", what the topics bring counts for the next step.
//
// The daemon may send fields and menu entries that testdata/fields.txt does not list. Anything else that differs
// fails. Where a recorded result was wrong, correct its line by hand and say why in a "#" comment. To record anew:
//
//	go test ./internal/testkit/golden -record /path/to/released/scrabbletrond
package golden
