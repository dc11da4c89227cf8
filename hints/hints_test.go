package hints

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var english = sync.OnceValue(func() *Solver { return must(New(must(lexicon.Open(lexicon.Builtin, board.English(), "")))) })

// position lays words such as "8G HOPE" (across) and "J8 EAT" (down).
func position(rack string, words ...string) Position {
	set := board.English()
	p := Position{Board: new(board.Board), Layout: board.Standard(), Rack: must(set.ParseRack(rack))}
	for _, word := range words {
		place, text, _ := strings.Cut(word, " ")
		direction := board.Down
		if last := len(place) - 1; place[0] <= '9' {
			direction, place = board.Across, place[last:]+place[:last]
		}
		for i, tile := range must(set.ParseTiles(text)) {
			square, _ := must(board.ParseSquare(place)).Step(direction, i)
			p.Board[square] = tile
		}
	}
	return p
}

func TestMalformedPositionsAreRefused(t *testing.T) {
	foreign := position("CAT")
	foreign.Board[0] = 40
	for want, p := range map[string]Position{
		"8 tiles":    position("ABCDEFGH"),
		"no board":   {},
		"rack holds": {Board: new(board.Board), Rack: board.Rack{40}},
		"tile at A1": foreign,
	} {
		if _, err := english().Find(t.Context(), p, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := New(nil); !errors.Is(err, ErrNoWords) {
		t.Errorf("got %v", err)
	}
}

func TestSearchCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	// Kept tiles are valued after the search has begun.
	solver := english().WithLeaves(func(board.Rack) float64 { cancel(); return 0 })
	hints, err := solver.Find(ctx, position("???????", "8G HOPE"), Options{Strategic: true, Threads: 2})
	if hints != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d hints, %v", len(hints), err)
	}
}

func TestStrategyKeepsTheBlank(t *testing.T) {
	p := position("?BHIVVW", "8G HOPE")
	usesBlank := func(o Options) bool {
		return must(english().Find(t.Context(), p, o))[0].Play().Rack().Count(board.Blank) > 0
	}
	if !usesBlank(Options{Top: 1}) || usesBlank(Options{Top: 1, Strategic: true}) {
		t.Error("the blank should go for the highest score, and be kept by strategy")
	}
}

func TestEmptyBagCountsTheTilesLeft(t *testing.T) {
	set := must(board.ParseTileSet("few", []byte("A 2 1\nT 2 1\nX 1 8\nQ 1 10\n")))
	solver := must(New(must(lexicon.FromWords("few", []string{"at", "tax", "tat"}, set))))
	p := Position{Board: new(board.Board), Rack: must(set.ParseRack("TX"))}
	copy(p.Board[board.Centre:], must(set.ParseTiles("A")))
	hints := must(solver.Find(t.Context(), p, Options{Strategic: true}))
	// TAX goes out, and the other player is left with A, T and Q; AT leaves the X.
	first, last := hints[0], hints[len(hints)-1]
	if first.Value() != 10+2*12 || last.Value() != 2-2*8-stranded {
		t.Errorf("the values run from %v to %v", first.Value(), last.Value())
	}
}
