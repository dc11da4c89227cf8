package web

import (
	"io"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// The sizes of what is sent, in bytes.
const (
	maxHeaderSize   = 16 << 10
	maxJSONSize     = 64 << 10
	maxRecordSize   = 48 << 10 // leaves room for its escapes in a command
	maxGameSize     = 2 << 20  // a record and its cropped photo
	maxPhotoSize    = camera.MaxFrameBytes
	maxWordListSize = lexicon.MaxFileSize
)

// The limits on clients. A WebSocket is a connection here too.
const (
	maxConnections    = 512
	maxPerAddress     = 96
	requestsPerSecond = 30 // to the API from one address, and four times that at once

	headerTimeout = 10 * time.Second
	bodyTimeout   = time.Minute
	idleTimeout   = 30 * time.Second
	gateTimeout   = 5 * time.Second
)

// A gate lets a few calls through at a time.
type gate chan struct{}

func newGate(width int) gate { return make(gate, width) }

func (g gate) around(answer func(*call) error) func(*call) error {
	return func(c *call) error {
		select {
		case g <- struct{}{}:
			defer func() { <-g }()
			return answer(c)
		case <-time.After(gateTimeout):
			return refuse(http.StatusServiceUnavailable, "The table is busy with another request. Try again in a moment.")
		case <-c.Context().Done():
			return c.Context().Err()
		}
	}
}

// A pace limits each address's requests.
type pace struct {
	mu        sync.Mutex
	byAddress map[string]*rate.Limiter
}

func newPace() *pace { return &pace{byAddress: map[string]*rate.Limiter{}} }

func (p *pace) allow(remote string) bool {
	const burst = 4 * requestsPerSecond
	address := hostOf(remote)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byAddress[address] == nil {
		maps.DeleteFunc(p.byAddress, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= burst })
		p.byAddress[address] = rate.NewLimiter(requestsPerSecond, burst)
	}
	return p.byAddress[address].Allow()
}

// A doorman is a listener that turns away connections beyond the limits, rather than leave them waiting.
type doorman struct {
	net.Listener

	mu        sync.Mutex
	all       int
	byAddress map[string]int
}

func limitConnections(listener net.Listener) net.Listener {
	return &doorman{Listener: listener, byAddress: map[string]int{}}
}

func (d *doorman) Accept() (net.Conn, error) {
	const full = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" +
		"The table has too many connections. Close a page, and try again.\n"
	for {
		conn, err := d.Listener.Accept()
		if err != nil {
			return nil, err
		}
		address := hostOf(conn.RemoteAddr().String())
		if d.count(address, 1) {
			return &admitted{conn, sync.OnceFunc(func() { d.count(address, -1) })}, nil
		}
		_, _ = io.WriteString(conn, full) // into an empty buffer, so it cannot block
		conn.Close()
	}
}

// count adds to an address's connections, unless that would pass a limit.
func (d *doorman) count(address string, n int) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.all+n > maxConnections || d.byAddress[address]+n > maxPerAddress {
		return false
	}
	d.all += n
	if d.byAddress[address] += n; d.byAddress[address] == 0 {
		delete(d.byAddress, address)
	}
	return true
}

type admitted struct {
	net.Conn
	leave func()
}

func (a *admitted) Close() error {
	a.leave()
	return a.Conn.Close()
}

// CloseWrite lets net/http get a refusal to a client that is still uploading.
func (a *admitted) CloseWrite() error {
	if tcp, ok := a.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
