package mqtttest

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// FreeAddress returns a loopback HOST:PORT on which nothing listens, and which stays the test's own
// however often its server restarts. The port is below those that the kernel hands out, and its UDP
// twin is held to keep other tests off it.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", 20_000+rand.IntN(10_000))
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { claim.Close() })
		if !Listening(address) {
			return address
		}
	}
	t.Fatal("there is no free port")
	return ""
}

// Listening reports whether HOST:PORT takes a connection.
func Listening(address string) bool {
	conn, err := net.Dial("tcp", address)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
