package store

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// Tabletop returns the table as it was last committed.
func (s *Store) Tabletop() (Tabletop, error) {
	return ask(s, func(db *sql.DB) (Tabletop, error) {
		table, err := checkedSnapshot(db)
		if err != nil {
			return Tabletop{}, err
		}
		return table.tabletop()
	})
}

// OwnWords returns the words that the players have added.
func (s *Store) OwnWords() ([]OwnWord, error) {
	table, err := ask(s, checkedSnapshot)
	return table.OwnWords, err
}

// Commit stores a change. Its error is a phrase for players.
func (s *Store) Commit(c Change) error {
	return s.writeLogged(func(tx *sql.Tx) (copied bool, err error) {
		before, err := gameOnTable(tx)
		if err == nil && c.Game.Game != nil {
			err = writeGame(tx, c.Game)
		}
		if err != nil {
			return false, err
		}
		return before == c.Game.ID, writeTabletop(tx, c)
	})
}

func writeTabletop(tx *sql.Tx, c Change) error {
	receipts, err := json.Marshal(c.Receipts)
	w := writer{tx, err}
	w.exec("INSERT OR REPLACE INTO tabletop VALUES (1, ?, ?, ?)", c.Game.ID, c.Revision, string(receipts))
	w.addOwnWords(c.Add)
	for _, own := range c.Forget {
		w.exec("DELETE FROM own_words WHERE language = ? AND word = ?", own.Language, own.Word)
	}
	return w.err
}

func (w *writer) addOwnWords(words []OwnWord) {
	for _, own := range words {
		w.exec("INSERT OR IGNORE INTO own_words VALUES (?, ?)", own.Language, own.Word)
	}
}

// gameOnTable returns an id, which is empty if there is no game.
func gameOnTable(db querier) (id string, err error) {
	err = queryRow(db, "SELECT game FROM tabletop", nil, &id)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return id, err
}

func readOwnWords(db querier) ([]OwnWord, error) {
	return collect(db, func(rows *sql.Rows, own *OwnWord) error {
		return rows.Scan(&own.Language, &own.Word)
	}, "SELECT language, word FROM own_words ORDER BY language, word")
}
