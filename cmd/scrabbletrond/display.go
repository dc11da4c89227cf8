package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"

	"golang.org/x/term"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/host/v3/sysfs"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// maxScreenBytes is far more than the fullest screen, a QR code, takes.
const maxScreenBytes = 16 << 10

func displayCommand(flags *flag.FlagSet) action {
	var screen displayFlags
	screen.declare(flags)
	remote := mqtt.Remote{User: seats.TableUser}
	remote.Flags(flags, "the `URL` of the table's own broker: ws://HOST:8080/mqtt, or tcp://HOST:PORT with its --mqtt-listen")
	table := flags.String("table", unnamedTable, "the table's `id`")
	return func(ctx context.Context, args []string, std stdio) error {
		if len(args) > 0 || remote.URL == "" {
			return usageError("name the table with --broker, and give its table-password as --broker-password")
		}
		if err := errors.Join(screen.check(), mqtt.CheckTableID(*table)); err != nil {
			return usageError(err.Error())
		}
		log := slog.New(slog.NewTextHandler(std.err, nil))
		if screen.model == "auto" && system.RaspberryPi() == "" {
			screen.model = "terminal"
		}
		d, closeDisplay, err := screen.open(true, std.out, log)
		if err != nil {
			return err
		}
		defer closeDisplay()
		// What was on the screen may be a rack or a score long out of date.
		waiting := display.Screen{Title: "Scrabbletron", Lines: display.Wrap("Waiting for the table…"), Dim: true}
		d.Show(waiting)
		show := decoded(d.Show)
		client, err := mqtt.Dial(remote, mqtt.ClientOptions{
			Prefix: api.Prefix(*table), Log: log,
			Subscribe: map[string]func(mqtt.Message){api.TopicScreen: func(m mqtt.Message) {
				if len(m.Payload) <= maxScreenBytes {
					show(m)
				}
			}},
			Connected: func(up bool) {
				if !up {
					d.Show(waiting)
				}
			},
		})
		if err != nil {
			return usageError(err.Error())
		}
		<-ctx.Done()
		client.Close()
		d.Show(display.Screen{})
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
		return usageError(fmt.Sprintf("--display must be auto, ssd1306, sh1106, hd44780, terminal or none, not %q", f.model))
	}
	if f.address > 0x77 {
		return usageError("--display-address is at most 0x77; a module marked 0x78 is at 0x3C")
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
	opts, device := f.options(), &i2cDevice{number: f.busNumber}
	opts.Log = log
	if f.model == "terminal" || f.model != "none" && isTerminal(w) {
		opts.Terminal = w
	}
	bus := f.bus
	if bus == nil && useI2C && f.onBus() {
		bus = device
	}
	d, err = display.Open(bus, opts)
	return d, func() { d.Close(); device.close() }, err
}

func (f *displayFlags) probe() (found string, err error) {
	if !f.onBus() {
		return "not used", nil
	}
	device := &i2cDevice{number: f.busNumber}
	defer device.close()
	if err := device.open(); err != nil {
		return "", err
	}
	model, address, err := display.Find(device, f.options())
	if err != nil {
		return "", fmt.Errorf("check the display's four wires: %w", err)
	}
	return fmt.Sprintf("%s at %#x", model, address), nil
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// An i2cDevice is a bus that is opened when it is there: at boot, the daemon may
// be ready before the kernel module is.
type i2cDevice struct {
	number int
	bus    *sysfs.I2C
}

func (d *i2cDevice) String() string { return fmt.Sprint("/dev/i2c-", d.number) }

func (d *i2cDevice) SetSpeed(physic.Frequency) error {
	return errors.New("the speed of the bus is set in config.txt")
}

func (d *i2cDevice) Tx(address uint16, w, r []byte) error {
	if err := d.open(); err != nil {
		return err
	}
	return d.bus.Tx(address, w, r)
}

func (d *i2cDevice) open() (err error) {
	if d.bus != nil {
		return nil
	}
	if _, err := os.Stat(d.String()); err != nil {
		return fmt.Errorf("there is no %s: turn I2C on with \"sudo raspi-config nonint do_i2c 0\"", d)
	}
	if d.bus, err = sysfs.NewI2C(d.number); err != nil {
		return fmt.Errorf("%s cannot be opened; the user must be in the i2c group: %w", d, err)
	}
	return nil
}

func (d *i2cDevice) close() {
	if d.bus != nil {
		_ = d.bus.Close()
	}
}
