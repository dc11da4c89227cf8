package hall

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

var clusterTables = flag.Int("tables", 500, "how many tables BenchmarkCluster has, each with four watchers")

const (
	watchersEach = 4
	// stateGap is that of a busy game: a state each 5 s for its clock, and four more for a turn a minute.
	stateGap  = time.Minute / 16
	statesOf  = 20 // a round
	killAfter = 6 * stateGap
	// settling is the time after the loss whose delays are reported apart.
	settling = 6 * stateGap
)

// A pretendTable is a table's real side of MQTT, with recorded states in place of a referee.
type pretendTable struct {
	*mqtt.Link
	id      string
	players []string
	scores  []int
	offered atomic.Bool
	sent    [statesOf + 1]time.Time // by revision
	// heard is when each watcher first had each revision, in Unix nanoseconds.
	heard [watchersEach][statesOf + 1]atomic.Int64
}

// BenchmarkCluster plays a round on three nats-servers, and kills the hall's node while games are ending. It fails if
// a result is lost, or a watcher is left behind. It takes about two minutes: use -benchtime 1x.
func BenchmarkCluster(b *testing.B) {
	states := recordStates(b)
	tables := make([]*pretendTable, *clusterTables)
	users, file := []string{"hall", "viewer", "director"}, "round,player,opponent\n"
	for i := range tables {
		t := &pretendTable{id: fmt.Sprint("table-", i+1), scores: []int{400 + i, 399 - i%100}}
		t.players = []string{fmt.Sprint("First ", i+1), fmt.Sprint("Second ", i+1)}
		tables[i], users = t, append(users, t.id)
		file += "1," + strings.Join(t.players, ",") + "\n"
	}
	c := startCluster(b, users)
	hall := openNight(b, Config{Broker: c.remote("hall")})
	hall.do("PUT pairings/a.csv", file)
	hall.do("POST round", `{"round":1}`)
	began := time.Now()
	connected := connectAll(b, c, tables)
	allBack := func() bool {
		news, _, _ := hall.since(0)
		offline := slices.ContainsFunc(news.Changed, func(c card) bool { return !c.Online })
		return connected.Load() == int64(len(tables)*watchersEach) && len(news.Changed) == len(tables) && !offline
	}
	await(b, "every table and watcher to connect", allBack)
	b.ReportMetric(time.Since(began).Seconds(), "connect-s")
	c.checkRights()
	hasHall := func(n node) bool { return n.connections(b, "hall") > 0 }
	victim := &c.nodes[slices.IndexFunc(c.nodes[:], hasHall)]
	b.ReportMetric(float64(victim.connections(b, "")), "clients-cut-off")

	var round sync.WaitGroup
	defer round.Wait()
	for i, t := range tables {
		round.Go(func() { t.replay(states, 4+i%(statesOf-5)) })
	}
	time.Sleep(killAfter)
	killed := time.Now()
	victim.kill()
	await(b, "the loss to be noticed", func() bool { return !allBack() })
	await(b, "every table and watcher to be back", allBack)
	b.ReportMetric(time.Since(killed).Seconds(), "all-back-s")
	round.Wait()

	ended := time.Now()
	await(b, "every result", func() bool { return len(hall.desk().Reports) == len(tables) })
	b.ReportMetric(time.Since(ended).Seconds(), "last-result-wait-s")
	for i, game := range hall.desk().Games {
		if !slices.Equal(game.Players, tables[i].players) || !slices.Equal(game.Scores, tables[i].scores) {
			b.Errorf("%s has the result %+v", tables[i].id, game)
		}
		if !tables[i].offered.Load() {
			b.Errorf("%s was not offered its pair", tables[i].id)
		}
	}
	await(b, "every watcher to have the last state", func() bool {
		behind := func(t *pretendTable) bool { return len(t.delays(statesOf)) < watchersEach }
		return !slices.ContainsFunc(tables, behind)
	})
	reportDelays(b, tables, killed)
	b.Logf("the machine's load: %s", must(os.ReadFile("/proc/loadavg")))
}

// await looks seldom, since looking takes the processor from what is measured.
func await(b *testing.B, what string, holds func() bool) {
	b.Helper()
	mqtttest.Eventually(b, what, func() bool {
		time.Sleep(50 * time.Millisecond)
		return holds()
	})
}

// recordStates returns a real daemon's state after each play of a game.
func recordStates(b *testing.B) (states []api.State) {
	plays, d := wholeGame(b), daemontest.Start(b)
	defer d.Stop()
	d.NewGame("Ann", "Bob")
	for _, play := range plays {
		d.Must(play)
		states = append(states, d.State())
	}
	b.ReportMetric(float64(len(must(json.Marshal(states)))/len(states)), "mean-state-B")
	return states
}

// connectAll brings the tables and their watchers in over some seconds, and returns how many watchers are connected.
func connectAll(b *testing.B, c *cluster, tables []*pretendTable) *atomic.Int64 {
	connected := new(atomic.Int64)
	var closers []func()
	for _, t := range tables {
		t.Link = openTable(b, t.id, c.remote(t.id))
		closers = append(closers, t.Close)
		t.Follow(api.TopicRoster, mqtt.Decoded(func(r api.Roster) {
			t.offered.Store(len(r.Pairings) == 1 && slices.Equal(r.Pairings[0].Players, t.players))
		}))
		for w := range watchersEach {
			watcher := must(mqtt.Dial(c.remote("viewer"), mqtt.ClientOptions{
				Connected: func(up bool) { connected.Add(map[bool]int64{true: 1, false: -1}[up]) },
				Subscribe: map[string]func(mqtt.Message){api.Prefix(t.id) + api.TopicState: func(m mqtt.Message) {
					t.heard[w][revisionOf(m.Payload)].CompareAndSwap(0, time.Now().UnixNano())
				}},
			}))
			closers = append(closers, watcher.Close)
		}
		time.Sleep(30 * time.Millisecond)
	}
	b.Cleanup(func() { // all at once, since each waits for the broker
		var closing sync.WaitGroup
		for _, closer := range closers {
			closing.Go(closer)
		}
		closing.Wait()
	})
	return connected
}

// replay ends the table's game at the given revision, and goes on with another so that no later state has its result.
func (t *pretendTable) replay(states []api.State, end int) {
	start := time.Now().Add(rand.N(stateGap))
	for revision := 1; revision <= statesOf; revision++ {
		state := states[(revision+len(states)*statesOf-end-1)%len(states)]
		state.Revision, state.Game, state.Players = uint64(revision), "round", slices.Clone(state.Players)
		for i := range state.Players {
			state.Players[i].Name = t.players[i]
		}
		if revision == end {
			state.Phase, state.Winners = api.PhaseOver, []int{0}
			state.Players[0].Score, state.Players[1].Score = t.scores[0], t.scores[1]
		} else if revision > end {
			state.Game = "next"
		}
		time.Sleep(time.Until(start.Add(time.Duration(revision-1) * stateGap)))
		t.sent[revision] = time.Now()
		t.Publish(api.Update{State: state})
	}
}

// delays returns a state's delay to each watcher that it reached.
func (t *pretendTable) delays(revision int) (delays []time.Duration) {
	for w := range t.heard {
		if at := t.heard[w][revision].Load(); at != 0 {
			delays = append(delays, time.Unix(0, at).Sub(t.sent[revision]))
		}
	}
	return delays
}

// reportDelays reports on the states that were sent before the loss, just after it, and later.
func reportDelays(b *testing.B, tables []*pretendTable, killed time.Time) {
	delays, due := map[string][]time.Duration{}, map[string]int{}
	for _, t := range tables {
		for revision := 1; revision <= statesOf; revision++ {
			period := "3-later"
			if since := t.sent[revision].Sub(killed); since < 0 {
				period = "1-before"
			} else if since < settling {
				period = "2-loss"
			}
			delays[period] = append(delays[period], t.delays(revision)...)
			due[period] += watchersEach
		}
	}
	for period, delays := range delays {
		slices.Sort(delays)
		b.ReportMetric(float64(due[period]), period+"-due")
		b.ReportMetric(float64(due[period]-len(delays)), period+"-missed")
		for name, share := range map[string]float64{"-p50-ms": 0.5, "-p99-ms": 0.99, "-max-ms": 1} {
			if len(delays) > 0 {
				b.ReportMetric(delays[int(share*float64(len(delays)-1))].Seconds()*1000, period+name)
			}
		}
	}
}
