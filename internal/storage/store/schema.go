package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
)

// applicationID is "Scrb", and tells this database from any other.
const applicationID = 0x53637262

// A migration is a script, and then any work that SQL cannot do.
type migration struct {
	script string
	then   func(*sql.Tx) error
}

// migrations[n] takes a database from format n to n+1. A released entry never
// changes: a new format is a new entry, with a test that opens the old one.
var migrations = []migration{{script: `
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
);`}, {then: addChecksums, script: `
ALTER TABLE games ADD COLUMN checksum INTEGER;
ALTER TABLE games ADD COLUMN index_checksum INTEGER;
ALTER TABLE events ADD COLUMN checksum INTEGER;
ALTER TABLE players ADD COLUMN computer INTEGER NOT NULL DEFAULT 0;
CREATE TABLE ledger (
	only       INTEGER PRIMARY KEY CHECK (only = 1),
	format     INTEGER NOT NULL, -- user_version again; every later format must keep it so
	generation INTEGER NOT NULL,
	checksum   INTEGER NOT NULL
);
INSERT INTO ledger VALUES (1, 2, 0, 0);
CREATE TABLE attachments (
	game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	key      TEXT NOT NULL,
	checksum INTEGER NOT NULL,
	value    BLOB NOT NULL,
	PRIMARY KEY (game, key)
);`}}

// addChecksums sums the games of format 1 as they are stored, without changing a byte of them.
func addChecksums(tx *sql.Tx) error {
	numbers, err := gameNumbers(tx)
	if err != nil {
		return err
	}
	w := writer{tx: tx}
	for _, number := range numbers {
		text, err := textReader{db: tx, lenient: true}.read("number", number)
		if err != nil {
			return blameFile(err)
		}
		torn := func(body string) bool { return !json.Valid([]byte(body)) }
		if torn(text.Setup) || slices.ContainsFunc(text.Events, torn) {
			return fmt.Errorf("%w: game %d is not JSON", errDamaged, number)
		}
		for seq, sum := range text.checksums()[1:] {
			w.exec("UPDATE events SET checksum = ? WHERE game = ? AND seq = ?", sum, number, seq)
		}
		w.exec("UPDATE games SET checksum = ? WHERE number = ?", text.checksum(), number)
		w.sumIndex(number)
	}
	if w.err != nil {
		return w.err
	}
	table, err := seal(tx)
	if err == nil {
		_, err = table.tabletop()
	}
	return err
}

func (m migration) run(tx *sql.Tx) error {
	_, err := tx.Exec(m.script)
	if err == nil && m.then != nil {
		err = m.then(tx)
	}
	return err
}

// migrate brings a database to the last format in one transaction, so that a failure leaves it as it was.
func migrate(db *sql.DB, steps []migration) error {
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
			if err := step.run(tx); err != nil {
				return fmt.Errorf("moving to format %d: %w", format+i+1, err)
			}
		}
		const stamp = "PRAGMA user_version = %d; PRAGMA application_id = %d"
		_, err := tx.Exec(fmt.Sprintf(stamp, len(steps), applicationID))
		return err
	})
}
