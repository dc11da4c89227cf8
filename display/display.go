package display

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"periph.io/x/conn/v3/i2c"
)

// A Model is a kind of display controller.
type Model string

// The models. The OLEDs have 128x64 pixels, and the LCD 20x4 characters behind
// a PCF8574 backpack.
const (
	SSD1306 Model = "ssd1306"
	SH1106  Model = "sh1106"
	HD44780 Model = "hd44780"
)

// Options say what display to look for. The zero value finds any.
type Options struct {
	Model      Model
	Address    uint16 // on the bus; zero tries the model's usual two
	UpsideDown bool   // turns an OLED's picture half round
	// Terminal, if set, is sent each new screen as text while there is no display.
	Terminal io.Writer
	// Log is told when the display comes and goes. Nil discards that.
	Log *slog.Logger
}

// Find returns the model and address of the display that answers on the bus.
func Find(bus i2c.Bus, opts Options) (Model, uint16, error) {
	addresses := []uint16{0x3C, 0x3D, 0x27, 0x3F}
	switch {
	case opts.Address != 0:
		addresses = []uint16{opts.Address}
	case opts.Model == HD44780:
		addresses = addresses[2:]
	case opts.Model != "":
		addresses = addresses[:2]
	}
	var err error
	for _, address := range addresses {
		var status [1]byte
		if opts.Model == HD44780 || opts.Model == "" && address&^1 != 0x3C {
			if err = bus.Tx(address, nil, status[:]); err == nil {
				return HD44780, address, nil
			}
			continue
		}
		if err = bus.Tx(address, []byte{commands, 0xE3}, nil); err != nil {
			continue
		}
		if opts.Model != "" {
			return opts.Model, address, nil
		}
		// The datasheets promise no way to tell the two apart, but an SH1106's
		// status is known to end in 8. Options.Model settles it where that fails.
		if bus.Tx(address, []byte{commands}, status[:]) == nil && status[0]&0x0F == 8 {
			return SH1106, address, nil
		}
		return SSD1306, address, nil
	}
	return "", 0, fmt.Errorf("no display answers at %#x: %w", addresses, err)
}

// A controller brings one device up to date. After an error it is thrown away,
// so that nothing is believed of a device that may have lost power.
type controller interface {
	draw(s Screen, page int) error
}

// A Display keeps a screen on a device that may be plugged in and out at any time.
type Display struct {
	bus     i2c.Bus
	opts    Options
	changed chan struct{}
	closing chan struct{}
	closed  chan struct{}
	once    sync.Once

	mu     sync.Mutex
	screen Screen

	// For the drawing goroutine alone.
	device  controller
	missed  bool
	printed string
}

const (
	checkEvery = time.Second
	pageTime   = 2500 * time.Millisecond
)

// Open starts drawing on whatever display is on the bus, now or later. With a
// nil bus it draws only on Options.Terminal.
func Open(bus i2c.Bus, opts Options) (*Display, error) {
	if !slices.Contains([]Model{"", SSD1306, SH1106, HD44780}, opts.Model) {
		return nil, fmt.Errorf("unknown display %q: use %s, %s or %s", opts.Model, SSD1306, SH1106, HD44780)
	}
	if opts.Address > 0x77 {
		return nil, errors.New("an I2C address is at most 0x77; a module marked 0x78 is at 0x3C")
	}
	if opts.Log == nil {
		opts.Log = slog.New(slog.DiscardHandler)
	}
	d := &Display{bus: bus, opts: opts, changed: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go d.run()
	return d, nil
}

// Show replaces the screen, without waiting for it to be drawn. The caller must
// not change its slices afterwards.
func (d *Display) Show(s Screen) {
	d.mu.Lock()
	d.screen = s
	d.mu.Unlock()
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// Close draws the last screen, leaves it showing and stops. It does not close the bus.
func (d *Display) Close() {
	d.once.Do(func() { close(d.closing) })
	<-d.closed
}

func (d *Display) run() {
	defer close(d.closed)
	var reading []string // the text whose pages are being turned
	var since time.Time
	for last := false; ; {
		d.mu.Lock()
		s := d.screen
		d.mu.Unlock()
		text := append([]string{s.Title}, s.Lines...)
		if s.Large {
			text = append(text, s.Keys...)
		}
		if !slices.Equal(text, reading) {
			reading, since = text, time.Now()
		}
		if !d.draw(s, int(time.Since(since)/pageTime)) {
			d.print(s)
		}
		if last {
			return
		}
		var check <-chan time.Time
		if d.bus != nil {
			check = time.After(min(checkEvery, pageTime-time.Since(since)%pageTime))
		}
		select {
		case <-d.changed:
		case <-check:
		case <-d.closing:
			last = true
		}
	}
}

// draw reports whether a device took the screen.
func (d *Display) draw(s Screen, page int) bool {
	if d.bus == nil {
		return false
	}
	var err error
	if d.device == nil {
		err = d.connect()
	}
	if err == nil {
		err = d.device.draw(s, page)
	}
	if err != nil && !d.missed {
		d.opts.Log.Warn("there is no display; it will be used when plugged in", "cause", err)
	}
	if d.missed = err != nil; d.missed {
		d.device = nil
	}
	return !d.missed
}

func (d *Display) connect() error {
	model, address, err := Find(d.bus, d.opts)
	if err != nil {
		return err
	}
	d.opts.Log.Info("found the display", "model", model, "address", fmt.Sprintf("%#x", address))
	if dev := (i2c.Dev{Bus: d.bus, Addr: address}); model == HD44780 {
		d.device = &lcd{dev: dev}
	} else {
		d.device = &oled{dev: dev, sh1106: model == SH1106, upsideDown: d.opts.UpsideDown}
	}
	return nil
}

// print writes a screen that differs by more than the ticking of its clocks.
func (d *Display) print(s Screen) {
	if d.opts.Terminal == nil {
		return
	}
	still := s
	still.Scores = slices.Clone(s.Scores)
	for i := range still.Scores {
		still.Scores[i].Clock = ""
	}
	if text := still.String(); text != d.printed && text != (Screen{}).String() {
		d.printed = text
		_, _ = io.WriteString(d.opts.Terminal, s.String())
	}
}
