package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A snapshot is what is on the table after a write, and how many games are stored. The ledger has its checksum, and
// the snapshot itself is the second copy, outside the database. That is written after the database, so a database that
// is behind it has lost something, which SQLite does not report when its log is damaged.
type snapshot struct {
	Generation int64     `json:"generation"` // counts the writes
	Games      int       `json:"games"`
	Game       gameText  `json:"game"` // with no ID if there is none
	Revision   uint64    `json:"revision"`
	Receipts   string    `json:"receipts"`
	OwnWords   []OwnWord `json:"own_words"`
	Checksum   uint32    `json:"checksum"`
}

func (s snapshot) checksum() uint32 {
	sum := checksum(s.Game.checksum(), s.Generation, s.Games, s.Game.Number, s.Revision, s.Receipts)
	for _, own := range s.OwnWords {
		sum = checksum(sum, own.Language, own.Word)
	}
	return sum
}

// readSnapshot returns the checksum that the ledger has, which the caller may compare.
func readSnapshot(tx querier) (snapshot, error) {
	var s snapshot
	err := queryRow(tx, "SELECT generation, checksum, (SELECT count(*) FROM games) FROM ledger", nil,
		&s.Generation, &s.Checksum, &s.Games)
	if errors.Is(err, sql.ErrNoRows) {
		return s, fmt.Errorf("%w: its ledger is empty", errDamaged)
	} else if err != nil {
		return s, err
	}
	return s, s.readTable(textReader{db: tx})
}

// readTable fills in all that it can of what is on the table.
func (s *snapshot) readTable(games textReader) error {
	var wordsErr error
	s.OwnWords, wordsErr = readOwnWords(games.db)
	var id string
	err := queryRow(games.db, "SELECT game, revision, receipts FROM tabletop", nil, &id, &s.Revision, &s.Receipts)
	if err == nil {
		s.Game, err = games.read("id", id)
	}
	if err == nil || errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrNoSuchGame) {
		return wordsErr
	}
	return err
}

// checkedSnapshot reads a snapshot from one moment, and holds it to the ledger.
func checkedSnapshot(db *sql.DB) (s snapshot, err error) {
	err = atOneMoment(db, func(tx querier) error {
		s, err = readSnapshot(tx)
		return err
	})
	if err == nil && s.Checksum != s.checksum() {
		err = fmt.Errorf("%w: the table is not as it was stored", errDamaged)
	}
	return s, err
}

// seal ends every write: it enters the next generation in the ledger.
func seal(tx *sql.Tx) (snapshot, error) {
	s, err := readSnapshot(tx)
	if err != nil {
		return s, err
	}
	s.Generation++
	s.Checksum = s.checksum()
	_, err = tx.Exec("UPDATE ledger SET generation = ?, checksum = ?", s.Generation, s.Checksum)
	return s, err
}

// copyFiles are written in turn, so that a power cut during one write leaves the one before.
var copyFiles = [...]string{"table-0.copy", "table-1.copy"}

// writeCopy overwrites in place, which takes one sync where a rename would take two. It returns no error, since what
// it copies is safe in the database, and the next write tries again.
func writeCopy(dir string, s snapshot) {
	data, err := json.Marshal(s)
	if err != nil {
		return
	}
	f, err := os.OpenFile(filepath.Join(dir, copyFiles[s.Generation%2]), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer func() { _ = f.Close() }()
	if _, err := f.Write(data); err == nil {
		_ = f.Sync()
	}
}

// readCopy returns the latest sound copy, or a snapshot of generation 0.
func readCopy(dir string) (latest snapshot) {
	for _, name := range copyFiles {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		var s snapshot
		// A decoder stops before the tail of a longer, older copy.
		err := json.NewDecoder(bytes.NewReader(data)).Decode(&s)
		if err == nil && s.Checksum == s.checksum() && s.Generation > latest.Generation {
			latest = s
		}
	}
	return latest
}

func (s snapshot) tabletop() (Tabletop, error) {
	top := Tabletop{Revision: s.Revision}
	var err error
	if s.Receipts != "" {
		err = json.Unmarshal([]byte(s.Receipts), &top.Receipts)
	}
	if err == nil && s.Game.ID != "" {
		top.Game, err = s.Game.game()
	}
	if err != nil {
		return Tabletop{Revision: s.Revision}, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return top, nil
}

// refreshCopy replaces a second copy that is missing, damaged or behind.
func refreshCopy(dir string, db *sql.DB) {
	s, err := checkedSnapshot(db)
	if err == nil && readCopy(dir).Generation < s.Generation {
		checkpoint(db)
		writeCopy(dir, s)
	}
}
