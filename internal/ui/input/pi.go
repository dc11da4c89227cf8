package input

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/host/v3/gpioioctl"
)

// header finds the chip behind the 40 pins. Going by its label, and not through
// gpioreg, gives the same kernel interface on a Pi 3, 4 and 5.
var header = sync.OnceValues(func() (*gpioioctl.GPIOChip, error) {
	// Not host.Init, which brings the register drivers too. Under sudo those map
	// /dev/mem at the Pi 4's addresses, on a Pi 5 as well.
	state, err := driverreg.Init()
	if err != nil {
		return nil, fmt.Errorf("starting the GPIO drivers: %w", err)
	}
	for _, chip := range gpioioctl.Chips {
		if strings.HasPrefix(chip.Label(), "pinctrl-") {
			return chip, nil
		}
	}
	chips, _ := filepath.Glob("/dev/gpiochip*")
	for _, chip := range chips {
		f, err := os.OpenFile(chip, os.O_RDWR, 0)
		if errors.Is(err, os.ErrPermission) {
			return nil, fmt.Errorf("no permission to use %s: the user must be in the gpio group", chip)
		}
		_ = f.Close()
	}
	if len(state.Failed) > 0 {
		return nil, fmt.Errorf("no Raspberry Pi GPIO header was found; these drivers failed: %v", state.Failed)
	}
	return nil, errors.New("no Raspberry Pi GPIO header was found")
})

// PiPin is the Opener of a real Raspberry Pi.
func PiPin(bcm int) (gpio.PinIO, error) {
	chip, err := header()
	if err != nil {
		return nil, err
	}
	if bcm >= chip.LineCount() {
		return nil, fmt.Errorf("%s has no pin %d", chip.Label(), bcm)
	}
	return chip.ByNumber(bcm), nil
}

// Probe says why the wiring cannot be used, without claiming a pin, so that it
// can run beside the daemon.
func (w Wiring) Probe(open Opener) error {
	if err := w.Check(); err != nil {
		return err
	}
	_, err := open.claim(w.all(), func(pin gpio.PinIO) error {
		line, ok := pin.(interface{ Consumer() string })
		if ok && line.Consumer() != "" && !strings.HasPrefix(line.Consumer(), "scrabbletrond") {
			return fmt.Errorf("%s holds it", line.Consumer())
		}
		return nil
	})
	return err
}
