// Package store keeps games in SQLite, and their photos beside it, in the state folder.
//
// A game is stored as its set-up and its events, and is on disk when a call
// returns. The other tables only index what those say. One daemon owns a folder
// ([Open]); any number of commands may use it meanwhile ([OpenShared]).
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
)

const (
	databaseFile = "games.db"
	lockFile     = "daemon.lock"
)

// ErrNoSuchGame is returned for an id that is not in the store.
var ErrNoSuchGame = errors.New("there is no such game")

// A Store is an open state folder. It is safe for concurrent use.
type Store struct {
	dir    string
	lock   *os.File // nil for a visitor
	photos photoFolder

	mu       sync.Mutex
	db       *sql.DB
	notice   string
	stranded bool // db can only read, because of the disk
}

// Open takes a state folder for a daemon, making it if need be. A damaged
// database is set aside and its readable games copied to a new one, which
// [Store.Notice] reports. Photos are pruned to photoCap bytes, oldest first.
func Open(dir string, photoCap int64) (*Store, error) {
	s, err := newStore(dir)
	if err != nil {
		return nil, err
	}
	s.photos.limit = photoCap
	if s.lock, err = takeLock(dir); err != nil {
		return nil, err
	}
	if s.db, err = s.connectMakingRoom(); isDamage(err) {
		err = s.replaceDamaged(err)
	} else if fault := s.diskFault(err); fault != nil {
		err = s.strand(fault)
	}
	if err != nil {
		return nil, errors.Join(err, s.lock.Close())
	}
	return s, nil
}

// OpenShared opens a state folder whether or not a daemon has it. It repairs nothing.
func OpenShared(dir string) (*Store, error) {
	s, err := newStore(dir)
	if err != nil {
		return nil, err
	}
	if s.db, err = connect(s.path()); isDamage(err) {
		return nil, fmt.Errorf("%w; starting the daemon sets it aside and saves what can be read", err)
	} else if err != nil {
		return nil, err
	}
	return s, nil
}

func newStore(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("the state folder cannot be made: %w", err)
	}
	return &Store{dir: dir, photos: photoFolder{dir: filepath.Join(dir, "photos")}}, nil
}

func (s *Store) path() string { return filepath.Join(s.dir, databaseFile) }

var errInUse = errors.New("is in use by another scrabbletrond")

// takeLock uses flock, which the kernel releases however the daemon ends.
func takeLock(dir string) (*os.File, error) {
	f, err := os.OpenFile(filepath.Join(dir, lockFile), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("the state folder cannot be written: %w", err)
	}
	if err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return f, nil
	}
	if errors.Is(err, syscall.EWOULDBLOCK) {
		err = errInUse
	}
	return nil, errors.Join(fmt.Errorf("the state folder %s %w", dir, err), f.Close())
}

// openFile opens a database with the given SQLite URI parameters, and keeps its memory small.
func openFile(path, parameters string) (*sql.DB, error) {
	uri := url.URL{Scheme: "file", Path: path, RawQuery: "_busy_timeout=5000&_cache_size=-1024&" + parameters}
	db, err := sql.Open("sqlite3", uri.String())
	if err == nil {
		db.SetMaxOpenConns(4)
	}
	return db, err
}

func connect(path string) (*sql.DB, error) {
	if err := inspect(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// In WAL mode, anything less than FULL can lose a committed move to a power cut.
	db, err := openFile(path, "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	if err := migrate(db, migrations); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

func (s *Store) database() *sql.DB {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.db
}

// Notice says what was done about a damaged database, or is empty.
func (s *Store) Notice() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notice
}

// Close closes the database and releases the folder for another daemon. The Store must not be used afterwards.
func (s *Store) Close() error {
	err := s.database().Close()
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// A querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// collect returns what scan makes of each row of a query.
func collect[T any](db querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return all, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// The values that a Store takes and gives, which package saved describes.
type (
	Game     = saved.Game
	Change   = saved.Change
	Tabletop = saved.Tabletop
	Receipt  = saved.Receipt
	OwnWord  = saved.OwnWord
)
