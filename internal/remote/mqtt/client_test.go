package mqtt

import (
	"context"
	"net"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func TestAConnectionLostWhileSubscribingIsReported(t *testing.T) {
	f := serve(t)
	var conn net.Conn
	heard := make(chan string, 64)
	cut := func(Message) {
		heard <- "message"
		conn.Close()
	}
	c := newClient(endpoint{dial: func(context.Context) (_ net.Conn, err error) {
		conn, err = net.Dial("tcp", f.Addr().String())
		return conn, err
	}}, ClientOptions{
		Prefix:    prefix,
		Subscribe: map[string]func(Message){api.TopicStatus: cut, "absent/1": cut, "absent/2": cut, "absent/3": cut},
		Connected: func(up bool) { heard <- map[bool]string{true: "up", false: "down"}[up] },
	})
	c.start()
	defer c.Close()
	for range 3 {
		for _, want := range []string{"up", "message", "down"} {
			if got := <-heard; got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}
