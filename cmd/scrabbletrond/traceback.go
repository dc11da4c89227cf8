package main

import (
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/tracebackcmd"
	"github.com/scrabbletron/scrabbletron/record"
)

func tracebackCommand(flags *flag.FlagSet) cli.Action {
	var o tracebackcmd.Options
	equipmentFlags(flags, &o.Equipment)
	flags.StringVar(&o.Scores, "scores", "",
		"the score sheet's `file`: each turn's score in order, then any adjustments at the end")
	flags.StringVar(&o.Players, "players", "",
		"the `number` of players, or their names joined by commas; by default those that the sheet names, or 2")
	flags.StringVar(&o.Lexicon, "lexicon", "",
		"the word list's `file`, which rules no order out but finds the likely ones first; if left out, the "+
			"built-in English list")
	flags.DurationVar(&o.Evidence.TimeLimit, "time-limit", record.DefaultTimeLimit, "how long to search")
	flags.IntVar(&o.Evidence.MaxOrders, "max-orders", record.DefaultMaxOrders, "the most orders to find")
	flags.BoolVar(&o.JSON, "json", false, "print a line of JSON for each order")
	flags.IntVar(&o.Save, "save", 0, "store the order of this `number` as a game")
	statedir.Declare(flags, &o.StateDir)
	return o.Run
}
