package input

import (
	"context"
	"errors"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// A Signal is what the LED and the buzzer can say.
type Signal int

// The signals.
const (
	Scored Signal = iota // one short beep, and a second of light
	Look                 // at the display: three beeps and flashes
)

// A beat is part of a signal.
type beat struct {
	light, sound gpio.Level
	lasts        time.Duration
}

const blip = 80 * time.Millisecond

var beats = map[Signal][]beat{
	Scored: {{true, true, blip}, {true, false, time.Second}, {}},
	Look:   {{true, true, blip}, {lasts: blip}, {true, true, blip}, {lasts: blip}, {true, true, blip}, {}},
}

// signal plays each signal, and cuts one short for the next.
func (w Wiring) signal(ctx context.Context, open Opener, signals <-chan Signal) error {
	leds, ledErr := open.claim(w.LED, asOutput)
	buzzers, buzzerErr := open.claim(w.Buzzer, asOutput)
	if len(leds)+len(buzzers) == 0 {
		return errors.Join(ledErr, buzzerErr)
	}
	play := func(b beat) {
		// A pin that was claimed does not fail, and a missed beep would not matter.
		for _, led := range leds {
			_ = led.Out(b.light)
		}
		for _, buzzer := range buzzers {
			_ = buzzer.Out(b.sound)
		}
	}
	defer play(beat{})
	var left []beat
	for {
		var next <-chan time.Time
		if len(left) > 0 {
			play(left[0])
			next, left = time.After(left[0].lasts), left[1:]
		}
		select {
		case s := <-signals:
			play(beat{})
			left = beats[s]
		case <-next:
		case <-ctx.Done():
			return errors.Join(ledErr, buzzerErr)
		}
	}
}
