package vision_test

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

// painted is the scene's photo with a flat disc, a little larger than a tile, over one square.
func painted(scene sim.Scene, square string, paint color.RGBA) camera.Frame {
	return spotted(scene, float64(at(square).Column())+.5, float64(at(square).Row())+.5, .62, paint)
}

func spotted(scene sim.Scene, column, row, radius float64, paint color.RGBA) camera.Frame {
	const step = .005
	photo := scene.Draw()
	for y := -radius; y < radius; y += step {
		for x := -radius; x < radius; x += step {
			if math.Hypot(x, y) < radius {
				px, py := scene.At(column+x, row+y)
				photo.SetRGBA(int(px), int(py), paint)
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, photo); err != nil {
		panic(err)
	}
	return camera.Frame{Data: file.Bytes()}
}

// Without its last tile, TREATS is still a word, and nothing but the picture can tell.
func TestAHiddenLastTileIsAskedAbout(t *testing.T) {
	for name, paint := range map[string]color.RGBA{
		"a glint":          {255, 255, 255, 255},
		"a pale fingertip": {235, 195, 175, 255},
		"a dark fingertip": {120, 80, 55, 255},
	} {
		for _, style := range sim.Styles() {
			t.Run(name+" on "+style.Name, func(t *testing.T) {
				tb := openedTable(t, style)
				tb.lay(treat + " L11=S")
				tb.scene.Light = .75
				said := tb.show(painted(tb.scene, "L11", paint))
				tb.wantSaid(said, "L11")
				if name == "a glint" && strings.Contains(said, "letter is the blank") {
					t.Errorf("the glint was taken for a blank: %q", said)
				}
			})
		}
	}
}

func TestAGlintOnALettersFootIsAskedAbout(t *testing.T) {
	for _, letter := range []string{"E", "B"} {
		t.Run(letter, func(t *testing.T) {
			tb := openedTable(t, sim.Sunny)
			tb.game = tb.game.WithWords(nil)
			tb.lay(treat + " L10=" + letter)
			tb.scene.Light = .75
			tb.wantSaid(tb.show(spotted(tb.scene, 11.5, 9.75, .2, color.RGBA{255, 255, 255, 255})), "on L10?")
		})
	}
}

// Glare that grows towards one side bleaches that side of an O away, and leaves a faint C.
func TestABleachedLetterIsAskedAbout(t *testing.T) {
	tb := openedTable(t, sim.Sunny)
	tb.game = tb.game.WithWords(nil)
	tb.lay(treat + " L10=O")
	tb.scene.Light = .75
	photo := tb.scene.Draw()
	left, top := tb.scene.At(11, 9)
	right, bottom := tb.scene.At(12, 10)
	for y := int(top); y < int(bottom); y++ {
		for x := int(left); x < int(right); x++ {
			glare := 90 + 220*(float64(x)-left)/(right-left)
			for i := range 3 {
				level := &photo.Pix[photo.PixOffset(x, y)+i]
				*level = uint8(min(255, float64(*level)+glare))
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, photo); err != nil {
		t.Fatal(err)
	}
	tb.wantSaid(tb.show(camera.Frame{Data: file.Bytes()}), "L10")
}
