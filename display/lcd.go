package display

import (
	"slices"
	"time"

	"periph.io/x/conn/v3/i2c"
)

// An lcd is a 20x4 HD44780 in four-bit mode, behind a PCF8574.
type lcd struct {
	dev     i2c.Dev
	light   byte
	shown   [lcdRows]string
	started time.Time
}

// Nothing shows that noise or a dip in power has put the controller out of step, so it is started again this often.
const lcdRestart = 5 * time.Second

// The PCF8574's outputs. The upper four carry the data.
const (
	lcdData      = 1 << 0
	lcdEnable    = 1 << 2
	lcdBacklight = 1 << 3
)

// The HD44780's instructions.
const (
	lcdSetGlyph  = 0x40
	lcdSetCursor = 0x80
	lcdGlyphs    = 8 // how many characters can be defined
)

var lcdRowStart = [lcdRows]byte{0x00, 0x40, 0x14, 0x54}

// nibble is three writes: the lines must be steady before the enable pulse, and
// at 400 kHz that also leaves each instruction the 37 µs that it takes.
func (l *lcd) nibble(bits, kind byte) []byte {
	port := bits<<4 | kind | l.light
	return []byte{port, port | lcdEnable, port}
}

func (l *lcd) send(kind byte, bytes ...byte) []byte {
	var out []byte
	for _, b := range bytes {
		out = slices.Concat(out, l.nibble(b>>4, kind), l.nibble(b&0xF, kind))
	}
	return out
}

// start reaches four-bit mode from any state, even from half way through a byte.
func (l *lcd) start() error {
	time.Sleep(50 * time.Millisecond) // power may only just have come
	for _, bits := range []byte{3, 3, 3, 2} {
		if err := l.dev.Tx(l.nibble(bits, 0), nil); err != nil {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
	// Two lines, left to right, on with no cursor, not scrolled. Clearing would flicker, and every cell is written anyway.
	err := l.dev.Tx(l.send(0, 0x28, 0x06, 0x0C, 0x02), nil)
	time.Sleep(3 * time.Millisecond)
	l.started, l.shown = time.Now(), [lcdRows]string{}
	return err
}

func (l *lcd) draw(s Screen, n int) error {
	var port [1]byte
	if err := l.dev.Tx(nil, port[:]); err != nil {
		return err
	}
	l.light = lcdBacklight
	if s.Dim {
		l.light = 0
	}
	// We always leave enable low, and a backpack that has lost power has it high.
	if time.Since(l.started) > lcdRestart || port[0]&lcdEnable != 0 {
		if err := l.start(); err != nil {
			return err
		}
	}
	rows := s.characters(n)
	out := []byte{l.light}
	if rows != l.shown {
		out = l.encode(rows)
	}
	if err := l.dev.Tx(out, nil); err != nil {
		return err
	}
	l.shown = rows
	return nil
}

// encode writes the rows. Only ASCII is the same in every HD44780, so other
// letters are drawn for it, and lose their accents when those places run out.
func (l *lcd) encode(rows [lcdRows]string) []byte {
	var drawn []rune
	var text []byte
	code := func(r rune) byte {
		if r >= ' ' && r < '~' && r != '\\' {
			return byte(r)
		}
		if !slices.Contains(drawn, r) && len(drawn) < lcdGlyphs {
			drawn = append(drawn, r)
		}
		if i := slices.Index(drawn, r); i >= 0 {
			return byte(i)
		}
		if plain := unaccented(r); plain < '~' {
			return byte(plain)
		}
		return '?'
	}
	for i, row := range rows {
		text = append(text, l.send(0, lcdSetCursor|lcdRowStart[i])...)
		for _, r := range row {
			text = append(text, l.send(lcdData, code(r))...)
		}
	}
	glyphs := l.send(0, lcdSetGlyph)
	for _, r := range drawn {
		for _, row := range cellFont().glyph(r) {
			glyphs = append(glyphs, l.send(lcdData, row>>3)...)
		}
	}
	return append(glyphs, text...)
}
