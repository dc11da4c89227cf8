package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/checkcmd"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
)

func checkCommand(flags *flag.FlagSet) cli.Action {
	var o checkcmd.Options
	equipmentFlags(flags, &o.Equipment)
	return o.Run
}

// equipmentFlags declares --tiles and --layout for a command that reads them from a file unless they are given.
func equipmentFlags(flags *flag.FlagSet, e *load.Equipment) {
	flags.StringVar(&e.Tiles, "tiles", "",
		"the tile `set`: a built-in name or a file; by default the one that the file names, or english")
	flags.StringVar(&e.Layout, "layout", "", "a `file` of premium squares, if the board is not the standard one")
}
