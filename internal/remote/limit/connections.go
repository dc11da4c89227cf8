package limit

import (
	"io"
	"net"
	"sync"
)

// Connections caps the open connections, in all and from each host. It is safe for concurrent use.
//
// netutil.LimitListener has no cap for a host, and leaves a client past its limit waiting instead of refusing it.
type Connections struct {
	maxTotal, maxPerHost int

	mu     sync.Mutex
	total  int
	byHost map[string]int
}

// NewConnections allows total connections, of which perHost may come from one host.
func NewConnections(total, perHost int) *Connections {
	return &Connections{maxTotal: total, maxPerHost: perHost, byHost: map[string]int{}}
}

// Acquire counts a connection from host, unless that would pass a cap. If ok, the caller must call release when the
// connection ends; further calls do nothing.
func (c *Connections) Acquire(host string) (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.total >= c.maxTotal || c.byHost[host] >= c.maxPerHost {
		return nil, false
	}
	c.total++
	c.byHost[host]++
	return sync.OnceFunc(func() { c.release(host) }), true
}

func (c *Connections) release(host string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total--
	c.byHost[host]--
	if c.byHost[host] == 0 {
		delete(c.byHost, host)
	}
}

// Listener returns a listener whose connections count until they are closed. One past a cap is sent refusal, which
// must fit a socket's buffer, and is closed.
func (c *Connections) Listener(inner net.Listener, refusal string) net.Listener {
	return &listener{inner, c, refusal}
}

type listener struct {
	net.Listener
	connections *Connections
	refusal     string
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if release, ok := l.connections.Acquire(Host(conn.RemoteAddr().String())); ok {
			return &countedConn{conn, release}, nil
		}
		_, _ = io.WriteString(conn, l.refusal) // into an empty buffer, so it cannot block
		conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

// CloseWrite lets net/http get a refusal to a client that is still uploading.
func (c *countedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
