package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// The Makefile and the packaging script set these. A plain go build leaves them to the build information.
var release, commit string

func versionCommand(*flag.FlagSet) cli.Action {
	return func(_ context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 {
			return cli.UsageError("version takes no arguments")
		}
		_, err := fmt.Fprintln(std.Out, versionLine())
		return err
	}
}

func versionLine() string { return cli.VersionLine("scrabbletrond", release, commit) }
