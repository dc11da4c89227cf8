package network

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pion/mdns/v2"
	"golang.org/x/net/ipv4"
)

// A responder answers mDNS questions for the table's name and its dashboard.
type responder struct {
	opts  Options
	probe time.Duration
	links []link
	conn  *mdns.Conn
}

// follow starts afresh when the links change, because a responder is tied to its interfaces.
func (r *responder) follow(ctx context.Context, links []link) {
	if slices.EqualFunc(links, r.links, func(a, b link) bool { return a.iface.Index == b.iface.Index && a.addr == b.addr }) {
		return
	}
	r.stop()
	if r.links = links; len(links) == 0 {
		return
	}
	name, err := r.freeName(ctx)
	if err == nil {
		r.conn, err = listen(links, mdns.WithLocalNames(name+".local"), mdns.WithService(mdns.ServiceInstance{
			Instance: name,
			Service:  "_http._tcp",
			Port:     r.opts.Dashboard.Port(),
			Text:     []mdns.TXTEntry{mdns.NewTXTString("path", "/"), mdns.NewTXTString("table", r.opts.Table)},
		}))
	}
	if err != nil {
		r.opts.Log.Warn("the table cannot be found by name on this network", "error", err)
		return
	}
	r.opts.Log.Info("answering by mDNS", "name", name+".local")
}

func (r *responder) stop() {
	if r.conn != nil {
		_ = r.conn.Close()
		r.conn = nil
	}
}

// freeName numbers the name past those that other hosts answer to. This host's
// own Avahi may answer too, which does no harm: it gives the same address.
func (r *responder) freeName(ctx context.Context) (string, error) {
	asker, err := listen(r.links)
	if err != nil {
		return "", err
	}
	defer asker.Close()
	base := hostName(r.opts.Table)
	for n, name := 2, base; n < 30; n, name = n+1, fmt.Sprintf("%s-%d", base, n) {
		probeCtx, cancel := context.WithTimeout(ctx, r.probe)
		_, addr, err := asker.QueryAddr(probeCtx, name+".local")
		cancel()
		if err != nil || slices.ContainsFunc(r.links, func(l link) bool { return l.addr == addr.Unmap() }) {
			return name, nil
		}
	}
	return "", fmt.Errorf("too many hosts are called %s; give each table its own --table", base)
}

var notInHostNames = regexp.MustCompile(`[^a-z0-9]+`)

// hostName is "scrabbletron" for a table with no name of its own.
func hostName(table string) string {
	name := notInHostNames.ReplaceAllString(strings.ToLower("scrabbletron-"+table), "-")
	return strings.TrimRight(name[:min(len(name), 58)], "-")
}

func listen(links []link, options ...mdns.ServerOption) (*mdns.Conn, error) {
	group, err := net.ResolveUDPAddr("udp4", mdns.DefaultAddressIPv4)
	if err != nil {
		return nil, err
	}
	// Go shares the port of a multicast address, so this sits beside Avahi.
	socket, err := net.ListenUDP("udp4", group)
	if err != nil {
		return nil, err
	}
	var ifaces []net.Interface
	for _, l := range links {
		ifaces = append(ifaces, l.iface)
	}
	conn, err := mdns.NewServer(ipv4.NewPacketConn(socket), nil, append(options, mdns.WithInterfaces(ifaces...))...)
	if err != nil {
		_ = socket.Close()
	}
	return conn, err
}
