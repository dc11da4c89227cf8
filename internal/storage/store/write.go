package store

import (
	"database/sql"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"
)

// checkpointEvery is a number of writes that keeps the log below the size at which SQLite would checkpoint it.
// SQLite would leave the old pages in the log, and a flipped bit there would put some of them over newer ones.
const checkpointEvery = 64

// write stores a change that the second copy does not hold.
func (s *Store) write(work func(*sql.Tx) error) error {
	return s.writeLogged(func(tx *sql.Tx) (bool, error) { return false, work(tx) })
}

// writeLogged runs work in a transaction, and then writes the second copy. One flipped bit loses all of the log after
// it, so a change stays in the log only if work reports that the second copy holds all of it.
func (s *Store) writeLogged(work func(*sql.Tx) (copied bool, err error)) error {
	if err := s.refloat(); err != nil {
		return err
	}
	attempt := func(db *sql.DB) error {
		var table snapshot
		var copied bool
		err := transact(db, func(tx *sql.Tx) (err error) {
			if copied, err = work(tx); err == nil {
				table, err = seal(tx)
			}
			return err
		})
		if err != nil {
			return err
		}
		writeCopy(s.dir, table)
		if !copied || table.Generation%checkpointEvery == 0 {
			checkpoint(db)
		}
		return nil
	}
	err := s.use(attempt)
	failure, _ := errors.AsType[sqlite3.Error](err)
	if failure.Code == sqlite3.ErrFull && s.lock != nil && s.photos.makeRoom() {
		err = s.use(attempt)
	}
	return s.explain(err)
}

// explain puts a failure of SQLite's into a phrase for players.
func (s *Store) explain(err error) error {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok || isDamage(err) {
		return err
	}
	// A connection that met a read-only disk stays read-only, so the next write gets a new one.
	s.mu.RLock()
	s.db.SetMaxIdleConns(0)
	s.db.SetMaxIdleConns(2)
	s.mu.RUnlock()
	switch failure.Code {
	case sqlite3.ErrFull:
		return errFull
	case sqlite3.ErrReadonly:
		return errReadOnly
	default:
		return fmt.Errorf("the disk cannot be written (%w)", failure)
	}
}

// checkpoint moves the log into the database and empties it. It does not wait for a reader, and then does what it can.
func checkpoint(db *sql.DB) {
	_ = onOneConnection(db, "PRAGMA busy_timeout = 0", "PRAGMA busy_timeout = "+busyMilliseconds,
		func(conn querier) error {
			var busy, logged, moved int
			return queryRow(conn, "PRAGMA wal_checkpoint(TRUNCATE)", nil, &busy, &logged, &moved)
		})
}
