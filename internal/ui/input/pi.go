package input

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/host/v3/gpioioctl"
)

var errNoHeader = errors.New("no Raspberry Pi GPIO header was found")

// StartDrivers starts periph's GPIO driver if the chips can be opened, and claims no pin. Call it before other
// goroutines open files: where /dev has two names for one chip, as Raspberry Pi OS has, periph closes a descriptor
// twice as it starts, and could close theirs. If the chips cannot be opened yet, [PiPin] starts it once they can.
func StartDrivers() {
	_, _ = header() // PiPin reports the error to whoever wants a pin
}

// header finds the chip behind the 40 pins. Going by its label, and not through
// gpioreg, gives the same kernel interface on a Pi 3, 4 and 5.
func header() (*gpioioctl.GPIOChip, error) {
	// periph lists the chips only once, so it must not start while udev has yet to grant them.
	paths, _ := filepath.Glob("/dev/gpiochip*") // the pattern is well formed
	if len(paths) == 0 {
		return nil, errNoHeader
	}
	for _, path := range paths {
		if err := checkReadable(path); errors.Is(err, os.ErrPermission) {
			return nil, fmt.Errorf("no permission to use %s: the user must be in the gpio group", path)
		}
	}
	state, err := initDrivers()
	if err != nil {
		return nil, fmt.Errorf("starting the GPIO drivers: %w", err)
	}
	for _, chip := range gpioioctl.Chips {
		if strings.HasPrefix(chip.Label(), "pinctrl-") {
			return chip, nil
		}
	}
	if len(state.Failed) > 0 {
		return nil, fmt.Errorf("%w; these drivers failed: %v", errNoHeader, state.Failed)
	}
	return nil, errNoHeader
}

func checkReadable(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return f.Close()
}

// initDrivers starts periph, and puts back descriptor 0, which periph closes along with a duplicate chip. Left
// free, it would go to the next line requested, and periph takes a line with descriptor 0 for one not requested.
var initDrivers = sync.OnceValues(func() (*driverreg.State, error) {
	stdin, err := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("saving standard input: %w", err)
	}
	defer unix.Close(stdin)
	defer func() {
		// Dup takes the lowest free descriptor. Dup2 would close a file that another goroutine has just opened.
		if fd, err := unix.Dup(stdin); err == nil && fd != 0 {
			unix.Close(fd)
		}
	}()
	// Not host.Init, which brings the register drivers too. Under sudo those map
	// /dev/mem at the Pi 4's addresses, on a Pi 5 as well.
	return driverreg.Init()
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
