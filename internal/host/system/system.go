// Package system speaks to systemd: readiness, the watchdog and power.
package system

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// Supervised reports whether this process is a service of systemd's.
func Supervised() bool { return os.Getenv("NOTIFY_SOCKET") != "" }

// Supervise tells systemd that the service is ready, feeds its watchdog for as
// long as ping succeeds, and says that the service is stopping once ctx ends.
// Outside systemd it only waits for ctx.
func Supervise(ctx context.Context, ping func(context.Context) error, log *slog.Logger) {
	notify := func(state string) {
		if _, err := daemon.SdNotify(false, state); err != nil {
			log.Warn("systemd could not be notified", "error", err)
		}
	}
	notify(daemon.SdNotifyReady)
	defer notify(daemon.SdNotifyStopping)

	period, err := daemon.SdWatchdogEnabled(false)
	if err != nil {
		log.Warn("the watchdog's period is unreadable", "error", err)
	}
	if period <= 0 {
		<-ctx.Done()
		return
	}
	for {
		// A ping may queue behind a slow photo. Half a period for that, after a
		// quarter's rest, still feeds the watchdog in time.
		pingCtx, cancel := context.WithTimeout(ctx, period/2)
		err := ping(pingCtx)
		cancel()
		if err == nil {
			notify(daemon.SdNotifyWatchdog)
		} else if ctx.Err() == nil {
			log.Error("the table does not respond, so the watchdog goes unfed", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(period / 4):
		}
	}
}

// PowerOff asks systemd to stop every service, this one included, and switch
// the machine off. The package's polkit rule lets the service's user do so.
func PowerOff(ctx context.Context) error {
	out, err := exec.CommandContext(ctx, "systemctl", "--no-ask-password", "poweroff").CombinedOutput()
	if err == nil {
		return nil
	}
	if reason, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n"); reason != "" {
		return message.New("keypad.cannot_shut_down", "why", reason)
	}
	return message.New("keypad.cannot_shut_down", "why", err)
}

// RaspberryPi returns the model's name, or "" on any other machine.
func RaspberryPi() string {
	model, _ := os.ReadFile("/proc/device-tree/model")
	if !strings.HasPrefix(string(model), "Raspberry Pi") {
		return ""
	}
	return strings.TrimRight(string(model), "\x00")
}
