package emulator

import (
	"bytes"
	"sync"
	"testing"
	"time"
)

// An LCD is a 20x4 HD44780, with the Japanese character set that most have,
// behind a PCF8574 on a 400 kHz bus.
type LCD struct {
	t  testing.TB
	mu sync.Mutex
	lcdState
}

type lcdState struct {
	port    byte
	text    [128]byte
	glyphs  [64]byte
	address byte

	fourBit, twoLines, on, toGlyphs bool
	half                            []byte // the first nibble of a byte
	resets                          int

	now, busyUntil time.Time // by the bus's own clock, which transfers advance
}

// The PCF8574's outputs.
const (
	portRS = 1 << iota
	portRead
	portEnable
	portLight
)

// NewLCD returns the display.
func NewLCD(t testing.TB) *LCD { return &LCD{t: t} }

func (l *LCD) powerUp() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lcdState = lcdState{port: 0xFF, busyUntil: time.Now().Add(40 * time.Millisecond)}
	copy(l.text[:], bytes.Repeat([]byte{' '}, len(l.text)))
}

func (l *LCD) transfer(w, r []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now = time.Now()
	for _, port := range w {
		l.now = l.now.Add(byteTime)
		before := l.port
		l.port = port
		switch {
		case before&portEnable == 0 && port&portEnable != 0 && (before^port)&(portRS|portRead) != 0:
			l.t.Error("LCD: RS or RW changed as the enable pulse began")
		case before&portEnable != 0 && port&portEnable == 0 && before&portRead == 0:
			l.latch(before>>4, before&portRS != 0)
		}
	}
	for i := range r {
		r[i] = l.port
	}
}

func (l *LCD) latch(nibble byte, isData bool) {
	if l.now.Before(l.busyUntil) {
		return // a busy controller loses what it is sent
	}
	b := nibble<<4 | 0x0F // the unconnected lines float high
	if l.fourBit {
		if l.half == nil {
			l.half = []byte{nibble}
			return
		}
		b, l.half = l.half[0]<<4|nibble, nil
	}
	takes := 37 * time.Microsecond
	switch {
	case isData && l.toGlyphs:
		l.glyphs[l.address%64] = b & 0x1F
		l.address++
	case isData:
		l.text[l.address%128] = b
		l.address++
	default:
		takes = max(takes, l.instruct(b))
	}
	l.busyUntil = l.now.Add(takes)
}

// instruct carries out an instruction, and returns its time if it is a slow one.
func (l *LCD) instruct(b byte) time.Duration {
	switch {
	case b >= 0x80:
		l.address, l.toGlyphs = b&0x7F, false
	case b >= 0x40:
		l.address, l.toGlyphs = b&0x3F, true
	case b >= 0x20:
		l.fourBit, l.twoLines = b&0x10 == 0, b&0x08 != 0
		if l.resets++; l.resets == 1 {
			return 4100 * time.Microsecond
		}
	case b&0xF8 == 0x08:
		l.on = b&0x04 != 0
	case b == 0x01:
		copy(l.text[:], bytes.Repeat([]byte{' '}, len(l.text)))
		fallthrough
	case b&0xFE == 0x02:
		l.address, l.toGlyphs = 0, false
		return 1520 * time.Microsecond
	}
	return 0
}

// Lit reports whether the backlight is on.
func (l *LCD) Lit() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.port&portLight != 0
}

// Rows returns what the glass shows. A character that the program has drawn is
// passed to name as its eight rows of five pixels.
func (l *LCD) Rows(name func(glyph []byte) rune) (rows [4]string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.on || !l.twoLines {
		return rows
	}
	for i, start := range []int{0x00, 0x40, 0x14, 0x54} {
		for _, code := range l.text[start : start+20] {
			switch {
			case code < 16:
				rows[i] += string(name(l.glyphs[code%8*8:][:8]))
			case code == '\\':
				rows[i] += "¥"
			case code == '~':
				rows[i] += "→"
			case code < ' ' || code > '~':
				rows[i] += "ｱ" // some katakana or other
			default:
				rows[i] += string(rune(code))
			}
		}
	}
	return rows
}
