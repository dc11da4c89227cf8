package mqtt_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

var prefix = daemontest.Prefix

func watchMirror(t *testing.T, m *mqtttest.Mosquitto) *mqtttest.Watcher {
	t.Helper()
	return mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""), "#")
}

func awaitLog(t *testing.T, d *daemontest.Daemon, text string, times int) {
	t.Helper()
	mqtttest.Eventually(t, "the log to say "+text, func() bool { return strings.Count(d.Log(), text) >= times })
}

// expectRecovery checks that the mirror has the game in which Ann played QI, and takes Bob's reply to it.
func expectRecovery(t *testing.T, m *mqtttest.Mosquitto) {
	t.Helper()
	w := watchMirror(t, m)
	w.Await(prefix+"state", `"name":"Ann","score":22`)
	w.Await(prefix+"status", api.Online)
	w.Send(prefix+"cmd", `{"id":"back","cmd":"play","tiles":{"J8":"S"}}`, false)
	w.Await(prefix+"reply", `"id":"back","status":"ok"`)
	w.Await(prefix+"state", `"name":"Bob","score":12`)
}

func TestFaultBrokerAbsentAtStart(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t)
	d := daemontest.Start(t, "--broker", "tcp://me:secret-word@"+m.Address)
	d.NewGame("Ann", "Bob")
	d.Must(daemontest.Play("H8=Q I8=I"))
	awaitLog(t, d, "connection refused", 1)
	expectRecovery(t, m.Start())
	if log := d.Log(); strings.Contains(log, "secret-word") || strings.Count(log, "connection refused") > 1 {
		t.Errorf("the log has the password, or repeats itself:\n%s", log)
	}
}

func TestFaultBrokerRestarts(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--broker", m.URL())
	d.NewGame("Ann", "Bob")
	watchMirror(t, m).Await(prefix+"state", "Ann")
	m.Kill()
	d.Must(daemontest.Play("H8=Q I8=I"))
	expectRecovery(t, m.Start())
}

func TestFaultBrokerStalls(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--broker", m.URL())
	d.NewGame("Ann", "Bob")
	watchMirror(t, m).Await(prefix+"status", api.Online)
	resume := m.Stall()
	d.Must(daemontest.Play("H8=Q I8=I"))
	awaitLog(t, d, "no connection to the broker", 1) // noticed by a ping
	resume()
	awaitLog(t, d, "connected to the broker", 2)
	expectRecovery(t, m)

	defer m.Stall()()
	if status := d.Stop(); status != 0 {
		t.Errorf("stopped with status %d while the broker was stalled", status)
	}
}

func TestFaultSubscriberNeverReads(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--broker", m.URL())
	deaf := mqtttest.Deaf(t, d.Broker, "#")
	mqtttest.Deaf(t, m.Address, "#")
	d.NewGame("Ann", "Bob")
	for range 800 { // states: twice what the buffers and the broker's queue hold
		d.Must(api.Command{Cmd: api.CmdRefresh})
	}
	d.Must(daemontest.Play("H8=Q I8=I"))
	expectRecovery(t, m)

	if err := deaf.SetReadDeadline(time.Now().Add(mqtttest.Patience)); err != nil {
		t.Fatal(err)
	}
	if _, err := io.Copy(io.Discard, deaf); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the subscriber was never dropped")
	}
}

func TestDaemonIsOfflineWhenKilledAndIgnoresWhatWasRetainedMeanwhile(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	w := watchMirror(t, m)
	d := daemontest.Start(t, "--broker", m.URL())
	d.NewGame("Ann", "Bob")
	d.Must(daemontest.Play("H8=Q I8=I"))
	w.Await(prefix+"status", api.Online)
	d.Kill()
	w.Await(prefix+"status", api.Offline)
	w.Send(prefix+"cmd", `{"id":"old","cmd":"undo"}`, true)
	w.Settle()
	d.Start()
	expectRecovery(t, m)
}

func TestDaemonGivesNoRackAway(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--broker", m.URL(), "--log-level", "debug")
	public := []*mqtttest.Watcher{watchMirror(t, m), mqtttest.Watch(t, mqtttest.Login("tcp://"+d.Broker, "", ""), "#")}
	public[0].Await(prefix+"status", api.Online)
	d.NewGame("Ann", "Bob")
	before := d.State()
	d.Must(api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: "JKQUXYZ"}})
	if reply := d.Ask(daemontest.Play("H8=A I8=T")); reply.Cause != api.CauseRack {
		t.Fatalf("a play from outside the rack got %+v", reply)
	}
	for range api.HintSteps {
		d.Must(api.Command{Cmd: api.CmdHint})
	}
	var hands []api.Hand
	if err := json.Unmarshal(d.Latest(api.TopicHands), &hands); err != nil || hands[0].Hint == nil ||
		hands[0].Hint.Word == "" {
		t.Fatalf("the hands are %s", d.Latest(api.TopicHands))
	}
	last := d.Must(api.Command{Cmd: api.CmdExchange, Tiles: api.Tiles{Rack: "JKQ"}})

	told := d.Log()
	for _, w := range public {
		w.Await(prefix+"state", fmt.Sprintf(`"revision":%d,`, last.Revision))
		for _, topic := range w.Topics("") {
			told += strings.Join(w.Payloads(topic), "\n")
		}
	}
	secrets, err := os.ReadFile(filepath.Join(d.StateDir, "seats.json"))
	var codes map[string]any
	if err != nil || json.Unmarshal(secrets, &codes) != nil {
		t.Fatalf("seats.json: %v", err)
	}
	for _, secret := range []any{"JKQ", `"J","K"`, "UXYZ", `"X","Y"`, hands[0].Hint.Word, daemontest.Password, codes["owner_code"], codes["owner_password"]} {
		if strings.Contains(told, secret.(string)) {
			t.Errorf("%s is public", secret)
		}
	}
	if got := d.State().Unseen; fmt.Sprint(got) != fmt.Sprint(before.Unseen) {
		t.Errorf("the unseen tiles are %v, and were %v", got, before.Unseen)
	}
}

func TestDaemonNamesAClashOfIDsAndASilentACL(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t)
	acl := filepath.Join(m.Dir, "acl")
	if err := os.WriteFile(acl, []byte("topic readwrite #\nuser stranger\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	m.Configure(m.Listener() + "\nallow_anonymous true\nacl_file " + acl + "\n")
	w := watchMirror(t, m.Start())
	first := daemontest.Start(t, "--broker", m.URL())
	w.Await(prefix+"status", api.Online)
	awaitLog(t, daemontest.Start(t, "--broker", m.URL(), "--broker-user", "stranger"), "check that its ACL", 1)
	if strings.Contains(first.Log(), "another table") {
		t.Errorf("a table alone with its id logged:\n%s", first.Log())
	}
	daemontest.Start(t, "--broker", m.URL())
	awaitLog(t, first, "another table on the broker has this table's id", 1)
}

func TestDaemonAnswersEveryCommandOfABurst(t *testing.T) {
	t.Parallel()
	m := mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--broker", m.URL())
	d.NewGame("Ann", "Bob")
	for _, w := range []*mqtttest.Watcher{watchMirror(t, m), mqtttest.Watch(t, d.Login(), "#")} {
		w.Await(prefix+"status", api.Online)
		const burst = 500
		for i := range burst {
			w.Publish(prefix+"cmd", 0, false, fmt.Sprintf(`{"id":"%p-%d","cmd":"refresh"}`, w, i))
		}
		mqtttest.Eventually(t, "a reply to each",
			func() bool { return len(w.Payloads(prefix+"reply")) == burst || !w.IsConnectionOpen() })
		if got := len(w.Payloads(prefix + "reply")); got != burst {
			t.Errorf("dropped after %d replies", got)
		}
	}
}
