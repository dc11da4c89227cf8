package network

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	profileName = "scrabbletron-hotspot"
	// noSuchConnection is nmcli's exit status for a profile that does not exist.
	noSuchConnection = 10
)

func nmcli(ctx context.Context, args ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "nmcli", args...)
	cmd.Env = append(os.Environ(), "LC_ALL=C") // states are translated otherwise
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, fmt.Errorf("NetworkManager: %s (%w)", strings.TrimPrefix(reason, "Error: "), err)
	}
	return strings.Split(string(out), "\n"), err
}

type radio struct{ device, state, connection string }

func findRadio(ctx context.Context) (radio, error) {
	lines, err := nmcli(ctx, "-t", "-f", "DEVICE,TYPE,STATE,CONNECTION", "device", "status")
	if err != nil {
		return radio{}, err
	}
	for _, line := range lines {
		if f := strings.SplitN(line, ":", 4); len(f) == 4 && f[1] == "wifi" {
			return radio{f[0], f[2], f[3]}, nil
		}
	}
	return radio{}, errors.New("this machine has no Wi-Fi")
}

// knowsWiFi reports whether NetworkManager would join some network by itself.
func knowsWiFi(ctx context.Context) bool {
	lines, _ := nmcli(ctx, "-t", "-f", "TYPE,AUTOCONNECT", "connection", "show")
	return slices.Contains(lines, "802-11-wireless:yes")
}

// startAccessPoint uses a profile that is never saved, so a reboot forgets it.
func startAccessPoint(ctx context.Context, device string, login api.Hotspot) error {
	if err := stopAccessPoint(ctx); err != nil {
		return err
	}
	// WPA2 with CCMP alone on 2.4 GHz is what every phone accepts. Channel 6 is allowed in every country;
	// left to choose, NetworkManager may take 12 or 13, on which many radios refuse to start.
	_, err := nmcli(ctx, "connection", "add", "save", "no", "type", "wifi", "ifname", device,
		"con-name", profileName, "autoconnect", "no", "ssid", login.Name,
		"802-11-wireless.mode", "ap", "802-11-wireless.band", "bg", "802-11-wireless.channel", "6",
		"ipv4.method", "shared", "ipv6.method", "disabled",
		"wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.proto", "rsn", "wifi-sec.pairwise", "ccmp", "wifi-sec.group", "ccmp",
		"wifi-sec.pmf", "disable", "wifi-sec.psk", login.Password)
	if err == nil {
		_, err = nmcli(ctx, "--wait", "30", "connection", "up", "id", profileName)
	}
	return err
}

func stopAccessPoint(ctx context.Context) error {
	_, err := nmcli(ctx, "connection", "delete", "id", profileName)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == noSuchConnection {
		return nil
	}
	return err
}
