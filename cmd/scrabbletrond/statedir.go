package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
)

// A stateDir is the server's --state-dir flag.
type stateDir struct{ given string }

func (d *stateDir) declare(flags *flag.FlagSet) { statedir.Declare(flags, &d.given) }
func (d *stateDir) path() (string, error)       { return statedir.Resolve(d.given) }
