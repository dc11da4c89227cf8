package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/host/doctor"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/vision"
)

// An examination is doctor's look at the table that serve would run with the same settings.
type examination struct {
	server
	flags    *flag.FlagSet
	settings *config.Config
	stateDir string

	out      io.Writer
	findings []doctor.Finding
	photo    []byte
}

func doctorCommand(flags *flag.FlagSet) action {
	e := &examination{flags: flags}
	e.declare(flags)
	e.settings = config.New(flags)
	bundle := flags.String("bundle", "", "also write a zip `file` for a bug report; it holds no password or code")
	return func(ctx context.Context, args []string, std stdio) (err error) {
		if len(args) > 0 {
			return usageError(fmt.Sprintf("doctor takes only flags, and %q is none", args[0]))
		}
		var report strings.Builder
		e.out = io.MultiWriter(std.out, &report)
		_, _ = fmt.Fprintln(e.out, versionLine())
		loadErr := e.settings.Load(os.Environ())
		if e.stateDir, err = e.state.path(); err != nil {
			return err
		}
		e.note(e.checkSettings(loadErr))
		e.checkTable(ctx)
		if *bundle != "" {
			if err := e.writeBundle(ctx, *bundle, report.String()); err != nil {
				return fmt.Errorf("--bundle: %w", err)
			}
			_, _ = fmt.Fprintf(std.err, "Wrote %s. Its log names the players; look through it before you share it.\n", *bundle)
		}
		if !doctor.Healthy(e.findings) {
			return errReported
		}
		return nil
	}
}

func (e *examination) note(findings ...doctor.Finding) {
	for _, f := range findings {
		_, _ = fmt.Fprintln(e.out, f)
	}
	e.findings = append(e.findings, findings...)
}

func (e *examination) checkSettings(err error) doctor.Finding {
	if err == nil {
		err = e.settings.Locate(cmp.Or(e.check(), e.checkLayout(), e.checkFiles()))
	}
	if err == nil && len(e.settings.Warnings) > 0 {
		return doctor.Fail("settings", strings.Join(e.settings.Warnings, "\n"), "Run doctor with sudo to check the service, and correct any variable named.")
	}
	return doctor.Judge("settings", "no mistakes", err, `Correct that, then run "sudo systemctl restart scrabbletrond".`)
}

func (e *examination) checkLayout() error {
	if _, err := board.OpenLayout(e.layout); err != nil {
		return fmt.Errorf("--layout: %w", err)
	}
	return nil
}

// checkFiles finds a file that doctor can read, and the service cannot.
func (e *examination) checkFiles() error {
	who, err := user.Lookup(serviceUser)
	if err != nil || !e.forService() {
		return nil
	}
	var errs []error
	for _, name := range []string{"tiles", "layout", "lexicon", "broker-ca", "camera"} {
		path := strings.TrimPrefix(e.flags.Lookup(name).Value.String(), "file:")
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := doctor.ServiceReads(who, path); err != nil {
			errs = append(errs, fmt.Errorf("--%s: %w", name, err))
		}
	}
	return errors.Join(errs...)
}

func (e *examination) checkTable(ctx context.Context) {
	set, words := e.checkWords()
	e.note(e.checkPicture(ctx, set)...)
	e.note(e.checkWiring()...)
	e.note(e.checkPermissions(), e.checkBroker(ctx))
	if e.mqtt.mirror.URL != "" {
		e.note(doctor.Judge("broker", "the one at --broker admits the table", probe(ctx, e.mqtt.mirror),
			"Check that it is running, and check --broker, --broker-user and --broker-password. Play goes on without it."))
	}
	e.note(doctor.Disk(e.stateDir), words)
}

// checkWords falls back on the English tiles, so that the picture can still be checked.
func (e *examination) checkWords() (*board.TileSet, doctor.Finding) {
	const check = "word list"
	set, err := board.OpenTileSet(e.tiles)
	if err != nil {
		return board.English(), doctor.Fail(check, e.settings.Locate(err).Error(), "Name a built-in tile set or a readable file with --tiles.")
	}
	// With no cache, since one written by root would be closed to the service.
	words, err := lexicon.Open(e.words, set, "")
	switch {
	case err != nil:
		return set, doctor.Fail(check, e.settings.Locate(err).Error(), "Give --lexicon the full path of a text file with one word on each line.")
	case words == nil:
		return set, doctor.Skip(check, "there is none, so every word is accepted")
	}
	return set, doctor.Pass(check, strings.TrimSpace(fmt.Sprintf("%s, %d words\n%s", words.Name(), words.Len(), words.Notice())))
}

func (e *examination) checkPicture(ctx context.Context, set *board.TileSet) (findings []doctor.Finding) {
	cam, err := camera.Open(e.cameraSpec, e.hardware.cameraOptions(nil, nil))
	if err != nil {
		return doctor.NoPicture(doctor.Fail("camera", e.settings.Locate(err).Error(), "Correct --camera or --camera-distance."))
	}
	defer cam.Close()
	if e.cameraSpec == "none" {
		return doctor.NoPicture(doctor.Skip("camera", "there is none, so plays are entered by hand"))
	}
	const reinstall = `Run "sudo apt install --reinstall scrabbletron tesseract-ocr-eng".`
	reader, err := vision.NewReader(set)
	if err != nil {
		return doctor.NoPicture(doctor.Fail("reader", err.Error(), reinstall))
	}
	defer reader.Close()
	findings, e.photo = doctor.Picture(ctx, cam, reader)
	if notice := reader.Notice(); notice != "" {
		findings = append(findings, doctor.Fail("reader", notice, `Run "sudo apt install tesseract-ocr-eng".`))
	}
	return findings
}

func (e *examination) checkWiring() []doctor.Finding {
	if !e.hardware.onPi() {
		why := "not used with --hardware " + e.hardware.mode + " on this machine"
		return []doctor.Finding{doctor.Skip("I2C", why), doctor.Skip("GPIO", why)}
	}
	found, err := e.hardware.probeDisplay()
	return []doctor.Finding{
		doctor.Judge("I2C", "display: "+found, err,
			`Run "sudo raspi-config nonint do_i2c 0", and wire 3.3 V, SDA, SCL and ground to header pins 1, 3, 5 and 6. With no display, set --display none.`),
		doctor.Judge("GPIO", "the pins of the button, keypad, LED and buzzer can be had", e.hardware.probePins(),
			"Stop whatever holds the pin, or choose another in the settings. Pins go by BCM number, not by place on the header."),
	}
}

func (e *examination) forService() bool { return e.stateDir == serviceStateDir }

func (e *examination) checkPermissions() doctor.Finding {
	who, err := user.Current()
	if e.forService() {
		who, err = user.Lookup(serviceUser)
	}
	if err != nil {
		return doctor.Fail("permissions", err.Error(), `The package makes the service's user: run "sudo dpkg-reconfigure scrabbletron".`)
	}
	var devices []string
	if e.hardware.onPi() {
		devices = doctor.Devices
	}
	return doctor.Permissions(who, e.stateDir, devices)
}

// checkBroker logs in to a running table's own broker, by its port or else as a phone does.
func (e *examination) checkBroker(ctx context.Context) doctor.Finding {
	const check = "broker"
	host, port, err := net.SplitHostPort(cmp.Or(e.mqtt.listen, e.web.listen))
	if err != nil {
		return doctor.Skip(check, "the table's own has no port to try")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	address := net.JoinHostPort(host, port)
	conn, err := net.DialTimeout("tcp", address, probeTime)
	if err != nil {
		return doctor.Skip(check, "the table is not running: nothing listens at "+address)
	}
	_ = conn.Close()
	stored, _ := seats.ReadTable(e.stateDir)
	own := mqtt.Remote{URL: "tcp://" + address, User: seats.TableUser, Password: cmp.Or(e.mqtt.tablePassword, stored.Password)}
	if e.mqtt.listen == "" {
		own.URL = "ws://" + address + "/mqtt"
	}
	return doctor.Judge(check, "the table's own answers at "+address, probe(ctx, own),
		"Run doctor with sudo. If another program has that port, give the table a free one with --http or --mqtt-listen.")
}

const probeTime = 10 * time.Second

func probe(ctx context.Context, broker mqtt.Remote) error {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	return broker.Probe(ctx)
}

func (e *examination) writeBundle(ctx context.Context, path, report string) error {
	bundle := doctor.Bundle{Report: report, Photo: e.photo, Secrets: doctor.StoredSecrets(e.stateDir)}
	e.flags.VisitAll(func(f *flag.Flag) {
		value := f.Value.String()
		bundle.Secrets = append(bundle.Secrets, config.Secrets(f.Name, value)...)
		bundle.Settings += fmt.Sprintf("%s = %s  # from %s\n", f.Name, config.Redact(f.Name, value), cmp.Or(e.settings.Origin(f.Name), "the defaults"))
	})
	packed, err := bundle.Zip(ctx)
	if err != nil {
		return err
	}
	// Readable by all, or the user could not attach what sudo wrote.
	return os.WriteFile(path, packed, 0o644)
}
