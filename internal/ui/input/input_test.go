package input

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
)

var quiet = slog.New(slog.DiscardHandler)

// A recorder runs something that presses keys, until the test ends.
type recorder struct {
	t       *testing.T
	mu      sync.Mutex
	presses []string
}

func record(t *testing.T, run func(context.Context, func(string))) *recorder {
	r := &recorder{t: t}
	var running sync.WaitGroup
	running.Go(func() {
		run(t.Context(), func(key string) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.presses = append(r.presses, key)
		})
	})
	t.Cleanup(running.Wait)
	return r
}

func (r *recorder) has(want string) {
	r.t.Helper()
	emulator.Eventually(r.t, func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		if got := strings.Join(r.presses, " "); got != want {
			return fmt.Errorf("pressed %q, want %q", got, want)
		}
		return nil
	})
}

func wire(t *testing.T, h *emulator.Header, w Wiring, signals chan Signal) *recorder {
	r := record(t, func(ctx context.Context, press func(string)) { w.Run(ctx, h.Open, press, signals, quiet) })
	h.Linger(w.Button[0])
	return r
}

func TestKeypad(t *testing.T) {
	t.Parallel()
	pad := emulator.Keypad{Header: emulator.NewHeader(t)}
	r := wire(t, pad.Header, Usual(), nil)
	pad.Type(Legend + "DD")
	want := "1 2 3 A 4 5 6 B 7 8 9 C * 0 # D D D"
	r.has(want)

	// 1, 2 and 4 make a ghost of 5, and 1 with 4 would short a row driven high.
	for _, step := range []string{"+1", "+2", "+4", "-4", "-2", "+9", "-1", "-9"} {
		row, column := pad.Wires(step[1])
		pad.Switch(row, column, step[0] == '+')
		pad.Linger(column)
	}
	r.has(want + " 1 9")
}

func TestKeypadWiredTheOtherWayRound(t *testing.T) {
	t.Parallel()
	pad, w := emulator.Keypad{Header: emulator.NewHeader(t)}, Usual()
	w.Keys = "d#0*c987b654a321"
	r := wire(t, pad.Header, w, nil)
	pad.Type("1A#")
	r.has("D * 2")
}

func TestButtonsOutlastABusyPin(t *testing.T) {
	t.Parallel()
	h, w := emulator.NewHeader(t), Usual()
	w.PlayerButtons = Pins{16, 20}
	h.Pin(22).SetBusy()
	h.Set(emulator.Ground, 16, true) // stuck from the start
	r := wire(t, h, w, nil)
	h.Linger(16)
	h.Linger(20)
	h.Switch(emulator.Ground, 16, false)
	h.Tap(emulator.Ground, 17)
	r.has("button")
	h.Switch(emulator.Ground, 20, true)
	r.has("button long")
	h.Switch(emulator.Ground, 20, false)
	h.Linger(20)
	time.Sleep(rebound)
	h.Tap(emulator.Ground, 20)
	r.has("button long button2")
}

func TestOnePressWhateverTheBounce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var b button
		now, shorts, longs := time.Now(), 0, 0
		hold := func(ms int, down func() bool) {
			for end := now.Add(time.Duration(ms) * time.Millisecond); now.Before(end); now = now.Add(pollEvery) {
				if short, long := b.see(down(), now); short {
					shorts++
				} else if long {
					longs++
				}
			}
		}
		chatter, up, down := func() bool { return random.IntN(2) == 0 }, func() bool { return false }, func() bool { return true }
		hold(10, chatter) // interference on a long lead
		hold(500, up)
		hold(random.IntN(100), chatter)
		hold(40+random.IntN(900), down)
		hold(random.IntN(100), chatter)
		hold(60, up)
		hold(random.IntN(50), down) // the rebound
		hold(500, up)
		if shorts != 1 || longs != 0 {
			t.Fatalf("%d presses and %d long ones", shorts, longs)
		}
	}
}

func TestSignals(t *testing.T) {
	t.Parallel()
	h, signals := emulator.NewHeader(t), make(chan Signal)
	wire(t, h, Usual(), signals)
	for _, step := range []struct {
		signal Signal
		pulses int
	}{{Attention, 3}, {Scored, 4}} {
		signals <- step.signal
		for _, pin := range []int{27, 12} {
			emulator.Eventually(t, func() error {
				if on, pulses := h.Pin(pin).Driven(); on || pulses != step.pulses {
					return fmt.Errorf("pin %d: on %v after %d pulses, want off after %d", pin, on, pulses, step.pulses)
				}
				return nil
			})
		}
	}
}

func TestBadConfiguration(t *testing.T) {
	for want, change := range map[string]func(*Wiring) error{
		"two jobs":     func(w *Wiring) error { return w.Button.Set("GPIO5") },
		"I2C":          func(w *Wiring) error { return w.LED.Set("3") },
		"from 0 to 27": func(w *Wiring) error { return w.LED.Set("36") },
		"has 12 keys":  func(w *Wiring) error { return w.Rows.Set("5, 6, 13") },
		"lack D":       func(w *Wiring) error { w.Keys = "123A456B789C*0#E"; return nil },
		"qwertz":       func(*Wiring) error { _, err := ParseKeymap("dvorak"); return err },
		"key code":     func(*Wiring) error { _, err := ParseKeymap("qwerty,39=tab"); return err },
	} {
		w := Usual()
		err := change(&w)
		if err == nil {
			err = w.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// events packs triples of type, code and value as the kernel does.
func events(wordSize int, fields ...uint16) []byte {
	var out []byte
	for i := 0; i < len(fields); i += 3 {
		out = append(out, bytes.Repeat([]byte{1}, 2*wordSize)...)
		out = binary.NativeEndian.AppendUint16(binary.NativeEndian.AppendUint16(out, fields[i]), fields[i+1])
		out = binary.NativeEndian.AppendUint32(out, uint32(fields[i+2]))
	}
	return out
}

func TestKeyboardEvents(t *testing.T) {
	for layout, want := range map[string]string{"qwerty,39=ñ": "7 q ñ enter", "azerty": "7 a m enter", "qwertz": "7 q ö enter"} {
		for _, wordSize := range []int{4, 8} {
			m, err := ParseKeymap(layout)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			m.read(bytes.NewReader(events(wordSize,
				4, 4, 1, 1, 69, 1, 1, 71, 1, 1, 71, 0, 1, 69, 0, // a scan code, and 7 wrapped in NumLock
				1, 16, 1, 1, 16, 2, 1, 16, 2, 1, 16, 0, // held until it repeats
				0, 3, 0, 1, 17, 1, 0, 0, 0, // dropped
				1, 39, 1, 1, 96, 1,
			)), wordSize, func(key string) { got = append(got, key) })
			if strings.Join(got, " ") != want {
				t.Errorf("%s with %d-byte words: %q, want %q", layout, wordSize, got, want)
			}
		}
	}
}

func TestCtrlAltEscGivesAKeyboardToTheConsole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	typed := events(strconv.IntSize/8,
		1, 29, 1, 1, 29, 0, 1, 56, 1, 1, 1, 1, // Ctrl came up first
		1, 29, 1, 1, 1, 1, 1, 16, 1)
	path := filepath.Join(dir, "usb-event-kbd")
	if err := os.WriteFile(path, typed, 0o600); err != nil {
		t.Fatal(err)
	}
	m, _ := ParseKeymap("qwerty")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var got []string
	Keyboards{Keymap: m, Log: quiet, pattern: path, grab: func(_ *os.File, take bool) error {
		if got = append(got, fmt.Sprint("grab ", take)); !take {
			stop()
		}
		return nil
	}}.Run(ctx, func(key string) { got = append(got, key) })
	if want := "grab true, keyboard, backspace, grab false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestKeyboardHotPlug(t *testing.T) {
	t.Parallel()
	var second *os.File
	t.Cleanup(func() { second.Close() })
	dir := t.TempDir()
	m, _ := ParseKeymap("qwerty")
	var grabs atomic.Int32
	r := record(t, Keyboards{Keymap: m, Log: quiet, pattern: dir + "/*-event-kbd", grab: func(*os.File, bool) error {
		if grabs.Add(1) == 1 {
			return syscall.EACCES // udev has not caught up
		}
		return nil
	}}.Run)
	path := filepath.Join(dir, "usb-numpad-event-kbd")
	plug := func(code uint16) *os.File {
		node := filepath.Join(t.TempDir(), "event")
		if err := syscall.Mkfifo(node, 0o600); err != nil {
			t.Fatal(err)
		}
		device, err := os.OpenFile(node, os.O_RDWR, 0)
		if err == nil {
			_, err = device.Write(events(strconv.IntSize/8, 1, code, 1))
		}
		if err == nil {
			err = os.Symlink(node, path)
		}
		if err != nil {
			t.Fatal(err)
		}
		return device
	}
	first := plug(79)
	r.has("keyboard 1")
	os.Remove(path)
	first.Close()
	second = plug(80) // still plugged in when the test ends, which must interrupt the read
	r.has("keyboard 1 keyboard 2")
}
