package main

import (
	"errors"
	"flag"
	"log/slog"
	"syscall"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// mqttFlags are serve's settings for the embedded broker and the mirror.
type mqttFlags struct {
	listen        string
	tablePassword string
	discovery     string
	mirror        mqtt.Remote
}

func (f *mqttFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.listen, "mqtt-listen", "", "open the embedded broker's TCP port at this `host:port`, for a second display or a script")
	flags.StringVar(&f.tablePassword, "table-password", "",
		"the `password` of the user \"table\" on the embedded broker; by default a random one, in the state folder's table-password")
	f.mirror.Flags(flags, "also serve the table on the MQTT broker at this `URL`: tcp://HOST:1883, or tls://HOST:8883")
	flags.StringVar(&f.discovery, "home-assistant", "homeassistant", "Home Assistant's discovery `prefix` on that broker, or off")
}

func (f *mqttFlags) check(table string) error {
	if err := mqtt.CheckTableID(table); err != nil {
		return cli.UsageError("--table: " + err.Error())
	}
	if f.listen == "" {
		return nil
	}
	return checkListen("mqtt-listen", f.listen)
}

// start opens the credentials and the embedded broker. The table is offline until the link's Serve.
func (f *mqttFlags) start(
	table, stateDir string, locale message.Locale, log *slog.Logger,
) (link *mqtt.Link, keeper *seats.Keeper, stop func(), err error) {
	if keeper, err = seats.Open(stateDir, f.tablePassword, log); err != nil {
		return nil, nil, nil, err
	}
	config := mqtt.Config{
		Table: table, Seats: keeper, Listen: f.listen, Mirror: f.mirror, StateDir: stateDir, Locale: locale, Log: log,
	}
	if f.discovery != "off" {
		config.Discovery = f.discovery
	}
	if link, err = mqtt.Open(config); errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, syscall.EADDRNOTAVAIL) {
		return nil, nil, nil, err // it may work at the next try
	} else if err != nil {
		return nil, nil, nil, cli.UsageError(err.Error())
	}
	if address := link.Addr(); address != nil {
		log.Info("the embedded broker is listening", "address", address.String())
	}
	return link, keeper, func() { link.Close(); keeper.Close() }, nil
}
