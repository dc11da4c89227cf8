package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
)

// inspect returns a database's format without writing to it, so that one which is damaged or too new stays as it is.
// It reads only what the table needs, to keep the start quick. [Store.Check] reads the rest.
func inspect(path string) (format int, err error) {
	// Read first, because a daemon that is running writes it last.
	second := readCopy(filepath.Dir(path))
	if isEmpty(path) {
		// SQLite would start afresh, and delete the log.
		if second.Generation > 0 || !isEmpty(path+"-wal") {
			return 0, fmt.Errorf("%w: it is empty", errDamaged)
		}
		return 0, nil
	}
	db, err := openFile(path, "mode=ro")
	if err != nil {
		return 0, err
	}
	defer func() { _ = db.Close() }()
	err = atOneMoment(db, func(tx querier) error {
		format, err = readFormat(tx)
		return err
	})
	if isUnfinishedCreation(err) {
		return 0, nil
	}
	var first snapshot
	if err == nil && format == len(migrations) {
		first, err = checkedSnapshot(db)
	}
	if err == nil {
		_, err = first.tabletop()
	}
	if err == nil && first.Generation < second.Generation {
		err = fmt.Errorf("%w: it has lost its latest changes", errDamaged)
	}
	return format, blameFile(err)
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// readFormat returns a format that this release knows, and whose tables the database has.
func readFormat(db querier) (int, error) {
	var format, id int
	err := queryRow(db, "SELECT user_version, application_id FROM pragma_user_version, pragma_application_id", nil,
		&format, &id)
	if err != nil {
		return 0, err
	}
	schema, err := readSchema(db)
	switch {
	case err != nil:
		return 0, err
	case format == 0 && len(schema) == 0:
		return 0, nil
	case id != applicationID:
		return 0, fmt.Errorf("%w: it holds no games", errDamaged)
	case format < 1, format > len(migrations) && isMisnumbered(db, format):
		return 0, fmt.Errorf("%w: its format cannot be %d", errDamaged, format)
	case format > len(migrations):
		return 0, fmt.Errorf("the database has format %d, and this scrabbletrond knows up to %d: "+
			"install a newer release", format, len(migrations))
	}
	wanted, err := schemaOf(format)
	if slices.ContainsFunc(wanted, func(entry string) bool { return !slices.Contains(schema, entry) }) {
		return 0, fmt.Errorf("%w: its tables are not those of format %d", errDamaged, format)
	}
	return format, err
}

// isMisnumbered tells a flipped bit from a newer release, which would have put its format in the ledger too.
func isMisnumbered(db querier, format int) bool {
	entered := 1 // the only format with no ledger
	_ = queryRow(db, "SELECT format FROM ledger", nil, &entered)
	return entered <= len(migrations) && bits.OnesCount(uint(format^entered)) == 1
}

func readSchema(db querier) ([]string, error) {
	return column[string](db, "SELECT concat_ws(' ', type, name, tbl_name, sql) FROM sqlite_schema")
}

func schemaOf(format int) ([]string, error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	db.SetMaxOpenConns(1)
	if err := migrate(db, migrations[:format]); err != nil {
		return nil, err
	}
	return readSchema(db)
}

// checkHeader finds a flipped bit in the version that SQLite needs for writing, which would pass for a read-only disk.
// Closing a file drops the process's locks on it, so this must come before any connection.
func checkHeader(path string) error {
	const writeVersionAt, highest = 18, 2
	f, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // SQLite makes the file, or says why it cannot be opened
	}
	defer func() { _ = f.Close() }()
	var version [1]byte
	if n, _ := f.ReadAt(version[:], writeVersionAt); n == 1 && version[0] > highest {
		return fmt.Errorf("%w: its header is not valid", errDamaged)
	}
	return nil
}

// Check reads the whole database, and holds every game to its checksums. It does not hold up writes.
// A daemon's store repairs the damage that it finds; any other returns it as an error.
func (s *Store) Check(ctx context.Context) error {
	return s.use(func(db *sql.DB) error {
		var verdict string
		if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
			return blameFile(err)
		} else if verdict != "ok" {
			return fmt.Errorf("%w: %s", errDamaged, verdict)
		}
		return blameFile(atOneMoment(db, func(tx querier) error { return checkGames(ctx, tx) }))
	})
}

func checkGames(ctx context.Context, tx querier) error {
	numbers, err := gameNumbers(tx)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := (textReader{db: tx}).read("number", number); err != nil {
			return err
		}
		var text string
		var sum int64
		err := queryRow(tx, "SELECT "+indexText+", index_checksum FROM games WHERE number = ?", []any{number},
			&text, &sum)
		if err != nil {
			return err
		}
		if err := checkIndex(text, sum); err != nil {
			return err
		}
	}
	return nil
}

func gameNumbers(db querier) ([]int64, error) {
	return column[int64](db, "SELECT number FROM games ORDER BY number")
}
