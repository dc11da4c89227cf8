package main

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// The installed service's user, and where it keeps its games.
const (
	serviceUser     = "scrabbletron"
	serviceStateDir = "/var/lib/scrabbletron"
)

// A stateDir is the --state-dir flag of every command that reads or keeps games.
type stateDir struct{ given string }

func (d *stateDir) declare(flags *flag.FlagSet) {
	flags.StringVar(&d.given, "state-dir", "",
		"the `folder` for games, photos and credentials; by default "+serviceStateDir+" if you may write there, and otherwise ~/.local/state/scrabbletron")
}

func (d *stateDir) path() (string, error) {
	// systemd names the service's folder, and may list several.
	fromSystemd, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":")
	for _, dir := range []string{d.given, os.Getenv("SCRABBLETRON_STATE_DIR"), fromSystemd} {
		if dir != "" {
			return dir, nil
		}
	}
	if unix.Access(serviceStateDir, unix.W_OK) == nil {
		return serviceStateDir, nil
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
