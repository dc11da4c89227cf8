package sim

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/jpeg"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func smallScene() Scene {
	s := NewScene(board.English())
	s.Size, s.Noise = image.Pt(400, 300), 0
	return s
}

// colourAt is the photo's colour near the top left corner of a square, clear of any print.
func colourAt(s Scene, photo *image.RGBA, sq board.Square) color.RGBA {
	x, y := s.At(float64(sq.Column())+.2, float64(sq.Row())+.2)
	return photo.RGBAAt(int(x+.5), int(y+.5))
}

func TestOpticsGoBothWays(t *testing.T) {
	lens := newOptics(Pose{Turn: 130, Tilt: 45, Fill: .7, Right: 1, Down: -2, Barrel: .12}, image.Pt(800, 600))
	for _, p := range []point{{0, 0}, {15, 0}, {3, 9}, {15, 15}} {
		if back := lens.toTable(lens.toPhoto(p)); back.minus(p).length() > .001 {
			t.Errorf("%v came back as %v", p, back)
		}
	}
}

func TestTileFacesLeanAwayFromTheCamera(t *testing.T) {
	shift := newOptics(Pose{Tilt: 45, Fill: .7}, image.Pt(800, 600)).raised(boardCentre, .2).minus(boardCentre)
	if shift.minus(point{0, -.2}).length() > .01 {
		t.Errorf("at 45 degrees a face 0.2 high moved by %v", shift)
	}
}

func TestHappeningsShowWhereTheyAre(t *testing.T) {
	here, far := board.At(9, 10), board.At(1, 2)
	for name, happen := range map[string]func(*Scene){
		"tile":   func(s *Scene) { s.Board[here] = board.Blank },
		"hand":   func(s *Scene) { s.Hand = &Hand{Over: here} },
		"sleeve": func(s *Scene) { s.Hand = &Hand{Over: here, Sleeve: true} },
		"glare":  func(s *Scene) { s.Glare = &Spot{here, 1} },
		"shadow": func(s *Scene) { s.Shadow = &Spot{here, 3} },
		"nudge": func(s *Scene) {
			s.Board[here-1], s.Nudges = board.Blank, []Nudge{{Square: here - 1, Right: .5}}
		},
	} {
		s := smallScene()
		before := s.Draw()
		happen(&s)
		after := s.Draw()
		if was, now := colourAt(s, before, here), colourAt(s, after, here); (point{float64(was.R) - float64(now.R), float64(was.G) - float64(now.G)}).length() < 40 {
			t.Errorf("%s: its square went from %v to only %v", name, was, now)
		}
		if colourAt(s, before, far) != colourAt(s, after, far) {
			t.Errorf("%s changed a far square", name)
		}
	}
}

func TestCameraShowsScenesInTurn(t *testing.T) {
	lit, dark := smallScene(), smallScene()
	dark.Light = 0
	cam := NewCamera(lit)
	cam.Show(dark, lit)
	for i, wantLit := range []bool{false, true, true} {
		frame, err := cam.Capture(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		photo, err := jpeg.Decode(bytes.NewReader(frame.Data))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, _, _ := photo.At(5, 5).RGBA(); (red > 0x2000) != wantLit {
			t.Errorf("frame %d: red is %#x, want lit %v", i, red, wantLit)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := cam.Capture(cancelled); err == nil {
		t.Error("a cancelled capture succeeded")
	}
	if err := cam.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := cam.Capture(t.Context()); err == nil {
		t.Error("a closed camera took a photo")
	}
}

func TestTheSeedDecidesThePhoto(t *testing.T) {
	s := smallScene()
	s.Noise = 3
	first := s.Frame().Data
	if !bytes.Equal(first, s.Frame().Data) {
		t.Error("one seed gave two photos")
	}
	if s.Seed++; bytes.Equal(first, s.Frame().Data) {
		t.Error("two seeds gave one photo")
	}
}

func BenchmarkFrame(b *testing.B) {
	s := NewScene(board.English())
	for sq := 0; sq < board.Squares; sq += 4 {
		s.Board[sq] = board.Tile(sq%26 + 1)
	}
	for b.Loop() {
		s.Frame()
	}
}
