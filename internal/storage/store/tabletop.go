package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"
)

// Tabletop returns the table as it was last committed.
func (s *Store) Tabletop() (Tabletop, error) { return readTabletop(s.database()) }

// OwnWords returns the words that the players have added.
func (s *Store) OwnWords() ([]OwnWord, error) {
	words, err := readOwnWords(s.database())
	if isDamage(err) && s.lock != nil {
		if err = s.replaceDamaged(err); err == nil {
			return readOwnWords(s.database())
		}
	}
	return words, err
}

// Commit stores a change. Its error is a phrase for players.
func (s *Store) Commit(c Change) error {
	return s.write(func(tx *sql.Tx) error {
		if c.Game.Game != nil {
			if err := writeGame(tx, c.Game, c.Saved); err != nil {
				return err
			}
		}
		return writeTabletop(tx, c)
	})
}

func (s *Store) write(work func(*sql.Tx) error) error {
	if err := s.refloat(); err != nil {
		return err
	}
	err := transact(s.database(), work)
	if isDamage(err) && s.lock != nil {
		if err = s.replaceDamaged(err); err == nil {
			err = transact(s.database(), work)
		}
	}
	failure, ok := errors.AsType[sqlite3.Error](err)
	if failure.Code == sqlite3.ErrFull && s.lock != nil && s.photos.makeRoom() {
		err = transact(s.database(), work)
		failure, ok = errors.AsType[sqlite3.Error](err)
	}
	if !ok {
		return err
	}
	// A connection that met a read-only disk stays read-only, so the next write gets a new one.
	s.database().SetMaxIdleConns(0)
	s.database().SetMaxIdleConns(2)
	switch failure.Code {
	case sqlite3.ErrFull:
		return errFull
	case sqlite3.ErrReadonly:
		return errReadOnly
	default:
		return fmt.Errorf("the disk cannot be written (%w)", failure)
	}
}

func writeTabletop(tx *sql.Tx, c Change) error {
	receipts, err := json.Marshal(c.Receipts)
	w := writer{tx, err}
	w.exec("INSERT OR REPLACE INTO tabletop VALUES (1, ?, ?, ?)", c.Game.ID, c.Revision, string(receipts))
	for _, own := range c.Add {
		w.exec("INSERT OR IGNORE INTO own_words VALUES (?, ?)", own.Language, own.Word)
	}
	for _, own := range c.Forget {
		w.exec("DELETE FROM own_words WHERE language = ? AND word = ?", own.Language, own.Word)
	}
	return w.err
}

func readTabletop(db *sql.DB) (Tabletop, error) {
	var top Tabletop
	var id string
	var receipts []byte
	err := db.QueryRow("SELECT game, revision, receipts FROM tabletop").Scan(&id, &top.Revision, &receipts)
	if errors.Is(err, sql.ErrNoRows) {
		return top, nil
	} else if err != nil {
		return top, err
	}
	if err := json.Unmarshal(receipts, &top.Receipts); err != nil {
		return top, fmt.Errorf("%w: %w", errDamaged, err)
	}
	game, err := readGame(db, "id", id)
	if err == nil {
		top.Game = game
	} else if !errors.Is(err, ErrNoSuchGame) {
		return top, err
	}
	return top, nil
}

func readOwnWords(db querier) ([]OwnWord, error) {
	return collect(db, func(rows *sql.Rows, own *OwnWord) error {
		return rows.Scan(&own.Language, &own.Word)
	}, "SELECT language, word FROM own_words")
}
