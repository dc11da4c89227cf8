package main

import (
	"archive/zip"
	"context"
	"encoding/json"
	"flag"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

func settingsFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.conf")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// withSettings runs a command on a configuration file, and returns all that it prints.
func withSettings(t *testing.T, file string, args ...string) (printed string, status int) {
	t.Helper()
	var out, errs strings.Builder
	// A serve that wrongly starts is stopped.
	ctx, cancel := context.WithTimeout(t.Context(), mqtttest.Patience)
	defer cancel()
	status = run(ctx, append(args, "--config", settingsFile(t, file)),
		cli.Streams{In: strings.NewReader(""), Out: &out, Err: &errs})
	return out.String() + errs.String(), status
}

func expectFindings(t *testing.T, report string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(`(?m)^` + strings.ReplaceAll(pattern, " ", " +")).MatchString(report) {
			t.Errorf("no %q in\n%s", pattern, report)
		}
	}
}

func TestDoctorPassesASoundTableAndBundlesNoCredential(t *testing.T) {
	dashboard, hall := mqtttest.FreeAddress(t), mqtttest.NewMosquitto(t).Start()
	d := daemontest.Start(t, "--http", dashboard)
	d.Show(sim.NewScene(board.English()).Frame().Data)
	var info api.Info
	mqtttest.Eventually(t, "the codes", func() bool { return json.Unmarshal(d.Latest(api.TopicInfo), &info) == nil })
	secrets := []string{daemontest.Password, info.JoinCode, info.OwnerCode, "in-the-url", "in-the-file", "for-the-wifi"}

	tools := t.TempDir()
	t.Setenv("PATH", tools)
	for path, text := range map[string]string{
		filepath.Join(tools, "journalctl"):   "#!/bin/sh\necho a careless log: " + strings.Join(secrets, " "),
		filepath.Join(d.StateDir, "hotspot"): "Scrabbletron-ABCD\nfor-the-wifi\n",
	} {
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	bundle := filepath.Join(tools, "report.zip")
	report, status := withSettings(
		t,
		"broker = tcp://ann:in-the-url@"+hall.Address+
			"\nbroker-password = in-the-file\ntable-password = "+daemontest.Password,
		"doctor",
		"--state-dir",
		d.StateDir,
		"--camera",
		"file:"+d.Frame,
		"--http",
		dashboard,
		"--hardware",
		"none",
		"--bundle",
		bundle,
	)
	expectFindings(t, report, "ok settings", "ok camera", "ok board", "ok light", "ok focus", "skip I2C", "skip GPIO",
		"ok permissions", "ok broker the table's own", "ok broker the one at", "ok disk", "ok word list")
	if status != 0 {
		t.Errorf("status %d", status)
	}

	archive, err := zip.OpenReader(bundle)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var all string
	for _, file := range archive.File {
		data, _ := fs.ReadFile(archive, file.Name)
		all += file.Name + "\n" + string(data) + "\n"
	}
	expectFindings(t, all, "board.jpg", "a careless log", "ok camera",
		`broker-password = \[hidden\] # from .*my.conf line 2`)
	for _, secret := range secrets {
		if strings.Contains(all, secret) {
			t.Errorf("the bundle holds %q", secret)
		}
	}
}

func TestDoctorSaysWhatToDoAboutEachFailure(t *testing.T) {
	report, status := withSettings(t,
		"lexicon = /no/words.txt\nhotspot = perhaps\nbroker = tcp://"+mqtttest.FreeAddress(t), "doctor", "--state-dir",
		t.TempDir(), "--camera", "file:/no/frame.jpg", "--http", "off", "--hardware", "on", "--i2c-bus", "99",
		"--button-pin", "5")
	const remedy = `.*\n -> \w`
	expectFindings(t, report, "FAIL settings .*line 2: hotspot"+remedy, "FAIL camera .*frame.jpg"+remedy, "skip focus",
		"FAIL I2C .*i2c-99"+remedy, "FAIL GPIO"+remedy, "FAIL broker"+remedy,
		"FAIL word list .*line 1: .*words.txt"+remedy)
	if status != 1 {
		t.Errorf("status %d", status)
	}
}

func TestAWrongValueIsNamedByServeDoctorAndTheDisplay(t *testing.T) {
	for _, line := range []string{
		"tiles = klingon", "layout = round", "lexicon = /no/words.txt", "camera = pinhole", "camera-distance = 60", "table = a/b",
		"hardware = some", "button-pin = 5", "button-pin = 99", "keypad-keys = 123", "keyboard = dvorak", "display = crt",
		"display-address = 0x300", "http = 8080", "http = :80800", "mqtt-listen = 1883", "mqtt-listen = :any",
		"photo-cap = lots", "log-level = loud",
		"mdns = perhaps", "state-dir = /dev/null/games", "broker = hall", "broker = http://hall", "lexikon = none",
	} {
		t.Run(line, func(t *testing.T) {
			key, _, _ := strings.Cut(line, " ")
			var args []string
			for name, value := range map[string]string{"state-dir": t.TempDir(), "camera": "none", "http": "off", "hardware": "none", "lexicon": "none"} {
				if name != key {
					args = append(args, "--"+name, value)
				}
			}
			// Status 2 keeps systemd from restarting it in vain. A folder may yet be mounted.
			printed, status := withSettings(t, "# ours\n"+line, append([]string{"serve"}, args...)...)
			if status != 2 && key != "state-dir" || !strings.Contains(printed, "my.conf line 2: ") {
				t.Errorf("serve: status %d: %s", status, printed)
			}
			if printed, status := withSettings(
				t,
				line,
				append([]string{"doctor"}, args...)...); status != 1 ||
				!strings.Contains(printed, "FAIL") {
				t.Errorf("doctor: status %d: %s", status, printed)
			}
			if glass := failedService(t, line, args); !keypadtest.Shows(glass, "Settings line 1:") {
				t.Errorf("the display shows\n%s", keypadtest.Sketch(glass))
			}
		})
	}
}

// failedService returns what a service with these settings leaves on its display.
func failedService(t *testing.T, file string, args []string) *image.Gray {
	t.Setenv("NOTIFY_SOCKET", filepath.Join(t.TempDir(), "notify"))
	var s server
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(flags)
	settings := config.New(flags)
	if err := flags.Parse(append(args, "--config", settingsFile(t, file))); err != nil {
		t.Fatal(err)
	}
	bus, glass := new(emulator.Bus), emulator.NewSH1106(t)
	bus.Plug(oledAddress, glass)
	s.hardware.display.bus = bus
	ctx, cancel := context.WithTimeout(t.Context(), mqtttest.Patience)
	defer cancel()
	if s.serve(ctx, settings, cli.Streams{Err: io.Discard}) == nil {
		t.Error("it started")
	}
	return glass.Image()
}
