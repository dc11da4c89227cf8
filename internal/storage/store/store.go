// Package store keeps games in SQLite, and their photos beside it, in the state folder.
//
// A game is stored as its set-up and its events, and is on disk when a call
// returns. The other tables only index what those say. All of it has checksums,
// and what is on the table has a second copy outside the database. One daemon owns a folder
// ([Open]); any number of commands may use it meanwhile ([OpenShared]).
package store

import (
	"cmp"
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

// ErrOnTable is returned for a change that the game on the table does not allow.
var ErrOnTable = errors.New("it is being played: finish it or start another first")

// A Store is an open state folder. It is safe for concurrent use.
type Store struct {
	dir    string
	lock   *os.File // nil for a visitor
	photos photoFolder

	changes chan struct{}

	mu       sync.RWMutex // held for reading while db is in use, and for writing while it is replaced
	db       *sql.DB
	damage   saved.Damage
	stranded bool // db can only read, because of the disk
}

// Open takes a state folder for a daemon, making it if need be. A damaged
// database is set aside and its readable games copied to a new one, which
// [Store.Damage] reports. Photos are pruned to photoCap bytes, oldest first.
func Open(dir string, photoCap int64) (*Store, error) {
	s, err := newStore(dir)
	if err != nil {
		return nil, err
	}
	s.photos.limit = photoCap
	if s.lock, err = takeLock(dir); err != nil {
		return nil, err
	}
	err = cmp.Or(resumeRepair(s.path()), checkHeader(s.path()))
	if err == nil {
		s.db, err = s.connectMakingRoom()
	}
	if err == nil {
		refreshCopy(s.dir, s.db)
	} else if isDamage(err) {
		err = s.repair(nil, err)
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
	format, err := inspect(s.path())
	if err == nil && format > 0 && format < len(migrations) && s.daemonRuns() {
		return nil, fmt.Errorf("an older scrabbletrond is running on %s: restart it first", s.dir)
	}
	if err == nil {
		s.db, err = openWritable(s.path())
	}
	if isDamage(err) {
		err = withRemedy(err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.path(), err)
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
	photos := filepath.Join(dir, "photos")
	return &Store{dir: dir, photos: photoFolder{dir: photos}, changes: make(chan struct{}, 1)}, nil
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

const (
	busyMilliseconds = "5000"
	everyConnection  = "_busy_timeout=" + busyMilliseconds + "&_cache_size=-1024&_stmt_cache_size=32&"
)

// openFile opens a database with the given SQLite URI parameters, and keeps its memory small.
func openFile(path, parameters string) (*sql.DB, error) {
	uri := url.URL{Scheme: "file", Path: path, RawQuery: everyConnection + parameters}
	db, err := sql.Open("sqlite3", uri.String())
	if err == nil {
		db.SetMaxOpenConns(4)
	}
	return db, err
}

// writing opens a database for writing. In WAL mode, anything less than FULL can lose a committed move to a power cut.
const writing = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate"

func connect(path string) (db *sql.DB, err error) {
	if _, err = inspect(path); err == nil {
		db, err = openWritable(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return db, nil
}

func openWritable(path string) (*sql.DB, error) {
	db, err := openFile(path, writing)
	if err != nil {
		return nil, err
	}
	if err := migrate(db, migrations); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Close closes the database and releases the folder for another daemon. The Store must not be used afterwards.
func (s *Store) Close() error {
	_, err := s.try((*sql.DB).Close)
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

// The values that a Store takes and gives, which package saved describes.
type (
	Game     = saved.Game
	Change   = saved.Change
	Tabletop = saved.Tabletop
	Receipt  = saved.Receipt
	OwnWord  = saved.OwnWord
)
