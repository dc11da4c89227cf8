package store

import (
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
)

const (
	highestNumber = 1_000_000 // of a game; a higher one is not believed

	pageSize    = 4096
	pageCountAt = 28 // in the header; SQLite goes by the file's size if these four bytes are zero
)

// A salvager gathers what can be read of a damaged database into a new one.
// Errors in reading are expected here, and each costs only what it touches.
type salvager struct {
	into    *sql.Tx
	table   snapshot        // of generation 0 until one is found that has its checksum
	numbers map[int64]bool  // of the games that the damaged file shows any trace of
	games   map[string]find // by id
}

// A find is how much of a game has been copied.
type find struct {
	events int
	whole  bool
}

// salvage makes a new database from a damaged one, which it does not change, and from the second copy.
func salvage(damaged, fresh string) (damage saved.Damage, err error) {
	if err := removeDatabase(fresh); err != nil {
		return damage, err
	}
	db, err := openFile(fresh, writing)
	if err != nil {
		return damage, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := migrate(db, migrations); err != nil {
		return damage, err
	}
	checkpoint(db)
	firstPage, err := os.ReadFile(fresh)
	if err != nil {
		return damage, err
	}
	if len(firstPage) < pageSize {
		return damage, io.ErrShortWrite
	}
	s := salvager{table: readCopy(filepath.Dir(damaged)), numbers: map[int64]bool{}, games: map[string]find{}}
	err = transact(db, func(tx *sql.Tx) error {
		s.into = tx
		// The first page holds the header and the schema. The tables that matter begin on the
		// same pages in every database, so a sound first page stands in for one that is not.
		for _, head := range [][]byte{nil, firstPage[:pageSize]} {
			if err := s.readFile(damaged, head); err != nil {
				return err
			}
		}
		return s.writeTable()
	})
	checkpoint(db)
	return s.count(), err
}

// readFile reads a scratch copy of the damaged file that begins with head.
func (s *salvager) readFile(damaged string, head []byte) error {
	scratch := damaged + ".scratch"
	defer func() { _ = removeDatabase(scratch) }()
	err := errors.Join(removeDatabase(scratch), copyFile(damaged, scratch), copyFile(damaged+"-wal", scratch+"-wal"))
	if err != nil {
		return err
	}
	if err := patch(scratch, head); err != nil {
		return err
	}
	db, err := openFile(scratch, "mode=ro")
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	_, err = column[int](db, "SELECT games.checksum + events.checksum FROM games, events LIMIT 0")
	from := textReader{db: db, format1: err != nil, lenient: true}
	if table, err := checkedSnapshot(db); err == nil && table.Generation >= s.table.Generation {
		s.table = table
	} else if s.table.Generation == 0 && s.table.Game.ID == "" {
		_ = s.table.readTable(from)
	}
	for _, number := range possibleNumbers(db) {
		text, err := from.read("number", number)
		if text.ID != "" {
			s.numbers[number] = true
		}
		if err := s.keep(text, err == nil); err != nil {
			return err
		}
	}
	listed, _ := column[int64](db, "SELECT number FROM games INDEXED BY sqlite_autoindex_games_1 ORDER BY id")
	for _, number := range listed {
		s.numbers[number] = true
	}
	return nil
}

// possibleNumbers lets games be fetched one by one, as a scan would stop at the first bad page.
func possibleNumbers(db *sql.DB) (numbers []int64) {
	var last int64
	for _, query := range []string{
		"SELECT max(number) FROM games", "SELECT seq FROM sqlite_sequence", "SELECT max(game) FROM events",
	} {
		var n int64
		if queryRow(db, query, nil, &n) == nil && n <= highestNumber {
			last = max(last, n)
		}
	}
	for n := range last {
		numbers = append(numbers, n+1)
	}
	return numbers
}

// keep copies as much of a game as can be replayed, unless as much has been copied already.
func (s *salvager) keep(text gameText, whole bool) error {
	had, found := s.games[text.ID]
	if text.Setup == "" || found && len(text.Events) <= had.events && (had.whole || !whole) {
		return nil
	}
	g, err := text.game()
	for err != nil && len(text.Events) > 1 {
		text.Events, whole = text.Events[:len(text.Events)-1], false
		g, err = text.game()
	}
	if err != nil {
		return nil //nolint:nilerr // the game is counted as lost
	}
	s.games[text.ID] = find{len(text.Events), whole}
	return writeText(s.into, text, g.Game)
}

func (s *salvager) writeTable() error {
	if s.table.Generation > 0 && s.table.Game.ID != "" {
		// The database may hold an earlier state of this game, which would pass for whole.
		delete(s.games, s.table.Game.ID)
		if err := s.keep(s.table.Game, true); err != nil {
			return err
		}
	}
	top, _ := s.table.tabletop()
	top.Game.ID = s.table.Game.ID
	w := writer{tx: s.into, err: writeTabletop(s.into, Change{Tabletop: top, Add: s.table.OwnWords})}
	w.exec("UPDATE ledger SET generation = max(generation, ?)", s.table.Generation)
	if w.err != nil {
		return w.err
	}
	_, err := seal(s.into)
	return err
}

func (s *salvager) count() (damage saved.Damage) {
	for _, game := range s.games {
		if game.whole {
			damage.Whole++
		} else {
			damage.Shortened++
		}
	}
	stored := s.table.Games
	if s.table.Generation == 0 {
		stored, damage.Uncounted = len(s.numbers), true
	}
	damage.Lost = max(0, stored-len(s.games))
	return damage
}

// patch puts head at the start of a database, and has SQLite accept the file although its end may be missing.
func patch(path string, head []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, headErr := f.Write(head)
	_, err = f.WriteAt(make([]byte, 4), pageCountAt)
	return errors.Join(headErr, err, f.Close())
}

// copyFile takes a missing file for an empty one, and a page that the card cannot read for a page of zeros.
func copyFile(from, to string) (err error) {
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	original, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = original.Close() }()
	info, err := original.Stat()
	page := make([]byte, pageSize)
	for at := int64(0); err == nil && at < info.Size(); at += pageSize {
		clear(page)
		_, _ = original.ReadAt(page, at)
		_, err = copied.Write(page)
	}
	return err
}

func removeDatabase(path string) error {
	for _, suffix := range sideFiles {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
