package mqtt

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/referee"
)

// mirrored returns a table that is online on a Mosquitto, and a watcher of everything there.
func mirrored(t *testing.T, discovery string) (*fixture, *mqtttest.Mosquitto, *mqtttest.Watcher) {
	t.Helper()
	m := mqtttest.NewMosquitto(t).Start()
	w := mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""), "#")
	f := open(t, Config{Listen: "127.0.0.1:0", Mirror: Remote{URL: m.URL()}, Discovery: discovery}).serve("Ann", "Bob")
	w.Await(prefix+"status", api.Online)
	return f, m, w
}

func TestMirrorCarriesOnlyPublicTopicsAndItsOwnReplies(t *testing.T) {
	f, _, outside := mirrored(t, "")
	f.join("Ann")
	inside := f.watch(f.keeper.Table(), "#")
	inside.Send(prefix+"screen", "Ann-rack", true)
	inside.Send(prefix+"cmd", `{"id":"inside"}`, false)
	inside.Await(prefix+"reply", "inside")
	outside.Send(prefix+"cmd", `{"id":"outside"}`, false)
	outside.Await(prefix+"reply", "outside")
	f.deal(2)
	for name, w := range map[string]*mqtttest.Watcher{"inside": inside, "outside": outside} {
		w.Await(prefix+"event", revision(2))
		if got := w.Payloads(prefix + "reply"); len(got) != 1 {
			t.Errorf("replies %s: %q", name, got)
		}
	}
	if got, want := outside.Topics(prefix), []string{
		"cmd", "event", "reply", "results", "state", "status",
	}; !slices.Equal(got, want) {
		t.Errorf("the mirror has %q, want %q", got, want)
	}
}

func TestMirrorIgnoresRetainedCommandsAndListensOnceOnline(t *testing.T) {
	m := mqtttest.NewMosquitto(t).Start()
	w := mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""), prefix+"#")
	w.Send(prefix+"cmd", `{"id":"old"}`, true)
	w.Settle()
	f := open(t, Config{Mirror: Remote{URL: m.URL()}}).serve("Ann", "Bob")
	w.Await(prefix+"status", api.Online)
	if len(w.Payloads(prefix+"state")) == 0 {
		t.Error("online came before the state")
	}
	w.Send(prefix+"cmd", `{"id":"live"}`, true)
	w.Send(prefix+"cmd", `{"id":"live too"}`, true)
	w.Send(prefix+"cmd", "", true)
	w.Send(prefix+"cmd", `{"id":"new"}`, false)
	w.Await(prefix+"reply", "new")
	if got := f.received(); len(got) != 1 {
		t.Errorf("the table got %d commands, want 1", len(got))
	}
}

func TestMirrorOnABrokerThatKnowsNoBridges(t *testing.T) {
	other := serve(t)
	login := other.keeper.Table()
	f := open(
		t,
		Config{Mirror: Remote{URL: "tcp://" + other.Addr().String(), User: login.User, Password: login.Password}},
	).serve()
	watcher := other.watch(login, prefix+"screen")
	f.mirror.publish(api.TopicScreen, []byte("here"), true)
	watcher.Await(prefix+"screen", "here")
}

func TestMirrorSaysOfflineWhenItLeavesOrDies(t *testing.T) {
	f, _, w := mirrored(t, "")
	statuses := func(want ...string) {
		t.Helper()
		mqtttest.Eventually(t, fmt.Sprint(want), func() bool { return slices.Equal(w.Payloads(prefix+"status"), want) })
	}
	f.mirror.mu.Lock()
	f.mirror.session.fail(errNoAnswer)
	f.mirror.mu.Unlock()
	statuses("online", "offline", "online")
	w.Send(prefix+"status", api.Offline, true) // as a late will would
	statuses("online", "offline", "online", "offline", "online")
	f.Close()
	statuses("online", "offline", "online", "offline", "online", "offline")
}

func TestMirrorThatStallsHoldsNothingUp(t *testing.T) {
	f, m, _ := mirrored(t, "")
	resume := m.Stall()
	const last = 500
	bulk := strings.Repeat("x", 32<<10) // enough to fill the kernel's buffers
	for i := range uint64(last + 1) {
		f.Publish(api.Update{State: api.State{Revision: i, Ending: bulk}})
	}
	resume()
	mqtttest.Watch(t, mqtttest.Login(m.URL(), "", ""), prefix+"state").Await(prefix+"state", revision(last))
}

func TestRosterReachesTheTable(t *testing.T) {
	f, _, hall := mirrored(t, "")
	owner := f.watch(f.owner(), prefix+"roster")
	hall.Send(api.HallRoster, "{broken", true)
	hall.Send(api.HallRoster, `{"players":["Ann","a/#"]}`, true)
	if got := owner.Await(prefix+"roster", ""); got != `{"players":["Ann","a/#"]}` {
		t.Errorf("the roster is %s", got)
	}
}

func TestResultsOutliveTheirGamesAndFollowAnUndo(t *testing.T) {
	f, _, w := mirrored(t, "")
	players := []api.Player{{Name: "Ann", Score: 300}, {Name: "Bob", Score: 290}}
	for i := range keptResults + 1 {
		f.Publish(api.Update{State: api.State{
			Game: fmt.Sprint(i), Phase: api.PhaseOver, Players: players, Winners: []int{0},
			Board: map[string]string{"H8": "Q", "I8": "I"},
		}})
	}
	f.Publish(api.Update{State: api.State{Game: fmt.Sprint(keptResults), Phase: api.PhasePlaying, Players: players}})
	var results api.Results
	if err := json.Unmarshal([]byte(w.Await(prefix+"results", `"over":false`)), &results); err != nil {
		t.Fatal(err)
	}
	if first := results.Games[0]; len(results.Games) != keptResults || !results.Dropped || first.Game != "1" ||
		!slices.Equal(first.Scores, []int{300, 290}) {
		t.Errorf("%d results, from %+v", len(results.Games), first)
	}
}

func TestResultsOutliveARestart(t *testing.T) {
	dir, log := t.TempDir(), slog.New(slog.DiscardHandler)
	run := func(want string, results ...api.Result) {
		t.Helper()
		j := openJournal(dir, log)
		defer j.close()
		var last []byte
		for _, result := range results {
			if payload := j.note(result); payload != nil {
				last = payload
			}
		}
		if got := strings.ReplaceAll(string(last), `"`, ""); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	a, b := api.Result{Game: "a", Over: true}, api.Result{Game: "b", Over: true}
	run("{games:[]}", api.Result{})
	run("{games:[{game:a,over:true,earlier:true},{game:b,over:true}]}", a, api.Result{Game: "b"}, b)
	run("{games:[{game:a,over:true,earlier:true},{game:b,over:true,earlier:true}]}", api.Result{Game: "c"})
	if err := os.WriteFile(filepath.Join(dir, resultsFile), []byte(`{"games":[{`), 0o600); err != nil {
		t.Fatal(err)
	}
	run("{games:[],dropped:true}", api.Result{})
}

func TestTheLargestResultsFitAHallsPacket(t *testing.T) {
	name := strings.Repeat("<", referee.MaxNameLength) // six bytes each in JSON
	result := api.Result{
		Game:    "0123456789",
		Players: slices.Repeat([]string{name}, referee.MaxPlayers),
		Scores:  []int{-1000, -1000, -1000, -1000},
	}
	if size := len(encode(slices.Repeat([]api.Result{result}, keptResults))); size > 200<<10 {
		t.Errorf("they take %d bytes", size)
	}
}

func TestProbeNamesTheFault(t *testing.T) {
	f := serve(t)
	url := "tcp://" + f.Addr().String()
	if err := (Remote{URL: url}).Probe(t.Context()); err != nil {
		t.Error(err)
	}
	for want, remote := range map[string]Remote{
		"not Authorized":     {URL: url, User: "table", Password: "wrong"},
		"connection refused": {URL: "tcp://" + mqtttest.FreeAddress(t)},
	} {
		if err := remote.Probe(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
