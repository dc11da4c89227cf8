package main

import (
	"fmt"
	"slices"
	"strings"

	svg "github.com/ajstarks/svgo"

	"github.com/scrabbletron/scrabbletron/internal/ui/input"
)

// header names the Raspberry Pi's 40 pins, from pin 1.
var header = strings.Split("3.3 V,5 V,GPIO2,5 V,GPIO3,Ground,GPIO4,GPIO14,Ground,GPIO15,GPIO17,GPIO18,GPIO27,Ground,"+
	"GPIO22,GPIO23,3.3 V,GPIO24,GPIO10,Ground,GPIO9,GPIO25,GPIO11,GPIO8,Ground,GPIO7,GPIO0,GPIO1,GPIO5,Ground,"+
	"GPIO6,GPIO12,GPIO13,Ground,GPIO19,GPIO16,GPIO26,GPIO20,Ground,GPIO21", ",")

// A wire is what one pin of the header leads to.
type wire struct{ to, colour string }

// wires returns the default wiring by the header's pin numbers.
func wires() map[int]wire {
	const display, button, keypad, extra = "#06c", "#c22", "#276749", "#85a"
	all := map[int]wire{
		1: {"Display VCC", display}, 3: {"Display SDA", display}, 5: {"Display SCL", display},
		6: {"Display GND", display}, 9: {"Button, one side", button}, 14: {"LED − (short leg)", extra},
		17: {"Buzzer +", extra}, 30: {"Transistor's emitter", extra},
	}
	connect := func(gpio int, to, colour string) {
		all[slices.Index(header, fmt.Sprint("GPIO", gpio))+1] = wire{to, colour}
	}
	usual := input.Usual()
	connect(usual.Button[0], "Button, other side", button)
	connect(usual.LED[0], "330 Ω, then LED +", extra)
	connect(usual.Buzzer[0], "1 kΩ, then transistor's base", extra)
	for i, gpio := range usual.Rows {
		connect(gpio, fmt.Sprintf("Keypad row %d (its pin %[1]d)", i+1), keypad)
	}
	for i, gpio := range usual.Columns {
		connect(gpio, fmt.Sprintf("Keypad column %d (its pin %d)", i+1, i+1+len(usual.Rows)), keypad)
	}
	return all
}

func drawWiring() []byte {
	const middle, top, pitch = 400, 60, 28
	return picture(800, 670, "The wiring of the 40-pin header", func(c *svg.SVG) {
		c.Text(middle, 28, "The header from above, with the SD card's end at the top", "text-anchor:middle")
		c.Roundrect(middle-30, top-16, 60, 20*pitch+4, 6, 6, "fill:#222")
		used := wires()
		for i, name := range header {
			side, y := i%2*2-1, top+i/2*pitch
			anchor, fill := []string{"text-anchor:end", "text-anchor:start"}[i%2], "#777"
			if w, wired := used[i+1]; wired {
				fill = w.colour
				c.Line(middle+side*14, y, middle+side*130, y, "stroke-width:3;stroke:"+fill)
				c.Text(middle+side*138, y+5, w.to, anchor+";fill:"+fill)
			}
			c.Circle(middle+side*14, y, 11, "fill:"+fill)
			c.Text(middle+side*14, y+4, fmt.Sprint(i+1), "text-anchor:middle;font-size:12px;fill:white")
			c.Text(middle+side*38, y-5, name, anchor+";font-size:12px;fill:#555")
		}
		c.Text(middle, 645, "Purple parts are optional. The transistor's collector goes to the buzzer's − side.",
			"text-anchor:middle")
	})
}
