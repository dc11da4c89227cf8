package input

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
	"github.com/scrabbletron/scrabbletron/internal/testkit/nstest"
)

// onPiOS runs the test with the real periph and Raspberry Pi OS's /dev, where gpiochip4 is a link to gpiochip0.
func onPiOS(t *testing.T, body func(*kernel)) {
	t.Parallel()
	nstest.Run(t, func() {
		dev := t.TempDir()
		err := errors.Join(
			os.WriteFile(filepath.Join(dev, "null"), nil, 0o600),
			os.WriteFile(filepath.Join(dev, "gpiochip0"), nil, 0o600),
			os.Symlink("gpiochip0", filepath.Join(dev, "gpiochip4")))
		if err != nil {
			t.Fatal(err)
		}
		nstest.Do(t, "mount --bind /dev/null "+dev+"/null", "mount --rbind "+dev+" /dev")
		defer nstest.Do(t, "umount --lazy /dev", "umount "+dev+"/null")
		body(startKernel(t))
	})
}

// A logLines is a log that a test can wait on.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func (l logLines) has(t *testing.T, want string) {
	t.Helper()
	emulator.Eventually(t, func() error {
		for len(l) > 0 {
			if strings.Contains(<-l, want) {
				return nil
			}
		}
		return errors.New("the log lacks " + want)
	})
}

func runOnPeriph(t *testing.T, w Wiring, signals chan Signal) (*recorder, logLines) {
	lines := make(logLines, 100)
	log := slog.New(slog.NewTextHandler(lines, nil))
	return record(t, func(ctx context.Context, press func(string)) { w.Run(ctx, PiPin, press, signals, log) }), lines
}

func keypadOnly() Wiring { return Wiring{Rows: Usual().Rows, Columns: Usual().Columns, Keys: Legend} }

func (k *kernel) hold(key byte) {
	row, column := emulator.Keypad{}.Wires(key)
	k.with(func() { k.wired[column] = row })
}

func TestPeriphLeavesTheFirstLineUsable(t *testing.T) {
	onPiOS(t, func(*kernel) {
		before, _ := os.Stdin.Stat()
		StartDrivers()
		if after, err := os.Stdin.Stat(); err != nil || !os.SameFile(before, after) {
			t.Errorf("standard input was lost: %v", err)
		}
		rows, err := Opener(PiPin).claim(Pins{5}, asInput)
		if err != nil {
			t.Fatal(err)
		}
		if err := asOutput(rows[0]); err != nil {
			t.Errorf("the keypad's first row cannot be driven: %v", err)
		}
	})
}

func TestPeriphGetsAKeypadPinThatWasBusy(t *testing.T) {
	onPiOS(t, func(k *kernel) {
		k.with(func() { k.busy[24] = true })
		r, log := runOnPeriph(t, keypadOnly(), nil)
		log.has(t, "pin 24 cannot be used")
		k.with(func() { k.busy[24] = false })
		k.hold('6')
		r.has("6")
	})
}

func TestPeriphGetsAnOutputThatWasBusy(t *testing.T) {
	onPiOS(t, func(k *kernel) {
		k.with(func() { k.busy[27] = true })
		signals := make(chan Signal)
		_, log := runOnPeriph(t, Wiring{LED: Pins{27}}, signals)
		log.has(t, "pin 27 cannot be used")
		k.with(func() { k.busy[27] = false })
		emulator.Eventually(t, func() (err error) {
			k.with(func() {
				if !k.high[27] {
					err = errors.New("the LED is dark")
				}
			})
			signals <- Scored
			return err
		})
	})
}

func TestPeriphWaitsForLatePermissions(t *testing.T) {
	onPiOS(t, func(k *kernel) {
		// Not even root may open a device on a nodev mount.
		nstest.Do(t, "mount --bind -o nodev /dev/null /dev/gpiochip0")
		StartDrivers()
		r, log := runOnPeriph(t, keypadOnly(), nil)
		log.has(t, "must be in the gpio group")
		nstest.Do(t, "umount /dev/gpiochip0")
		k.hold('1')
		r.has("1")
	})
}
