package input

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/sys/unix"
)

// A Keymap gives the press for each evdev key code, which is a place on the
// keyboard and not a character.
type Keymap map[uint16]string

// The three rows of letters, from key codes 16, 30 and 44. A space is a key with no use.
var layouts = map[string][3]string{
	"qwerty": {"qwertyuiop", "asdfghjkl", "zxcvbnm ./"},
	"qwertz": {"qwertzuiopü+", "asdfghjklöä", "yxcvbnm .-"},
	"azerty": {"azertyuiop", "qsdfghjklm", "wxcvbn?./"},
}

// ParseKeymap reads a layout and any changes to it: "qwerty,39=ñ".
func ParseKeymap(text string) (Keymap, error) {
	parts := strings.Split(text, ",")
	rows, ok := layouts[strings.ToLower(strings.TrimSpace(parts[0]))]
	if !ok {
		return nil, fmt.Errorf("unknown keyboard layout %q: use qwerty, qwertz or azerty", parts[0])
	}
	m := Keymap{1: "backspace", 14: "backspace", 28: "enter", 96: "enter", 55: "*", 57: "?", 98: "/"}
	for first, keys := range map[uint16]string{2: "1234567890-+", 16: rows[0], 30: rows[1], 44: rows[2], 59: "ABCD", 71: "789-456+1230."} {
		for i, key := range []rune(keys) {
			if key != ' ' {
				m[first+uint16(i)] = string(key)
			}
		}
	}
	for _, change := range parts[1:] {
		number, key, _ := strings.Cut(strings.TrimSpace(change), "=")
		code, err := strconv.ParseUint(number, 10, 16)
		if err != nil || !isKey(key) {
			return nil, fmt.Errorf("%q should be a key code and a key, like 39=ñ, 15=A or 57=button", change)
		}
		m[uint16(code)] = key
	}
	return m, nil
}

func isKey(key string) bool {
	if r := []rune(key); len(r) == 1 {
		return unicode.IsLower(r[0]) || strings.Contains(Legend+"?/-+.", key)
	}
	return slices.Contains([]string{"enter", "backspace", Button, "button1", "button2", "button3", "button4", LongPress}, key)
}

// Keyboards reads every USB keyboard and numpad, as they come and go.
type Keyboards struct {
	Keymap Keymap
	Log    *slog.Logger

	// Tests have their own.
	pattern string
	grab    func(device *os.File, take bool) error
}

// Run calls press, from several goroutines, until ctx ends.
func (k Keyboards) Run(ctx context.Context, press func(string)) {
	if k.pattern == "" {
		k.pattern, k.grab = "/dev/input/by-id/*-event-kbd", grab
	}
	var readers sync.WaitGroup
	defer readers.Wait()
	var reading sync.Map
	failures := map[string]int{}
	for {
		// Waiting first lets the Enter that started the daemon come up, ungrabbed.
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		paths, _ := filepath.Glob(k.pattern)
		for _, path := range paths {
			if _, busy := reading.Load(path); busy {
				continue
			}
			device, err := k.open(path)
			if err != nil {
				// udev takes a moment to set a new device's permissions.
				if failures[path]++; failures[path] == 3 {
					k.Log.Warn("a keyboard cannot be used; the user must be in the input group", "cause", err)
				}
				continue
			}
			delete(failures, path)
			reading.Store(path, true)
			k.Log.Info("found a keyboard", "name", filepath.Base(path))
			readers.Go(func() {
				defer reading.Delete(path)
				defer device.Close()
				defer context.AfterFunc(ctx, func() { device.Close() })()
				press(Keyboard)
				if k.Keymap.read(device, strconv.IntSize/8, press) && k.grab(device, false) == nil {
					k.Log.Info("a keyboard is the console's until it is plugged in again", "name", filepath.Base(path))
					_, _ = io.Copy(io.Discard, device)
				}
			})
		}
	}
}

func (k Keyboards) open(path string) (*os.File, error) {
	device, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if err := k.grab(device, true); err != nil {
		device.Close()
		return nil, fmt.Errorf("taking %s from the console: %w", path, err)
	}
	return device, nil
}

// grab keeps racks from being typed into the console's login as well. It avoids
// File.Fd, after which Close would no longer interrupt a Read.
func grab(device *os.File, take bool) error {
	const eviocgrab = 0x40044590
	value := 0
	if take {
		value = 1
	}
	conn, err := device.SyscallConn()
	if err != nil {
		return err
	}
	if controlErr := conn.Control(func(fd uintptr) { err = unix.IoctlSetInt(int(fd), eviocgrab, value) }); controlErr != nil {
		return controlErr
	}
	return err
}

// read passes on presses until the device is unplugged, or until Ctrl+Alt+Esc asks for
// the console. An input_event is two words of time, a type, a code and a value.
func (m Keymap) read(device io.Reader, wordSize int, press func(string)) (console bool) {
	const (
		evSyn, synReport, synDropped = 0, 0, 3
		evKey, keyUp, keyDown        = 1, 0, 1
		esc, ctrl, alt               = 1, 29, 56
	)
	held := map[uint16]bool{}
	event, dropped := make([]byte, 2*wordSize+8), false
	for {
		if _, err := io.ReadFull(device, event); err != nil {
			return false
		}
		body, order := event[2*wordSize:], binary.NativeEndian
		switch kind, code, value := order.Uint16(body), order.Uint16(body[2:]), order.Uint32(body[4:]); {
		case kind == evSyn && (code == synDropped || code == synReport):
			dropped = code == synDropped // what follows is incomplete, up to the next report
		case kind != evKey || dropped:
		case code == esc && held[ctrl] && held[alt]:
			return true
		default:
			if held[code] = value != keyUp; value == keyDown && m[code] != "" {
				press(m[code])
			}
		}
	}
}
