package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/hintscmd"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
)

func hintsCommand(flags *flag.FlagSet) cli.Action {
	var o hintscmd.Options
	flags.StringVar(&o.Tiles, "tiles", "",
		"the tile `set`: a built-in name or a file; if left out, what a CGP line names, or english")
	flags.StringVar(&o.Lexicon, "lexicon", "", "the word list's `file`; if left out, the built-in English list")
	flags.StringVar(&o.Values, "values", "", "a `file` with a letter and its value on each line")
	flags.StringVar(&o.Layout, "layout", "", "a `file` of premiums, for CGP and photos")
	flags.StringVar(&o.Rack, "rack", "", "the rack's `tiles`, with ? or * for a blank; needed with a photo")
	flags.StringVar(&o.CacheDir, "cache-dir", load.CacheDir(),
		"the `folder` that keeps word lists ready for use; empty for none")
	flags.IntVar(&o.Search.Top, "top", 20, "how many plays to list; 0 lists them all")
	flags.IntVar(&o.Search.Threads, "threads", 0, "how many threads search; 0 uses as many as gain time")
	flags.BoolVar(&o.Search.Strategic, "strategic", false, "rank by score plus the worth of the tiles kept")
	flags.TextVar(&o.Search.Level, "level", o.Search.Level,
		"the `vocabulary` that every word must be in: everyday, familiar or all")
	flags.BoolVar(&o.Search.Polite, "polite", false, "leave out plays that make an offensive word")
	flags.IntVar(&o.Players, "players", 2, "how many are playing, which tells --strategic when the bag is empty")
	flags.Func("think", "rank by the chance of winning, after this `time` on each position; 0s is static play",
		o.SetThink)
	flags.IntVar(&o.Iterations, "iterations", 0,
		"with --think, stop after this much work, which gives the same answer every time")
	flags.Uint64Var(&o.Seed, "seed", 0, "with --think, the seed of the simulated draws")
	flags.IntVar(&o.Draw, "draw", 0, "draw the play of this `number` on the board")
	flags.BoolVar(&o.JSON, "json", false, "print a line of JSON for each position")
	return o.Run
}
