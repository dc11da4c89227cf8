// Package network makes the dashboard findable. It follows the machine's
// address, answers for the table by mDNS, and has NetworkManager open a Wi-Fi
// hotspot when there is no other network.
package network

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Options say what to offer. With a dashboard on loopback nothing is sent to
// any network, whatever they say.
type Options struct {
	Dashboard netip.AddrPort // where it listens
	Table     string
	MDNS      bool
	Hotspot   bool
	StateDir  string // keeps the hotspot's name and password
	Log       *slog.Logger
}

// Reach is how a phone gets to the dashboard.
type Reach struct {
	URL     string      // empty with no network
	Hotspot api.Hotspot // zero unless the phone must join it first
}

// timing holds the intervals of a watch, so that tests can shorten them.
type timing struct {
	poll    time.Duration
	probe   time.Duration // for another host to claim our mDNS name
	offline time.Duration // with no network, before the hotspot opens
	unused  time.Duration // before a hotspot that nobody joined gives the radio back
}

var usual = timing{poll: 2 * time.Second, probe: time.Second, offline: 45 * time.Second, unused: 10 * time.Minute}

// Watch calls changed at the start and whenever the way to the dashboard changes, until ctx ends.
func Watch(ctx context.Context, opts Options, changed func(Reach)) {
	watch(ctx, opts, usual, changed)
}

func watch(ctx context.Context, opts Options, times timing, changed func(Reach)) {
	bound, port := opts.Dashboard.Addr().Unmap(), opts.Dashboard.Port()
	if bound.IsLoopback() {
		changed(Reach{URL: dashboardURL(bound, port)})
		<-ctx.Done()
		return
	}
	var spot *hotspot
	// A dashboard that is tied to one address could not be reached through a hotspot.
	if opts.Hotspot && bound.IsUnspecified() {
		spot = newHotspot(ctx, opts, times)
		defer spot.leave()
	}
	responder := &responder{opts: opts, probe: times.probe}
	defer responder.stop()

	for last := (Reach{URL: "not yet told"}); ; {
		links := currentLinks(bound)
		reach := choose(links, spot, bound, port)
		if reach != last {
			changed(reach)
			last = reach
		}
		if opts.MDNS {
			responder.follow(ctx, links)
		}
		if spot != nil {
			spot.follow(ctx, links)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(times.poll):
		}
	}
}

func choose(links []link, spot *hotspot, bound netip.Addr, port uint16) Reach {
	if !bound.IsUnspecified() {
		return Reach{URL: dashboardURL(bound, port)}
	}
	if i := slices.IndexFunc(links, spot.carries); i >= 0 {
		return Reach{dashboardURL(links[i].addr, port), spot.login}
	}
	if len(links) > 0 {
		return Reach{URL: dashboardURL(links[0].addr, port)}
	}
	return Reach{}
}

func dashboardURL(addr netip.Addr, port uint16) string {
	return "http://" + strings.TrimSuffix(netip.AddrPortFrom(addr, port).String(), ":80")
}

// A link is a network that a phone could share.
type link struct {
	iface net.Interface
	addr  netip.Addr
}

// currentLinks lists Wi-Fi first, since that is what phones are on.
func currentLinks(bound netip.Addr) []link {
	var links []link
	ifaces, _ := net.Interfaces() // none, if they cannot be listed
	for _, iface := range ifaces {
		if iface.Flags&net.FlagRunning == 0 || virtual(iface) {
			continue
		}
		addrs, _ := iface.Addrs()
		for _, a := range addrs {
			prefix, _ := netip.ParsePrefix(a.String())
			if addr := prefix.Addr(); addr.Is4() && addr.IsGlobalUnicast() && (bound.IsUnspecified() || addr == bound) {
				links = append(links, link{iface, addr})
				break
			}
		}
	}
	wired := func(l link) int {
		if strings.HasPrefix(l.iface.Name, "wl") {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(wired(a), wired(b)) })
	return links
}

// virtual knows loopback, VPNs and the bridges of containers.
func virtual(iface net.Interface) bool {
	return iface.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 ||
		slices.ContainsFunc([]string{"docker", "br-", "virbr", "veth", "podman", "lxc"}, func(prefix string) bool {
			return strings.HasPrefix(iface.Name, prefix)
		})
}
