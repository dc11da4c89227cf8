package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/mattn/go-sqlite3"

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
)

var errDamaged = errors.New("the database is damaged")

func isDamage(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return errors.Is(err, errDamaged) || failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB
}

// blameFile is for a query that a sound database always answers: if SQLite cannot make sense of it, that is damage.
func blameFile(err error) error {
	failure, _ := errors.AsType[sqlite3.Error](err)
	if failure.Code == sqlite3.ErrError || failure.Code == sqlite3.ErrTooBig || errors.Is(err, ErrNoSuchGame) {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return err
}

// isUnfinishedCreation recognises a database whose daemon died while making it: only a writer can roll that back.
func isUnfinishedCreation(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.ExtendedCode == sqlite3.ErrReadonlyRollback
}

// Damage says what became of the last damaged database since the store was opened. It is zero if there was none.
func (s *Store) Damage() saved.Damage {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.damage
}

// Changes receives a value after a repair, and after games have been added or restored through this Store.
func (s *Store) Changes() <-chan struct{} { return s.changes }

func (s *Store) signal() {
	select {
	case s.changes <- struct{}{}:
	default:
	}
}

// use runs work on the database. If that meets damage, a daemon's store repairs it and runs the work again.
func (s *Store) use(work func(*sql.DB) error) error {
	db, err := s.try(work)
	switch {
	case !isDamage(err):
		return err
	case s.lock == nil:
		return withRemedy(err)
	}
	if err := s.repair(db, err); err != nil {
		return err
	}
	_, err = s.try(work)
	return err
}

func (s *Store) try(work func(*sql.DB) error) (*sql.DB, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.db, work(s.db)
}

// ask is [Store.use] for work with a result.
func ask[T any](s *Store, read func(*sql.DB) (T, error)) (result T, err error) {
	err = s.use(func(db *sql.DB) error {
		result, err = read(db)
		return err
	})
	return result, err
}

func withRemedy(damage error) error {
	return fmt.Errorf("%w; starting the daemon sets it aside and saves what can be read", damage)
}

// repair builds a new database from what can be read of a damaged one, which it moves to a name of its own.
func (s *Store) repair(damaged *sql.DB, cause error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db != damaged {
		return nil // another caller met the damage first
	}
	damage, err := salvage(s.path(), s.path()+repairSuffix)
	if err != nil {
		return fmt.Errorf("%w, and its games cannot be copied: %w", cause, err)
	}
	if damage.File, err = setAside(s.path()); err != nil {
		return fmt.Errorf("%w, and it cannot be set aside: %w", cause, err)
	}
	if s.db != nil {
		// Closed only now that its files have moved, so that nothing is checkpointed into them.
		_ = s.db.Close()
	}
	if err := os.Rename(s.path()+repairSuffix, s.path()); err != nil {
		return err
	}
	db, err := connect(s.path())
	if err != nil {
		return err
	}
	damage.Cause = cause.Error()
	s.db, s.stranded, s.damage = db, false, damage
	refreshCopy(s.dir, db)
	s.signal()
	return nil
}

// repairSuffix names the new database until it is whole and the damaged one is out of the way.
const repairSuffix = ".repair"

// resumeRepair finishes a repair that was cut off in its last step, and reports damage if it was cut off earlier.
func resumeRepair(path string) error {
	if isEmpty(path + repairSuffix) {
		return nil
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.Rename(path+repairSuffix, path); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: its repair was cut off", errDamaged)
}

// sideFiles are the suffixes of a database's files, its own last.
var sideFiles = []string{"-wal", "-shm", "-journal", ""}

func setAside(path string) (string, error) {
	aside := path + ".damaged"
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			break
		}
		aside = fmt.Sprintf("%s.damaged-%d", path, n)
	}
	for _, suffix := range sideFiles {
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}
