package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/reviewcmd"
)

func reviewCommand(flags *flag.FlagSet) cli.Action {
	var o reviewcmd.Options
	equipmentFlags(flags, &o.Equipment)
	statedir.Declare(flags, &o.StateDir)
	flags.StringVar(&o.Lexicon, "lexicon", "",
		"the word list's `file`; if left out, the game's own if the table has it, or else the built-in English list")
	flags.Func("versus", "a file, folder or game for a second `set` to compare with; may be repeated",
		func(source string) error {
			o.Versus = append(o.Versus, source)
			return nil
		})
	flags.BoolVar(&o.JSON, "json", false, "print JSON")
	flags.StringVar(&o.SVG, "svg", "", "also draw the histogram into this SVG `file`, or with - print only that")
	flags.BoolVar(&o.Polite, "polite", false, "suggest no play that makes an offensive word")
	flags.IntVar(&o.Iterations, "iterations", 256,
		"how long each turn of a single game is simulated; 0 compares scores alone, at once")
	flags.BoolVar(&o.Racks, "racks", false, "review the game that is still on the table, although that shows its racks")
	return o.Run
}
