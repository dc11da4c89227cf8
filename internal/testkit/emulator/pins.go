package emulator

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
)

// Ground stands for a ground pin wherever a BCM number is wanted.
const Ground = -1

// settling is how long a pull-up takes to raise a line that was let go.
const settling = 20 * time.Microsecond

// A Header is a Pi's GPIO pins and the switches between them. Levels follow
// from the wiring, so a matrix ghosts and shorts as a real one does.
type Header struct {
	t      testing.TB
	mu     sync.Mutex
	pins   [28]Pin
	closed map[[2]int]bool // the switches that conduct
	random *rand.Rand
}

// NewHeader returns pins that nobody has claimed.
func NewHeader(t testing.TB) *Header {
	h := &Header{t: t, closed: map[[2]int]bool{}, random: rand.New(rand.NewPCG(1, 2))}
	for n := range h.pins {
		// The kernel queues sixteen edges a line.
		h.pins[n] = Pin{header: h, number: n, edges: make(chan struct{}, 16), halt: make(chan struct{})}
	}
	return h
}

// Pin returns a pin by its BCM number.
func (h *Header) Pin(bcm int) *Pin { return &h.pins[bcm] }

// Open is Pin in the form that the program asks for one.
func (h *Header) Open(bcm int) (gpio.PinIO, error) { return h.Pin(bcm), nil }

// Switch closes or opens a switch between two pins, with a few bounces.
func (h *Header) Switch(a, b int, closed bool) {
	h.mu.Lock()
	bounces := 1 + h.random.IntN(4)
	h.mu.Unlock()
	for range bounces {
		h.Set(a, b, closed)
		spin(300 * time.Microsecond)
		h.Set(a, b, !closed)
		spin(300 * time.Microsecond)
	}
	h.Set(a, b, closed)
}

// spin waits without sleeping, which on a busy machine could stretch a bounce into a press.
func spin(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
		continue
	}
}

// Set is Switch with no bounce.
func (h *Header) Set(a, b int, closed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed[[2]int{a, b}] = closed
	h.settle()
}

// Tap presses a switch and lets it go. Like a player, it stays down and then up
// for 40 ms, and longer if the machine is too busy to have looked at the sensing pin.
func (h *Header) Tap(other, sensing int) {
	for _, closed := range []bool{true, false} {
		h.Switch(other, sensing, closed)
		h.Linger(sensing)
	}
}

// Linger waits until a pin has been read for as long as any debouncing could
// need, or is being waited on with no edge queued.
func (h *Header) Linger(bcm int) {
	p := h.Pin(bcm)
	h.mu.Lock()
	p.firstRead = time.Time{}
	h.mu.Unlock()
	time.Sleep(40 * time.Millisecond)
	Eventually(h.t, func() error {
		h.mu.Lock()
		defer h.mu.Unlock()
		if p.waiting && len(p.edges) == 0 || !p.firstRead.IsZero() && p.reads >= 24 && p.lastRead.Sub(p.firstRead) > 40*time.Millisecond {
			return nil
		}
		return fmt.Errorf("nothing reads %s", p)
	})
}

// settle works out each pin's level, and queues the edges that were asked for.
func (h *Header) settle() {
	for n := range h.pins {
		p := &h.pins[n]
		if !p.claimed {
			continue
		}
		low, high := false, false
		for _, other := range h.joined(n) {
			driven := other != Ground && h.pins[other].output
			low = low || other == Ground || driven && !bool(h.pins[other].driven)
			high = high || driven && bool(h.pins[other].driven)
		}
		if low && high && p.output {
			h.t.Errorf("short circuit through %s", p)
		}
		level := gpio.Level(!low && (high || p.pull == gpio.PullUp))
		if level == p.level {
			continue
		}
		p.level, p.changed = level, time.Now()
		if wanted := map[gpio.Level]gpio.Edge{gpio.High: gpio.RisingEdge, gpio.Low: gpio.FallingEdge}[level]; p.edge == wanted || p.edge == gpio.BothEdges {
			select {
			case p.edges <- struct{}{}:
			default:
			}
		}
	}
}

// joined lists all that is connected to a pin, itself included.
func (h *Header) joined(n int) []int {
	net := []int{n}
	for i := 0; i < len(net); i++ {
		for ends, closed := range h.closed {
			if at := slices.Index(ends[:], net[i]); closed && at >= 0 && !slices.Contains(net, ends[1-at]) {
				net = append(net, ends[1-at])
			}
		}
	}
	return net
}

// A Pin behaves as periph's gpioioctl line does, which is not as the gpio
// package documents.
type Pin struct {
	header *Header
	number int
	edges  chan struct{}
	halt   chan struct{}

	busy, claimed, output, waiting bool
	pull                           gpio.Pull
	edge                           gpio.Edge
	driven, level                  gpio.Level
	changed, firstRead, lastRead   time.Time
	reads, pulses                  int
}

// SetBusy has another program or a kernel driver hold the pin.
func (p *Pin) SetBusy() { p.busy = true }

// Driven reports whether the pin drives high, and how many times it has begun to.
func (p *Pin) Driven() (high bool, pulses int) {
	p.header.mu.Lock()
	defer p.header.mu.Unlock()
	return p.output && bool(p.driven), p.pulses
}

func (p *Pin) configure(change func()) error {
	p.header.mu.Lock()
	defer p.header.mu.Unlock()
	if p.busy {
		return errors.New("line_request ioctl: device or resource busy")
	}
	change()
	p.claimed = true
	p.header.settle()
	return nil
}

// In implements gpio.PinIn. Edges that were queued stay queued.
func (p *Pin) In(pull gpio.Pull, edge gpio.Edge) error {
	return p.configure(func() { p.output, p.pull, p.edge = false, pull, edge })
}

// Out implements gpio.PinOut.
func (p *Pin) Out(level gpio.Level) error {
	return p.configure(func() {
		if level && !p.driven {
			p.pulses++
		}
		p.output, p.driven, p.edge = true, level, gpio.NoEdge
	})
}

// Read turns an output into a pulled-up input.
func (p *Pin) Read() gpio.Level {
	p.header.mu.Lock()
	defer p.header.mu.Unlock()
	if p.output || !p.claimed {
		p.claimed, p.output, p.pull, p.edge = true, false, gpio.PullUp, gpio.NoEdge
		p.header.settle()
	}
	if p.lastRead = time.Now(); p.firstRead.IsZero() {
		p.firstRead, p.reads = p.lastRead, 0
	}
	p.reads++
	return p.level && time.Since(p.changed) >= settling
}

// WaitForEdge blocks for ever with a timeout of 0, and returns false at once with a negative one.
func (p *Pin) WaitForEdge(timeout time.Duration) bool {
	waiting := func(is bool) gpio.Edge {
		p.header.mu.Lock()
		defer p.header.mu.Unlock()
		p.waiting = is
		return p.edge
	}
	if len(p.edges) > 0 && timeout >= 0 {
		<-p.edges
		return true
	}
	defer waiting(false)
	if waiting(true) == gpio.NoEdge || timeout < 0 {
		return false
	}
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	select {
	case <-p.edges:
		return true
	case <-expired:
	case <-p.halt:
	}
	return false
}

// Halt interrupts only a wait that is already in progress.
func (p *Pin) Halt() error {
	select {
	case p.halt <- struct{}{}:
	default:
	}
	return nil
}

// Function reads the pin, with all that follows from that.
func (p *Pin) Function() string { return "In/" + p.Read().String() }

// PWM fails.
func (p *Pin) PWM(gpio.Duty, physic.Frequency) error { return errors.New("PWM() not implemented") }

// Name and the methods below it complete gpio.PinIO.
func (p *Pin) Name() string           { return fmt.Sprint("GPIO", p.number) }
func (p *Pin) String() string         { return p.Name() }
func (p *Pin) Number() int            { return p.number }
func (p *Pin) Pull() gpio.Pull        { return p.pull }
func (p *Pin) DefaultPull() gpio.Pull { return gpio.PullNoChange }

// A Keypad is a 4x4 matrix with no diodes, on the usual pins.
type Keypad struct{ *Header }

const legend = "123A456B789C*0#D"

// Wires returns the row's and the column's pin of a key.
func (Keypad) Wires(key byte) (row, column int) {
	i := slices.Index([]byte(legend), key)
	return []int{5, 6, 13, 26}[i/4], []int{22, 23, 24, 25}[i%4]
}

// Type taps each key in turn.
func (k Keypad) Type(keys string) {
	for _, key := range []byte(keys) {
		k.Tap(k.Wires(key))
	}
}
