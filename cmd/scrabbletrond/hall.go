package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/remote/hall"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

func hallCommand(flags *flag.FlagSet) cli.Action {
	var settings hall.Config
	settings.Broker.Flags(flags, "the `URL` of the hall's MQTT broker: tcp://HOST:1883, or tls://HOST:8883")
	address := flags.String("http", ":8090", "serve the page at this `host:port`")
	statedir.Declare(flags, &settings.StateDir)
	flags.StringVar(&settings.Roster, "roster", "", "a `file` of players' names, one a line, to share with the tables")
	flags.StringVar(&settings.Event, "event", "", "the event's `name`; a new one starts new standings")
	flags.StringVar(&settings.DirectorPassword, "director-password", "",
		"the `password` of the director's page, where pairings are loaded and results are entered")
	strike := flags.String("strike", "", "`games` that do not count, as games.csv names them, with commas between")
	count := flags.String("count", "",
		"`games` that count although they were set aside, as aside.csv names them, with commas between")
	layers := config.New(flags)
	file := flags.Lookup(config.FileFlag)
	file.DefValue = "none" // the usual file is a table's
	_ = file.Value.Set(file.DefValue)

	return func(ctx context.Context, args []string, std cli.Streams) error {
		switch err := layers.Load(os.Environ()); {
		case err != nil:
			return cli.UsageError(err.Error())
		case len(args) > 0:
			return cli.Usagef("%q is not a flag", args[0])
		case settings.Broker.URL == "":
			return cli.UsageError("--broker must name the broker that the tables use")
		}
		var err error
		if settings.StateDir, err = statedir.Resolve(settings.StateDir); err != nil {
			return err
		}
		names := func(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
		settings.Strike, settings.Count = names(*strike), names(*count)
		settings.Log = slog.New(slog.NewTextHandler(std.Err, nil))
		for _, warning := range layers.Warnings {
			settings.Log.Warn(warning)
		}
		return hall.Serve(ctx, settings, *address)
	}
}
