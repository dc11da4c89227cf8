package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// diskFault names a full or read-only disk, or is nil. While it makes its side files,
// SQLite reports both as plain failures to open or write, so the disk is asked.
func (s *Store) diskFault(err error) error {
	failure, _ := errors.AsType[sqlite3.Error](err)
	var disk syscall.Statfs_t
	const readOnly, sideFileBytes = 1, 64 << 10
	switch {
	case !slices.Contains([]sqlite3.ErrNo{sqlite3.ErrCantOpen, sqlite3.ErrIoErr, sqlite3.ErrFull, sqlite3.ErrReadonly}, failure.Code):
	case syscall.Statfs(s.dir, &disk) != nil:
	case disk.Flags&readOnly != 0:
		return errReadOnly
	case disk.Bavail*uint64(disk.Bsize) < sideFileBytes:
		return errFull
	}
	return nil
}

var (
	errFull     = errors.New("the disk is full")
	errReadOnly = errors.New("the disk is read-only")
)

// connectMakingRoom gives up photos if the disk is too full to open the database.
func (s *Store) connectMakingRoom() (*sql.DB, error) {
	db, err := connect(s.path())
	if errors.Is(s.diskFault(err), errFull) && s.photos.makeRoom() {
		return connect(s.path())
	}
	return db, err
}

// strand opens the database for reading alone, when the disk has no room for its side files
// or takes none. The table can then start, show its game and say why no move is accepted.
func (s *Store) strand(fault error) error {
	// An immutable database ignores its log, and so would hide the moves in it.
	if log, err := os.Stat(s.path() + "-wal"); err == nil && log.Size() > 0 {
		return fault
	}
	db, err := openFile(s.path(), "mode=ro&immutable=1")
	if err != nil {
		return err
	}
	var format int
	if db.QueryRow("PRAGMA user_version").Scan(&format) != nil || format != len(migrations) {
		return errors.Join(fault, db.Close())
	}
	s.db, s.stranded = db, true
	return nil
}

// refloat gives a stranded store a connection that can write, if the disk now allows.
func (s *Store) refloat() error {
	s.mu.RLock()
	stranded := s.stranded
	s.mu.RUnlock()
	if !stranded {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stranded {
		return nil
	}
	db, err := s.connectMakingRoom()
	if fault := s.diskFault(err); fault != nil {
		return fault
	} else if err != nil {
		return fmt.Errorf("the disk cannot be written (%w)", err)
	}
	_ = s.db.Close()
	s.db, s.stranded = db, false
	return nil
}
