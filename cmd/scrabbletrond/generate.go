package main

import (
	"context"
	_ "embed"
	"flag"
	"io"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// manual is the part of the manual page that the commands and their flags do not give.
//
//go:embed manual.md
var manual string

var generated = []string{"man", "bash", "zsh", "fish", "config"}

func generateCommand(*flag.FlagSet) cli.Action {
	return func(_ context.Context, args []string, std cli.Streams) (err error) {
		if len(args) != 1 || !slices.Contains(generated, args[0]) {
			return cli.UsageError("name one of man, bash, zsh, fish and config")
		}
		var text string
		switch args[0] {
		case "man":
			text, err = program().Manual(manual)
		case "config":
			text = config.Template(serveFlags())
		default:
			text, err = program().Completion(args[0])
		}
		if err == nil {
			_, err = io.WriteString(std.Out, text)
		}
		return err
	}
}

func serveFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	serveCommand(flags)
	return flags
}
