package mqtt

import (
	"errors"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"time"

	mochi "github.com/mochi-mqtt/server/v2"
	"github.com/mochi-mqtt/server/v2/packets"
	"golang.org/x/time/rate"

	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
)

var errFull = errors.New("The table has too many connections. Close a page, and try again.")

// A broker is the embedded broker. It owns every connection, and lets mochi
// speak the protocol on it. Mochi's Serve and Close are never called: the first
// only starts timers for what is not used here, and the second can deadlock.
type broker struct {
	server  *mochi.Server
	prefix  string
	keeper  *seats.Keeper
	log     *slog.Logger
	command func(from seats.Identity, payload []byte)

	connections *limit.Connections

	// order makes retaining and delivering a message one step, and sending a
	// new subscriber what is retained another. Nothing waits while it is held.
	order     sync.Mutex
	followers int // how many subscriptions the daemon itself has made

	mu     sync.Mutex
	peers  map[*peer]struct{}
	serial int
	closed bool
}

// A peer is one connection to the embedded broker.
type peer struct {
	outbox
	id      string
	host    string
	packets *rate.Limiter
	release func() // frees its place among broker.connections
	ordered bool   // its reading goroutine holds broker.order

	// Set at login, under broker.mu.
	loggedIn bool
	who      seats.Identity
	rights   rights
}

func newBroker(prefix string, keeper *seats.Keeper, log *slog.Logger, command func(seats.Identity, []byte)) (*broker, error) {
	can := mochi.NewDefaultServerCapabilities()
	can.MaximumMessageExpiryInterval = 0
	can.MaximumSessionExpiryInterval = 0
	can.MaximumPacketSize = maxPacketSize
	can.MaximumClientWritesPending = maxQueued
	can.TopicAliasMaximum = 0 // mochi checks access before it resolves an alias
	can.SharedSubAvailable = 0
	b := &broker{prefix: prefix, keeper: keeper, log: log, command: command, peers: map[*peer]struct{}{}}
	b.connections = limit.NewConnections(maxConnections, maxPerAddress)
	// Mochi's log would quote whole packets, racks and passwords included.
	b.server = mochi.New(&mochi.Options{Capabilities: can, InlineClient: true, Logger: slog.New(slog.DiscardHandler)})
	return b, b.server.AddHook(&gate{broker: b}, nil)
}

// publish never waits: at QoS 0 mochi only queues for each subscriber.
func (b *broker) publish(topic string, payload []byte, retain bool) {
	b.order.Lock()
	defer b.order.Unlock()
	if err := b.server.Publish(b.prefix+topic, payload, retain, 0); err != nil {
		b.log.Error("cannot publish", "topic", topic, "err", err)
	}
}

// admit makes room for a connection from host, if there is any. The caller must serve it.
func (b *broker) admit(conn net.Conn, host string) (*peer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, net.ErrClosed
	}
	release, admitted := b.connections.Acquire(host)
	if !admitted {
		return nil, errFull
	}
	b.serial++
	p := &peer{id: strconv.Itoa(b.serial), host: host, packets: rate.NewLimiter(phonePacketRate, 2*phonePacketRate)}
	p.Conn, p.release = conn, release
	p.limit.Store(maxUnread)
	b.peers[p] = struct{}{}
	return p, nil
}

// count counts chosen peers. The caller holds b.mu.
func (b *broker) count(chosen func(*peer) bool) int {
	n := 0
	for p := range b.peers {
		if chosen(p) {
			n++
		}
	}
	return n
}

// serve speaks MQTT with p until it goes.
func (b *broker) serve(p *peer) {
	defer func() {
		if recover() != nil {
			b.log.Warn("dropped a client that the broker could not understand", "from", p.host)
		}
		b.endOrdered(p)
		b.forget(p)
	}()
	_ = p.SetDeadline(time.Now().Add(loginTimeout)) // a dead connection fails the first read anyway
	_ = b.server.EstablishConnection("table", p)    // how a client left is its own affair
}

// forget also clears up after mochi, which keeps a client that went before its login was acknowledged.
func (b *broker) forget(p *peer) {
	if client, ok := b.server.Clients.Get(p.id); ok {
		b.server.UnsubscribeClient(client)
		b.server.Clients.Delete(p.id)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.peers, p)
	p.release()
}

func (b *broker) endOrdered(p *peer) {
	if p.ordered {
		p.ordered = false
		b.order.Unlock()
	}
}

func (b *broker) follow(topic string, listener func([]byte)) {
	b.order.Lock()
	defer b.order.Unlock()
	b.followers++
	handler := func(_ *mochi.Client, _ packets.Subscription, pk packets.Packet) { listener(pk.Payload) }
	if err := b.server.Subscribe(b.prefix+topic, b.followers, handler); err != nil {
		b.log.Error("cannot subscribe", "topic", topic, "err", err)
	}
}

// accept serves a listener until it is closed.
func (b *broker) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(firstRetry) // out of file handles, most likely
			continue
		}
		capBuffer(conn)
		if p, err := b.admit(conn, hostOf(conn.RemoteAddr().String())); err != nil {
			conn.Close()
		} else {
			go b.serve(p)
		}
	}
}

// drop ends the chosen connections.
func (b *broker) drop(chosen func(*peer) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for p := range b.peers {
		if chosen(p) {
			p.abort()
		}
	}
}

func (b *broker) close() {
	b.mu.Lock()
	b.closed = true
	watched := b.count(func(p *peer) bool { return p.loggedIn }) > 0
	b.mu.Unlock()
	if watched {
		time.Sleep(firstRetry) // mochi cannot say when the last status has been written
	}
	b.drop(func(*peer) bool { return true })
}

func capBuffer(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the default works too
	}
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil && host != "" {
		return host
	}
	return "unknown"
}
