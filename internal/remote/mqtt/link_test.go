package mqtt

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	paho "github.com/eclipse/paho.mqtt.golang"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

const prefix = "scrabbletron/t/"

// A fixture is a Link to a table that says ok to every command.
type fixture struct {
	*Link
	t       *testing.T
	players []string

	requestsMu sync.Mutex
	requests   []request
}

type request struct {
	From    api.Sender
	Payload []byte
}

func open(t *testing.T, config Config) *fixture {
	t.Helper()
	config.Table, config.Log = "t", slog.New(slog.DiscardHandler)
	config.StateDir = cmp.Or(config.StateDir, t.TempDir())
	var err error
	if config.Seats, err = seats.Open(t.TempDir(), "", config.Log); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(config.Seats.Close)
	link, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(link.Close)
	return &fixture{Link: link, t: t}
}

// serve starts a game in which each player's rack is that player's name and "-rack".
func (f *fixture) serve(players ...string) *fixture {
	f.players = players
	f.deal(1)
	f.Serve(func(from api.Sender, command api.Command, reply func(api.Reply)) {
		f.requestsMu.Lock()
		f.requests = append(f.requests, request{from, command.Payload})
		f.requestsMu.Unlock()
		reply(api.Reply{ID: command.ID, Status: api.StatusOK})
	})
	return f
}

func serve(t *testing.T) *fixture { return open(t, Config{Listen: "127.0.0.1:0"}).serve("Ann", "Bob") }

// deal publishes everything that a table does, the event last.
func (f *fixture) deal(revision uint64) {
	state := api.State{Revision: revision, Phase: api.PhasePlaying, Game: "g"}
	var hands []api.Hand
	for i, name := range f.players {
		state.Players = append(state.Players, api.Player{Name: name})
		hands = append(hands, api.Hand{Revision: revision, Player: i, Name: name, Rack: []string{name + "-rack"}})
	}
	f.Publish(api.Update{
		State: state, Hands: hands, Hints: api.Hints{Revision: revision}, Events: []api.Event{{Revision: revision}},
	})
}

func revision(n int) string { return fmt.Sprintf(`"revision":%d,`, n) }

func (f *fixture) received() []request {
	f.requestsMu.Lock()
	defer f.requestsMu.Unlock()
	return slices.Clone(f.requests)
}

func (f *fixture) as(c seats.Credential) *paho.ClientOptions {
	return mqtttest.Login("tcp://"+f.Addr().String(), c.User, c.Password)
}

func (f *fixture) watch(c seats.Credential, filters ...string) *mqtttest.Watcher {
	f.t.Helper()
	return mqtttest.Watch(f.t, f.as(c), filters...)
}

func (f *fixture) join(player string) (c seats.Credential, topics string) {
	f.t.Helper()
	c, err := f.keeper.Join("phone", f.keeper.JoinCode(), player)
	if err != nil {
		f.t.Fatal(err)
	}
	return c, prefix + api.SeatPrefix(c.User)
}

func (f *fixture) owner() seats.Credential {
	f.t.Helper()
	c, err := f.keeper.Own("phone", f.keeper.OwnerCode())
	if err != nil {
		f.t.Fatal(err)
	}
	return c
}

func (f *fixture) webSocket() string {
	server := httptest.NewServer(f.Link)
	f.t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

var anonymous seats.Credential

func TestTheDaemonFollowsATopicWithNoPort(t *testing.T) {
	f := open(t, Config{}).serve("Ann", "Bob")
	if f.Addr() != nil {
		t.Fatalf("listening on %v", f.Addr())
	}
	f.PublishScreen(display.Screen{Title: "retained"})
	var titles []string
	f.Follow(api.TopicScreen, Decoded(func(s display.Screen) { titles = append(titles, s.Title) }))
	f.PublishScreen(display.Screen{Title: "new"})
	if !slices.Equal(titles, []string{"retained", "new"}) {
		t.Errorf("the display was shown %q", titles)
	}
}

func TestStatusFollowsServeAndClose(t *testing.T) {
	f := open(t, Config{Listen: "127.0.0.1:0"})
	w := f.watch(f.keeper.Table(), prefix+"status", prefix+"reply")
	w.Send(prefix+"cmd", `{"id":"early"}`, false)
	w.Await(prefix+"reply", `"id":"early","status":"refused"`)
	f.serve("Ann", "Bob")
	w.Await(prefix+"status", api.Online)
	f.Close()
	mqtttest.Eventually(t, "offline, online, offline", func() bool {
		return slices.Equal(w.Payloads(prefix+"status"), []string{api.Offline, api.Online, api.Offline})
	})
}

func TestCommandsCarryTheirSenderAndRepliesGoOnlyThere(t *testing.T) {
	f := serve(t)
	ann, annTopics := f.join("Ann")
	senders := []struct {
		credential seats.Credential
		topics     string
		want       api.Sender
	}{
		{f.keeper.Table(), prefix, api.Sender{Role: api.RoleTable}},
		{f.owner(), prefix + "owner/", api.Sender{Role: api.RoleOwner}},
		{ann, annTopics, api.Sender{Role: api.RoleSeat, Player: "Ann"}},
	}
	url := f.webSocket()
	var watchers []*mqtttest.Watcher
	for _, s := range senders {
		watchers = append(watchers, mqtttest.Watch(t, mqtttest.Login(url, s.credential.User, s.credential.Password), "#"))
	}
	for i, s := range senders {
		watchers[i].Publish(s.topics+"cmd", byte(i), false, fmt.Sprintf(`{"id":"%d"}`, i)) // each QoS in turn
		watchers[i].Await(s.topics+"reply", "ok")
		if got := f.received()[i].From; got != s.want {
			t.Errorf("a command on %scmd came from %+v, want %+v", s.topics, got, s.want)
		}
	}
	f.deal(2)
	for i, w := range watchers {
		w.Await(prefix+"event", revision(2))
		for j, s := range senders {
			if got := w.Payloads(s.topics + "reply"); (len(got) == 1) != (i == j) || len(got) > 1 {
				t.Errorf("%s saw %q on %sreply", senders[i].credential.User, got, s.topics)
			}
		}
	}
}

func TestDialReachesASecondDisplay(t *testing.T) {
	f := serve(t)
	table := f.keeper.Table()
	f.watch(table).Send(prefix+"screen", "hello", true)
	for _, url := range []string{"tcp://" + f.Addr().String(), f.webSocket()} {
		screens := make(chan string, 1)
		display, err := Dial(Remote{URL: url, User: table.User, Password: table.Password}, ClientOptions{
			Prefix:    prefix,
			Subscribe: map[string]func(Message){api.TopicScreen: func(m Message) { screens <- string(m.Payload) }},
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := <-screens; got != "hello" {
			t.Errorf("%s shows %q", url, got)
		}
		display.Close()
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, config := range map[string]Config{
		"table's id":       {Table: "a/#"},
		"looks like":       {Table: "t", Mirror: Remote{URL: "http://me:secret@localhost"}},
		"looks like tcp":   {Table: "t", Mirror: Remote{URL: "localhost:1883"}},
		"needs a user":     {Table: "t", Mirror: Remote{URL: "tcp://localhost", Password: "secret"}},
		"not encrypted":    {Table: "t", Mirror: Remote{URL: "tcp://localhost", CAFile: "link.go"}},
		"no such file":     {Table: "t", Mirror: Remote{URL: "tls://localhost", CAFile: "absent"}},
		"no PEM":           {Table: "t", Mirror: Remote{URL: "tls://localhost", CAFile: "link.go"}},
		"--home-assistant": {Table: "t", Mirror: Remote{URL: "tcp://localhost"}, Discovery: "#"},
		"cannot listen":    {Table: "t", Listen: "127.0.0.1:99999"},
	} {
		config.Seats, config.Log = open(t, Config{}).keeper, slog.New(slog.DiscardHandler)
		if _, err := Open(config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want an error with %q and no password", err, want)
		}
	}
}
