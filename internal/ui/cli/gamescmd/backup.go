package gamescmd

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
)

// standardStream is the name that stands for standard input or output.
const standardStream = "-"

func (a *invocation) backUp(args []string) error {
	write := a.backUpToFile
	if args[0] == standardStream {
		write = func(string) (int, int, error) { return a.games.Backup(a.ctx, a.Out) }
	}
	games, damaged, err := write(args[0])
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(a.Err, "Games in the backup:", games)
	if damaged > 0 {
		return fmt.Errorf("games left out because they are damaged: %d; restarting the daemon saves what can be read",
			damaged)
	}
	return nil
}

// backUpToFile replaces no file, since that may be the only backup with a game that has been lost.
func (a *invocation) backUpToFile(path string) (games, damaged int, err error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, 0, err
	}
	games, damaged, err = a.games.Backup(a.ctx, f)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		_ = os.Remove(path)
		return 0, 0, err
	}
	return games, damaged, nil
}

func (a *invocation) restore(args []string) error {
	from := a.In
	if args[0] != standardStream {
		f, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer f.Close()
		from = f
	}
	data, err := io.ReadAll(io.LimitReader(from, store.MaxBackupSize+1))
	if err != nil {
		return err
	}
	backup, err := store.ReadBackup(a.ctx, data)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	count, err := a.games.Restore(backup)
	_, _ = fmt.Fprintf(a.Err, "Games restored: %d. Here already, and left as they are: %d.\n", count.Added, count.Kept)
	return err
}
