package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net"
	"strings"
	"syscall"

	"github.com/scrabbletron/scrabbletron/internal/remote/certificate"
	"github.com/scrabbletron/scrabbletron/internal/ui/web"
	"github.com/scrabbletron/scrabbletron/internal/watch"
)

const (
	usualDashboard  = ":8080"
	usualSecurePort = "8443"
)

// webFlags are serve's settings for the phones' pages.
type webFlags struct{ listen, secure, names string }

func (f *webFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.listen, "http", usualDashboard, "serve the dashboard and the phones' pages at this `host:port`, or off")
	flags.StringVar(&f.secure, "https", "auto",
		"serve the same pages over HTTPS, which a phone needs to be the camera: a `host:port`, off, "+
			"or auto for port "+usualSecurePort+" beside --http")
	flags.StringVar(&f.names, "http-names", "",
		"further host `names` that the dashboard answers to, with commas between; addresses and local names always work")
}

func (f *webFlags) check() error {
	if f.listen == "off" {
		return nil
	}
	if f.secure == "off" || f.secure == "auto" {
		return checkListen("http", f.listen)
	}
	return cmp.Or(checkListen("http", f.listen), checkListen("https", f.secure))
}

// listenSecurely returns nil if HTTPS is off.
func (f *webFlags) listenSecurely() (net.Listener, error) {
	switch f.secure {
	case "off":
		return nil, nil
	case "auto":
		// The pages tell phones the port, so any will do.
		host, _, _ := net.SplitHostPort(f.listen)
		if listener, err := net.Listen("tcp", net.JoinHostPort(host, usualSecurePort)); err == nil {
			return listener, nil
		}
		return net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	return net.Listen("tcp", f.secure)
}

// start leaves the dashboard's address in d.dashboard.
func (f *webFlags) start(tableID string, d *daemon, check web.SelfCheck) error {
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
	config := web.Config{
		NewReader: watch.VisionReaders(d.log), SelfCheck: check,
		TableID: tableID, Table: d.table, Camera: d.watcher, Broker: d.link, Seats: d.keeper,
		Store: d.store, WordLists: d.lists, Hosts: strings.Fields(strings.ReplaceAll(f.names, ",", " ")), Log: d.log,
	}
	if d.relay != nil {
		config.Relay = d.relay
	}
	if config.Certificate, err = certificate.Open(d.stateDir, d.log); err == nil {
		config.Secure, err = f.listenSecurely()
	}
	if err != nil {
		return errors.Join(fmt.Errorf("--https: %w", err), listener.Close())
	}
	d.onStop(web.Serve(listener, config).Close)
	d.dashboard = listener.Addr()
	d.log.Info("the dashboard is listening", "address", d.dashboard.String())
	return nil
}
