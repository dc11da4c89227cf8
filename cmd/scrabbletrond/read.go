package main

import (
	"flag"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/readcmd"
)

func readCommand(flags *flag.FlagSet) cli.Action {
	var o readcmd.Options
	flags.StringVar(&o.Tiles, "tiles", "english",
		"the tile `set`: "+strings.Join(board.TileSetNames(), ", ")+", or a file")
	flags.BoolVar(&o.CGP, "cgp", false, "print the position as one line of CGP")
	flags.BoolVar(&o.JSON, "json", false, "print JSON, with the confidence of each reading")
	flags.StringVar(&o.Annotate, "annotate", "",
		"also write the straightened board, with its readings, to this JPEG `file`")
	return o.Run
}
