package main

import (
	"context"
	"flag"
	"os"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/doctorcmd"
)

func doctorCommand(flags *flag.FlagSet) cli.Action {
	var s server
	s.declare(flags)
	settings := config.New(flags)
	bundle := flags.String("bundle", "", "also write a zip `file` for a bug report; it holds no password or code")
	return func(ctx context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 {
			return cli.Usagef("doctor takes only flags, and %q is none", args[0])
		}
		loadErr := settings.Load(os.Environ())
		stateDir, err := statedir.Resolve(s.stateDir)
		if err != nil {
			return err
		}
		options := s.doctorOptions(stateDir)
		options.Version, options.Bundle = versionLine(), *bundle
		options.Flags, options.Settings, options.LoadError = flags, settings, loadErr
		return options.Run(ctx, std)
	}
}

func (s *server) doctorOptions(stateDir string) doctorcmd.Options {
	return doctorcmd.Options{
		Flags: new(flag.FlagSet), Settings: new(config.Config), Check: s.check,
		StateDir: stateDir, Tiles: s.tiles, Layout: s.layout, Lexicon: s.words,
		Camera: s.cameraSpec, CameraOptions: s.hardware.cameraOptions(nil, nil),
		Hardware: s.hardware.mode, OnPi: s.hardware.onPi(),
		ProbeDisplay: s.hardware.probeDisplay, ProbePins: s.hardware.probePins,
		MQTTListen: s.mqtt.listen, HTTPListen: s.web.listen,
		TablePassword: s.mqtt.tablePassword, Mirror: s.mqtt.mirror,
	}
}

// A selfCheck lets the owner's page try a running table's parts.
type selfCheck struct {
	*daemon
	doctor doctorcmd.Options
}

func (c selfCheck) Findings(ctx context.Context) []api.Finding {
	return c.doctor.Findings(ctx, c.camera)
}

func (c selfCheck) Keys(ctx context.Context, locale message.Locale) []string {
	return c.keypad.Trial(ctx, locale)
}

func (c selfCheck) Sound(locale message.Locale) {
	c.keypad.Alert()
	if c.speaker != nil {
		c.speaker.Say(locale, message.New("speech.trial"))
	}
}
