package doctorcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/host/doctor"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/vision"
)

func (c *checker) checkSettings(err error) doctor.Finding {
	if err == nil {
		err = c.Settings.Locate(cmp.Or(c.Check(), c.checkLayout(), c.checkFiles()))
	}
	if err == nil && len(c.Settings.Warnings) > 0 {
		return doctor.Fail("settings", strings.Join(c.Settings.Warnings, "\n"),
			"Run doctor with sudo to check the service, and correct any variable named.")
	}
	return doctor.Judge("settings", "no mistakes", err, `Correct that, then run "sudo systemctl restart scrabbletrond".`)
}

func (c *checker) checkLayout() error {
	if _, err := board.OpenLayout(c.Layout); err != nil {
		return fmt.Errorf("--layout: %w", err)
	}
	return nil
}

// checkFiles finds a file that doctor can read, and the service cannot.
func (c *checker) checkFiles() error {
	who, err := user.Lookup(statedir.ServiceUser)
	if err != nil || !c.forService() {
		return nil
	}
	var errs []error
	for _, name := range []string{"tiles", "layout", "lexicon", "broker-ca", "camera"} {
		path := strings.TrimPrefix(c.Flags.Lookup(name).Value.String(), "file:")
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := doctor.ServiceReads(who, path); err != nil {
			errs = append(errs, fmt.Errorf("--%s: %w", name, err))
		}
	}
	return errors.Join(errs...)
}

func (c *checker) checkTable(ctx context.Context) {
	set, words := c.checkWords()
	c.report(c.checkPicture(ctx, set)...)
	if c.running == nil {
		c.report(c.checkWiring()...)
	}
	c.report(c.checkPermissions(), c.checkBroker(ctx))
	if c.Mirror.URL != "" {
		c.report(doctor.Judge("broker", "the one at --broker admits the table", probe(ctx, c.Mirror),
			"Check that it is running, and check --broker, --broker-user and --broker-password. Play goes on without it."))
	}
	c.report(doctor.Disk(c.StateDir), words)
}

// checkWords falls back on the English tiles, so that the picture can still be checked.
func (c *checker) checkWords() (*board.TileSet, doctor.Finding) {
	const check = "word list"
	set, err := board.OpenTileSet(c.Tiles)
	if err != nil {
		return board.English(), doctor.Fail(check, c.Settings.Locate(err).Error(),
			"Name a built-in tile set or a readable file with --tiles.")
	}
	// With no cache, since one written by root would be closed to the service.
	words, err := lexicon.Open(cmp.Or(c.Lexicon, lexicon.BuiltinFor(set)), set, "")
	switch {
	case err != nil:
		return set, doctor.Fail(check, c.Settings.Locate(err).Error(),
			"Give --lexicon the full path of a text file with one word on each line.")
	case words == nil:
		return set, doctor.Skip(check, "there is none, so every word is accepted")
	}
	detail := fmt.Sprintf("%s, %d words\n%s", words.Name(), words.Len(), words.Notice())
	return set, doctor.Pass(check, strings.TrimSpace(detail))
}

func (c *checker) checkPicture(ctx context.Context, set *board.TileSet) (findings []doctor.Finding) {
	cam := c.running
	if cam == nil {
		var err error
		if cam, err = camera.Open(c.Camera, c.CameraOptions); err != nil {
			return doctor.NoPicture(doctor.Fail("camera", c.Settings.Locate(err).Error(),
				"Correct --camera or --camera-distance."))
		}
		defer cam.Close()
	}
	if c.Camera == "none" {
		return doctor.NoPicture(doctor.Skip("camera", "there is none, so plays are entered by hand"))
	}
	const reinstall = `Run "sudo apt install --reinstall scrabbletron tesseract-ocr-eng".`
	reader, err := vision.NewReader(set)
	if err != nil {
		return doctor.NoPicture(doctor.Fail("reader", err.Error(), reinstall))
	}
	defer reader.Close()
	findings, c.photo = doctor.Picture(ctx, cam, reader)
	if notice := reader.Notice(); notice != "" {
		findings = append(findings, doctor.Fail("reader", notice, `Run "sudo apt install tesseract-ocr-eng".`))
	}
	return findings
}

func (c *checker) checkWiring() []doctor.Finding {
	if !c.OnPi {
		why := "not used with --hardware " + c.Hardware + " on this machine"
		return []doctor.Finding{doctor.Skip("I2C", why), doctor.Skip("GPIO", why)}
	}
	found, err := c.ProbeDisplay()
	return []doctor.Finding{
		doctor.Judge("I2C", "display: "+found, err,
			`Run "sudo raspi-config nonint do_i2c 0", and wire 3.3 V, SDA, SCL and ground to header pins `+
				`1, 3, 5 and 6. With no display, set --display none.`),
		doctor.Judge("GPIO", "the pins of the button, keypad, LED and buzzer can be had", c.ProbePins(),
			"Stop whatever holds the pin, or choose another in the settings. "+
				"Pins go by BCM number, not by place on the header."),
	}
}

func (c *checker) forService() bool { return c.StateDir == statedir.Service }

func (c *checker) checkPermissions() doctor.Finding {
	who, err := user.Current()
	if c.forService() {
		who, err = user.Lookup(statedir.ServiceUser)
	}
	if err != nil {
		return doctor.Fail("permissions", err.Error(),
			`The package makes the service's user: run "sudo dpkg-reconfigure scrabbletron".`)
	}
	var devices []string
	if c.OnPi {
		devices = doctor.Devices
	}
	return doctor.Permissions(who, c.StateDir, devices)
}

// checkBroker logs in to a running table's own broker, by its port or else as a phone does.
func (c *checker) checkBroker(ctx context.Context) doctor.Finding {
	const check = "broker"
	host, port, err := net.SplitHostPort(cmp.Or(c.MQTTListen, c.HTTPListen))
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
	stored, _ := seats.ReadTable(c.StateDir)
	password := cmp.Or(c.TablePassword, stored.Password)
	own := mqtt.Remote{URL: "tcp://" + address, User: seats.TableUser, Password: password}
	if c.MQTTListen == "" {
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
