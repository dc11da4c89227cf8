package network

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/mdns/v2"

	"github.com/scrabbletron/scrabbletron/internal/testkit/nstest"
)

var quick = timing{
	poll: 5 * time.Millisecond, probe: 200 * time.Millisecond, offline: 20 * time.Millisecond, unused: time.Hour,
}

// newPi lays out a machine with an idle radio, an idle Ethernet port and a container bridge.
func newPi(t *testing.T) Options {
	nstest.Do(t, "ip link add eth0 type veth peer name wlan0", "ip link add docker0 type veth peer name veth1",
		"ip address add 172.17.0.1/16 dev docker0",
		"ip link set eth0 up", "ip link set wlan0 up", "ip link set docker0 up", "ip link set veth1 up")
	fakes, _ := filepath.Abs("testdata")
	t.Setenv("PATH", fakes+":"+os.Getenv("PATH"))
	t.Setenv("NM", t.TempDir())
	return Options{Dashboard: netip.MustParseAddrPort("[::]:8080"), StateDir: t.TempDir(), Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
}

func nmFile(name string) string { return filepath.Join(os.Getenv("NM"), name) }

// start returns a function that holds the next change to a URL, and one that stops watching.
func start(t *testing.T, opts Options, times timing) (next func(url string) Reach, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	changes := make(chan Reach, 100)
	var running sync.WaitGroup
	running.Go(func() { watch(ctx, opts, times, func(r Reach) { changes <- r }) })
	t.Cleanup(running.Wait)
	return func(url string) (r Reach) {
		t.Helper()
		select {
		case r = <-changes:
		case <-time.After(time.Minute):
			t.Fatalf("no change to %q", url)
		}
		if r.URL != url {
			t.Fatalf("the address is %q, want %q", r.URL, url)
		}
		return r
	}, func() { cancel(); running.Wait() }
}

func TestAddressFollowsTheNetwork(t *testing.T) {
	nstest.Run(t, func() {
		next, _ := start(t, newPi(t), quick)
		next("")
		nstest.Do(t, "ip address add 169.254.3.4/16 dev eth0", "ip address add 192.168.2.5/24 dev eth0")
		next("http://192.168.2.5:8080")
		nstest.Do(t, "ip address add 192.168.1.23/24 dev wlan0")
		next("http://192.168.1.23:8080")
		nstest.Do(t, "ip address flush dev wlan0")
		next("http://192.168.2.5:8080")
		nstest.Do(t, "ip link set eth0 down")
		next("")
	})
}

func TestHotspotStandsInForAMissingNetwork(t *testing.T) {
	nstest.Run(t, func() {
		opts := newPi(t)
		opts.Hotspot = true
		next, stop := start(t, opts, quick)
		next("")
		login := next("http://10.42.0.1:8080").Hotspot
		profile, _ := os.ReadFile(nmFile("profile"))
		if len(login.Password) < 8 || !strings.Contains(string(profile), "ssid "+login.Name+" ") || !strings.Contains(string(profile), ".psk "+login.Password+"\n") {
			t.Fatalf("the display would show %v for %s", login, profile)
		}

		nstest.Do(t, "ip address add 192.168.2.5/24 dev eth0")
		if r := next("http://192.168.2.5:8080"); r.Hotspot.Name != "" {
			t.Errorf("with a cable in, %v is still offered", r.Hotspot)
		}
		nstest.Do(t, "ip address flush dev eth0")
		next("")
		next("http://10.42.0.1:8080")

		t.Log("a phone joins; neither a restart nor a cable cuts it off")
		nstest.Do(t, "ip neighbour add 10.42.0.77 lladdr 02:00:00:00:00:77 dev wlan0")
		stop()
		nstest.Do(t, "ip address add 192.168.2.5/24 dev eth0")
		next, stop = start(t, opts, quick)
		if again := next("http://10.42.0.1:8080").Hotspot; again != login {
			t.Errorf("the login changed from %v to %v", login, again)
		}
		stop()
		h := newHotspot(t.Context(), opts, timing{}) // every wait has run out
		h.follow(t.Context(), currentLinks(netip.IPv4Unspecified()))
		if _, err := os.Stat(nmFile("active")); err != nil || h.device != "wlan0" {
			t.Error("the hotspot closed under a phone")
		}
	})
}

func TestUnusedHotspotGivesWayToALateRouter(t *testing.T) {
	nstest.Run(t, func() {
		opts, times := newPi(t), quick
		opts.Hotspot, times.unused = true, 10*time.Millisecond
		next, _ := start(t, opts, times)
		next("")
		next("http://10.42.0.1:8080")
		nstest.Do(t, "touch "+nmFile("home"))
		next("http://192.168.1.23:8080")
	})
}

func TestHotspotIsNotOfferedOnceTheRadioJoinsANetwork(t *testing.T) {
	nstest.Run(t, func() {
		opts := newPi(t)
		opts.Hotspot = true
		next, _ := start(t, opts, quick)
		next("")
		next("http://10.42.0.1:8080")
		nstest.Do(t, "touch "+nmFile("home"), "ip address add 192.168.1.23/24 dev wlan0", "ip address delete 10.42.0.1/24 dev wlan0")
		if r := next("http://192.168.1.23:8080"); r.Hotspot.Name != "" {
			t.Errorf("%v is still offered", r.Hotspot)
		}
	})
}

func TestHotspotSaysWhyItCannotOpen(t *testing.T) {
	nstest.Run(t, func() {
		h := newHotspot(t.Context(), newPi(t), timing{})
		for _, c := range [][2]string{{"blocked", "country"}, {"denied", "Insufficient privileges"}} {
			nstest.Do(t, "touch "+nmFile(c[0]))
			if h.follow(t.Context(), nil); !strings.Contains(h.lastFailure, c[1]) || h.device != "" {
				t.Errorf("when %s: %q", c[0], h.lastFailure)
			}
			nstest.Do(t, "rm "+nmFile(c[0]))
		}
		if h.follow(t.Context(), nil); h.device != "wlan0" {
			t.Fatalf("it did not recover: %s", h.lastFailure)
		}
		h.leave()
		if _, err := os.Stat(nmFile("profile")); err == nil {
			t.Error("an unused hotspot outlived the table")
		}
	})
}

func TestLoopbackDashboardStaysOffTheNetwork(t *testing.T) {
	nstest.Run(t, func() {
		opts := newPi(t)
		opts.Dashboard, opts.MDNS, opts.Hotspot = netip.MustParseAddrPort("127.0.0.1:80"), true, true
		synctest.Test(t, func(t *testing.T) { // so the hours pass at once
			next, _ := start(t, opts, usual)
			next("http://127.0.0.1")
			time.Sleep(time.Hour)
			nstest.Do(t, "ip address add 192.168.1.23/24 dev wlan0")
			time.Sleep(time.Hour)
			if _, err := os.Stat(nmFile("profile")); err == nil {
				t.Error("a hotspot was made")
			}
			if sockets, _ := os.ReadFile("/proc/net/udp"); strings.Count(string(sockets), "\n") != 1 {
				t.Errorf("UDP sockets are open:\n%s", sockets)
			}
		})
	})
}

func TestMDNSAnswersUnderAFreeName(t *testing.T) {
	nstest.Run(t, func() {
		opts, times := newPi(t), quick
		opts.Table, opts.MDNS, times.probe = "Club_1", true, 3*time.Second
		nstest.Do(t, "ip address add 192.168.1.23/24 dev wlan0")
		for len(currentLinks(netip.IPv4Unspecified())) == 0 {
			time.Sleep(quick.poll)
		}
		links := currentLinks(netip.IPv4Unspecified())
		other, err := listen(links, mdns.WithLocalNames("scrabbletron-club-1.local"), mdns.WithLocalAddress(net.IPv4(192, 168, 1, 99)))
		if err != nil {
			t.Fatal(err)
		}
		defer other.Close()
		next, _ := start(t, opts, times)
		next("http://192.168.1.23:8080")

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, addr, err := other.QueryAddr(ctx, "scrabbletron-club-1-2.local"); err != nil || addr.Unmap() != links[0].addr {
			t.Fatalf("the name leads to %v, %v", addr, err)
		}
		found := make(chan mdns.ServiceEvent, 10)
		other.OnServiceDiscovered(func(e mdns.ServiceEvent) { found <- e })
		if err := other.Browse(ctx, "_http._tcp"); err != nil {
			t.Fatal(err)
		}
		select {
		case e := <-found:
			if e.Instance.Port != 8080 || e.Addr.Unmap() != links[0].addr {
				t.Errorf("browsing found %+v", e)
			}
		case <-ctx.Done():
			t.Error("browsing found nothing")
		}
	})
}
