package network

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A hotspot decides when the table is its own Wi-Fi network.
//
// The Pi has one radio, so it cannot look for its home network meanwhile. A
// hotspot that nobody has joined therefore closes now and then, in case the
// router was only slower to start. One that a phone has joined stays open.
type hotspot struct {
	times    timing
	log      *slog.Logger
	stateDir string

	login       api.Hotspot
	device      string    // empty while closed
	since       time.Time // of the last opening, closing or sight of a network
	joined      bool
	lastFailure string // the last failure, so that it is logged once
}

// newHotspot takes over one that an earlier run left open for its phones.
func newHotspot(ctx context.Context, opts Options, times timing) *hotspot {
	h := &hotspot{times: times, log: opts.Log, stateDir: opts.StateDir, since: time.Now()}
	if r, err := findRadio(ctx); err == nil && r.connection == profileName {
		h.device, h.login = r.device, h.loadLogin()
	}
	return h
}

// sharedRange is where NetworkManager numbers a hotspot. The same radio may since have joined another network.
var sharedRange = netip.MustParsePrefix("10.42.0.0/16")

func (h *hotspot) carries(l link) bool {
	return h != nil && l.iface.Name == h.device && sharedRange.Contains(l.addr)
}

func (h *hotspot) follow(ctx context.Context, links []link) {
	if h.device == "" {
		if len(links) > 0 {
			h.since = time.Now()
		} else if time.Since(h.since) >= h.times.offline {
			h.report(h.open(ctx))
		}
		return
	}
	h.joined = h.joined || hasNeighbour(h.device)
	switch {
	case !slices.ContainsFunc(links, h.carries):
		h.close(ctx, "it went down")
	case h.joined:
	case len(links) > 1:
		h.close(ctx, "there is a network now")
	case time.Since(h.since) >= h.times.unused:
		h.since = time.Now()
		if knowsWiFi(ctx) {
			h.close(ctx, "to look for a known network")
		}
	}
}

func (h *hotspot) open(ctx context.Context) error {
	defer func() { h.since = time.Now() }()
	r, err := findRadio(ctx)
	switch {
	case err != nil:
		return err
	case r.state == "unavailable":
		return errors.New("Wi-Fi is switched off, or its country has not been set")
	case r.state != "disconnected" && r.connection != profileName:
		return fmt.Errorf("%s is %s", r.device, r.state)
	}
	if h.login.Name == "" {
		h.login = h.loadLogin()
	}
	if err := startAccessPoint(ctx, r.device, h.login); err != nil {
		return err
	}
	h.device = r.device
	h.log.Info("there is no network, so the table's hotspot is open", "name", h.login.Name)
	return nil
}

func (h *hotspot) report(err error) {
	if err == nil {
		h.lastFailure = ""
	} else if err.Error() != h.lastFailure {
		h.lastFailure = err.Error()
		h.log.Warn("there is no network, and the hotspot cannot open", "error", err)
	}
}

func (h *hotspot) close(ctx context.Context, why string) {
	if err := stopAccessPoint(ctx); err != nil {
		h.report(err)
		return
	}
	h.log.Info("the hotspot is closed", "why", why)
	h.device, h.joined, h.since = "", false, time.Now()
}

// leave keeps the hotspot open if it is in use, so that phones sit out a restart.
func (h *hotspot) leave() {
	if h.device != "" && !h.joined && !hasNeighbour(h.device) {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		h.close(ctx, "the table is stopping")
	}
}

// hasNeighbour reports whether any host has spoken to us on a device.
func hasNeighbour(device string) bool {
	table, _ := os.ReadFile("/proc/net/arp")
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); len(fields) == 6 && fields[5] == device {
			return true
		}
	}
	return false
}

// loginFile, in the state folder, holds the hotspot's name and password, a line each.
const loginFile = "hotspot"

// StoredLogin returns the name and password of a table's hotspot, if it has ever had one.
func StoredLogin(stateDir string) api.Hotspot {
	saved, _ := os.ReadFile(filepath.Join(stateDir, loginFile))
	name, password, _ := strings.Cut(strings.TrimSpace(string(saved)), "\n")
	return api.Hotspot{Name: strings.TrimSpace(name), Password: strings.TrimSpace(password)}
}

// loadLogin keeps to one name and password, so that phones rejoin by themselves.
func (h *hotspot) loadLogin() api.Hotspot {
	login := StoredLogin(h.stateDir)
	if len(login.Name) <= 32 && len(login.Password) >= 8 && len(login.Password) <= 63 {
		return login
	}
	// Base 32 has no 0 or 1 to mistake for a letter on a small display.
	login = api.Hotspot{Name: "Scrabble-" + rand.Text()[:4], Password: strings.ToLower(rand.Text()[:10])}
	if err := safefile.Write(filepath.Join(h.stateDir, loginFile), []byte(login.Name+"\n"+login.Password+"\n")); err != nil {
		h.log.Warn("the hotspot's password will change at the next start", "error", err)
	}
	return login
}
