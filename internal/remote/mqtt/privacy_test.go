package mqtt

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func TestEachRoleReadsOnlyItsOwnTopics(t *testing.T) {
	f := serve(t)
	ann, annTopics := f.join("Ann")
	bob, bobTopics := f.join("Bob")
	annHand := api.SeatPrefix(ann.User) + "hand"
	table, bobsPhone := f.watch(f.keeper.Table()), f.watch(bob)
	stir := func(n int) {
		table.Send(prefix+"screen", "Bob-rack", true)
		bobsPhone.Send(bobTopics+"cmd", `{"cmd":"rack","tiles":"Bob-rack"}`, false)
		table.Settle()
		bobsPhone.Settle()
		f.deal(uint64(n))
	}
	stir(1)
	private := []string{
		"cmd",
		"reply",
		"hands",
		"hints",
		"screen",
		"info",
		"seats",
		"roster",
		"owner/cmd",
		"owner/reply",
		annHand,
		api.SeatPrefix(bob.User) + "hand",
		api.SeatPrefix(bob.User) + "reply",
		api.SeatPrefix(bob.User) + "cmd",
		"unknown",
	}
	n := 1
	for _, url := range []string{"tcp://" + f.Addr().String(), f.webSocket()} {
		for who, want := range map[seats.Credential][]string{
			anonymous:        {"event", "state", "status"},
			ann:              {"event", annHand, "seats", "state", "status"},
			f.owner():        {"event", "info", "seats", "state", "status"},
			f.keeper.Table(): {"event", "hands", "hints", "info", "screen", "seats", "state", "status"},
		} {
			w := mqtttest.Watch(t, mqtttest.Login(url, who.User, who.Password), "#", "+/+/+", prefix+"seat/+/hand",
				prefix+"seat/#")
			for _, topic := range private {
				if w.Granted(prefix+topic) && who == anonymous {
					t.Errorf("a spectator may subscribe to %s", topic)
				}
			}
			if w.Granted("$SYS/#") || w.Granted("$share/g/#") || w.Granted("$share/g/"+prefix+"state") {
				t.Errorf("%q may subscribe to a $ topic", who.User)
			}
			n++
			stir(n)
			w.Await(prefix+"event", revision(n))
			if got := w.Topics(prefix); !slices.Equal(got, want) {
				t.Errorf("%q on %s reads %q, want %q", who.User, url, got, want)
			}
			if hands := strings.Join(w.Payloads(annTopics+"hand"), ""); strings.Contains(hands, "Bob") {
				t.Errorf("Ann's hand is %s", hands)
			}
		}
	}
}

func TestNobodyWritesAnothersTopics(t *testing.T) {
	f := serve(t)
	ann, annTopics := f.join("Ann")
	bob, bobTopics := f.join("Bob")
	topics := []string{
		prefix + "status", prefix + "state", prefix + "event", prefix + "reply", prefix + "hands", prefix + "info",
		annTopics + "hand", annTopics + "reply", bobTopics + "cmd", bobTopics + "hand", "elsewhere",
	}
	watchers := []*mqtttest.Watcher{f.watch(f.keeper.Table(), "#"), f.watch(bob, "#"), f.watch(ann, "#")}
	for who, more := range map[seats.Credential][]string{
		anonymous:        {prefix + "cmd", prefix + "screen", prefix + "owner/cmd", prefix + "seat//cmd"},
		ann:              {prefix + "cmd", prefix + "screen", prefix + "owner/cmd"},
		f.owner():        {prefix + "cmd", prefix + "screen"},
		f.keeper.Table(): {prefix + "owner/cmd", "scrabbletron/other/cmd"},
	} {
		w := f.watch(who)
		for _, topic := range slices.Concat(topics, more) {
			w.Send(topic, "forged", false)
			w.Send(topic, "forged", true)
		}
		w.Settle()
	}
	watchers = append(watchers, f.watch(f.keeper.Table(), "#"))
	f.deal(2)
	expectNothingForged(t, f, watchers...)
}

func expectNothingForged(t *testing.T, f *fixture, watchers ...*mqtttest.Watcher) {
	t.Helper()
	for _, w := range watchers {
		w.Await(prefix+"event", revision(2))
		for _, topic := range w.Topics("") {
			if slices.Contains(w.Payloads(topic), "forged") {
				t.Errorf("a forged message came on %s", topic)
			}
		}
	}
	if got := f.received(); len(got) > 0 {
		t.Errorf("the table got %s from %+v", got[0].Payload, got[0].From)
	}
}

func (f *fixture) connections() int {
	f.broker.mu.Lock()
	defer f.broker.mu.Unlock()
	return len(f.broker.peers)
}

func TestWillsAreNeverPublished(t *testing.T) {
	f := serve(t)
	before := f.watch(f.keeper.Table(), "#")
	for _, topic := range []string{"status", "state", "cmd", "hands", "screen"} {
		mqtttest.Watch(t, f.as(anonymous).SetWill(prefix+topic, "forged", 1, true))
	}
	f.broker.drop(func(p *peer) bool { return p.who.Role == 0 })
	mqtttest.Eventually(t, "the spectators to go", func() bool { return f.connections() == 1 })
	after := f.watch(f.keeper.Table(), "#")
	f.deal(2)
	expectNothingForged(t, f, before, after)
}

func TestRetainedCommandsAreIgnored(t *testing.T) {
	f := serve(t)
	w := f.watch(f.keeper.Table(), "#")
	w.Send(prefix+"cmd", "forged", true)
	w.Settle()
	late := f.watch(f.keeper.Table(), "#")
	f.deal(2)
	expectNothingForged(t, f, w, late)
}

func TestABorrowedClientIDGainsNothing(t *testing.T) {
	f := serve(t)
	ann, annTopics := f.join("Ann")
	// "inline" is mochi's own, and "1" the first that the broker assigns.
	for i, id := range []string{"inline", "1", "phone"} {
		phone := mqtttest.Watch(t, f.as(ann).SetClientID(id).SetCleanSession(false), "#")
		borrower := mqtttest.Watch(t, f.as(anonymous).SetClientID(id).SetCleanSession(false), prefix+"event")
		borrower.Send(annTopics+"cmd", "forged", false)
		borrower.Settle()
		f.deal(uint64(2 + i))
		phone.Await(annTopics+"hand", revision(2+i))
		borrower.Await(prefix+"event", revision(2+i))
		if got := borrower.Topics(prefix); !slices.Equal(got, []string{"event"}) || len(f.received()) > 0 {
			t.Errorf("as %q a spectator read %q and sent %d commands", id, got, len(f.received()))
		}
		phone.Disconnect(0)
		borrower.Disconnect(0)
	}
	mqtttest.Eventually(t, "the sessions to be forgotten", func() bool { return f.broker.server.Clients.Len() == 1 })
}

func TestAFreedSeatLosesEverything(t *testing.T) {
	for name, free := range map[string]func(*fixture){
		"by the owner":  func(f *fixture) { f.keeper.Free("Ann") },
		"by a new game": func(f *fixture) { f.players = []string{"Cy", "Bob"}; f.deal(2) },
	} {
		t.Run(name, func(t *testing.T) {
			f := serve(t)
			ann, annTopics := f.join("Ann")
			bob, bobTopics := f.join("Bob")
			annsPhone, bobsPhone := f.watch(ann, "#"), f.watch(bob, "#")
			annsPhone.Await(annTopics+"hand", "Ann-rack")
			free(f)
			mqtttest.Eventually(t, "Ann's phone to be dropped", func() bool { return !annsPhone.IsConnectionOpen() })
			if _, err := mqtttest.Connect(t, f.as(ann)); err == nil {
				t.Error("the freed credential still works")
			}
			if left := f.broker.server.Topics.Messages(annTopics + "hand"); len(left) > 0 {
				t.Errorf("still retained: %s", left[0].Payload)
			}
			bobsPhone.Await(prefix+"seats", `{"taken":["Bob"]}`)
			f.deal(3)
			bobsPhone.Await(bobTopics+"hand", revision(3))
		})
	}
}

func TestOddNamesStayText(t *testing.T) {
	names := []string{"<script>", "=1+1", "a/#", "table"}
	f := open(t, Config{Listen: "127.0.0.1:0"}).serve(names...)
	for _, name := range names {
		seat, topics := f.join(name)
		var hand api.Hand
		if err := json.Unmarshal([]byte(f.watch(seat, "#").Await(topics+"hand", "")), &hand); err != nil ||
			hand.Name != name {
			t.Errorf("%q has the hand %+v, %v", name, hand, err)
		}
		if strings.Contains(seat.User, name) {
			t.Errorf("%q is in the topic %s", name, topics)
		}
	}
}

func TestAForeignOriginIsRefused(t *testing.T) {
	url := serve(t).webSocket()
	own := "http" + strings.TrimPrefix(url, "ws")
	for origin, want := range map[string]int{
		own: http.StatusSwitchingProtocols, "http://example.com": http.StatusForbidden,
		"null": http.StatusForbidden, "http://127.0.0.1": http.StatusForbidden, own + ".example.com": http.StatusForbidden,
	} {
		ws, response, err := websocket.DefaultDialer.Dial(url, http.Header{"Origin": {origin}})
		if response == nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("Origin %s got %s", origin, response.Status)
		}
		if err == nil {
			ws.Close()
		}
	}
}
