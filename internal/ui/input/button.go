package input

import (
	"context"
	"time"

	"periph.io/x/conn/v3/gpio"
)

const (
	pollEvery = 5 * time.Millisecond
	steadyFor = 25 * time.Millisecond
	longPress = 1500 * time.Millisecond
	rebound   = 250 * time.Millisecond // a slammed button can open and close again well after it seemed still
)

// A debouncer believes a reading once it has stood for a while, and over
// several samples: on a busy machine two samples may be far apart.
type debouncer[T comparable] struct {
	steady, latest T
	since          time.Time
	samples        int
}

// see takes a reading, and reports whether steady has changed.
func (d *debouncer[T]) see(reading T, now time.Time) bool {
	if reading != d.latest {
		d.latest, d.since, d.samples = reading, now, 0
	}
	d.samples++
	if reading == d.steady || d.samples < 3 || now.Sub(d.since) < steadyFor {
		return false
	}
	d.steady = reading
	return true
}

// A button tells presses from long presses. A press counts as the button comes
// up, since only then is it known not to be a long one.
type button struct {
	down     debouncer[bool]
	pressed  time.Time // zero once this press has been dealt with
	released time.Time
}

func (b *button) see(down bool, now time.Time) (short, long bool) {
	changed := b.down.see(down, now)
	switch {
	case changed && down:
		if now.Sub(b.released) > rebound {
			b.pressed = now
		}
	case changed:
		short, b.pressed, b.released = !b.pressed.IsZero(), time.Time{}, now
	case down && !b.pressed.IsZero() && now.Sub(b.pressed) >= longPress:
		long, b.pressed = true, time.Time{}
	}
	return short, long
}

func watchButton(ctx context.Context, pin gpio.PinIO, name string, press func(string)) {
	time.Sleep(time.Millisecond) // for the pull-up to take hold
	var b button
	b.down.steady = pin.Read() == gpio.Low // one that is down already is not being pressed
	b.down.latest = b.down.steady
	for ctx.Err() == nil {
		down := pin.Read() == gpio.Low
		if short, long := b.see(down, time.Now()); short {
			press(name)
		} else if long {
			press(LongPress)
		}
		// An edge only means "look now". The timeout must be positive: periph's lines
		// take 0 as for ever and -1 as not at all. One that fails at once is polled.
		if down || b.down.steady || !pin.WaitForEdge(200*time.Millisecond) {
			time.Sleep(pollEvery)
		}
	}
}
