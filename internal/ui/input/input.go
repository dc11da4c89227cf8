// Package input turns the buttons, the matrix keypad and USB keyboards into key
// presses, and works the LED and the buzzer.
//
// A press is a string. The keypad's are its legends: "0" to "9", "A" to "D", "*"
// and "#". A keyboard adds lower-case letters, "?", and the keys that a numpad
// has in place of the keypad's: "/", "-", "+", ".", "enter" and "backspace".
package input

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// Presses that are not characters.
const (
	Button    = "button" // a player's own is "button1" to "button4"
	LongPress = "long"
	Keyboard  = "keyboard" // one has been plugged in
)

// Legend is the usual keypad, row by row.
const Legend = "123A456B789C*0#D"

// Pins are BCM numbers. As a flag they are written "5,6,13,26" or "none".
type Pins []int

func (p *Pins) String() string {
	if p == nil || len(*p) == 0 {
		return "none"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(*p)), "[]"), " ", ",")
}

// Set implements flag.Value.
func (p *Pins) Set(text string) error {
	var pins Pins
	for field := range strings.FieldsFuncSeq(strings.ToUpper(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		if field == "NONE" {
			continue
		}
		n, err := strconv.Atoi(strings.TrimPrefix(field, "GPIO"))
		if err != nil || n < 0 || n > 27 {
			return fmt.Errorf("%q is not a BCM pin number from 0 to 27, or none", field)
		}
		pins = append(pins, n)
	}
	*p = pins
	return nil
}

// Wiring says what is on which pin. Any part may be missing.
type Wiring struct {
	Button        Pins
	PlayerButtons Pins // in the order that the players sit
	Rows, Columns Pins
	Keys          string // the keypad's, row by row
	LED, Buzzer   Pins
}

// Usual is the wiring of the manual's diagram.
func Usual() Wiring {
	return Wiring{Button: Pins{17}, Rows: Pins{5, 6, 13, 26}, Columns: Pins{22, 23, 24, 25}, Keys: Legend, LED: Pins{27}, Buzzer: Pins{12}}
}

func (w Wiring) all() Pins {
	return slices.Concat(w.Button, w.PlayerButtons, w.Rows, w.Columns, w.LED, w.Buzzer)
}

// Check returns the first mistake in the wiring, such as a pin with two jobs, or nil. It touches no pin.
func (w Wiring) Check() error {
	all := w.all()
	for i, pin := range all {
		if slices.Contains(all[:i], pin) {
			return fmt.Errorf("pin %d is given two jobs", pin)
		}
		if pin == 2 || pin == 3 {
			return fmt.Errorf("pin %d belongs to the display's I2C bus", pin)
		}
	}
	if len(w.PlayerButtons) > 4 {
		return errors.New("there are more player buttons than the four players")
	}
	if len(w.Rows) == 0 || len(w.Columns) == 0 {
		return nil
	}
	if n := len(w.Rows) * len(w.Columns); n != len(w.Keys) {
		return fmt.Errorf("a keypad of %d rows and %d columns has %d keys, but %q names %d", len(w.Rows), len(w.Columns), n, w.Keys, len(w.Keys))
	}
	for _, key := range Legend {
		if !strings.ContainsRune(strings.ToUpper(w.Keys), key) {
			return fmt.Errorf("the keypad's keys %q lack %c", w.Keys, key)
		}
	}
	return nil
}

// An Opener returns a pin by its BCM number, without claiming it. It may be called from several goroutines, and
// again after it has failed.
type Opener func(bcm int) (gpio.PinIO, error)

func (open Opener) claim(numbers Pins, as func(gpio.PinIO) error) ([]gpio.PinIO, error) {
	var pins []gpio.PinIO
	for _, n := range numbers {
		pin, err := open(n)
		if err != nil {
			return nil, err
		}
		if err := as(pin); err != nil {
			// After a failed Out, periph believes that it holds the line, and would never request it again.
			if line, ok := pin.(interface{ Close() }); ok {
				line.Close()
			}
			return nil, fmt.Errorf("pin %d cannot be used: %w", n, err)
		}
		pins = append(pins, pin)
	}
	return pins, nil
}

func asInput(pin gpio.PinIO) error  { return pin.In(gpio.PullUp, gpio.NoEdge) }
func asButton(pin gpio.PinIO) error { return pin.In(gpio.PullUp, gpio.BothEdges) }
func asOutput(pin gpio.PinIO) error { return pin.Out(gpio.Low) }

// The pause before a failed part is tried again doubles from the first of these to the second.
const (
	firstRetry   = 100 * time.Millisecond
	slowestRetry = 5 * time.Second
)

// Run works all that is wired until ctx ends, calling press from several goroutines. A part whose pins are busy
// or not yet permitted is logged and tried again until it works; the others go on meanwhile.
func (w Wiring) Run(ctx context.Context, open Opener, press func(string), signals <-chan Signal, log *slog.Logger) {
	var parts sync.WaitGroup
	start := func(part string, run func() error) {
		parts.Go(func() { retry(ctx, part, run, log) })
	}
	for i, n := range slices.Concat(w.Button, w.PlayerButtons) {
		name := Button
		if i >= len(w.Button) {
			name += strconv.Itoa(i - len(w.Button) + 1)
		}
		start(name, func() error {
			pins, err := open.claim(Pins{n}, asButton)
			if err == nil {
				watchButton(ctx, pins[0], name, press)
			}
			return err
		})
	}
	if len(w.Rows) > 0 && len(w.Columns) > 0 {
		start("keypad", func() error { return w.watchKeypad(ctx, open, press) })
	}
	var out outputs
	claimLED := func() error { return out.claim(open, w.LED, &out.leds) }
	claimBuzzer := func() error { return out.claim(open, w.Buzzer, &out.buzzers) }
	// The first try comes before the first signal is played.
	if claimLED() != nil {
		start("LED", claimLED)
	}
	if claimBuzzer() != nil {
		start("buzzer", claimBuzzer)
	}
	out.play(ctx, signals)
	parts.Wait()
}

// retry calls run until it returns nil or ctx ends, and logs each new cause of failure once.
func retry(ctx context.Context, part string, run func() error, log *slog.Logger) {
	logged := ""
	for pause := firstRetry; ; pause = min(2*pause, slowestRetry) {
		err := run()
		if err == nil {
			return
		}
		if err.Error() != logged {
			logged = err.Error()
			log.Warn("the "+part+" does not work, and will be tried again", "cause", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
