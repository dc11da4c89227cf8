package display

import (
	"time"

	"periph.io/x/conn/v3/i2c"
)

// An oled is an SSD1306 or an SH1106. Drawing a page at a time serves both.
type oled struct {
	dev        i2c.Dev
	sh1106     bool
	upsideDown bool

	shown   bitmap
	dim     bool
	started time.Time // when it was last set up
}

// The first byte of a transfer.
const (
	commands = 0x00
	data     = 0x40
)

// oledRefresh is how often everything is sent again. A panel that lost power
// between two transfers comes back dark, and nothing reliable reveals it.
const oledRefresh = 5 * time.Second

func (o *oled) setUp() []byte {
	columns, rows := byte(0xA1), byte(0xC8)
	if o.upsideDown {
		columns, rows = 0xA0, 0xC0
	}
	both := []byte{
		commands,
		0xE3, 0xE3, // no-ops, to feed a command that a broken transfer left waiting
		0xD5, 0x80, // clock
		0xA8, height - 1,
		0xD3, 0x00, 0x40, // no offset, first line on top
		columns, rows,
		0xDA, 0x12, // wiring of 64 rows
		0xD9, 0xF1, 0xDB, 0x30, // precharge, deselect level
		0xA4, 0xA6, // show memory, not inverted
	}
	if o.sh1106 {
		return append(both, 0xAD, 0x8B) // its converter on
	}
	return append(both, 0x8D, 0x14, 0x20, 0x02) // charge pump on, page addressing
}

func (o *oled) draw(s Screen, n int) error {
	next := s.pixels(n)
	all := time.Since(o.started) >= oledRefresh
	var transfers [][]byte
	if all {
		transfers = append(transfers, o.setUp())
	}
	offset := byte(0)
	if o.sh1106 {
		offset = 2 // its memory is 132 columns wide, with the glass in the middle
	}
	for p := range next {
		if all || next[p] != o.shown[p] {
			transfers = append(transfers, []byte{commands, 0xB0 | byte(p), offset, 0x10}, append([]byte{data}, next[p][:]...))
		}
	}
	contrast := byte(0xCF)
	if s.Dim {
		contrast = 0x01
	}
	switch {
	case all || s.Dim != o.dim: // switched on last, so that the noise in a fresh memory is never seen
		transfers = append(transfers, []byte{commands, 0x81, contrast, 0xAF})
	case len(transfers) == 0: // a no-op finds out whether the panel is still there
		transfers = append(transfers, []byte{commands, 0xE3})
	}
	for _, transfer := range transfers {
		if err := o.dev.Tx(transfer, nil); err != nil {
			return err
		}
	}
	o.shown, o.dim = *next, s.Dim
	if all {
		o.started = time.Now()
	}
	return nil
}
