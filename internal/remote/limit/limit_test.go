package limit

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestEachKeyHasItsOwnRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRate(time.Second, 2)
		if !r.Allow("a") || r.Exhausted("a") || !r.Allow("a") || !r.Exhausted("a") || r.Allow("a") {
			t.Error("want a burst of exactly 2")
		}
		if r.Exhausted("b") || !r.Allow("b") || r.Allow("a") {
			t.Error("one key changed another's allowance")
		}
		time.Sleep(time.Second)
		if !r.Allow("a") || r.Allow("a") {
			t.Error("want exactly one more after a second")
		}
		time.Sleep(2 * time.Second)
		r.Allow("c")
		if len(r.buckets) != 1 {
			t.Errorf("%d buckets are kept, want only the one in use", len(r.buckets))
		}
	})
}

func TestConnectionsAreCappedByHostAndInAll(t *testing.T) {
	c := NewConnections(3, 2)
	admits := func(host string) bool {
		_, ok := c.Acquire(host)
		return ok
	}
	release, _ := c.Acquire("a")
	if !admits("a") || admits("a") || !admits("b") || admits("c") {
		t.Error("want 2 from a host, and 3 in all")
	}
	release()
	release()
	if !admits("c") || admits("c") {
		t.Error("a connection released twice must free one place")
	}
}
