package mqtt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"
	"github.com/eclipse/paho.mqtt.golang/packets"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

var errBehind = errors.New("the broker is not keeping up")

// A Message is one delivery to a subscriber.
type Message struct {
	Topic    string // without the client's Prefix
	Payload  []byte
	Retained bool // it was stored before the subscription was made
}

// ClientOptions say what a Client listens to.
type ClientOptions struct {
	// Prefix goes before every topic and filter.
	Prefix string
	// Subscribe has a handler for each filter. They are called one at a time, in order, and must not block.
	Subscribe map[string]func(Message)
	// Connected, if set, is told of a connection before its first message, and of its loss after the last.
	Connected func(up bool)
	// Failed, if set, is told of each attempt that made no connection, and whether the broker refused the login.
	Failed func(loginRefused bool)
	Log    *slog.Logger

	id     string // random if empty
	status string // a topic that says whether this client is online
	// onStatus hears that topic from just after this client has said online.
	onStatus func(Message)
	// repeated is a retained topic that is published again each repeatEvery. A cluster that is losing a node can
	// drop a message without ending the connection of either its sender or its subscriber.
	repeated    string
	repeatEvery time.Duration
	// bridge asks the broker to mark as Retained also what is delivered as it is stored.
	bridge bool
}

// A Client stays connected to a broker for as long as it is open. After each
// connection it subscribes, and publishes again all that it has retained.
type Client struct {
	ClientOptions
	endpoint endpoint
	stop     context.CancelFunc
	done     chan struct{}
	handling sync.Mutex

	mu       sync.Mutex
	retained []outgoing // in the order of their first publication
	unsent   chan outgoing
	session  *session // nil while offline
}

type outgoing struct {
	topic   string
	payload []byte
	retain  bool
}

// Decoded adapts a listener for values to JSON payloads. What does not decode is dropped.
func Decoded[T any](listener func(T)) func(payload []byte) {
	return func(payload []byte) {
		var value T
		if json.Unmarshal(payload, &value) == nil {
			listener(value)
		}
	}
}

// Dial returns a client of a broker on the network. It fails only for a
// malformed Remote: a broker that is absent is tried again until Close.
func Dial(remote Remote, options ClientOptions) (*Client, error) {
	e, err := remote.endpoint()
	if err != nil {
		return nil, err
	}
	c := newClient(e, options)
	c.start()
	return c, nil
}

func newClient(e endpoint, options ClientOptions) *Client {
	options.id = cmp.Or(options.id, randomID())
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if options.Connected == nil {
		options.Connected = func(bool) {}
	}
	return &Client{ClientOptions: options, endpoint: e}
}

func (c *Client) start() {
	ctx, stop := context.WithCancel(context.Background())
	c.stop, c.done = stop, make(chan struct{})
	go c.run(ctx)
}

// Publish never blocks. It reports whether the client is connected: while it
// is not, a retained message waits for the connection and any other is dropped.
func (c *Client) Publish(topic string, payload []byte, retain bool) bool {
	m := outgoing{c.Prefix + topic, payload, retain}
	if retain {
		c.remember(m)
	}
	return c.enqueue(m)
}

func (c *Client) remember(m outgoing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.retained, func(old outgoing) bool { return old.topic == m.topic }); i >= 0 {
		c.retained[i] = m
	} else {
		c.retained = append(c.retained, m)
	}
}

// repeat queues under the lock, so that it cannot put an older payload after a newer. A full queue can do without.
func (c *Client) repeat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.retained, func(m outgoing) bool { return m.topic == c.repeated }); i >= 0 {
		select {
		case c.unsent <- c.retained[i]:
		default:
		}
	}
}

func (c *Client) enqueue(m outgoing) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session == nil {
		return false
	}
	select {
	case c.unsent <- m:
		return true
	default:
		c.session.fail(errBehind)
		return false
	}
}

// Close sends what is waiting, if the broker takes it promptly, and disconnects.
func (c *Client) Close() {
	if c.stop != nil {
		c.stop()
		<-c.done
	}
}

func (c *Client) run(ctx context.Context) {
	defer close(c.done)
	pause, reported := firstRetry, ""
	for {
		began := time.Now()
		connected, err := c.converse(ctx)
		if ctx.Err() != nil {
			return
		}
		if !connected && c.Failed != nil {
			c.Failed(errors.Is(err, packets.ErrorRefusedBadUsernameOrPassword) ||
				errors.Is(err, packets.ErrorRefusedNotAuthorised))
		}
		// A cause is logged once, whatever the local port that an error may name.
		if cause := err.Error()[strings.LastIndex(err.Error(), ":")+1:]; connected || cause != reported {
			c.Log.Warn("no connection to the broker; trying again", "broker", c.endpoint.name, "err", err)
			reported = cause
		}
		if connected && time.Since(began) > slowestRetry {
			pause = firstRetry
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause/2 + rand.N(pause/2)): // so that a hall's tables do not all return at once
			pause = min(2*pause, slowestRetry)
		}
	}
}

// converse is the life of one connection.
func (c *Client) converse(ctx context.Context) (connected bool, err error) {
	s, err := c.connect(ctx)
	if err != nil {
		return false, err
	}
	defer context.AfterFunc(ctx, func() { time.AfterFunc(closeTimeout, func() { s.fail(errNoAnswer) }) })()
	retained, unsent := c.attach(s)
	c.Connected(true)
	defer c.detach(s)

	for filter, handle := range c.Subscribe {
		if err := c.subscribe(s, filter, handle); err != nil {
			return false, err
		}
	}
	for _, m := range retained {
		s.send(m)
	}
	if c.announce(s, api.Online); c.onStatus != nil {
		if err := c.subscribe(s, c.status, c.onStatus); err != nil {
			return false, err
		}
	}
	c.Log.Info("connected to the broker", "broker", c.endpoint.name)
	for again := time.Tick(c.repeatEvery); ; {
		select {
		case m := <-unsent:
			s.send(m)
		case <-again:
			c.repeat()
		case <-s.ctx.Done():
			return true, context.Cause(s.ctx)
		case <-ctx.Done():
			for range len(unsent) {
				s.send(<-unsent)
			}
			c.announce(s, api.Offline)
			s.leave()
			return true, nil
		}
	}
}

func (c *Client) connect(ctx context.Context) (*session, error) {
	options := func() *paho.ClientOptions {
		options := paho.NewClientOptions().SetClientID(c.id)
		if c.status != "" {
			options.SetWill(c.status, api.Offline, 1, true)
		}
		return options
	}
	if c.bridge {
		return c.endpoint.connectAsBridge(ctx, options)
	}
	return c.endpoint.connect(ctx, options(), plainLevel)
}

// attach directs Publish to s, and returns what s must send first and afterwards.
func (c *Client) attach(s *session) (retained []outgoing, unsent chan outgoing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session, c.unsent = s, make(chan outgoing, maxQueued)
	return slices.Clone(c.retained), c.unsent
}

// detach ends s. None of its messages is handled once Connected has heard of that.
func (c *Client) detach(s *session) {
	s.fail(context.Canceled)
	c.mu.Lock()
	c.session, c.unsent = nil, nil
	c.mu.Unlock()
	c.handling.Lock()
	defer c.handling.Unlock()
	c.Connected(false)
}

func (c *Client) subscribe(s *session, filter string, handle func(Message)) error {
	token := s.paho.Subscribe(c.Prefix+filter, 0, func(_ paho.Client, m paho.Message) {
		c.handling.Lock()
		defer c.handling.Unlock()
		if s.ctx.Err() == nil {
			handle(Message{strings.TrimPrefix(m.Topic(), c.Prefix), m.Payload(), m.Retained()})
		}
	})
	if err := s.await(token); err != nil {
		return fmt.Errorf("subscribing to %s: %w", filter, err)
	}
	if token.(*paho.SubscribeToken).Result()[c.Prefix+filter] > 2 {
		c.Log.Warn("the broker does not let this user read a topic", "broker", c.endpoint.name, "topic", c.Prefix+filter)
	}
	return nil
}

func (c *Client) announce(s *session, status string) {
	if c.status != "" {
		s.send(outgoing{c.status, []byte(status), true})
	}
}
