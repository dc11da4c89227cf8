package hall

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	ledgerFile = "hall-results.json"
	maxGames   = 100_000
)

// A ledger is every game whose end the hall has heard of, in that order.
type ledger struct {
	Games     []entry    `json:"games"`
	Tables    []entrant  `json:"tables"`
	Schedules []schedule `json:"schedules,omitempty"`

	path    string
	places  map[string]int // in Games, by name
	unsaved bool
}

type entry struct {
	Event string `json:"event"`
	Table string `json:"table"`
	// Aside marks a game that a table brought with it to the event: last week's, or a round that the hall missed.
	Aside  bool   `json:"aside,omitempty"`
	Round  int    `json:"round,omitempty"`  // in play when the hall first heard of its end
	Ruling string `json:"ruling,omitempty"` // the director's
	api.Result
}

// An entrant is a table that has reported during an event.
type entrant struct {
	Event string `json:"event"`
	Table string `json:"table"`
	Gap   bool   `json:"gap,omitempty"` // it has forgotten results that the hall may never have had
}

func (e entry) name() string { return e.Table + "/" + e.Game }

// sound reports whether the result can be added up.
func (e entry) sound() bool {
	players := len(e.Players)
	return e.Game != "" && (!e.Over || players >= 2 && len(e.Scores) == players &&
		!slices.ContainsFunc(e.Winners, func(w int) bool { return w < 0 || w >= players }))
}

func openLedger(dir string) (*ledger, error) {
	l := &ledger{path: filepath.Join(dir, ledgerFile), places: map[string]int{}}
	data, err := os.ReadFile(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, l); err != nil {
		return nil, fmt.Errorf("%s is damaged; mend it or move it away: %w", l.path, err)
	}
	for i, e := range l.Games {
		if !e.sound() {
			return nil, fmt.Errorf("%s: the players, scores and winners of game %s do not match", l.path, e.name())
		}
		l.places[e.name()] = i
	}
	for _, s := range l.Schedules {
		for _, d := range s.Divisions {
			if !d.Sound() {
				return nil, fmt.Errorf("%s: the pairings and players of division %s do not match", l.path, d.Name)
			}
		}
	}
	return l, nil
}

// record takes in a table's results, and reports whether they held news.
func (l *ledger) record(event string, round int, table string, results api.Results) (news bool) {
	i := slices.IndexFunc(l.Tables, func(t entrant) bool { return t.Event == event && t.Table == table })
	arriving := i < 0
	if arriving {
		l.Tables, news = append(l.Tables, entrant{Event: event, Table: table}), true
	} else if results.Dropped && !l.Tables[i].Gap && len(results.Games) > 0 && !l.reaches(table, results.Games) {
		l.Tables[i].Gap, news = true, true
	}
	for _, result := range results.Games {
		e := entry{Event: event, Table: table, Round: round, Aside: arriving && result.Earlier, Result: result}
		e.Earlier = false // it changes with each restart, and has been heeded
		news = l.add(e) || news
	}
	l.unsaved = l.unsaved || news
	return news
}

// reaches reports whether any of a table's games is known already, so that none is missing before the rest.
func (l *ledger) reaches(table string, games []api.Result) bool {
	return slices.ContainsFunc(games, func(r api.Result) bool {
		_, known := l.places[entry{Table: table, Result: r}.name()]
		return known
	})
}

// add notes a game's end, or a later change to it, and reports whether that is news.
func (l *ledger) add(e entry) bool {
	i, known := l.places[e.name()]
	switch {
	case !e.sound():
		return false
	case known && !reflect.DeepEqual(l.Games[i].Result, e.Result):
		l.Games[i].Result = e.Result
	case !known && e.Over && len(l.Games) < maxGames:
		l.places[e.name()] = len(l.Games)
		l.Games = append(l.Games, e)
	default:
		return false
	}
	return true
}

// save writes the ledger if it has changed, without holding the lock over the disk.
func (h *Hall) save() error {
	h.saving.Lock()
	defer h.saving.Unlock()
	h.mu.Lock()
	if !h.ledger.unsaved {
		h.mu.Unlock()
		return nil
	}
	stored := ledger{
		Games: slices.Clone(h.ledger.Games), Tables: slices.Clone(h.ledger.Tables),
		Schedules: slices.Clone(h.ledger.Schedules),
	}
	h.ledger.unsaved = false
	h.mu.Unlock()

	data, err := json.MarshalIndent(stored, "", "\t")
	if err == nil {
		err = safefile.Write(h.ledger.path, data)
	}
	if err != nil {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.ledger.unsaved = true
	}
	return err
}

// gaps returns the tables whose games in this event may not all be known. The caller holds h.mu.
func (h *Hall) gaps() (tables []string) {
	for _, t := range h.ledger.Tables {
		if t.Gap && t.Event == h.config.Event {
			tables = append(tables, t.Table)
		}
	}
	return tables
}
