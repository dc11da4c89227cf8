// Package limit holds what each client of a server may use: a rate of events, and a number of connections.
package limit

import (
	"maps"
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Rate keeps a token bucket for each key, such as an address or a user. It is safe for concurrent use.
//
// The buckets are x/time/rate's. That package has no keyed form, and the libraries that add one either start a
// goroutine to sweep it or cannot look at a bucket without taking from it.
type Rate struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter // a full one may be absent
}

// NewRate allows each key burst events at once, and one more each time that every passes.
func NewRate(every time.Duration, burst int) *Rate {
	return &Rate{every: every, burst: burst, buckets: map[string]*rate.Limiter{}}
}

// Allow reports whether key may have an event now, and counts it if so.
func (r *Rate) Allow(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.buckets[key] == nil {
		maps.DeleteFunc(r.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(r.burst) })
		r.buckets[key] = rate.NewLimiter(rate.Every(r.every), r.burst)
	}
	return r.buckets[key].Allow()
}

// Exhausted reports whether Allow would refuse key now. It counts nothing.
func (r *Rate) Exhausted(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.buckets[key] != nil && r.buckets[key].Tokens() < 1
}

// Host returns an address without its port, or unchanged if it has none.
func Host(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}
