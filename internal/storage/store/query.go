package store

import (
	"context"
	"database/sql"
	"fmt"
)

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

// atOneMoment is a transaction for reading. Unlike the driver's own, it does not take the lock for writing.
func atOneMoment(db *sql.DB, read func(querier) error) error {
	return onOneConnection(db, "BEGIN DEFERRED", "ROLLBACK", read)
}

// onOneConnection does work between two statements.
func onOneConnection(db *sql.DB, before, after string, work func(querier) error) error {
	ctx := context.Background()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if _, err := conn.ExecContext(ctx, before); err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(ctx, after) }()
	return work(conn)
}

// A querier is a database, a connection or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect returns what scan makes of each row of a query. With an error, it returns the rows before it.
func collect[T any](db querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(context.Background(), query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return all, misread(err)
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// misread calls a row that cannot be scanned damage, since no column is given another type than is read from it.
func misread(err error) error {
	if isDamage(err) {
		return err
	}
	return fmt.Errorf("%w: %w", errDamaged, err)
}

// column returns the values of a query with one column.
func column[T any](db querier, query string, args ...any) ([]T, error) {
	return collect(db, func(rows *sql.Rows, value *T) error { return rows.Scan(value) }, query, args...)
}

// queryRow scans a query's one row, or returns [sql.ErrNoRows].
func queryRow(db querier, query string, args []any, into ...any) error {
	rows, err := collect(db, func(rows *sql.Rows, _ *struct{}) error { return rows.Scan(into...) }, query, args...)
	if err == nil && len(rows) == 0 {
		return sql.ErrNoRows
	}
	return err
}

// A writer runs statements until one fails.
type writer struct {
	tx  *sql.Tx
	err error
}

func (w *writer) exec(query string, args ...any) {
	if w.err == nil {
		_, w.err = w.tx.Exec(query, args...)
	}
}
