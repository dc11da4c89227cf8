package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"periph.io/x/conn/v3/i2c"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/host/i2cbus"
	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/displaycmd"
	"github.com/scrabbletron/scrabbletron/internal/ui/terminal"
)

func displayCommand(flags *flag.FlagSet) cli.Action {
	var screen displayFlags
	screen.declare(flags)
	remote := mqtt.Remote{User: seats.TableUser}
	remote.Flags(flags, "the `URL` of the table's own broker: ws://HOST:8080/mqtt, or tcp://HOST:PORT with its --mqtt-listen")
	table := flags.String("table", unnamedTable, "the table's `id`")
	return func(ctx context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 || remote.URL == "" {
			return cli.UsageError("name the table with --broker, and give its table-password as --broker-password")
		}
		if err := errors.Join(screen.check(), mqtt.CheckTableID(*table)); err != nil {
			return cli.UsageError(err.Error())
		}
		log := slog.New(slog.NewTextHandler(std.Err, nil))
		if screen.model == "auto" && system.RaspberryPi() == "" {
			screen.model = "terminal"
		}
		d, closeDisplay, err := screen.open(true, std.Out, log)
		if err != nil {
			return err
		}
		defer closeDisplay()
		if err := displaycmd.Follow(ctx, remote, *table, d.Show, log); err != nil {
			return cli.UsageError(err.Error())
		}
		return nil
	}
}

// displayFlags say where a screen is drawn.
type displayFlags struct {
	model      string
	busNumber  int
	address    uint
	upsideDown bool

	bus i2c.Bus // tests bring their own
}

func (f *displayFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.model, "display", "auto", "the display's `model`: ssd1306, sh1106, hd44780, terminal, none, or auto for whichever is there")
	flags.IntVar(&f.busNumber, "i2c-bus", 1, "the `number` of the display's I2C bus")
	flags.UintVar(&f.address, "display-address", 0, "the display's I2C `address`, such as 0x3C; by default the usual ones are tried")
	flags.BoolVar(&f.upsideDown, "display-upside-down", false, "turn an OLED's picture half round")
}

func (f *displayFlags) check() error {
	if !slices.Contains([]string{"auto", "terminal", "none", "ssd1306", "sh1106", "hd44780"}, f.model) {
		return cli.Usagef("--display must be auto, ssd1306, sh1106, hd44780, terminal or none, not %q", f.model)
	}
	if f.address > 0x77 {
		return cli.UsageError("--display-address is at most 0x77; a module marked 0x78 is at 0x3C")
	}
	return nil
}

func (f *displayFlags) options() display.Options {
	opts := display.Options{Address: uint16(f.address), UpsideDown: f.upsideDown}
	if f.onBus() && f.model != "auto" {
		opts.Model = display.Model(f.model)
	}
	return opts
}

func (f *displayFlags) onBus() bool { return f.model != "terminal" && f.model != "none" }

// open starts the display. Unless asked, it writes to w only if that is a
// terminal: a screen may hold a rack or a code, which do not belong in a log.
func (f *displayFlags) open(useI2C bool, w io.Writer, log *slog.Logger) (d *display.Display, stop func(), err error) {
	opts, device := f.options(), &i2cbus.Bus{Number: f.busNumber}
	opts.Log = log
	if f.model == "terminal" || f.model != "none" && terminal.Is(w) {
		opts.Terminal = w
	}
	bus := f.bus
	if bus == nil && useI2C && f.onBus() {
		bus = device
	}
	d, err = display.Open(bus, opts)
	return d, func() { d.Close(); device.Close() }, err
}

func (f *displayFlags) probe() (found string, err error) {
	if !f.onBus() {
		return "not used", nil
	}
	device := &i2cbus.Bus{Number: f.busNumber}
	defer device.Close()
	if err := device.Open(); err != nil {
		return "", err
	}
	model, address, err := display.Find(device, f.options())
	if err != nil {
		return "", fmt.Errorf("check the display's four wires: %w", err)
	}
	return fmt.Sprintf("%s at %#x", model, address), nil
}
