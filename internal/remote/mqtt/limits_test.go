package mqtt

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/eclipse/paho.mqtt.golang/packets"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func TestASubscriberThatNeverReadsIsDroppedAlone(t *testing.T) {
	f := serve(t)
	mqtttest.Deaf(t, f.Addr().String(), "#")
	seen := make(chan struct{}, 1)
	display, err := Dial(Remote{URL: "tcp://" + f.Addr().String()}, ClientOptions{
		Prefix: prefix, Subscribe: map[string]func(Message){api.TopicState: func(Message) { seen <- struct{}{} }},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer display.Close()
	<-seen
	bulk := strings.Repeat("x", 32<<10)
	for sent := 0; f.connections() > 1; sent++ {
		if sent*len(bulk) > 8*maxUnread {
			t.Fatal("it is still connected")
		}
		f.Publish(api.Update{State: api.State{Ending: bulk}})
		<-seen
	}
}

func TestALateSubscriberNeverSeesTimeRunBackwards(t *testing.T) {
	f := serve(t)
	w := f.watch(f.keeper.Table())
	for round := range 200 {
		var both sync.WaitGroup
		both.Go(func() { f.broker.publish("state", fmt.Appendf(nil, "~%04d", round), true) })
		w.Granted(prefix + "#")
		both.Wait()
		w.Await(prefix+"state", fmt.Sprintf("~%04d", round))
	}
	states := w.Payloads(prefix + "state")
	for i := 1; i < len(states); i++ {
		if states[i] < states[i-1] {
			t.Fatalf("%s came after %s", states[i], states[i-1])
		}
	}
}

func TestLongMessagesAreRefused(t *testing.T) {
	f := serve(t)
	w := f.watch(f.keeper.Table(), prefix+"reply")
	padded := func(id string, size int) string {
		command := `{"id":"` + id + `"}`
		return command + strings.Repeat(" ", size-len(command))
	}
	w.Send(prefix+"cmd", padded("fits", api.MaxCommandSize), false)
	w.Await(prefix+"reply", `"id":"fits","status":"ok"`)
	w.Send(prefix+"cmd", padded("long", api.MaxCommandSize+1), false)
	w.Await(prefix+"reply", `"id":"long","status":"refused","reason":"A command may be at most 64 KiB long."`)
	w.Publish(prefix+"cmd", 0, false, padded("huge", maxPacketSize))
	mqtttest.Eventually(t, "the sender to be dropped", func() bool { return f.connections() == 0 })
	if got := len(f.received()); got != 1 {
		t.Errorf("the table got %d commands, want 1", got)
	}
}

func TestCommandsAreLimitedForEachSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, Config{}).serve("Ann", "Bob")
		accepted := func(role api.Role, user string) (n int) {
			for range 3 * tableCommandRate {
				f.command(
					seats.Identity{Sender: api.Sender{Role: role}, User: user},
					[]byte(`{"id":"7"}`),
					func(r api.Reply) {
						if r.Status == api.StatusOK {
							n++
						} else if r.ID != "7" || r.Cause != api.CauseBusy {
							t.Fatalf("refused with %+v", r)
						}
					},
				)
			}
			return n
		}
		ann, bob, table := accepted(api.RoleSeat, "a"), accepted(api.RoleSeat, "b"), accepted(api.RoleTable, "table")
		time.Sleep(time.Second)
		if later := accepted(api.RoleSeat, "a"); ann != 40 || bob != 40 || table != 2000 || later != 20 {
			t.Errorf("accepted %d, %d and %d at once, and %d a second later", ann, bob, table, later)
		}
	})
}

func TestACrowdLeavesRoomForPlayers(t *testing.T) {
	f := serve(t)
	ann, _ := f.join("Ann")
	connect := func(host int, who seats.Credential) error {
		from := &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(1+host))}
		_, err := mqtttest.Connect(t, f.as(who).SetDialer(&net.Dialer{LocalAddr: from}))
		return err
	}
	for i := range maxConnections {
		who := anonymous
		switch {
		case i == maxPerAddress && connect(0, ann) == nil:
			t.Error("one address has too many connections")
		case i == maxSpectators:
			if err := connect(9, anonymous); !errors.Is(err, packets.ErrorRefusedServerUnavailable) {
				t.Errorf("a spectator too many got %v", err)
			}
			mqtttest.Eventually(t, "that spectator to go", func() bool { return f.connections() == i })
			fallthrough
		case i > maxSpectators:
			who = ann
		}
		if err := connect(i/maxPerAddress, who); err != nil {
			t.Fatalf("connection %d: %v", i, err)
		}
	}
	if connect(9, ann) == nil {
		t.Error("there are too many connections")
	}
}

func TestSubscriptionsAreLimited(t *testing.T) {
	w := serve(t).watch(anonymous)
	if w.Granted(strings.Repeat("a/", maxFilterSize) + "#") {
		t.Error("a very long filter was granted")
	}
	for i := range maxSubscriptions + 1 {
		if got := w.Granted(fmt.Sprint(i, "/#")); got != (i < maxSubscriptions) {
			t.Errorf("subscription %d: granted is %v", i, got)
		}
	}
	if !w.Granted("0/#") {
		t.Error("a subscription cannot be renewed")
	}
}

func TestAConnectionThatNeverLogsInIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, err := pipe(open(t, Config{}).broker)
		if err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, io.EOF) || time.Since(began) != loginTimeout {
			t.Errorf("%v after %v", err, time.Since(began))
		}
	})
}

// FuzzSpectator sends any bytes as a stranger's connection. The table must hear nothing and go on publishing.
func FuzzSpectator(f *testing.F) {
	const connect3, connect5 = "\x10\x0c\x00\x04MQTT\x04\x02\x00\x00\x00\x00", "\x10\x0d\x00\x04MQTT\x05\x02\x00\x00\x00\x00\x00"
	f.Add([]byte(connect3))
	f.Add([]byte("GET / HTTP/1.1\r\n\r\n"))
	f.Add([]byte(connect3 + "\x82\x06\x00\x01\x00\x01#\x01" + "\x30\x16\x00\x12" + prefix + "cmd{}"))
	f.Add(
		[]byte(connect5 + "\x82\x07\x00\x01\x00\x00\x01#\x01" + "\x30\x1a\x00\x12" + prefix + "cmd\x03\x23\x00\x01{}"))
	f.Add([]byte(connect5 + "\x82\x06\x00\x01\x00\x00\x01#")) // a filter with no options
	log := slog.New(slog.DiscardHandler)
	keeper, err := seats.Open(f.TempDir(), "", log)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, sent []byte) {
		b, err := newBroker(prefix, keeper, log, func(seats.Identity, []byte) { t.Error("the table got a command") })
		if err != nil {
			t.Fatal(err)
		}
		b.publish(api.TopicHands, []byte("Ann-rack"), true)
		near, far := net.Pipe()
		p, _ := b.admit(far, "stranger")
		var heard []byte
		var stranger sync.WaitGroup
		stranger.Go(func() { heard, _ = io.ReadAll(near) })
		stranger.Go(func() { _, _ = near.Write(sent); near.Close() })
		b.serve(p)
		stranger.Wait()
		b.publish(api.TopicState, []byte("{}"), true)
		if strings.Contains(string(heard), "Ann-rack") || b.server.Clients.Len() != 1 {
			t.Errorf("it heard %q, and left %d clients", heard, b.server.Clients.Len())
		}
	})
}

// pipe connects to a broker with no socket, as a test on a pretend clock must.
func pipe(b *broker) (net.Conn, error) {
	near, far := net.Pipe()
	p, err := b.admit(far, "pipe")
	if err != nil {
		return nil, err
	}
	go b.serve(p)
	return near, nil
}
