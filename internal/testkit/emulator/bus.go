package emulator

import (
	"errors"
	"sync"
	"time"

	"periph.io/x/conn/v3/physic"
)

// A Device is something on the I2C bus.
type Device interface {
	powerUp()
	transfer(w, r []byte)
}

// A Bus is an I2C bus whose devices can be pulled out and plugged in.
type Bus struct {
	mu      sync.Mutex
	devices map[uint16]Device
	budget  int // bytes until a wire comes loose; 0 for never
	refused int
}

var errNoAnswer = errors.New("sysfs-i2c: remote I/O error")

// Plug connects a device. It starts as it does when power comes.
func (b *Bus) Plug(address uint16, d Device) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.devices == nil {
		b.devices = map[uint16]Device{}
	}
	d.powerUp()
	b.devices[address] = d
}

// Unplug pulls a device out, and it goes dark.
func (b *Bus) Unplug(address uint16) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.devices[address].powerUp()
	delete(b.devices, address)
}

// BreakAfter cuts one transfer short once so many more bytes have been written.
// The device keeps its power and what it was sent.
func (b *Bus) BreakAfter(bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.budget = bytes
}

// Refused counts the transfers that failed.
func (b *Bus) Refused() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.refused
}

// byteTime is how long a byte takes at 400 kHz.
const byteTime = 22500 * time.Nanosecond

// Tx implements i2c.Bus, and takes as long as its bytes would.
func (b *Bus) Tx(address uint16, w, r []byte) error {
	defer time.Sleep(time.Duration(len(w)) * byteTime) // with no lock held, which would stop synctest's clock
	b.mu.Lock()
	defer b.mu.Unlock()
	d := b.devices[address]
	if d != nil && (b.budget == 0 || len(w) < b.budget) {
		b.budget = max(0, b.budget-len(w))
		d.transfer(w, r)
		return nil
	}
	if d != nil {
		d.transfer(w[:b.budget-1], nil)
		b.budget = 0
	}
	b.refused++
	return errNoAnswer
}

// SetSpeed fails, as it does on a Pi.
func (b *Bus) SetSpeed(physic.Frequency) error { return errors.New("sysfs-i2c: not supported") }

func (b *Bus) String() string { return "emulated I2C" }
