package emulator

import (
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"
)

// An OLED is an SSD1306 or SH1106 with 128x64 pixels of glass.
type OLED struct {
	t      testing.TB
	sh1106 bool
	mu     sync.Mutex
	oledState
}

type oledState struct {
	ram     [8][132]byte
	pending []byte // a command that is waiting for its arguments, which may come in later transfers

	on, pump, allLit, inverted, mirrored, scanUp bool
	mode, contrast, wiring                       byte
	rows, startLine, offset                      int
	column, page                                 int
	columns, pages                               [2]int // the window of modes 0 and 1
}

// NewSSD1306 returns the common 0.96-inch module.
func NewSSD1306(t testing.TB) *OLED { return &OLED{t: t} }

// NewSH1106 returns the common 1.3-inch module.
func NewSH1106(t testing.TB) *OLED { return &OLED{t: t, sh1106: true} }

func (o *OLED) powerUp() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.oledState = oledState{pump: o.sh1106, mode: 2, contrast: 0x7F, wiring: 0x12, rows: 64, columns: [2]int{0, 127}, pages: [2]int{0, 7}}
	for p := range o.ram {
		for c := range o.ram[p] {
			o.ram[p][c] = byte(rand.N(256))
		}
	}
}

func (o *OLED) ramWidth() int {
	if o.sh1106 {
		return 132
	}
	return 128
}

func (o *OLED) transfer(w, r []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(w) > 0 {
		control, payload := w[0], w[1:]
		if control&0x3F != 0 {
			o.t.Errorf("OLED: %#x is not a control byte", control)
		}
		if control&0x80 != 0 { // one byte, and then another control byte
			payload = payload[:min(1, len(payload))]
		}
		for _, b := range payload {
			if control&0x40 != 0 {
				o.store(b)
			} else {
				o.command(b)
			}
		}
		w = w[1+len(payload):]
	}
	for i := range r {
		r[i] = 0x06
		if o.sh1106 {
			r[i] = 0x08
		}
		if !o.on {
			r[i] |= 0x40
		}
	}
}

// The commands that take arguments, and how many.
var (
	ssd1306Arguments = map[byte]int{
		0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0x81: 1, 0x8D: 1,
		0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1,
	}
	sh1106Arguments = map[byte]int{0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
)

func (o *OLED) command(b byte) {
	o.pending = append(o.pending, b)
	op, arg := o.pending[0], o.pending[1:]
	arguments := ssd1306Arguments
	if o.sh1106 {
		arguments = sh1106Arguments
	}
	if len(arg) < arguments[op] {
		return
	}
	o.pending = nil
	if len(arg) > 0 {
		o.set(op, arg)
		return
	}
	switch odd := op&1 != 0; {
	case op < 0x10:
		o.column = o.column&0xF0 | int(op)
	case op < 0x20:
		o.column = o.column&0x0F | int(op&0xF)<<4
	case op&0xC0 == 0x40:
		o.startLine = int(op & 0x3F)
	case op&0xF8 == 0xB0:
		o.page = int(op & 7)
	case op&^1 == 0xA0:
		o.mirrored = odd
	case op&^1 == 0xA4:
		o.allLit = odd
	case op&^1 == 0xA6:
		o.inverted = odd
	case op&^1 == 0xAE:
		o.on = odd
	case op == 0xC0 || op == 0xC8:
		o.scanUp = op == 0xC8
	case op != 0xE3 && op != 0x2E:
		o.t.Errorf("OLED: command %#x is unknown to this controller, or starts scrolling", op)
	}
}

func (o *OLED) set(op byte, arg []byte) {
	switch op {
	case 0x20:
		o.mode = arg[0] & 3
	case 0x21:
		o.columns = [2]int{int(arg[0] & 127), int(arg[1] & 127)}
		o.column = o.columns[0]
	case 0x22:
		o.pages = [2]int{int(arg[0] & 7), int(arg[1] & 7)}
		o.page = o.pages[0]
	case 0x81:
		o.contrast = arg[0]
	case 0x8D:
		o.pump = arg[0] == 0x14
	case 0xAD:
		o.pump = arg[0] == 0x8B
	case 0xA8:
		o.rows = int(arg[0]&63) + 1
	case 0xD3:
		o.offset = int(arg[0] & 63)
	case 0xDA:
		o.wiring = arg[0]
	}
}

func (o *OLED) store(b byte) {
	// The column order applies as a byte is written, not as it is shown.
	if c := o.column; c < o.ramWidth() && o.mirrored {
		o.ram[o.page][c] = b
	} else if c < o.ramWidth() {
		o.ram[o.page][o.ramWidth()-1-c] = b
	}
	advance := func(n *int, window [2]int) (wrapped bool) {
		if *n++; *n > window[1] {
			*n = window[0]
			return true
		}
		return false
	}
	switch {
	case o.mode == 0 && advance(&o.column, o.columns):
		advance(&o.page, o.pages)
	case o.mode == 1 && advance(&o.page, o.pages):
		advance(&o.column, o.columns)
	case o.mode >= 2:
		advance(&o.column, [2]int{0, o.ramWidth() - 1})
	}
}

// Contrast is the brightness that was set.
func (o *OLED) Contrast() byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.contrast
}

// Image returns what the glass shows.
func (o *OLED) Image() *image.Gray {
	o.mu.Lock()
	defer o.mu.Unlock()
	glass := image.NewGray(image.Rect(0, 0, 128, 64))
	if !o.on || !o.pump {
		return glass
	}
	for y := range 64 {
		line := y
		if !o.scanUp {
			line = 63 - y
		}
		if o.wiring&0x10 == 0 { // wired for 32 rows, the halves interleave
			line = line/2 + line%2*32
		}
		if line >= o.rows {
			continue
		}
		line = (line + o.startLine + o.offset) % 64
		for x := range 128 {
			lit := o.ram[line/8][x+(o.ramWidth()-128)/2]>>(line%8)&1 != 0
			if o.allLit || lit != o.inverted {
				glass.SetGray(x, y, color.Gray{Y: 255})
			}
		}
	}
	return glass
}
