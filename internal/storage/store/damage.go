package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/mattn/go-sqlite3"
)

var errDamaged = errors.New("the database is damaged")

func isDamage(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return errors.Is(err, errDamaged) || failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB
}

// isUnfinishedCreation recognises a database whose daemon died while making it: only a writer can roll that back.
func isUnfinishedCreation(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.ExtendedCode == sqlite3.ErrReadonlyRollback
}

// replaceDamaged moves the database to a name of its own and starts another with what can be read of it.
func (s *Store) replaceDamaged(cause error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	aside, err := setAside(s.path())
	if err != nil {
		return fmt.Errorf("%w, and it cannot be set aside: %w", cause, err)
	}
	if s.db != nil {
		// Closed only now that its files have moved, so that nothing is checkpointed into them.
		_ = s.db.Close()
	}
	db, err := connect(s.path())
	if err != nil {
		return err
	}
	s.db = db
	s.notice = fmt.Sprintf("the database was damaged and is kept as %s; games saved from it: %d", aside, salvage(aside, db))
	return nil
}

func setAside(path string) (string, error) {
	aside := path + ".damaged"
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			break
		}
		aside = fmt.Sprintf("%s.damaged-%d", path, n)
	}
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}

// salvage copies what it can. Errors are expected here, and each costs only what it touches.
func salvage(damaged string, into *sql.DB) (games int) {
	from, err := openFile(damaged, "mode=ro")
	if err != nil {
		return 0
	}
	defer func() { _ = from.Close() }()
	err = transact(into, func(tx *sql.Tx) error {
		for number := range lastNumber(from) {
			if g, err := readGame(from, "number", number+1); err == nil {
				if err := writeGame(tx, g, 0); err != nil {
					return err
				}
				games++
			}
		}
		words, _ := readOwnWords(from)
		top, _ := readTabletop(from)
		return writeTabletop(tx, Change{Tabletop: top, Add: words})
	})
	if err != nil {
		return 0
	}
	return games
}

// lastNumber lets games be fetched one by one, as a scan would stop at the first bad page.
func lastNumber(db *sql.DB) (last int64) {
	for _, query := range []string{"SELECT max(number) FROM games", "SELECT seq FROM sqlite_sequence"} {
		if db.QueryRow(query).Scan(&last) == nil {
			break
		}
	}
	const believable = 1_000_000
	return min(last, believable)
}
