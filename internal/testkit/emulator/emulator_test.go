package emulator

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// These tests make a driver's usual mistakes, to show that the emulators punish them.

type complaints struct {
	testing.TB
	heard string
}

func (c *complaints) Errorf(format string, args ...any) { c.heard += fmt.Sprintf(format, args...) }

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestMatrixGhostsAndShorts(t *testing.T) {
	c := &complaints{TB: t}
	pad := Keypad{NewHeader(c)}
	for _, key := range []byte("124") {
		row, column := pad.Wires(key)
		pad.Set(row, column, true)
	}
	row, column := pad.Wires('5')
	must(t, pad.Pin(column).In(gpio.PullUp, gpio.NoEdge), pad.Pin(row).Out(gpio.Low))
	if pad.Pin(column).Read() != gpio.Low || c.heard != "" {
		t.Errorf("5 is no ghost, or one low row was a fault: %q", c.heard)
	}
	other, _ := pad.Wires('1')
	if must(t, pad.Pin(other).Out(gpio.High)); !strings.Contains(c.heard, "short circuit") {
		t.Error("an idle row was driven high with no harm")
	}
}

func TestPinsActAsRealLinesDo(t *testing.T) {
	h := NewHeader(t)
	pin := h.Pin(17)
	must(t, pin.In(gpio.PullUp, gpio.FallingEdge))
	h.Switch(Ground, 17, true)
	if pin.WaitForEdge(-1) {
		t.Error("a negative timeout saw an edge")
	}
	edges := 0
	for pin.WaitForEdge(time.Millisecond) {
		edges++
	}
	if edges < 2 {
		t.Errorf("%d edges: the switch did not bounce", edges)
	}
	h.Set(Ground, 17, false) // a rising edge, which is filtered
	must(t, pin.Halt())      // too early to count
	waited := make(chan bool)
	go func() { waited <- pin.WaitForEdge(0) }()
	h.Linger(17)
	if h.Set(Ground, 17, true); !<-waited {
		t.Error("a timeout of 0 did not wait")
	}
	must(t, h.Pin(27).Out(gpio.High))
	h.Pin(27).Read()
	if high, _ := h.Pin(27).Driven(); high {
		t.Error("an output survived being read")
	}
}

func TestOLEDNeedsItsPumpAndTakesArgumentsLate(t *testing.T) {
	bus, oled := new(Bus), NewSSD1306(t)
	bus.Plug(0x3C, oled)
	send := func(w ...byte) { must(t, bus.Tx(0x3C, w, nil)) }
	lit := func() int { return bytes.Count(oled.Image().Pix, []byte{255}) }
	if send(0, 0xAF, 0xA1, 0xC8); lit() != 0 {
		t.Error("lit with no charge pump")
	}
	for _, b := range []byte{0x8D, 0x14, 0x20, 0x00} {
		send(0x80, b)
	}
	if lit() < 1000 {
		t.Error("the memory did not start as noise")
	}
	send(slices.Concat([]byte{0x40}, make([]byte, 1023), []byte{0x80})...)
	if lit() != 1 || oled.Image().GrayAt(127, 63).Y == 0 {
		t.Errorf("%d pixels are lit, want the last alone", lit())
	}
}

func TestLCDLosesWhatComesTooSoon(t *testing.T) {
	bus, lcd := new(Bus), NewLCD(t)
	bus.Plug(0x27, lcd)
	time.Sleep(50 * time.Millisecond)
	var hurried []byte
	for _, nibble := range []byte{3, 3, 3, 2, 2, 8, 0, 0xC} {
		hurried = append(hurried, nibble<<4, nibble<<4|portEnable, nibble<<4)
	}
	if must(t, bus.Tx(0x27, hurried, nil)); lcd.Rows(nil)[0] != "" {
		t.Error("it started with no pause after the first nibble")
	}
}
