package vision

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

func openReader(t testing.TB, set *board.TileSet) *Reader {
	t.Helper()
	r, err := NewReader(set)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// word is tiles in a line from a square.
func word(t testing.TB, set *board.TileSet, from string, d board.Direction, text string) (play board.Play) {
	t.Helper()
	start, err := board.ParseSquare(from)
	tiles, err2 := set.ParseTiles(text)
	if err != nil || err2 != nil {
		t.Fatal(err, err2)
	}
	for i, tile := range tiles {
		s, _ := start.Step(d, i)
		play = append(play, board.Placement{Square: s, Tile: tile})
	}
	return play
}

// midGame has a blank inside a word, and one at the end of another.
func midGame(t testing.TB) sim.Scene {
	set := board.English()
	return sim.NewScene(set).With(slices.Concat(word(t, set, "D8", board.Across, "QUOrUM"),
		word(t, set, "F3", board.Down, "BINGO"), word(t, set, "I9", board.Down, "IXEd")))
}

func mustRead(t testing.TB, r *Reader, scene sim.Scene, known *board.Board) *View {
	t.Helper()
	view, err := r.Read(scene.Frame(), known)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// wantTiles checks the likeliest reading of every square, and that each square's readings make 1.
func wantTiles(t *testing.T, view *View, want *board.Board) {
	t.Helper()
	for s, got := range view.Board() {
		reading := view.Sight.Squares[s]
		if got != want[s].OnRack() {
			t.Errorf("%v reads %q, and holds %q (given %.3f)", board.Square(s), view.set.Text(got), view.set.Text(want[s]), reading.Of(want[s]))
		}
		sum := reading.Empty + reading.Blank + reading.Hidden
		for _, p := range reading.Letters {
			sum += p
		}
		if !(math.Abs(float64(sum)-1) < 1e-3) {
			t.Errorf("the readings of %v make %v", board.Square(s), sum)
		}
	}
}

func TestReadsEveryLetterOfTheTrainedSets(t *testing.T) {
	for i, name := range []string{"english", "dutch", "french", "german", "romanian", "spanish"} {
		t.Run(name, func(t *testing.T) {
			set, err := board.OpenTileSet(name)
			if err != nil {
				t.Fatal(err)
			}
			scene := sim.NewScene(set)
			scene.Style = sim.Styles()[i%len(sim.Styles())]
			for n := range set.Letters() {
				scene.Board[board.At(3+n/11*3, 2+n%11)] = board.Tile(n + 1)
			}
			scene.Board[board.At(4, 5)] = board.Blank
			view, err := openReader(t, set).ReadStill(scene.Frame())
			if err != nil {
				t.Fatal(err)
			}
			wantTiles(t, view, &scene.Board)
		})
	}
}

func TestLettersShowWhichWayIsUpFromASlantingCamera(t *testing.T) {
	r := openReader(t, board.English())
	for quarters, style := range sim.Styles() {
		t.Run(style.Name, func(t *testing.T) {
			scene := midGame(t)
			scene.Style, scene.Pose.Turn, scene.Pose.Tilt = style, float64(90*quarters+7), 45
			view, err := r.ReadStill(scene.Frame())
			if err != nil {
				t.Fatal(err)
			}
			wantTiles(t, view, &scene.Board)
			if got := view.analysis.measuredParallax().shift.turned(quarters); got.y > -.08 || math.Abs(got.x) > .08 {
				t.Errorf("faces lean by %.2f, and should lean away from the camera", got)
			}
		})
	}
}

func TestTilesLaidFacingTheirPlayerDoNotTurnTheBoard(t *testing.T) {
	set := board.English()
	r, scene := openReader(t, set), sim.NewScene(set).With(word(t, set, "G8", board.Across, "CAT"))
	known := scene.Board
	play := word(t, set, "G9", board.Down, "RAFTY")
	for _, p := range play {
		scene.Nudges = append(scene.Nudges, sim.Nudge{Square: p.Square, Turn: 180})
	}
	scene = scene.With(play)
	wantTiles(t, mustRead(t, r, scene, &known), &scene.Board)
}

func TestATileAcrossTwoSquaresIsNoNewTile(t *testing.T) {
	r := openReader(t, board.English())
	for _, style := range sim.Styles() {
		scene := sim.NewScene(board.English())
		scene.Style = style
		for i := range 16 {
			s := board.At(1+i/4*4, 1+i%4*4)
			scene.Board[s] = board.Tile(1 + i)
			if i%3 == 0 { // with most tiles astray, the grid itself would be doubted
				scene.Nudges = append(scene.Nudges, sim.Nudge{Square: s, Right: .48})
			}
		}
		view, err := r.read(scene.Frame(), &scene.Board, &history{}, false)
		if err != nil {
			t.Fatal(err)
		}
		for _, nudge := range scene.Nudges {
			s, tile := nudge.Square, scene.Board[nudge.Square]
			if here, beside := view.Sight.Squares[s].Of(tile), view.Sight.Squares[s+1].Of(tile); here+beside > 1.1 {
				t.Errorf("%s: the tile on %v is read as two: %.2f and %.2f", style.Name, s, here, beside)
			}
		}
	}
}

func TestKnownTilesAreNotTakenForGranted(t *testing.T) {
	scene := midGame(t)
	known := scene.Board
	scene.Board[board.At(7, 3)], scene.Board[board.At(11, 8)] = known[board.At(6, 5)], board.Empty // O for Q, and a blank gone
	wantTiles(t, mustRead(t, openReader(t, scene.Set), scene, &known), &scene.Board)
}

func setOf(t *testing.T, texts ...string) *board.TileSet {
	t.Helper()
	var letters []board.Letter
	for _, text := range texts {
		letters = append(letters, board.Letter{Text: text, Count: 4, Value: 2})
	}
	set, err := board.NewTileSet("own", letters)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestTesseractTellsApartTilesThatTheNetworkLacks(t *testing.T) {
	set := setOf(t, "S", "A", "T", "ING", "ER")
	scene := sim.NewScene(set).With(word(t, set, "F8", board.Across, "S[ER]ATT[ING]"))
	scene.Size = image.Pt(1600, 1200)
	view := mustRead(t, openReader(t, set), scene, &board.Board{})
	wantTiles(t, view, &scene.Board)
}

func TestConfirmedTilesTeachLettersThatNobodyKnows(t *testing.T) {
	set := setOf(t, "А", "К", "Т", "Љ", "Џ", "Ђ")
	r, scene := openReader(t, set), sim.NewScene(set).With(word(t, set, "F8", board.Across, "ЉАКЏЂТ"))
	r.ocr.close()
	r.Confirm(mustRead(t, r, scene, &board.Board{}), &scene.Board)
	known, play := scene.Board, word(t, set, "G9", board.Down, "ЂЏЉ")
	scene = scene.With(play)
	surest := func() (least float32) {
		sight := mustRead(t, r, scene, &known).Sight
		least = 1
		for _, p := range play {
			least = min(least, sight.Squares[p.Square].Of(p.Tile))
		}
		return least
	}
	if p := surest(); p < .9 {
		t.Errorf("with examples, a new tile is given only %.2f", p)
	}
	r.Reset()
	if p := surest(); p > .5 {
		t.Errorf("with no examples, every new tile is given at least %.2f", p)
	}
}

func TestExamplesGoWhenTheirTilesAreTakenBack(t *testing.T) {
	scene := midGame(t)
	r := openReader(t, scene.Set)
	r.Confirm(mustRead(t, r, scene, &board.Board{}), &scene.Board)
	q, undone := board.At(7, 3), scene.Board
	if r.game.templates[q] == nil {
		t.Fatal("a confirmed tile is no example")
	}
	undone[q] = board.Empty
	mustRead(t, r, scene, &undone)
	if r.game.templates[q] != nil || r.game.templates[q+1] == nil {
		t.Error("exactly the tile that was taken back should be forgotten")
	}
}

func TestReadsWithoutTesseractsData(t *testing.T) {
	if notice := openReader(t, board.English()).Notice(); notice != "" {
		t.Fatal(notice)
	}
	t.Setenv("TESSDATA_PREFIX", t.TempDir())
	scene := midGame(t)
	r := openReader(t, scene.Set)
	if r.Notice() == "" {
		t.Error("no notice that the data is missing")
	}
	wantTiles(t, mustRead(t, r, scene, &board.Board{}), &scene.Board)
}

func TestFlawsAreNamed(t *testing.T) {
	clear := midGame(t)
	r := openReader(t, clear.Set)
	mustRead(t, r, clear, &clear.Board)
	for _, c := range []struct {
		name  string
		spoil func(*sim.Scene)
		want  board.Flaw
	}{
		{"dim", func(s *sim.Scene) { s.Light = .3 }, board.Clear},
		{"hand", func(s *sim.Scene) { s.Hand = &sim.Hand{Over: board.At(10, 4)} }, board.Covered},
		{"glare", func(s *sim.Scene) { s.Glare = &sim.Spot{Centre: board.At(3, 11), Radius: 1.5} }, board.Glare},
		{"dark", func(s *sim.Scene) { s.Light = .02 }, board.Dark},
		{"blurred", func(s *sim.Scene) { s.Blur = .3 }, board.Blurred},
	} {
		t.Run(c.name, func(t *testing.T) {
			scene := clear
			c.spoil(&scene)
			if view := mustRead(t, r, scene, &scene.Board); view.Sight.Flaw != c.want {
				t.Errorf("flaw %d, want %d; brightness %.3f, sharpness %.2f", view.Sight.Flaw, c.want, view.Brightness, view.Sharpness)
			}
		})
	}
}

func TestABareTableIsNoBoardEvenInMidGame(t *testing.T) {
	scene := midGame(t)
	r := openReader(t, scene.Set)
	mustRead(t, r, scene, &scene.Board)
	table := image.NewRGBA(image.Rectangle{Max: scene.Size})
	draw.Draw(table, table.Rect, image.NewUniform(scene.Style.Table), image.Point{}, draw.Src)
	var data bytes.Buffer
	if err := jpeg.Encode(&data, table, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Read(camera.Frame{Data: data.Bytes()}, &scene.Board); !errors.Is(err, ErrNoBoard) {
		t.Errorf("got %v, want ErrNoBoard", err)
	}
	wantTiles(t, mustRead(t, r, scene, &scene.Board), &scene.Board)
}

func TestPhotoIsUprightWithHalfASquareOfMargin(t *testing.T) {
	scene := midGame(t)
	scene.Style, scene.Pose.Turn = sim.Deluxe, 185
	r := openReader(t, scene.Set)
	view, err := r.ReadStill(scene.Frame())
	if err != nil {
		t.Fatal(err)
	}
	if r.game != (history{}) {
		t.Error("a still changed the game's memory")
	}
	for name, data := range map[string][]byte{"Photo": view.Photo(), "Annotated": view.Annotated()} {
		photo, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		square := photo.Bounds().Dx() / 16
		dark := func(s board.Square) bool {
			return color.GrayModel.Convert(photo.At((s.Column()+1)*square, (s.Row()+1)*square)).(color.Gray).Y < 90
		}
		if blank := board.At(11, 8); !dark(blank) || dark(blank+1) || dark(turnedSquare(blank, 2)) {
			t.Errorf("%s does not show the dark blank at %v alone", name, blank)
		}
	}
}
