package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Store opens the store beside any daemon. Only a command that adds a game may make a new folder.
func Store(stateDir string, adding bool) (*store.Store, error) {
	path, err := statedir.Resolve(stateDir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); !adding && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(
			"there are no games in %s, which does not exist: name the table's folder with --state-dir", path)
	}
	return store.OpenShared(path)
}

// StoredGame loads a game by its id, or "last" for the latest game.
func StoredGame(games *store.Store, id string) (store.Game, error) {
	if id == "last" {
		latest, err := games.Search(store.Query{Limit: 1})
		if err != nil {
			return store.Game{}, err
		} else if len(latest) == 0 {
			return store.Game{}, errors.New("no game has been stored yet")
		}
		id = latest[0].ID
	}
	game, err := games.Load(id)
	return game, WithGameID(id, err)
}

// InPlay reports whether a game is still on the table, which makes its racks secret.
func InPlay(games *store.Store, game store.Game) (bool, error) {
	if game.Phase() == referee.Over {
		return false, nil
	}
	tabletop, err := games.Tabletop()
	return tabletop.Game.ID == game.ID, err
}

// WithGameID puts a game's id before an error of the store. It returns nil for nil.
func WithGameID(id string, err error) error {
	if errors.Is(err, store.ErrNoSuchGame) {
		return fmt.Errorf("%s: %w; \"scrabbletrond games list\" shows the ids", id, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	return nil
}
