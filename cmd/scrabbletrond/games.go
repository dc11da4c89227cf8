package main

import (
	"context"
	"errors"
	"flag"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/gamescmd"
)

func gamesCommand(flags *flag.FlagSet) cli.Action {
	var o gamescmd.Options
	equipmentFlags(flags, &o.Equipment)
	statedir.Declare(flags, &o.StateDir)
	flags.StringVar(&o.Query.Player, "player", "", "list: only games of a player with this in their `name`")
	flags.StringVar(&o.Query.Word, "word", "", "list: only games in which this `word` was played")
	flags.Func("from", "list: only games begun on this `day` (2026-01-31) or later", dayFlag(&o.Query.From, 0))
	flags.Func("until", "list: only games begun on this `day` or earlier", dayFlag(&o.Query.Until, 1))
	flags.IntVar(&o.Query.Limit, "limit", 0, "list: only the latest `number` of games")
	flags.BoolVar(&o.JSON, "json", false, "list, show: print a line of JSON for each game")
	flags.StringVar(&o.Format, "format", "gcg", "export: gcg, quackle, cgp or csv")
	flags.StringVar(&o.Ending, "ending", "played",
		"export: count the leftover tiles as played, by the box, or as a tournament does, which other programs expect")
	flags.BoolVar(&o.Racks, "racks", false, "export: give the racks away even though the game is still on the table")
	return func(ctx context.Context, args []string, std cli.Streams) error {
		flags.Visit(func(f *flag.Flag) { o.Given = append(o.Given, f.Name) })
		return o.Run(ctx, args, std)
	}
}

func dayFlag(into *time.Time, daysLater int) func(string) error {
	return func(text string) error {
		day, err := time.ParseInLocation(time.DateOnly, text, time.Local)
		if err != nil {
			return errors.New("write a day like 2026-01-31")
		}
		*into = day.AddDate(0, 0, daysLater)
		return nil
	}
}
