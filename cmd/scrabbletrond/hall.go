package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/remote/hall"
)

func hallCommand(flags *flag.FlagSet) action {
	var settings hall.Config
	settings.Broker.Flags(flags, "the `URL` of the hall's MQTT broker: tcp://HOST:1883, or tls://HOST:8883")
	address := flags.String("http", ":8090", "serve the page at this `host:port`")
	var state stateDir
	state.declare(flags)
	flags.StringVar(&settings.Roster, "roster", "", "a `file` of players' names, one a line, to share with the tables")
	flags.StringVar(&settings.Event, "event", "", "the event's `name`; a new one starts new standings")
	strike := flags.String("strike", "", "`games` that do not count, as games.csv names them, with commas between")
	count := flags.String("count", "", "`games` that count although they were set aside, as aside.csv names them, with commas between")
	layers := config.New(flags)
	file := flags.Lookup(config.FileFlag)
	file.DefValue = "none" // the usual file is a table's
	_ = file.Value.Set(file.DefValue)

	return func(ctx context.Context, args []string, std stdio) error {
		switch err := layers.Load(os.Environ()); {
		case err != nil:
			return usageError(err.Error())
		case len(args) > 0:
			return usageError(fmt.Sprintf("%q is not a flag", args[0]))
		case settings.Broker.URL == "":
			return usageError("--broker must name the broker that the tables use")
		}
		var err error
		if settings.StateDir, err = state.path(); err != nil {
			return err
		}
		names := func(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
		settings.Strike, settings.Count = names(*strike), names(*count)
		settings.Log = slog.New(slog.NewTextHandler(std.err, nil))
		for _, warning := range layers.Warnings {
			settings.Log.Warn(warning)
		}
		return serveHall(ctx, settings, *address)
	}
}

func serveHall(ctx context.Context, settings hall.Config, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("--http: %w", err)
	}
	defer listener.Close()
	h, err := hall.Open(settings)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: h.Handler(), ReadHeaderTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	settings.Log.Info("serving the hall's page", "address", listener.Addr().String())
	if err = server.Serve(listener); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, h.Close())
}
