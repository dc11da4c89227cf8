package main

import (
	"context"
	"flag"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/input"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
	"github.com/scrabbletron/scrabbletron/internal/ui/terminal"
)

// hardwareFlags are serve's settings for the things on the table.
type hardwareFlags struct {
	mode       string
	wiring     input.Wiring
	keyboard   string
	display    displayFlags
	dimAfter   time.Duration
	distance   float64
	cameraArgs string

	// The virtual table and the tests bring their own.
	pins     input.Opener
	presses  <-chan string
	powerOff func(context.Context) error
}

func (f *hardwareFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.mode, "hardware", "auto", "`whether` to use GPIO, I2C and USB keyboards: on, none, or auto for on a Raspberry Pi only")
	f.wiring = input.Usual()
	flags.Var(&f.wiring.Button, "button-pin", "the end-turn button's BCM `pin`, or none")
	flags.Var(&f.wiring.PlayerButtons, "player-button-pins", "BCM `pins` of buttons that each belong to one player, such as 16,17")
	flags.Var(&f.wiring.Rows, "keypad-rows", "BCM `pins` of the keypad's rows from the top, or none")
	flags.Var(&f.wiring.Columns, "keypad-columns", "BCM `pins` of the keypad's columns from the left")
	flags.StringVar(&f.wiring.Keys, "keypad-keys", f.wiring.Keys, "the keypad's `keys`, row by row")
	flags.Var(&f.wiring.LED, "led-pin", "the LED's BCM `pin`, or none")
	flags.Var(&f.wiring.Buzzer, "buzzer-pin", "the active buzzer's BCM `pin`, or none")
	flags.StringVar(&f.keyboard, "keyboard", "qwerty",
		"the `layout` of USB keyboards (qwerty, qwertz or azerty) and any changes by key code, as in qwerty,39=ñ; none leaves them to the console")
	f.display.declare(flags)
	flags.DurationVar(&f.dimAfter, "dim-after", 10*time.Minute, "dim the display when nothing has happened for this `time`; 0 for never")
	flags.Float64Var(&f.distance, "camera-distance", 0.6, "`metres` from the lens to the board, at which a Camera Module 3 is focused")
	flags.StringVar(&f.cameraArgs, "camera-args", "", "further `arguments` for rpicam-vid, such as --flicker-period 10000us")
}

// check finds mistakes in the flags before anything is opened.
func (f *hardwareFlags) check() error {
	if !slices.Contains([]string{"auto", "on", "none"}, f.mode) {
		return cli.Usagef("--hardware must be auto, on or none, not %q", f.mode)
	}
	if err := f.wiring.Check(); err != nil {
		return cli.UsageError(err.Error())
	}
	if _, err := input.ParseKeymap(f.keyboard); err != nil && f.keyboard != "none" {
		return cli.UsageError("--keyboard: " + err.Error())
	}
	return f.display.check()
}

func (f *hardwareFlags) cameraOptions(health func(error), log *slog.Logger) camera.Options {
	return camera.Options{Distance: f.distance, Args: strings.Fields(f.cameraArgs), Health: health, Log: log}
}

// onPi reports whether devices are to be opened. A laptop's keyboard is not grabbed unasked.
func (f *hardwareFlags) onPi() bool {
	return f.mode == "on" || f.mode == "auto" && system.RaspberryPi() != ""
}

func (f *hardwareFlags) probePins() error { return f.wiring.Probe(input.PiPin) }

func (f *hardwareFlags) probeDisplay() (found string, err error) { return f.display.probe() }

// showFailure leaves the first of the reasons why the table cannot start on the display.
func (f *hardwareFlags) showFailure(reasons string) {
	device := f.display
	if device.check() != nil {
		device.model, device.address = "auto", 0
	}
	if screen, closeScreen, err := device.open(f.onPi(), io.Discard, nil); err == nil {
		reason, _, _ := strings.Cut(reasons, "\n")
		screen.Show(display.Screen{Title: "Cannot start", Lines: display.Wrap(reason)})
		closeScreen()
	}
}

// start joins the inputs to the keypad's dialogue, and the display to the screens that it publishes.
// The dialogue runs with no hardware too, for displays elsewhere.
func (f *hardwareFlags) start(d *daemon, language languageFlags, std cli.Streams) error {
	log := d.log
	screen, closeScreen, err := f.display.open(f.onPi(), std.Err, log)
	if err != nil {
		return err
	}
	d.link.Follow(api.TopicScreen, mqtt.Decoded(screen.Show))
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	signals := make(chan input.Signal, 1)
	signal := func(s input.Signal) func() {
		return func() {
			select {
			case signals <- s:
			default:
			}
		}
	}
	config := keypad.Config{
		Scored: signal(input.Scored), Alert: signal(input.Attention), DimAfter: f.dimAfter,
		Locale: language.locale, LargeType: language.largeType,
	}
	if f.onPi() {
		config.PowerOff = func() { running.Go(func() { f.switchOff(ctx, d.keypad) }) }
	}
	d.keypad = keypad.NewDriver(d.table, config)
	d.link.Follow(api.TopicRoster, mqtt.Decoded(d.keypad.SetRoster))
	d.link.Follow(api.TopicInfo, mqtt.Decoded(d.keypad.SetInfo))
	if terminal.Is(std.Err) && f.display.model != "none" {
		d.link.Follow(api.TopicInfo, mqtt.Decoded(terminal.Inviter(std.Err)))
	}
	running.Go(func() { d.keypad.Run(ctx, d.link.PublishScreen) })
	f.startInputs(ctx, &running, d.keypad.Press, signals, log)

	d.onStop(func() {
		cancel()
		running.Wait()
		closeScreen()
	})
	return nil
}

func (f *hardwareFlags) startInputs(ctx context.Context, running *sync.WaitGroup, press func(string), signals <-chan input.Signal, log *slog.Logger) {
	if f.presses != nil {
		running.Go(func() {
			for {
				select {
				case key := <-f.presses:
					press(key)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	if !f.onPi() {
		return
	}
	pins := f.pins
	if pins == nil {
		pins = input.PiPin
	}
	running.Go(func() { f.wiring.Run(ctx, pins, press, signals, log) })
	if keymap, err := input.ParseKeymap(f.keyboard); err == nil {
		running.Go(func() { input.Keyboards{Keymap: keymap, Log: log}.Run(ctx, press) })
	}
}

func (f *hardwareFlags) switchOff(ctx context.Context, pad *keypad.Driver) {
	powerOff := f.powerOff
	if powerOff == nil {
		powerOff = system.PowerOff
	}
	// Success stops this daemon, which may well cut the call short.
	if err := powerOff(ctx); err != nil && ctx.Err() == nil {
		pad.Tell(message.Of(err))
	}
}
