package trials_test

import (
	"database/sql"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/nstest"
)

// The signal comes at moments spread over a press. Whenever it does, the reply and the disk agree.
func TestSIGTERMInMidTurn(t *testing.T) {
	d := daemontest.Start(t)
	d.NewGame("Ann", "Bob")
	d.Show(photoOfTiles("H8=C I8=A J8=T"))
	began := time.Now()
	d.Must(endTurn)
	span := time.Since(began)
	for step := range 6 {
		d.Must(api.Command{Cmd: api.CmdUndo})
		states := mqtttest.Watch(t, d.Login(), daemontest.Prefix+"#")
		states.Send(daemontest.Prefix+api.TopicCmd, fmt.Sprintf(`{"id":"press-%d","cmd":"end_turn"}`, step), false)
		states.Await(daemontest.Prefix+api.TopicState, `"reading":true`)
		time.Sleep(span * time.Duration(step) / 4)
		if status := d.Stop(); status != 0 {
			t.Errorf("exit status %d", status)
		}

		reply := states.Await(daemontest.Prefix+api.TopicReply, fmt.Sprintf("press-%d", step))
		states.Await(daemontest.Prefix+api.TopicStatus, api.Offline)
		scored := strings.Contains(reply, `"status":"ok"`)
		announced := len(states.Payloads(daemontest.Prefix+api.TopicEvent)) > 0
		stored := len(d.Start().State().Board) == 3
		if scored != stored || announced != stored || !scored && !strings.Contains(reply, "shutting down") {
			t.Fatalf("the reply was %s; announced %v, stored %v", reply, announced, stored)
		}
		if !stored {
			d.Must(endTurn)
		}
	}
}

// underSystemd returns what waits for a notification, passing over others, and what drops those sent so far.
func underSystemd(
	t *testing.T, d *daemontest.Daemon, watchdog time.Duration,
) (await func(state string, within time.Duration) bool, forget func()) {
	address := fmt.Sprintf("@scrabbletron-test-%d", os.Getpid())
	socket := must(net.ListenPacket("unixgram", address))
	t.Cleanup(func() { _ = socket.Close() })
	d.Env = append(d.Env, "NOTIFY_SOCKET="+address, fmt.Sprint("WATCHDOG_USEC=", watchdog.Microseconds()))
	// Read at once, as systemd does: the socket's queue is short.
	states := make(chan string, 100_000)
	go func() {
		for message := make([]byte, 100); ; {
			n, _, err := socket.ReadFrom(message)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			states <- string(message[:n])
		}
	}()
	forget = func() {
		for len(states) > 0 {
			<-states
		}
	}
	return func(state string, within time.Duration) bool {
		for deadline := time.After(within); ; {
			select {
			case got := <-states:
				if got == state {
					return true
				}
			case <-deadline:
				return false
			}
		}
	}, forget
}

func TestWatchdogFollowsTheTableAndTheVisionWorker(t *testing.T) {
	d := daemontest.New(t)
	await, forget := underSystemd(t, d, 20*time.Millisecond)
	d.Start().NewGame("Ann", "Bob")
	if !await("READY=1", mqtttest.Patience) || !await("WATCHDOG=1", mqtttest.Patience) {
		t.Fatal("the daemon did not report ready and alive")
	}

	t.Log("the table waits on a locked database")
	db := must(sql.Open("sqlite3", "file:"+filepath.Join(d.StateDir, "games.db")+"?_txlock=immediate"))
	defer db.Close()
	lock := must(db.Begin())
	logged := len(d.Log())
	replied := make(chan struct{})
	go func() {
		_, _ = d.Try(api.Command{Cmd: api.CmdPass})
		close(replied)
	}()
	// That a missed answer leaves the watchdog unfed is tested in package system.
	mqtttest.Eventually(t, "the table to be missed", func() bool {
		return strings.Contains(d.Log()[logged:], "the watchdog goes unfed")
	})
	forget()
	check(t, lock.Rollback())
	<-replied
	if !await("WATCHDOG=1", mqtttest.Patience) {
		t.Fatal("the watchdog was not fed again")
	}

	t.Log("against so short a period, reading a photo is a stall")
	d.Show(photoOfTiles(""))
	mqtttest.Eventually(t, "the vision worker to be missed", func() bool {
		before := len(d.Log())
		d.Ask(endTurn)
		return strings.Contains(d.Log()[before:], "the vision worker does not answer")
	})
	if d.Stop(); !await("STOPPING=1", mqtttest.Patience) {
		t.Error("the daemon did not say that it was stopping")
	}
}

func TestFirstStartWithNoNetworkThenWithOne(t *testing.T) {
	nstest.Run(t, func() {
		nstest.Do(t, "ip link add wlan0 type veth peer name router", "ip link set wlan0 up", "ip link set router up")
		d := daemontest.Start(t, "--http", ":8080", "--mdns", "on")
		screens := mqtttest.Watch(t, d.Login(), daemontest.Prefix+api.TopicScreen)
		mqtttest.Eventually(t, "word that there is no network", func() bool { return strings.Contains(d.Log(), "there is no network") })
		nstest.Do(t, "ip address add 192.168.1.23/24 dev wlan0")
		screens.Await(daemontest.Prefix+api.TopicScreen, "192.168.1.23:8080")
		mqtttest.Eventually(t, "the mDNS name", func() bool { return strings.Contains(d.Log(), "scrabbletron-test.local") })
	})
}
