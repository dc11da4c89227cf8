// Package statedir finds the folder in which a table keeps its games, photos and credentials.
package statedir

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// The installed service's user, and its folder.
const (
	ServiceUser = "scrabbletron"
	Service     = "/var/lib/scrabbletron"
)

// Declare adds --state-dir to flags. Pass its value to Resolve.
func Declare(flags *flag.FlagSet, given *string) {
	flags.StringVar(given, "state-dir", "", "the `folder` for games, photos and credentials; by default "+Service+
		" if you may write there, and otherwise ~/.local/state/scrabbletron")
}

// Resolve returns the given folder or, if that is empty, the default one. The folder need not exist.
func Resolve(given string) (string, error) {
	// systemd names the service's folder, and may list several.
	fromSystemd, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":")
	for _, dir := range []string{given, os.Getenv("SCRABBLETRON_STATE_DIR"), fromSystemd} {
		if dir != "" {
			return dir, nil
		}
	}
	if unix.Access(Service, unix.W_OK) == nil {
		return Service, nil
	}
	if dir := os.Getenv("XDG_STATE_HOME"); dir != "" {
		return filepath.Join(dir, "scrabbletron"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("there is no home folder to keep games in: give --state-dir")
	}
	return filepath.Join(home, ".local", "state", "scrabbletron"), nil
}
