package mqtt

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	resultsFile  = "results.json"
	keptResults  = 100 // with the longest names, that still fits a hall's packet
	resultsEvery = 30 * time.Second
)

// A journal is how the table's latest games ended, for a hall that was not listening. It outlasts a restart.
type journal struct {
	path       string
	log        *slog.Logger
	saving     sync.Mutex // orders writes, so that a slow disk holds up no move
	background sync.WaitGroup

	mu      sync.Mutex
	results api.Results
	begun   bool // it has seen a state since the daemon started
}

// openJournal starts afresh if the file cannot be read: that must not keep a table from playing.
func openJournal(stateDir string, log *slog.Logger) *journal {
	j := &journal{path: filepath.Join(stateDir, resultsFile), log: log}
	data, err := os.ReadFile(j.path)
	if err == nil {
		err = json.Unmarshal(data, &j.results)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Warn("the results kept for a hall cannot be read; the games are still in the archive", "err", err)
		j.results = api.Results{Dropped: true}
	}
	for i := range j.results.Games {
		j.results.Games[i].Earlier = true
	}
	return j
}

// note takes in how the game on the table stands. It returns the results to publish, or nil if there is no news.
func (j *journal) note(result api.Result) []byte {
	j.mu.Lock()
	defer j.mu.Unlock()
	first := !j.begun
	j.begun = true
	if j.update(result, first) {
		j.background.Go(j.save)
	} else if !first {
		return nil
	}
	return j.payload()
}

func (j *journal) holds(game string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.ContainsFunc(j.results.Games, func(r api.Result) bool { return r.Game == game })
}

// update reports whether anything changed. A game that is over when the daemon starts ended earlier.
func (j *journal) update(result api.Result, atStart bool) bool {
	games := j.results.Games
	if i := slices.IndexFunc(games, func(r api.Result) bool { return r.Game == result.Game }); i >= 0 {
		result.Earlier, result.Copy = games[i].Earlier && games[i].Over, games[i].Copy
		old := games[i]
		games[i] = result
		return !reflect.DeepEqual(old, result)
	}
	if !result.Over {
		return false
	}
	if len(games) >= keptResults {
		games, j.results.Dropped = games[len(games)+1-keptResults:], true
	}
	result.Earlier = atStart
	j.results.Games = append(games, result)
	return true
}

// payload needs j.mu.
func (j *journal) payload() []byte {
	return encode(api.Results{Games: append([]api.Result{}, j.results.Games...), Dropped: j.results.Dropped})
}

func (j *journal) save() {
	j.saving.Lock()
	defer j.saving.Unlock()
	j.mu.Lock()
	payload := j.payload()
	j.mu.Unlock()
	if err := safefile.Write(j.path, payload); err != nil {
		j.log.Warn("the results cannot be stored, so a hall that is not listening now may miss some", "err", err)
	}
}

// close waits for the last change to reach the disk.
func (j *journal) close() { j.background.Wait() }
