package store

import (
	"database/sql"
	"encoding/json"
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
	return game.ID, s.write(func(tx *sql.Tx) error { return writeGame(tx, game, 0) })
}

// Load returns a stored game.
func (s *Store) Load(id string) (Game, error) {
	g, err := readGame(s.database(), "id", strings.ToLower(strings.TrimSpace(id)))
	if err != nil {
		return Game{}, fmt.Errorf("game %q: %w", id, err)
	}
	return g, nil
}

// Delete removes a game and its photos. It refuses the unfinished game of a running daemon.
func (s *Store) Delete(id string) error {
	id = strings.ToLower(strings.TrimSpace(id))
	err := s.write(func(tx *sql.Tx) error {
		var inPlay bool
		err := tx.QueryRow("SELECT NOT finished AND id IN (SELECT game FROM tabletop) FROM games WHERE id = ?", id).Scan(&inPlay)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return ErrNoSuchGame
		case err != nil:
			return err
		case inPlay && s.daemonRuns():
			return errors.New("it is being played: finish it or start another first")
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

// readGame takes the set-up and the events in one statement, and so from one moment.
func readGame(db querier, column string, key any) (Game, error) {
	var g Game
	var started int64
	var setup []byte
	events, err := collect(db, func(rows *sql.Rows, body *[]byte) error {
		return rows.Scan(&g.ID, &started, &setup, body)
	}, "SELECT id, started, setup, body FROM games LEFT JOIN events ON game = number WHERE "+column+" = ? ORDER BY seq", key)
	if err != nil {
		return g, err
	}
	if len(events) == 0 {
		return g, ErrNoSuchGame
	}
	if events[0] == nil {
		events = nil
	}
	g.Started = time.Unix(started, 0)
	if g.Game, err = decodeGame(setup, events); err != nil {
		return g, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return g, nil
}

// writeGame stores a game of which the first saved events are thought to be stored already. It does not
// rely on that: the game may have been deleted or salvaged meanwhile, or a write that reported failure may have landed.
func writeGame(tx *sql.Tx, g Game, saved int) error {
	setup, finished := g.Setup(), g.Phase() == referee.Over
	var number int64
	var stored int
	err := tx.QueryRow("UPDATE games SET finished = ? WHERE id = ? RETURNING number, (SELECT count(*) FROM events WHERE game = number AND seq < ?)",
		finished, g.ID, saved).Scan(&number, &stored)
	if stored != saved {
		saved = 0
	}
	if errors.Is(err, sql.ErrNoRows) {
		var body []byte
		if body, err = encodeSetup(setup); err != nil {
			return err
		}
		err = tx.QueryRow("INSERT INTO games (id, started, setup, language, rules, friendly, finished) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING number",
			g.ID, g.Started.Unix(), string(body), setup.Tiles.Name(), setup.Rules.Name, setup.Friendly, finished).Scan(&number)
	}
	if err != nil {
		return err
	}
	w := writer{tx: tx}
	w.exec("DELETE FROM events WHERE game = ? AND seq >= ?", number, saved)
	for i, e := range g.Events()[saved:] {
		body, err := json.Marshal(encodeEvent(setup.Tiles, e))
		if err != nil {
			return err
		}
		w.exec("INSERT INTO events VALUES (?, ?, ?)", number, saved+i, string(body))
	}
	w.index(number, g.Game)
	return w.err
}

// A writer runs statements until one fails.
type writer struct {
	tx  *sql.Tx
	err error
}

func (w *writer) exec(query string, args ...any) {
	if w.err == nil {
		_, w.err = w.tx.Exec(query, args...)
	}
}

// index rewrites what searches and players' records are answered from.
func (w *writer) index(number int64, g *referee.Game) {
	winners := g.Winners()
	for i, seat := range g.Seats() {
		w.exec("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", number, i, seat.Name, fold(seat.Name), seat.Score, slices.Contains(winners, i))
	}
	w.exec("DELETE FROM plays WHERE game = ?", number)
	var values []any
	const columns = 7
	for _, line := range g.Plays() {
		words := make([]string, len(line.Words))
		for i, word := range line.Words {
			words[i] = g.Setup().Tiles.Word(word.Tiles)
		}
		values = append(values, number, line.Turn, line.Player, words[0], " "+strings.Join(words, " ")+" ", len(line.Tiles), line.Score)
	}
	if len(values) > 0 {
		w.exec("INSERT INTO plays VALUES "+strings.Repeat(", (?, ?, ?, ?, ?, ?, ?)", len(values)/columns)[2:], values...)
	}
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
