package mqtt

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/url"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"
)

var (
	errNoAnswer = errors.New("the broker does not answer")
	errRefused  = errors.New("the broker refused the connection")
)

// A session is one connection by paho. Paho's own reconnection is not used:
// it queues what is stale by the time it is sent, and forgets subscriptions.
type session struct {
	paho paho.Client
	// ctx ends, with the cause, when the connection does.
	ctx  context.Context
	fail context.CancelCauseFunc
}

// Protocol levels. Both are MQTT 3.1.1, but a bridge is told of each message whether it was
// published to be retained, and is not sent its own.
const (
	plainLevel  = 4
	bridgeLevel = 0x80 | plainLevel
)

// connectAsBridge settles for a plain connection with a broker that knows no bridges.
func (e endpoint) connectAsBridge(ctx context.Context, options func() *paho.ClientOptions) (*session, error) {
	s, err := e.connect(ctx, options(), bridgeLevel)
	// Such a broker may refuse with any code, or just hang up.
	if fault, ok := errors.AsType[*net.OpError](err); err == nil || ok && fault.Op == "dial" {
		return s, err
	}
	return e.connect(ctx, options(), plainLevel)
}

func (e endpoint) connect(ctx context.Context, options *paho.ClientOptions, level uint) (*session, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, brokerTimeout, errNoAnswer)
	defer cancel()
	conn, err := e.dial(ctx)
	if err != nil {
		return nil, err
	}
	s := new(session)
	s.ctx, s.fail = context.WithCancelCause(context.Background())
	context.AfterFunc(s.ctx, func() { conn.Close() })
	defer context.AfterFunc(ctx, func() { s.fail(context.Cause(ctx)) })()

	s.paho = paho.NewClient(options.AddBroker("tcp://broker").
		SetCustomOpenConnectionFn(func(*url.URL, paho.ClientOptions) (net.Conn, error) { return conn, nil }).
		SetProtocolVersion(level).SetUsername(e.user).SetPassword(e.password).
		SetAutoReconnect(false).SetKeepAlive(keepAlive).SetPingTimeout(brokerTimeout).SetWriteTimeout(brokerTimeout).
		SetMaxIncomingPacketSize(maxIncomingSize).
		SetConnectionLostHandler(func(_ paho.Client, err error) { s.fail(err) }))
	if err := s.await(s.paho.Connect()); err != nil {
		return nil, err
	}
	// At a refusal whose code it does not know, paho closes the connection and reports success.
	if conn.SetReadDeadline(time.Time{}) != nil {
		s.fail(errRefused)
		return nil, errRefused
	}
	return s, nil
}

// await waits for the broker, and ends the session if it fails.
func (s *session) await(token paho.Token) error {
	select {
	case <-token.Done():
		if token.Error() != nil {
			s.fail(token.Error())
		}
	case <-time.After(brokerTimeout):
		s.fail(errNoAnswer)
	case <-s.ctx.Done():
	}
	return context.Cause(s.ctx)
}

// send uses QoS 0. Sessions are clean, so a higher one would send nothing
// again, and its acknowledgements would delay replies behind Nagle's algorithm.
func (s *session) send(m outgoing) {
	if s.ctx.Err() == nil {
		_ = s.await(s.paho.Publish(m.topic, 0, m.retain, m.payload)) // a failure ends the session
	}
}

// leave says goodbye, so that the broker drops the will.
func (s *session) leave() {
	s.paho.Disconnect(uint(closeTimeout.Milliseconds()))
	s.fail(net.ErrClosed)
}

func randomID() string { return "scrabbletron" + rand.Text()[:11] } // 23 bytes is all that a broker must accept
