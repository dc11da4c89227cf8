package hall

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

const benchTables, benchSubscribers = 50, 200

// BenchmarkHall runs real daemons on the Mosquitto configuration that ships, with
// TLS and passwords. It times a play from the director's command to each subscriber's
// copy of the new state. Each part takes about half a minute: use -benchtime 1x.
func BenchmarkHall(b *testing.B) {
	t := startTournament(b)
	b.Run("each-follows-one-table", func(b *testing.B) { t.timePlays(b, len(t.plays), time.Second, false) })
	// The last plays make the largest states.
	b.Run("all-follow-every-table", func(b *testing.B) { t.timePlays(b, 6, 5*time.Second, true) })
	b.Run("broker-restart", t.timeRestart)
}

type tournament struct {
	venue
	hall   *Hall
	ids    []string
	tables []*daemontest.Daemon
	plays  []api.Command // a whole game
}

func startTournament(b *testing.B) *tournament {
	t := &tournament{plays: wholeGame(b)}
	for i := range benchTables {
		t.ids = append(t.ids, fmt.Sprint("table-", i+1))
	}
	t.venue = newVenue(b, t.ids...)
	t.Start()
	for _, id := range t.ids {
		t.tables = append(t.tables, t.daemon(id))
	}
	t.hall = openHall(b, Config{Broker: t.remote("hall")})
	t.awaitEveryTable(b)
	return t
}

// wholeGame has a daemon deal the tiles and follows its hints.
func wholeGame(b *testing.B) (plays []api.Command) {
	d := daemontest.Start(b)
	defer d.Stop()
	d.Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: []string{"Ann", "Bob"}, Friendly: true}})
	for d.State().Bag > 0 {
		var hints api.Hints
		mqtttest.Eventually(b, "hints", func() bool {
			return json.Unmarshal(d.Latest(api.TopicHints), &hints) == nil &&
				hints.Player == d.State().Turn && len(hints.Plays) > 0
		})
		plays = append(plays, api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: hints.Plays[0].Tiles}})
		d.Must(plays[len(plays)-1])
	}
	return plays
}

// awaitEveryTable waits until the hall shows each table online, at the revision that the table itself has.
func (t *tournament) awaitEveryTable(b *testing.B) {
	mqtttest.Eventually(b, "the hall to have every table right", func() bool {
		news, _, _ := t.hall.since(0)
		return len(news.Changed) == benchTables && !slices.ContainsFunc(news.Changed, func(c card) bool {
			own := t.tables[slices.Index(t.ids, c.ID)].Latest(api.TopicState)
			return !c.Online || c.State == nil || c.State.Revision != revisionOf(own)
		})
	})
}

// revisionOf spares the subscribers the decoding of whole states, which in a hall their own devices do.
func revisionOf(state []byte) uint64 {
	digits, _, _ := strings.Cut(strings.TrimPrefix(string(state[:40]), `{"revision":`), ",")
	return must(strconv.ParseUint(digits, 10, 64))
}

type change struct {
	table    string
	revision uint64
}

// A stopwatch collects when commands were sent and when their states arrived.
type stopwatch struct {
	sync.Mutex
	sent    map[change]time.Time
	arrived map[change][]time.Time
	sizes   map[change]int
}

func (s *stopwatch) onState(_ paho.Client, m paho.Message) {
	now, c := time.Now(), change{strings.Split(m.Topic(), "/")[1], revisionOf(m.Payload())}
	s.Lock()
	defer s.Unlock()
	s.arrived[c], s.sizes[c] = append(s.arrived[c], now), len(m.Payload())
}

// delays returns the sorted delays, or nil while any state has yet to reach all its followers.
func (s *stopwatch) delays(followers int) (delays []time.Duration) {
	s.Lock()
	defer s.Unlock()
	for c, sent := range s.sent {
		if len(s.arrived[c]) < followers {
			return nil
		}
		for _, at := range s.arrived[c][:followers] {
			delays = append(delays, at.Sub(sent))
		}
	}
	slices.Sort(delays)
	return delays
}

// timePlays times the game's last n plays at every table. Each table plays once in each gap, at a random moment.
func (t *tournament) timePlays(b *testing.B, n int, gap time.Duration, followAll bool) {
	t.t = b // its clients end with this part
	watch := &stopwatch{sent: map[change]time.Time{}, arrived: map[change][]time.Time{}, sizes: map[change]int{}}
	followers := benchSubscribers / benchTables
	for i := range benchSubscribers {
		followed := t.ids[i%benchTables]
		if followAll {
			followed, followers = "+", benchSubscribers
		}
		t.watch("viewer").Subscribe(api.Prefix(followed)+api.TopicState, 0, watch.onState).Wait()
	}
	var brokerCPU time.Duration
	for b.Loop() {
		for _, d := range t.tables {
			d.NewGame("Ann", "Bob")
			for _, play := range t.plays[:len(t.plays)-n] {
				d.Must(play)
				if followAll {
					time.Sleep(gap / benchTables / 5) // a real hall is never this far behind
				}
			}
		}
		time.Sleep(time.Second)
		directors := map[string]*mqtttest.Watcher{}
		for _, id := range t.ids {
			directors[id] = t.watch("director")
		}
		brokerCPU -= t.CPU()
		var tables sync.WaitGroup
		for id, director := range directors {
			tables.Go(func() { direct(b, director, id, t.plays[len(t.plays)-n:], gap, watch) })
		}
		tables.Wait()
		brokerCPU += t.CPU()
	}
	deliveries := watch.report(b, followers)
	b.ReportMetric(float64(brokerCPU.Microseconds())/float64(deliveries), "broker-µs/delivery")
	b.ReportMetric(float64(len(t.tables[0].Latest(api.TopicEvent))), "last-event-B")
}

// report waits for the last states, reports their delays and sizes, and returns how many were delivered.
func (s *stopwatch) report(b *testing.B, followers int) int {
	var delays []time.Duration
	mqtttest.Eventually(b, "every state to reach every follower", func() bool { delays = s.delays(followers); return delays != nil })
	for name, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "max-ms": 1} {
		b.ReportMetric(delays[int(share*float64(len(delays)-1))].Seconds()*1000, name)
	}
	s.Lock()
	defer s.Unlock()
	total, largest := 0, 0
	for c := range s.sent {
		total, largest = total+s.sizes[c], max(largest, s.sizes[c])
	}
	b.ReportMetric(float64(len(delays)), "deliveries")
	b.ReportMetric(float64(total/len(s.sent)), "mean-state-B")
	b.ReportMetric(float64(largest), "max-state-B")
	return len(delays)
}

func direct(
	b *testing.B, director *mqtttest.Watcher, id string, plays []api.Command, gap time.Duration, watch *stopwatch,
) {
	replies := make(chan []byte, 1)
	director.Subscribe(api.Prefix(id)+api.TopicReply, 0, func(_ paho.Client, m paho.Message) {
		replies <- m.Payload()
	}).Wait()
	defer director.Disconnect(0)
	start := time.Now()
	for i, play := range plays {
		time.Sleep(time.Until(start.Add(time.Duration(i)*gap + rand.N(gap))))
		play.ID = fmt.Sprint(rand.Int64())
		sent := time.Now()
		director.Publish(api.Prefix(id)+api.TopicCmd, 0, false, must(json.Marshal(play)))
		var reply api.Reply
		select {
		case payload := <-replies:
			_ = json.Unmarshal(payload, &reply) // it is then not ok
		case <-time.After(mqtttest.Patience):
		}
		if reply.Status != api.StatusOK {
			b.Errorf("%s answered %+v", id, reply)
			return
		}
		watch.Lock()
		watch.sent[change{id, reply.Revision}] = sent
		watch.Unlock()
	}
}

// timeRestart times the way back from a broker that was down long enough for the tables to retry at their slowest.
func (t *tournament) timeRestart(b *testing.B) {
	t.t = b
	for b.Loop() {
		b.StopTimer()
		t.Kill()
		for _, d := range t.tables {
			d.NewGame("Cy", "Di")
			d.Must(t.plays[0])
		}
		time.Sleep(5 * time.Second)
		b.StartTimer()
		t.Start()
		t.awaitEveryTable(b)
	}
	late := t.watch("viewer", "#")
	for i, id := range t.ids {
		late.Await(api.Prefix(id)+api.TopicState, string(t.tables[i].Latest(api.TopicState)))
		late.Await(api.Prefix(id)+api.TopicStatus, api.Online)
	}
}
