// Package doctorcmd checks the table that serve would run with the same settings, and prints what it finds.
package doctorcmd

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/host/doctor"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// Options are serve's settings once they are loaded, and doctor's own.
type Options struct {
	Version string // the report's first line
	Bundle  string // where to write a zip for a bug report; empty for none

	Flags     *flag.FlagSet
	Settings  *config.Config
	LoadError error        // from loading Settings
	Check     func() error // serve's own check of its settings

	StateDir               string // resolved
	Tiles, Layout, Lexicon string
	Camera                 string
	CameraOptions          camera.Options

	Hardware     string // as --hardware has it
	OnPi         bool   // whether serve would open the devices
	ProbeDisplay func() (found string, err error)
	ProbePins    func() error

	MQTTListen, HTTPListen string
	TablePassword          string // empty for the stored one
	Mirror                 mqtt.Remote
}

// A checker gathers the findings of one run.
type checker struct {
	Options
	out      io.Writer
	findings []doctor.Finding
	photo    []byte
	running  camera.Camera // the table's own, when the table checks itself
}

// Findings is for a table that checks itself while it runs, with its open camera. It leaves out the settings, with
// which the table has started, and the pins and the display, which the table holds.
func (o Options) Findings(ctx context.Context, cam camera.Camera) (findings []api.Finding) {
	c := &checker{Options: o, out: io.Discard, running: cam}
	c.checkTable(ctx)
	for _, f := range c.findings {
		findings = append(findings, api.Finding{
			Check: f.Check, Status: string(f.Status), Detail: f.Detail, Remedy: f.Remedy,
		})
	}
	return findings
}

// Run prints each finding as it is made, and returns [cli.ErrReported] if any check failed.
func (o Options) Run(ctx context.Context, std cli.Streams) error {
	var report strings.Builder
	c := &checker{Options: o, out: io.MultiWriter(std.Out, &report)}
	_, _ = fmt.Fprintln(c.out, o.Version)
	c.report(c.checkSettings(o.LoadError))
	c.checkTable(ctx)
	if o.Bundle != "" {
		if err := c.writeBundle(ctx, o.Bundle, report.String()); err != nil {
			return fmt.Errorf("--bundle: %w", err)
		}
		const wrote = "Wrote %s. Its log names the players; look through it before you share it.\n"
		_, _ = fmt.Fprintf(std.Err, wrote, o.Bundle)
	}
	if !doctor.Healthy(c.findings) {
		return cli.ErrReported
	}
	return nil
}

func (c *checker) report(findings ...doctor.Finding) {
	for _, f := range findings {
		_, _ = fmt.Fprintln(c.out, f)
	}
	c.findings = append(c.findings, findings...)
}

func (c *checker) writeBundle(ctx context.Context, path, report string) error {
	bundle := doctor.Bundle{Report: report, Photo: c.photo, Secrets: doctor.StoredSecrets(c.StateDir)}
	c.Flags.VisitAll(func(f *flag.Flag) {
		value := f.Value.String()
		bundle.Secrets = append(bundle.Secrets, config.Secrets(f.Name, value)...)
		origin := cmp.Or(c.Settings.Origin(f.Name), "the defaults")
		bundle.Settings += fmt.Sprintf("%s = %s  # from %s\n", f.Name, config.Redact(f.Name, value), origin)
	})
	packed, err := bundle.Zip(ctx)
	if err != nil {
		return err
	}
	// Readable by all, or the user could not attach what sudo wrote.
	return os.WriteFile(path, packed, 0o644)
}
