package display

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/image/draw"

	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
)

var scoreboard = Screen{
	Scores: []Score{{Name: "Ștefănescu-Müller-Smith", Points: 312, Turn: true}, {Name: "Zoë", Points: -8}},
	Lines:  []string{"Zoë: AÑO +24"},
	Keys:   []string{"1 Rack", "2 Hint", "# Menu"},
}

func open(t *testing.T, bus *emulator.Bus, opts Options) *Display {
	d, err := Open(bus, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func shows(t *testing.T, glass *emulator.OLED, want []byte) {
	t.Helper()
	emulator.Eventually(t, func() error {
		if !bytes.Equal(glass.Image().Pix, want) {
			return errors.New("the glass does not show the screen")
		}
		return nil
	})
}

func TestOLED(t *testing.T) {
	for model, make := range map[Model]func(testing.TB) *emulator.OLED{SSD1306: emulator.NewSSD1306, SH1106: emulator.NewSH1106} {
		test := func(t *testing.T) {
			bus, glass, want := new(emulator.Bus), make(t), scoreboard.Image().Pix
			d := open(t, bus, Options{})
			d.Show(scoreboard)
			bus.Plug(0x3D, glass)
			shows(t, glass, want)
			if got, address, err := Find(bus, Options{}); got != model || address != 0x3D {
				t.Errorf("found %s at %#x, %v", got, address, err)
			}

			bus.Plug(0x3D, glass) // loses power too briefly for any transfer to fail
			shows(t, glass, want)

			bright := glass.Contrast()
			next := Screen{Title: "Paused", Dim: true}
			bus.BreakAfter(200)
			d.Show(next)
			shows(t, glass, next.Image().Pix)
			if d.Close(); glass.Contrast() >= bright/4 {
				t.Errorf("contrast %d when dim, and %d when not", glass.Contrast(), bright)
			}

			slices.Reverse(want)
			open(t, bus, Options{Model: model, UpsideDown: true}).Show(scoreboard)
			shows(t, glass, want)
		}
		t.Run(string(model), func(t *testing.T) { synctest.Test(t, test) })
	}
}

// reads waits for the LCD to show the rows, knowing drawn characters by their pixels.
func reads(t *testing.T, glass *emulator.LCD, want ...string) {
	t.Helper()
	name := func(glyph []byte) rune {
		for _, r := range strings.Join(want, "") {
			if slices.EqualFunc(cellFont().glyphs[r], glyph, func(a, b byte) bool { return a>>3 == b }) {
				return r
			}
		}
		return '□'
	}
	emulator.Eventually(t, func() error {
		got := glass.Rows(name)
		if !slices.EqualFunc(got[:], want, func(a, b string) bool { return strings.TrimRight(a, " ") == b }) {
			return fmt.Errorf("the glass shows %q, want %q", got, want)
		}
		return nil
	})
}

func TestLCD(t *testing.T) { synctest.Test(t, testLCD) }

func testLCD(t *testing.T) {
	bus, glass := new(emulator.Bus), emulator.NewLCD(t)
	bus.Plug(0x3F, glass)
	d := open(t, bus, Options{})
	want := []string{">Ștefănescu-Mül… 312", " Zoë              -8", "Zoë: AÑO +24", "1:Rack 2:Hint #:Menu"}
	d.Show(scoreboard)
	reads(t, glass, want...)
	bus.Plug(0x3F, glass)
	reads(t, glass, want...)

	bus.BreakAfter(10) // half way through a byte
	d.Show(Screen{Title: `\~ÄÖÜÑÉÈÇÅ`, Lines: Wrap("one\ntwo\nthree"), Keys: []string{"* Back"}, Dim: true})
	reads(t, glass, `\~ÄÖÜÑÉÈCA`, "one", "two", "*:Back")
	reads(t, glass, "three", "", "", "*:Back")
	if glass.Lit() {
		t.Error("the backlight is on when dim")
	}
}

func TestLCDGetsBackInStep(t *testing.T) { synctest.Test(t, testLCDGetsBackInStep) }

func testLCDGetsBackInStep(t *testing.T) {
	bus, glass := new(emulator.Bus), emulator.NewLCD(t)
	bus.Plug(0x27, glass)
	d := open(t, bus, Options{})
	d.Show(Screen{Title: "A long first title"})
	reads(t, glass, "A long first title", "", "", "")

	if err := bus.Tx(0x27, []byte{0x10, 0x10 | lcdEnable, 0x10}, nil); err != nil { // noise: half a byte
		t.Fatal(err)
	}
	d.Show(Screen{Title: "Noise"})
	reads(t, glass, "Noise", "", "", "")

	bus.Plug(0x27, glass)
	if err := bus.Tx(0x27, []byte{0}, nil); err != nil { // a write that hides the loss of power
		t.Fatal(err)
	}
	reads(t, glass, "Noise", "", "", "")
}

func TestTerminalOnlyWithoutADisplay(t *testing.T) {
	for plugged, want := range map[bool]int{false: 1, true: 0} {
		var out bytes.Buffer
		bus := new(emulator.Bus)
		if plugged {
			bus.Plug(0x3C, emulator.NewSSD1306(t))
		}
		d := open(t, bus, Options{Terminal: &out})
		d.Show(scoreboard)
		d.Show(scoreboard)
		if d.Close(); strings.Count(out.String(), "312") != want {
			t.Errorf("plugged in %v, and the terminal got:\n%s", plugged, &out)
		}
	}
}

func TestOpenRefusesNonsense(t *testing.T) {
	for _, opts := range []Options{{Model: "vga"}, {Address: 0x78}} {
		if _, err := Open(nil, opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"K at H9 is not on your rack":         "K at H9 is not on|your rack",
		"Quelle lettre en H10\u00a0?":         "Quelle lettre en|H10 ?",
		"http://192.168.100.200:8080":         "http://192.168.100.|200:8080",
		"Zoe\u0308\x1b[2J\nok":                "Zoë [2J|ok",
		"a " + strings.Repeat("Ä", 21) + " b": "a|" + strings.Repeat("Ä", 20) + "|Ä b",
	} {
		if got := strings.Join(Wrap(text), "|"); got != want {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAccentsHaveTheirOwnGlyphs(t *testing.T) {
	for _, f := range []*font{cellFont(), smallFont(), largeFont()} {
		for _, r := range "ÄÖÜÑÉÇĂÂÎȘȚŁŻÅéñüЙ" {
			if g := f.glyphs[r]; g == nil || bytes.Equal(g, f.glyph(unaccented(r))) && r != 'Ł' {
				t.Errorf("%dx%d has no %c", f.width, f.height, r)
			}
		}
	}
}

func FuzzDraw(f *testing.F) {
	seed, _ := json.Marshal(scoreboard)
	f.Add(seed, 1)
	f.Add([]byte(`{"title":"\u001b名","big":"much too long for the large font","qr":["zz","","f"],"keys":[""," "],"scores":[{},{},{"turn":true,"clock":"1"},{},{}]}`), 7)
	f.Fuzz(func(t *testing.T, message []byte, n int) {
		var s Screen
		if json.Unmarshal(message, &s) != nil || n < 0 {
			return
		}
		s.pixels(n)
		for _, row := range s.characters(n) {
			if length(row) != Columns {
				t.Errorf("row %q is not %d long", row, Columns)
			}
		}
		if s.QR = nil; strings.Contains(s.String(), "\x1b") {
			t.Error("an escape reached the terminal")
		}
	})
}

func TestAScannerReadsTheQRCodeOffTheGlass(t *testing.T) {
	for _, link := range []string{"http://192.168.100.200:8080/#join=402817", "http://scrabbletron-the-long-named-table-in-the-corner.local:8080/#join=402817"} {
		code, err := QR(link)
		if err != nil {
			t.Fatal(err)
		}
		glass := Screen{Title: "Seat code", Big: "402817", QR: code}.Image()
		photo := image.NewGray(image.Rect(0, 0, 640, 384)) // with a dark surround
		draw.NearestNeighbor.Scale(photo, photo.Bounds().Inset(64), glass, glass.Bounds(), draw.Src, nil)
		var file bytes.Buffer
		if err := png.Encode(&file, photo); err != nil {
			t.Fatal(err)
		}
		scanner := exec.Command("zbarimg", "--quiet", "--raw", "--nodbus", "png:-")
		scanner.Stdin = &file
		if got, err := scanner.Output(); strings.TrimSpace(string(got)) != link {
			t.Errorf("zbarimg read %q, %v; want %q", got, err, link)
		}
	}
}
