package mqtt

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

var errUnread = errors.New("the client has left too much unread")

// An outbox is a connection whose Write never waits. What a client leaves unread
// is then limited in bytes; mochi limits it only in messages, of any size.
type outbox struct {
	net.Conn
	limit atomic.Int64

	mu      sync.Mutex
	waiting []byte
	unread  int64         // waiting, and being written
	drained chan struct{} // nil unless a goroutine is writing, which then closes it
}

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unread += int64(len(p)); o.unread > o.limit.Load() {
		o.abort()
		return 0, errUnread
	}
	o.waiting = append(o.waiting, p...)
	if o.drained == nil {
		o.drained = make(chan struct{})
		go o.drain()
	}
	return len(p), nil
}

func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) > 0 {
		next := o.waiting
		o.waiting = nil
		o.mu.Unlock()
		if _, err := o.Conn.Write(next); err != nil {
			o.abort()
		}
		o.mu.Lock()
		o.unread -= int64(len(next))
	}
	close(o.drained)
	o.drained = nil
}

// Close gives what is waiting, such as the reason for a refusal, a moment to be sent.
func (o *outbox) Close() error {
	o.mu.Lock()
	drained := o.drained
	o.mu.Unlock()
	if drained != nil {
		select {
		case <-drained:
		case <-time.After(closeTimeout):
		}
	}
	return o.Conn.Close()
}

// abort closes the connection at once.
func (o *outbox) abort() { o.Conn.Close() }
