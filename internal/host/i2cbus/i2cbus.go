// Package i2cbus opens a Linux I2C bus at its first use, since at boot the daemon may be ready before the kernel
// module is.
package i2cbus

import (
	"errors"
	"fmt"
	"os"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/host/v3/sysfs"
)

// A Bus is an i2c.Bus for one goroutine at a time.
type Bus struct {
	Number int // as in /dev/i2c-1
	device *sysfs.I2C
}

func (b *Bus) String() string { return fmt.Sprint("/dev/i2c-", b.Number) }

// SetSpeed implements i2c.Bus, and always fails.
func (b *Bus) SetSpeed(physic.Frequency) error {
	return errors.New("the speed of the bus is set in config.txt")
}

// Tx implements i2c.Bus. It fails as Open does while the device is missing.
func (b *Bus) Tx(address uint16, w, r []byte) error {
	if err := b.Open(); err != nil {
		return err
	}
	return b.device.Tx(address, w, r)
}

// Open opens the device unless it is open. Its errors say what the user must do.
func (b *Bus) Open() (err error) {
	if b.device != nil {
		return nil
	}
	if _, err := os.Stat(b.String()); err != nil {
		return fmt.Errorf("there is no %s: turn I2C on with \"sudo raspi-config nonint do_i2c 0\"", b)
	}
	if b.device, err = sysfs.NewI2C(b.Number); err != nil {
		return fmt.Errorf("%s cannot be opened; the user must be in the i2c group: %w", b, err)
	}
	return nil
}

// Close closes the device, if it was ever opened.
func (b *Bus) Close() {
	if b.device != nil {
		_ = b.device.Close()
	}
}
