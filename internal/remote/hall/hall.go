// Package hall follows all the tables on one broker. It serves a page of them,
// shares a roster of players and each round's pairs with them, and keeps the standings.
//
// It reads only public topics and sends no commands. What a table publishes is
// checked before use, so one faulty table cannot spoil the page.
package hall

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	maxTables  = 2000
	maxViewers = 500 // pages open at once
	// choreEvery is how often the roster's file is read, and a failed save tried again.
	choreEvery = time.Second
)

// Config is what [Open] needs: the broker to follow, the folder for results, and the event.
type Config struct {
	Broker   mqtt.Remote
	StateDir string   // where results are kept
	Roster   string   // a file of names, one a line; empty for none
	Event    string   // games count for the event under which the hall first saw them end
	Strike   []string // games that do not count, each TABLE/GAME
	Count    []string // games that count although they were set aside
	// DirectorPassword opens the director's page. With none, nothing can be changed over HTTP.
	DirectorPassword string
	Log              *slog.Logger
}

// A Hall is the live view of a broker's tables.
type Hall struct {
	config  Config
	client  *mqtt.Client
	stop    context.CancelFunc
	chores  sync.WaitGroup
	viewers chan struct{}
	saving  sync.Mutex // orders writes of the ledger

	mu        sync.Mutex
	connected bool
	tables    map[string]*table
	roster    []string
	shared    string // the payload that the tables were last sent
	ledger    *ledger
	tallied   *tally // the latest
	// version counts changes, so that a page is sent only what it lacks.
	version, standingsVersion uint64
	changed                   chan struct{} // closed at the next change
	loginRefused              bool          // at the latest attempt to connect
}

type table struct {
	online  bool
	state   *api.State // nil until the first one
	letters []api.Letter
	heard   time.Time // when state came
	version uint64
}

// Open reads the stored results and the roster, and starts following the broker, which may be absent for now.
func Open(config Config) (*Hall, error) {
	if length := utf8.RuneCountInString(config.DirectorPassword); length > 0 && length < minPassword {
		return nil, fmt.Errorf("--director-password: it needs at least %d characters", minPassword)
	}
	h := &Hall{
		config: config, viewers: make(chan struct{}, maxViewers), tables: map[string]*table{},
		version: 1, standingsVersion: 1, changed: make(chan struct{}),
	}
	var err error
	if h.ledger, err = openLedger(config.StateDir); err != nil {
		return nil, err
	}
	var roster []string
	if config.Roster != "" {
		if roster, err = readRoster(config.Roster); err != nil {
			return nil, err
		}
	}
	anyTable := api.Prefix("+")
	h.client, err = mqtt.Dial(config.Broker, mqtt.ClientOptions{
		Log:       config.Log,
		Connected: h.setConnected,
		Failed:    h.setLoginRefused,
		Subscribe: map[string]func(mqtt.Message){
			anyTable + api.TopicStatus:  h.handler(h.onStatus),
			anyTable + api.TopicState:   h.handler(h.onState),
			anyTable + api.TopicResults: h.handler(h.onResults),
		},
	})
	if err != nil {
		return nil, err
	}
	h.setRoster(roster)
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	h.chores.Go(func() { h.doChores(ctx) })
	return h, nil
}

// Close leaves the broker, and stores the results.
func (h *Hall) Close() error {
	h.stop()
	h.chores.Wait()
	h.client.Close()
	return h.save()
}

func (h *Hall) doChores(ctx context.Context) {
	chores := map[string]func() error{"the roster stays as it was": h.rereadRoster, "the results cannot be stored": h.save}
	failing := map[string]bool{}
	for tick := time.Tick(choreEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		for warning, chore := range chores {
			err := chore()
			if err != nil && !failing[warning] {
				h.config.Log.Warn(warning, "err", err)
			}
			failing[warning] = err != nil
		}
	}
}

// touch wakes the pages, and returns the new version. The caller holds h.mu.
func (h *Hall) touch() uint64 {
	close(h.changed)
	h.changed = make(chan struct{})
	h.version++
	return h.version
}

// setConnected marks every table offline with the broker. Those that are there say so again.
func (h *Hall) setConnected(up bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.connected, h.loginRefused = up, false
	version := h.touch()
	if !up {
		for _, t := range h.tables {
			t.online, t.version = false, version
		}
	}
}

func (h *Hall) setLoginRefused(refused bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.loginRefused != refused {
		h.loginRefused = refused
		h.touch()
	}
}

// handler finds a message's table, and applies the message to it under the lock.
func (h *Hall) handler(apply func(id string, t *table, payload []byte) error) func(mqtt.Message) {
	return func(m mqtt.Message) {
		id := strings.Split(m.Topic, "/")[1]
		h.mu.Lock()
		defer h.mu.Unlock()
		t := h.tables[id]
		switch {
		case len(m.Payload) == 0: // its retained messages are being cleared: the table is gone for good
			delete(h.tables, id)
			h.touch()
			return
		case t == nil && (mqtt.CheckTableID(id) != nil || len(h.tables) >= maxTables):
			h.config.Log.Warn("ignored a table with a bad id, or one too many", "table", id, "limit", maxTables)
			return
		case t == nil:
			t = new(table)
			h.tables[id] = t
		}
		if err := apply(id, t, m.Payload); err != nil {
			h.config.Log.Warn("ignored a malformed message", "topic", m.Topic, "err", err)
		}
		t.version = h.touch()
	}
}

func (*Hall) onStatus(_ string, t *table, payload []byte) error {
	t.online = string(payload) == api.Online
	return nil
}

func (*Hall) onState(_ string, t *table, payload []byte) error {
	var state api.State
	if err := json.Unmarshal(payload, &state); err != nil {
		return err
	}
	t.letters, state.Letters = state.Letters, nil
	state.Sheet, state.Unseen, state.Menu, state.Actions = nil, nil, api.Menu{}, api.Actions{} // the page needs none
	t.state, t.heard = &state, time.Now()
	return nil
}

func (h *Hall) onResults(id string, _ *table, payload []byte) error {
	var results api.Results
	if err := json.Unmarshal(payload, &results); err != nil {
		return err
	}
	if h.ledger.record(h.config.Event, h.schedule().Round, id, results) {
		h.standingsVersion = h.touch()
	}
	return nil
}
