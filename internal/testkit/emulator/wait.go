package emulator

import (
	"testing"
	"time"
)

// Eventually waits for check to return nil, and fails the test with its last
// complaint if a minute is not enough.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
