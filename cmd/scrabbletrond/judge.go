package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/judgecmd"
)

func judgeCommand(flags *flag.FlagSet) cli.Action {
	var o judgecmd.Options
	flags.StringVar(&o.Tiles, "tiles", "english", "the tile `set`: a built-in name or a file")
	flags.StringVar(&o.Lexicon, "lexicon", "", "the word list: a `file`, or none; by default the language's own")
	flags.BoolVar(&o.Meanings, "meanings", false, "after \"valid\", print a line for each meaning that is known")
	return o.Run
}
