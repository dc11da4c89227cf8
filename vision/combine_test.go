package vision

import (
	"image"
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

func TestANewTileCannotCrowdAKnownOne(t *testing.T) {
	const old, beside = board.Centre, board.Centre + 1
	for _, tc := range []struct{ apart, least, most float64 }{{.3, 0, .02}, {.6, .3, .7}, {.9, 1, 1}} {
		a := &analysis{squares: make([]prediction, board.Squares)}
		a.squares[old] = prediction{kind: [kinds]float64{lettered: 1}, face: centreOf(old)}
		a.squares[beside] = prediction{kind: [kinds]float64{lettered: 1}, face: centreOf(old).plus(point{tc.apart, 0})}
		a.separateStraddlers(&board.Board{old: 1})
		if got := a.squares[beside].kind[lettered]; got < tc.least || got > tc.most {
			t.Errorf("%v squares apart, the new tile is %v likely, want %v to %v", tc.apart, got, tc.least, tc.most)
		}
	}
}

func TestALetterIsNotSureAgainstItsPrintedValue(t *testing.T) {
	set := board.English()
	letters := newAlphabet(set)
	i, j := word(t, set, "A1", board.Across, "IJ")[0].Tile, word(t, set, "A1", board.Across, "IJ")[1].Tile
	for _, tc := range []struct {
		name        string
		printed     board.Tile
		trust       float64
		least, most float32
	}{
		{"its own value", j, mostValueTrust, .99, 1},
		{"a look-alike's", i, mostValueTrust, .5, .9},
		{"a set with other values", i, 0, .99, 1},
	} {
		var reading board.Reading
		var c closeup
		reading.Letters[j], reading.Letters[i], c.value[letters.letters[tc.printed-1].valueOutput] = .999, .001, 1
		letters.doubtAgainstValue(&reading, &c, tc.trust)
		if p := reading.Of(j); p < tc.least || p > tc.most {
			t.Errorf("with %s, J is %v likely, want %v to %v", tc.name, p, tc.least, tc.most)
		}
	}
}

func TestALongThinThingIsNoHand(t *testing.T) {
	for name, tc := range map[string]struct {
		patch image.Rectangle
		hand  bool
	}{
		"a pencil":          {image.Rect(0, 3, 7, 4), false},
		"a rack":            {image.Rect(4, 2, 6, 10), false},
		"a finger":          {image.Rect(0, 3, 3, 4), true},
		"an arm":            {image.Rect(0, 3, 9, 6), true},
		"the rim of an arm": {image.Rect(3, 0, 10, 1), true},
	} {
		a := &analysis{squares: make([]prediction, board.Squares)}
		for s := range board.Square(board.Squares) {
			if cellOf(s).In(tc.patch) {
				a.squares[s].kind[covered] = 1
			}
		}
		if got := a.showsHand(); got != tc.hand {
			t.Errorf("%s is taken for a hand: %v", name, got)
		}
	}
}

// Tiles are laid and lifted one photo after another, and each is read as it would be with no cache.
func TestReadingWhatChangedMissesNothing(t *testing.T) {
	for _, style := range sim.Styles() {
		t.Run(style.Name, func(t *testing.T) {
			scene := midGame(t)
			scene.Style = style
			r := openReader(t, scene.Set)
			r.Confirm(mustRead(t, r, scene, &scene.Board), &scene.Board)
			for _, play := range []board.Play{
				word(t, scene.Set, "J8", board.Across, "s"),
				slices.Concat(word(t, scene.Set, "E4", board.Across, "L"), word(t, scene.Set, "G4", board.Across, "I")),
				{{Square: board.At(11, 8)}},
			} {
				known := scene.Board
				for _, p := range play {
					scene.Board[p.Square] = p.Tile
				}
				wantTiles(t, mustRead(t, r, scene, &known), &scene.Board)
			}
		})
	}
}
