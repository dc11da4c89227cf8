package grid

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

// scene is a small photo of a board with some tiles, laid in runs as words are.
func scene(tiles int) sim.Scene {
	s := sim.NewScene(board.English())
	s.Size = image.Pt(720, 540)
	r := rand.New(rand.NewPCG(1, 2))
	for s.Board.Count() < tiles {
		at, way := board.Square(r.IntN(board.Squares)), board.Direction(r.IntN(2))
		for n, ok := 0, true; ok && n < 6 && s.Board.Count() < tiles; n++ {
			s.Board[at] = board.Tile(1 + r.IntN(26))
			at, ok = at.Step(way, 1)
		}
	}
	return s
}

func matOf(t testing.TB, photo *image.RGBA) gocv.Mat {
	t.Helper()
	m := gocv.NewMatWithSize(photo.Rect.Dy(), photo.Rect.Dx(), gocv.MatTypeCV8UC3)
	t.Cleanup(func() { closeMat(&m) })
	bgr := level{mat: m}.pixels()
	for i := range len(bgr) / 3 {
		bgr[3*i], bgr[3*i+1], bgr[3*i+2] = photo.Pix[4*i+2], photo.Pix[4*i+1], photo.Pix[4*i]
	}
	return m
}

func find(t testing.TB, s sim.Scene) *Grid {
	t.Helper()
	g, err := Find(matOf(t, s.Draw()))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// miss is the worst error, in squares, of the grid's crossings, numbering included.
func miss(g *Grid, s sim.Scene) (worst float64) {
	for y := 0.0; y <= Size; y += 3 {
		for x := 0.0; x <= Size; x += 3 {
			px, py := s.At(x, y)
			worst = max(worst, g.At(x, y).minus(Point{px, py}).along(g.view.axes(x-half, y-half)).length())
		}
	}
	return worst
}

func missInAnyTurn(g *Grid, s sim.Scene) float64 {
	return min(miss(g, s), miss(g.Turned(1), s), miss(g.Turned(2), s), miss(g.Turned(3), s))
}

func TestFind(t *testing.T) {
	for name, tc := range map[string]struct {
		tiles  int
		change func(*sim.Scene)
	}{
		"empty":           {0, func(*sim.Scene) {}},
		"full and wooden": {100, func(s *sim.Scene) { s.Style = sim.Wooden }},
		"deluxe, diagonal": {80, func(s *sim.Scene) {
			s.Style, s.Pose = sim.Deluxe, sim.Pose{Turn: 135, Tilt: 20, Fill: .62}
		}},
		"oblique":            {70, func(s *sim.Scene) { s.Style, s.Pose = sim.Sunny, sim.Pose{Turn: -15, Tilt: 50, Fill: .8} }},
		"small, in a corner": {40, func(s *sim.Scene) { s.Pose = sim.Pose{Turn: 70, Fill: .33, Right: 17, Down: -10} }},
		"filling the frame":  {40, func(s *sim.Scene) { s.Size, s.Pose = image.Pt(540, 540), sim.Pose{Fill: 1} }},
		"a row out of frame": {40, func(s *sim.Scene) { s.Pose = sim.Pose{Fill: .9, Down: 2} }},
		"wide-angle lens":    {40, func(s *sim.Scene) { s.Pose = sim.Pose{Fill: 1, Barrel: .16} }},
		"dim and noisy":      {40, func(s *sim.Scene) { s.Light, s.Noise = .12, 3 }},
		"blurred":            {40, func(s *sim.Scene) { s.Blur = .08 }},
		"glare and shadow": {60, func(s *sim.Scene) {
			s.Glare, s.Shadow = &sim.Spot{Centre: board.At(1, 12), Radius: 2}, &sim.Spot{Centre: board.At(12, 2), Radius: 7}
		}},
		"an arm across it": {60, func(s *sim.Scene) { s.Hand = &sim.Hand{Over: board.At(4, 8), Sleeve: true} }},
		"a rack beside it": {20, func(s *sim.Scene) { s.Rack = board.Rack{1, 2, 3, 4, 5, 6, 7} }},
		"no premiums":      {20, func(s *sim.Scene) { s.Layout = &board.Layout{Start: board.Centre} }},
		"lopsided premiums": {20, func(s *sim.Scene) {
			s.Layout = &board.Layout{Start: board.At(3, 3)}
			for sq := 0; sq < board.Squares; sq += 4 {
				s.Layout.Premiums[sq] = board.Premium(sq * sq % 11 % 5)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := scene(tc.tiles)
			tc.change(&s)
			if got := missInAnyTurn(find(t, s), s); got > .15 {
				t.Errorf("the grid is %.2f of a square out", got)
			}
		})
	}
}

func TestFindCountsTilesWhereLinesAreFaint(t *testing.T) {
	s := scene(100)
	s.Style, s.Size, s.Pose = sim.Sunny, image.Pt(900, 700), sim.Pose{Tilt: 50, Fill: .6}
	s.Style.Lines, s.Style.TileHeight = color.RGBA{0xd0, 0xa4, 0x31, 0xff}, .3
	if got := missInAnyTurn(find(t, s), s); got > .45 {
		t.Errorf("the grid is %.2f of a square out", got)
	}
}

func TestFindNumbersFromTheTopLeft(t *testing.T) {
	s := scene(0)
	s.Pose.Turn = 100
	if got := miss(find(t, s).Turned(1), s); got > .1 {
		t.Errorf("one turn on from the top left is %.2f squares from A1", got)
	}
}

// ruledPaper is so many squares each way, dark or chequered, on a plain table.
func ruledPaper(t testing.TB, cols, rows, pitch int, chequered bool) gocv.Mat {
	photo := image.NewRGBA(image.Rect(0, 0, 480, 480))
	left, top := 240-cols*pitch/2, 240-rows*pitch/2
	for y := range 480 {
		for x := range 480 {
			dx, dy, grey := x-left, y-top, uint8(200)
			inside := dx >= 0 && dy >= 0 && dx <= cols*pitch && dy <= rows*pitch
			if inside && (dx%pitch == 0 || dy%pitch == 0 || chequered && (dx/pitch+dy/pitch)%2 == 0) {
				grey = 40
			}
			photo.SetRGBA(x, y, color.RGBA{grey, grey, grey, 255})
		}
	}
	return matOf(t, photo)
}

func TestFindRefuses(t *testing.T) {
	bareTable, noise := scene(0), scene(0)
	bareTable.Pose.Right, noise.Light, noise.Noise = 40, 0, 40
	unset, empty, grey := gocv.Mat{}, gocv.NewMat(), gocv.NewMatWithSize(200, 200, gocv.MatTypeCV8UC1)
	defer closeMat(&empty)
	defer closeMat(&grey)
	for name, picture := range map[string]gocv.Mat{
		"bare table": matOf(t, bareTable.Draw()), "noise": matOf(t, noise.Draw()),
		"plain wall": ruledPaper(t, 0, 0, 1, false), "tiled floor": ruledPaper(t, 40, 40, 21, false),
		"chess": ruledPaper(t, 8, 8, 50, true), "draughts": ruledPaper(t, 10, 10, 40, true),
		"go": ruledPaper(t, 18, 18, 24, false), "21 by 21": ruledPaper(t, 21, 21, 20, false),
		"a row short": ruledPaper(t, 15, 14, 26, false), "a column over": ruledPaper(t, 16, 15, 26, false),
		"one pixel": matOf(t, image.NewRGBA(image.Rect(0, 0, 1, 1))), "unset": unset, "empty": empty, "one channel": grey,
	} {
		if _, err := Find(picture); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := Find(ruledPaper(t, 15, 15, 26, false)); err != nil {
		t.Errorf("15 by 15: %v", err)
	}
}

func TestFindSaysWhenTheBoardIsCutOff(t *testing.T) {
	s := scene(20)
	s.Pose = sim.Pose{Fill: .9, Down: 5}
	if _, err := Find(matOf(t, s.Draw())); !errors.Is(err, ErrCutOff) {
		t.Errorf("got %v", err)
	}
	s.Pose.Down = 2
	if g := find(t, s); g.InFrame(7, 14) || !g.InFrame(7, 12) {
		t.Errorf("rows 13 and 15 in frame: %v and %v", g.InFrame(7, 12), g.InFrame(7, 14))
	}
}

func TestFollow(t *testing.T) {
	before := scene(20)
	before.Pose.Tilt = 35
	first := find(t, before)
	for name, tc := range map[string]struct {
		moved  bool
		change func(*sim.Scene)
	}{
		"filled with tiles":  {false, func(s *sim.Scene) { s.Board = scene(90).Board }},
		"lamp":               {false, func(s *sim.Scene) { s.Lamp = true }},
		"arm":                {false, func(s *sim.Scene) { s.Hand = &sim.Hand{Over: board.At(3, 11), Sleeve: true} }},
		"nudged":             {true, func(s *sim.Scene) { s.Pose.Right += .08 }},
		"bumped":             {true, func(s *sim.Scene) { s.Pose.Right, s.Pose.Turn = .2, 3 }},
		"slid half a square": {true, func(s *sim.Scene) { s.Pose.Right += .5 }},
		"slid one square":    {true, func(s *sim.Scene) { s.Pose.Right++ }},
		"slid two squares":   {true, func(s *sim.Scene) { s.Pose.Right -= 2 }},
		"quarter turn":       {true, func(s *sim.Scene) { s.Pose.Turn += 90 }},
		"turned and played on": {true, func(s *sim.Scene) {
			s.Pose.Turn, s.Board, s.Lamp = 200, scene(27).Board, true
		}},
		"another camera": {true, func(s *sim.Scene) { s.Size, s.Pose.Turn = image.Pt(500, 640), -80 }},
	} {
		t.Run(name, func(t *testing.T) {
			after := before
			after.Seed++
			tc.change(&after)
			g, err := first.Follow(matOf(t, after.Draw()))
			if err != nil {
				t.Fatal(err)
			}
			if got := miss(g, after); got > .1 || g.Moved != tc.moved {
				t.Errorf("%.2f of a square out, moved %v", got, g.Moved)
			}
			if !g.Moved && g.Corners() != first.Corners() {
				t.Error("the corners of a still board changed")
			}
		})
	}
	before.Pose.Right = 40
	if _, err := first.Follow(matOf(t, before.Draw())); !errors.Is(err, ErrNotFound) {
		t.Errorf("with the board taken away: %v", err)
	}
}

func TestFollowKeepsATurnedNumbering(t *testing.T) {
	s := scene(30)
	s.Pose.Tilt = 40
	photo, found := matOf(t, s.Draw()), find(t, s)
	for quarters := -1; quarters < 3; quarters++ {
		turned := found.Turned(quarters)
		g, err := turned.Follow(photo)
		if err != nil || g.Moved || g.Corners() != turned.Corners() {
			t.Errorf("%d quarters: the same photo gave another grid, or %v", quarters, err)
		}
	}
}

func TestRectify(t *testing.T) {
	const perSquare, margin = 12, 6
	s := scene(0)
	s.Pose, s.Layout = sim.Pose{Turn: 20, Tilt: 30, Fill: .7}, &board.Layout{Start: board.Centre}
	s.Layout.Premiums[board.At(1, 4)] = board.TripleWord
	photo, g := matOf(t, s.Draw()), find(t, s)
	for quarters, want := range []image.Point{{4, 1}, {1, 10}, {10, 13}, {13, 4}} {
		bgr := g.Turned(quarters).Rectify(photo, perSquare, margin)
		side := int(math.Sqrt(float64(len(bgr) / 3)))
		var sum Point
		n := 0.0
		for i := range side * side {
			if int(bgr[3*i+2]) > 2*int(bgr[3*i+1]) {
				sum, n = sum.plus(Point{float64(i%side) + .5 - margin, float64(i/side) + .5 - margin}), n+1
			}
		}
		got := sum.times(1 / n / perSquare).minus(Point{.5, .5})
		if off := got.minus(Point{float64(want.X), float64(want.Y)}).length(); side != 192 || off > .06 || math.IsNaN(off) {
			t.Errorf("%d quarters: %d pixels wide, with the red square at %.2f, want %v", quarters, side, got, want)
		}
	}
}

func benchmarkScene() sim.Scene {
	s := scene(60)
	s.Size = image.Pt(2304, 1296) // a Camera Module 3
	return s
}

func BenchmarkFind(b *testing.B) {
	photo := matOf(b, benchmarkScene().Draw())
	for b.Loop() {
		if _, err := Find(photo); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFollow(b *testing.B) {
	photo, g := matOf(b, benchmarkScene().Draw()), find(b, benchmarkScene())
	for b.Loop() {
		if _, err := g.Follow(photo); err != nil {
			b.Fatal(err)
		}
	}
}
