package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// applicationID is "Scrb", and tells this database from any other.
const applicationID = 0x53637262

// migrations[n] takes a database from format n to n+1. A released entry never
// changes: a new format is a new entry, with a test that opens the old one.
var migrations = []string{`
CREATE TABLE games (
	number   INTEGER PRIMARY KEY AUTOINCREMENT, -- orders games, as a Pi's clock cannot
	id       TEXT NOT NULL UNIQUE,
	started  INTEGER NOT NULL,
	setup    TEXT NOT NULL,
	language TEXT NOT NULL,
	rules    TEXT NOT NULL,
	friendly INTEGER NOT NULL,
	finished INTEGER NOT NULL
);
CREATE TABLE events (
	game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	seq  INTEGER NOT NULL,
	body TEXT NOT NULL,
	PRIMARY KEY (game, seq)
) WITHOUT ROWID;
CREATE TABLE players (
	game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	seat   INTEGER NOT NULL,
	name   TEXT NOT NULL,
	folded TEXT NOT NULL, -- the name in lower case
	score  INTEGER NOT NULL,
	won    INTEGER NOT NULL, -- alone or in a tie
	PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX players_by_name ON players (folded);
CREATE TABLE plays ( -- those that stand
	game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	turn  INTEGER NOT NULL,
	seat  INTEGER NOT NULL,
	word  TEXT NOT NULL, -- the main one
	words TEXT NOT NULL, -- all of them, each with a space before and after
	tiles INTEGER NOT NULL,
	score INTEGER NOT NULL,
	PRIMARY KEY (game, turn)
) WITHOUT ROWID;
CREATE TABLE own_words (
	language TEXT NOT NULL,
	word     TEXT NOT NULL,
	PRIMARY KEY (language, word)
) WITHOUT ROWID;
CREATE TABLE tabletop (
	only     INTEGER PRIMARY KEY CHECK (only = 1),
	game     TEXT NOT NULL,
	revision INTEGER NOT NULL,
	receipts TEXT NOT NULL
);`}

// inspect reads a database without writing to it, so that one which is damaged or too new stays as it is.
func inspect(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := openFile(path, "mode=ro")
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	var format, id, tables int
	err = db.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&format, &id, &tables)
	switch {
	case isUnfinishedCreation(err):
		return nil
	case err != nil:
		return err
	case format > len(migrations):
		return fmt.Errorf("the database has format %d, and this scrabbletrond knows up to %d: install a newer release", format, len(migrations))
	case id != applicationID && tables > 0:
		return fmt.Errorf("%w: it holds no games", errDamaged)
	case format == len(migrations):
		// Checking every page would slow each start by the size of the archive. Other damage is met when it is read.
		_, err = readTabletop(db)
	}
	return err
}

// migrate brings a database to the last format in one transaction, so that a failure leaves it as it was.
func migrate(db *sql.DB, steps []string) error {
	var format int
	if err := db.QueryRow("PRAGMA user_version").Scan(&format); err != nil || format == len(steps) {
		return err
	}
	return transact(db, func(tx *sql.Tx) error {
		// Again, because a command beside the daemon may have got here first.
		if err := tx.QueryRow("PRAGMA user_version").Scan(&format); err != nil || format >= len(steps) {
			return err
		}
		for i, step := range steps[format:] {
			if _, err := tx.Exec(step); err != nil {
				return fmt.Errorf("moving to format %d: %w", format+i+1, err)
			}
		}
		_, err := tx.Exec(fmt.Sprintf("PRAGMA user_version = %d; PRAGMA application_id = %d", len(steps), applicationID))
		return err
	})
}
