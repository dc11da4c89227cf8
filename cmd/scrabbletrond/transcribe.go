package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/transcribecmd"
)

func transcribeCommand(flags *flag.FlagSet) cli.Action {
	var o transcribecmd.Options
	flags.StringVar(&o.Tiles, "tiles", "english", "the tile `set`: a built-in name, or a file")
	flags.StringVar(&o.Layout, "layout", "", "the board's layout `file`; if left out, the standard board")
	flags.StringVar(&o.Lexicon, "lexicon", "", "the word list's `file`, or none; if left out, the language's own list")
	flags.StringVar(&o.Players, "players", "Player 1,Player 2", "the players' `names` in order of play, with commas")
	flags.BoolVar(&o.JSON, "json", false, "print a line of JSON for each play, and not GCG")
	flags.BoolVar(&o.Archive, "archive", false, "store the game with its photos, and print its id")
	flags.StringVar(&o.Pictures, "pictures", "", "the `folder` for pictures of the plays that should be checked")
	statedir.Declare(flags, &o.StateDir)
	return o.Run
}
