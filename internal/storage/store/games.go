package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Add stores a game that is not on the table, and returns its id.
func (s *Store) Add(g *referee.Game) (string, error) { return s.AddAt(g, time.Now()) }

// AddAt is [Store.Add] for a game that was started at another time.
func (s *Store) AddAt(g *referee.Game, started time.Time) (string, error) {
	game := saved.NewGame(g)
	game.Started = started
	defer s.signal()
	return game.ID, s.write(func(tx *sql.Tx) error { return writeGame(tx, game) })
}

// Load returns a stored game.
func (s *Store) Load(id string) (Game, error) {
	g, err := ask(s, func(db *sql.DB) (Game, error) { return readGame(db, fold(id)) })
	if err != nil {
		return Game{}, fmt.Errorf("game %q: %w", id, err)
	}
	return g, nil
}

// Update stores what change makes of a stored game, and returns that. It refuses the game on the table, which
// only the table may change. An error from change is returned as it is, and nothing is stored.
func (s *Store) Update(id string, change func(*referee.Game) (*referee.Game, error)) (g Game, err error) {
	err = s.write(func(tx *sql.Tx) error {
		if g, err = readGame(tx, fold(id)); err != nil {
			return err
		}
		if onTable, err := gameOnTable(tx); err != nil {
			return err
		} else if onTable == g.ID {
			return ErrOnTable
		}
		if g.Game, err = change(g.Game); err != nil {
			return err
		}
		return writeGame(tx, g)
	})
	return g, err
}

// Delete removes a game and its photos. It refuses the unfinished game of a running daemon.
func (s *Store) Delete(id string) error {
	id = fold(id)
	err := s.write(func(tx *sql.Tx) error {
		var inPlay bool
		err := tx.QueryRow("SELECT NOT finished AND id IN (SELECT game FROM tabletop) FROM games WHERE id = ?", id).
			Scan(&inPlay)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return ErrNoSuchGame
		case err != nil:
			return err
		case inPlay && s.daemonRuns():
			return ErrOnTable
		}
		_, err = tx.Exec("DELETE FROM games WHERE id = ?", id)
		return err
	})
	if err != nil {
		return fmt.Errorf("game %q: %w", id, err)
	}
	return s.photos.removeGame(id)
}

func (s *Store) daemonRuns() bool {
	lock, err := takeLock(s.dir)
	if err == nil {
		_ = lock.Close()
	}
	return errors.Is(err, errInUse)
}

// readGame does not call it damage if a game with sound checksums cannot be replayed: a repair would only cut it short.
func readGame(db querier, id string) (Game, error) {
	text, err := textReader{db: db}.read("id", id)
	if err != nil {
		return Game{}, err
	}
	return text.game()
}

func writeGame(tx *sql.Tx, g Game) error {
	text, err := textOf(g)
	if err != nil {
		return err
	}
	return writeText(tx, text, g.Game)
}

// writeText stores a game, of which g is the replay. It writes the events from the first that is missing or different,
// whatever the caller believes is stored: the game may have been deleted or salvaged meanwhile.
func writeText(tx *sql.Tx, text gameText, g *referee.Game) error {
	stored, err := textReader{db: tx}.read("id", text.ID)
	if err != nil && !errors.Is(err, ErrNoSuchGame) && !errors.Is(err, errDamaged) {
		return err
	}
	if stored.ID == "" {
		// A game from a backup or a damaged file has its old place again, if that is free.
		err := queryRow(tx, `INSERT INTO games (number, id, started, setup, language, rules, friendly, finished)
			VALUES (iif(?1 BETWEEN 1 AND ?3 AND NOT EXISTS (SELECT 1 FROM games WHERE number = ?1), ?1, NULL),
				?2, 0, '', '', '', 0, 0)
			RETURNING number`, []any{text.Number, text.ID, highestNumber}, &stored.Number)
		if err != nil {
			return err
		}
	}
	number, setup, sums, storedSums := stored.Number, g.Setup(), text.checksums(), stored.checksums()
	same := 0
	for same < min(len(text.Events), len(stored.Events)) && sums[same+1] == storedSums[same+1] {
		same++
	}
	w := writer{tx: tx}
	w.exec(`UPDATE games SET started = ?, setup = ?, language = ?, rules = ?, friendly = ?, finished = ?, checksum = ?
		WHERE number = ?`, text.Started, text.Setup, setup.Tiles.Name(), setup.Rules.Name, setup.Friendly,
		g.Phase() == referee.Over, sums[len(text.Events)], number)
	w.exec("DELETE FROM events WHERE game = ? AND seq >= ?", number, same)
	for seq := same; seq < len(text.Events); seq++ {
		w.exec("INSERT INTO events VALUES (?, ?, ?, ?)", number, seq, text.Events[seq], sums[seq+1])
	}
	if same < len(text.Events) {
		w.exec("DELETE FROM attachments WHERE game = ?", number)
	}
	w.index(number, g)
	w.sumIndex(number)
	return w.err
}

// index rewrites what searches and players' records are answered from.
func (w *writer) index(number int64, g *referee.Game) {
	winners := g.Winners()
	for i, seat := range g.Seats() {
		w.exec("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?)",
			number, i, seat.Name, fold(seat.Name), seat.Score, slices.Contains(winners, i), seat.Computer)
	}
	w.exec("DELETE FROM plays WHERE game = ?", number)
	for _, line := range g.Plays() {
		words := make([]string, len(line.Words))
		for i, word := range line.Words {
			words[i] = g.Setup().Tiles.Word(word.Tiles)
		}
		w.exec("INSERT INTO plays VALUES (?, ?, ?, ?, ?, ?, ?)",
			number, line.Turn, line.Player, words[0], " "+strings.Join(words, " ")+" ", len(line.Tiles), line.Score)
	}
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
