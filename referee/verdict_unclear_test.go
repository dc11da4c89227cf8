package referee

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

// veil hides a share of a square.
func veil(sight *board.Sight, name string, share float32) *board.Sight {
	square, _ := board.ParseSquare(name)
	r := &sight.Squares[square]
	r.Hidden, r.Empty, r.Blank = share, r.Empty*(1-share), r.Blank*(1-share)
	for t := range r.Letters {
		r.Letters[t] *= 1 - share
	}
	return sight
}

// faintly shows a tile that may not be there at all.
func faintly(sight *board.Sight, name, letter string, p float32) *board.Sight {
	return looksLike(sight, name, map[board.Tile]float32{rack(letter)[0]: p, board.Empty: 0.999 - p})
}

func TestNeitherWordsNorRackDropAFaintEndTile(t *testing.T) {
	for _, end := range []map[board.Tile]float32{
		{board.Empty: 0.55, rack("Z")[0]: 0.44},
		{board.Empty: 0.2, rack("Z")[0]: 0.4, rack("B")[0]: 0.39},
	} {
		for _, m := range []*match{
			start(t, Home()).knowing("CAT", "CATS"),
			start(t, challenging(Double)).do(holding(0, "ACSTEEE")),
		} {
			m.converse(Seen(looksLike(m.clearly(cat), "K8", end)), "tile: What is on K8?", "S", "ok").wantScores(12, 0)
		}
	}
}

func TestOneTileMayRunOnInEitherDirection(t *testing.T) {
	// The O at I9 makes its longer word across, and may yet be the end of a play down from I7.
	m := start(t, Home()).do(playing(cat), playing("J9=O K9=N"), holding(0, "OEIIIII"))
	m.converse(Seen(veil(m.clearly("I9=O"), "I7", 1)), "tile: What is on I7?", "E", "ok")
	if got := len(m.Plays()[2].Tiles); got != 2 {
		t.Errorf("%d tiles were scored, want 2", got)
	}
}

func TestRackAndWordsDoNotSupplyALetterThatThePictureLacks(t *testing.T) {
	for name, spoil := range map[string]func(*board.Sight) *board.Sight{
		"like no letter": func(s *board.Sight) *board.Sight { return looksLike(s, "I8", either("A", 0.1, "R", 0.1)) },
		"half hidden":    func(s *board.Sight) *board.Sight { return veil(s, "I8", 0.45) },
		"all but hidden": func(s *board.Sight) *board.Sight { return veil(s, "I8", 0.9) },
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, Home()).knowing("CAT", "CUT").do(holding(0, "AACUTEE"))
			m.converse(Seen(spoil(m.clearly(cat))), "tile: What is on I8?", "U", "ok")
		})
	}
}

func TestAHiddenLoneTileIsNotTakenForAPass(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	m.converse(Seen(veil(m.clearly(""), "K8", 1)), "tile: What is on K8?", ".", "no_tiles")
	m.converse(Seen(veil(m.clearly(""), "K8", 1)), "tile: What is on K8?", "S", "ok").wantScores(10, 6)
}

func TestAForgottenPressWithAnUnclearTile(t *testing.T) {
	const both = cat + " H9=O H10=W"
	for name, tc := range map[string]struct {
		spoil        func(*board.Sight) *board.Sight
		square, tile string
	}{
		"hidden at an end":  {func(s *board.Sight) *board.Sight { return veil(s, "H10", 1) }, "H10", "W"},
		"hidden within":     {func(s *board.Sight) *board.Sight { return veil(s, "H9", 1) }, "H9", "O"},
		"hidden at the hub": {func(s *board.Sight) *board.Sight { return veil(s, "H8", 1) }, "H8", "C"},
		"faint":             {func(s *board.Sight) *board.Sight { return faintly(s, "H9", "O", 0.4) }, "H9", "O"},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, Home())
			m.converse(Seen(tc.spoil(m.clearly(both))), "tile: What is on "+tc.square, tc.tile, "split", "1", "ok").wantScores(10, 8)
		})
	}
}

func TestAMisreadLetterDoesNotRuleOutTwoPlays(t *testing.T) {
	m := start(t, Home())
	twoKs := looksLike(m.clearly("H8=K I8=I J8=T H9=E H10=X"), "H10", either("K", 0.55, "X", 0.44))
	m.converse(Seen(twoKs), "tile: What is on H10?", "X", "split")
}

func TestAFaintOneTilePlayIsNotLostToAForgottenPress(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	sight := faintly(m.clearly("H9=O H10=W"), "K8", "S", 0.8)
	m.converse(Seen(sight), "tile: What is on K8?", "S", "split")
	m.converse(Seen(faintly(m.clearly("H9=O H10=W"), "B2", "S", 0.8)), "ok").wantScores(10, 8)
}
