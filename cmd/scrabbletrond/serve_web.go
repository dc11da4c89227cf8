package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"strings"
	"syscall"

	"github.com/scrabbletron/scrabbletron/internal/ui/web"
)

const usualDashboard = ":8080"

// webFlags are serve's settings for the phones' pages.
type webFlags struct{ listen, names string }

func (f *webFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.listen, "http", usualDashboard, "serve the dashboard and the phones' pages at this `host:port`, or off")
	flags.StringVar(&f.names, "http-names", "",
		"further host `names` that the dashboard answers to, with commas between; addresses and local names always work")
}

func (f *webFlags) check() error {
	if f.listen == "off" {
		return nil
	}
	return checkListen("http", f.listen)
}

// start leaves the dashboard's address in d.dashboard.
func (f *webFlags) start(tableID string, d *daemon) error {
	if f.listen == "off" {
		return nil
	}
	listener, err := net.Listen("tcp", f.listen)
	if errors.Is(err, syscall.EADDRINUSE) && f.listen == usualDashboard {
		// Phones learn the port from the display, so a neighbour on this one need not stop the game.
		d.log.Warn("the dashboard's usual port is taken, so it uses another; choose a lasting one with --http", "usual", usualDashboard)
		listener, err = net.Listen("tcp", ":0")
	}
	if err != nil {
		return fmt.Errorf("--http: %w", err)
	}
	d.onStop(web.Serve(listener, web.Config{
		TableID: tableID, Table: d.table, Camera: d.watcher, Broker: d.link, Seats: d.keeper,
		Store: d.store, WordLists: d.lists, Hosts: strings.Fields(strings.ReplaceAll(f.names, ",", " ")), Log: d.log,
	}).Close)
	d.dashboard = listener.Addr()
	d.log.Info("the dashboard is listening", "address", d.dashboard.String())
	return nil
}
