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

	"github.com/scrabbletron/scrabbletron/internal/safefile"
	"github.com/scrabbletron/scrabbletron/internal/wire"
)

const (
	ledgerFile = "hall-results.json"
	maxGames   = 100_000
)

// A ledger is every game that the hall has seen end, in that order.
type ledger struct {
	path    string
	entries []entry
	places  map[string]int // of entries, by name
	unsaved bool
}

type entry struct {
	Event string `json:"event"`
	Table string `json:"table"`
	wire.Result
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
	if err := json.Unmarshal(data, &l.entries); err != nil {
		return nil, fmt.Errorf("%s is damaged; mend it or move it away: %w", l.path, err)
	}
	for i, e := range l.entries {
		if !e.sound() {
			return nil, fmt.Errorf("%s: the players, scores and winners of game %s do not match", l.path, e.name())
		}
		l.places[e.name()] = i
	}
	return l, nil
}

// record notes a game's end, or a later change to it, and reports whether that is news.
func (l *ledger) record(e entry) bool {
	i, known := l.places[e.name()]
	switch {
	case !e.sound():
		return false
	case known && !reflect.DeepEqual(l.entries[i].Result, e.Result):
		l.entries[i].Result = e.Result
	case !known && e.Over && len(l.entries) < maxGames:
		l.places[e.name()] = len(l.entries)
		l.entries = append(l.entries, e)
	default:
		return false
	}
	l.unsaved = true
	return true
}

// save writes the ledger if it has changed, without holding the lock over the disk.
func (h *Hall) save() error {
	h.mu.Lock()
	if !h.ledger.unsaved {
		h.mu.Unlock()
		return nil
	}
	entries := slices.Clone(h.ledger.entries)
	h.ledger.unsaved = false
	h.mu.Unlock()

	data, err := json.MarshalIndent(entries, "", "\t")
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

// counted returns the games that make the standings. The caller holds h.mu.
func (h *Hall) counted() []entry {
	return slices.DeleteFunc(slices.Clone(h.ledger.entries), func(e entry) bool {
		return !e.Over || e.Friendly || e.Event != h.config.Event || slices.Contains(h.config.Strike, e.name())
	})
}
