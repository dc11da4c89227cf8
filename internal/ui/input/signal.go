package input

import (
	"context"
	"sync"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// A Signal is what the LED and the buzzer can say.
type Signal int

// The signals.
const (
	Scored    Signal = iota // one short beep, and a second of light
	Attention               // the display has something to read: three beeps and flashes
)

// A step is part of a signal.
type step struct {
	light, sound gpio.Level
	lasts        time.Duration
}

const shortBeep = 80 * time.Millisecond

var patterns = map[Signal][]step{
	Scored: {{true, true, shortBeep}, {true, false, time.Second}, {}},
	Attention: {
		{true, true, shortBeep}, {lasts: shortBeep},
		{true, true, shortBeep}, {lasts: shortBeep},
		{true, true, shortBeep}, {},
	},
}

// outputs are the LEDs and buzzers claimed so far. Either may come late, or never.
type outputs struct {
	mu            sync.Mutex
	leds, buzzers []gpio.PinIO
}

func (o *outputs) claim(open Opener, numbers Pins, into *[]gpio.PinIO) (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	*into, err = open.claim(numbers, asOutput)
	return err
}

func (o *outputs) set(b step) {
	o.mu.Lock()
	defer o.mu.Unlock()
	// A pin that was claimed does not fail, and a missed beep would not matter.
	for _, led := range o.leds {
		_ = led.Out(b.light)
	}
	for _, buzzer := range o.buzzers {
		_ = buzzer.Out(b.sound)
	}
}

// play plays each signal until ctx ends, and cuts one short for the next.
func (o *outputs) play(ctx context.Context, signals <-chan Signal) {
	defer o.set(step{})
	var left []step
	for {
		var next <-chan time.Time
		if len(left) > 0 {
			o.set(left[0])
			next, left = time.After(left[0].lasts), left[1:]
		}
		select {
		case s := <-signals:
			o.set(step{})
			left = patterns[s]
		case <-next:
		case <-ctx.Done():
			return
		}
	}
}
