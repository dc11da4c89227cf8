package system

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWatchdogIsFedOnlyAfterAnAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	socket, err := net.ListenPacket("unixgram", "notify")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	path, _ := filepath.Abs("notify")
	t.Setenv("NOTIFY_SOCKET", path)
	t.Setenv("WATCHDOG_USEC", "20000")
	t.Setenv("WATCHDOG_PID", "")

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	pings := 0
	Supervise(ctx, func(ctx context.Context) error {
		switch pings++; pings {
		case 1, 4:
			return nil
		case 2:
			return errors.New("the reader has stopped")
		case 5:
			stop()
		}
		<-ctx.Done()
		return ctx.Err()
	}, slog.New(slog.DiscardHandler))

	_ = socket.SetDeadline(time.Now().Add(time.Minute))
	for _, want := range []string{"READY=1", "WATCHDOG=1", "WATCHDOG=1", "STOPPING=1"} {
		message := make([]byte, 100)
		n, _, err := socket.ReadFrom(message)
		if string(message[:n]) != want {
			t.Fatalf("got %q, %v; want %s", message[:n], err, want)
		}
	}
}

func TestPowerOff(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir) // the only systemctl within reach is the one below
	if err := PowerOff(t.Context()); err == nil {
		t.Error("no error without systemctl")
	}
	const systemctl = `#!/bin/sh
[ "$*" = "--no-ask-password poweroff" ] || exit 64
[ -z "$DENY" ] || { echo "Call to PowerOff failed: Access denied" >&2; exit 1; }
`
	if err := os.WriteFile(filepath.Join(dir, "systemctl"), []byte(systemctl), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := PowerOff(t.Context()); err != nil {
		t.Error(err)
	}
	t.Setenv("DENY", "1")
	if err := PowerOff(t.Context()); err == nil || err.Error() != "Cannot shut down: Call to PowerOff failed: Access denied" {
		t.Errorf("when polkit refuses: %v", err)
	}
}
