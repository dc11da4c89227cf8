package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"net"
	"slices"
	"sync"

	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/remote/network"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/terminal"
)

// unnamedTable is the default of --table, which the mDNS name leaves out.
const unnamedTable = "table"

// systemFlags are serve's settings for its place on the machine and the network.
type systemFlags struct {
	mdns, hotspot autoSwitch
	invite        bool
}

func (f *systemFlags) declare(flags *flag.FlagSet) {
	f.mdns, f.hotspot = "auto", "auto"
	flags.BoolVar(&f.invite, "invite", false,
		"print a QR code that makes a phone the table's owner, as a terminal does anyway until there is one")
	flags.Var(&f.mdns, "mdns", "`whether` to answer as scrabbletron.local: on, off, or auto for on a Raspberry Pi and as a service")
	flags.Var(&f.hotspot, "hotspot", "`whether` to open a Wi-Fi hotspot when there is no network: on, off, or auto for on a Raspberry Pi only")
}

// start comes last, for it tells systemd that the table is ready.
func (f *systemFlags) start(ctx context.Context, tableID string, d *daemon, out io.Writer) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	d.onStop(func() { cancel(); running.Wait() })
	running.Go(func() { system.Supervise(ctx, d.ping, d.log) })
	running.Go(func() { system.LogVitals(ctx, d.log) })

	dashboard, on := d.dashboard.(*net.TCPAddr)
	if !on {
		return
	}
	// Somebody trying the daemon on a laptop does not expect it to take over the Wi-Fi.
	onPi := system.RaspberryPi() != ""
	opts := network.Options{
		Dashboard: dashboard.AddrPort(), StateDir: d.stateDir, Log: d.log,
		MDNS: f.mdns.on(onPi || system.Supervised()), Hotspot: f.hotspot.on(onPi),
	}
	if tableID != unnamedTable {
		opts.Table = tableID
	}
	running.Go(func() {
		network.Watch(ctx, opts, func(reach network.Reach) {
			var hotspot *api.Hotspot
			if reach.Hotspot.Name != "" {
				hotspot = &reach.Hotspot
			}
			d.link.SetAddress(reach.URL, hotspot)
			if reach.URL == "" {
				d.log.Info("there is no network, so phones cannot reach the table")
			} else {
				d.log.Info("phones can reach the table", "url", reach.URL)
			}
			invite := f.invite || terminal.Is(out) && d.keeper.Unowned()
			if invite && reach.URL != "" {
				_ = terminal.Invite(out, d.link.OwnerURL()) // the table works with nobody to read it
			}
		})
	})
}

// An autoSwitch is on, off or auto.
type autoSwitch string

func (s *autoSwitch) String() string { return string(*s) }

func (s *autoSwitch) Set(value string) error {
	switch {
	case value == "auto":
		*s = "auto"
	case slices.Contains([]string{"on", "true", "yes"}, value):
		*s = "on"
	case slices.Contains([]string{"off", "false", "no", "none"}, value):
		*s = "off"
	default:
		return errors.New("write on, off or auto")
	}
	return nil
}

func (s *autoSwitch) on(usually bool) bool { return *s == "on" || *s == "auto" && usually }
