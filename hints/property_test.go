package hints

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A language is a few of a set's tiles, so that a short list of words gives many plays.
type language struct {
	set     *board.TileSet
	letters []board.Tile
	random  *rand.Rand
}

func newLanguage(t *testing.T, seed uint64) *language {
	var wide strings.Builder
	for i, r := range []rune("ABCDEFGHIJKLMNOPQRSTUVWXYZАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯΓΔΘΛΞΠΣΦΨ") {
		fmt.Fprintf(&wide, "%c 2 %d\n", r, i*37%100)
	}
	c := []struct{ name, file, letters string }{
		{"english", "", "AESTQZ"},
		{"german", "", "ÄENÖSY"},
		{"spanish", "", "ACH[CH]L[LL]Ñ"},
		{"ing", "S 9 1\nI 9 1\nN 9 0\nG 9 3\nING 4 7\n? 2 0\n", "SING[ING]"},
		{"wide", wide.String(), "AЗЕЖЗΨΦ"},
	}[seed%5]
	set, err := board.OpenTileSet(c.name)
	if c.file != "" {
		set, err = board.ParseTileSet(c.name, []byte(c.file))
	}
	letters := must(must(set, err).ParseTiles(c.letters))
	t.Logf("the %s tiles", c.name)
	return &language{set, letters, rand.New(rand.NewPCG(seed, 1))}
}

func (l *language) word(length int) []board.Tile {
	word := make([]board.Tile, length)
	for i := range word {
		word[i] = l.letters[l.random.IntN(len(l.letters))]
	}
	return word
}

func (l *language) lexicon() *lexicon.Lexicon {
	var words []string
	for len(words) < 250 {
		length := 2 + l.random.IntN(2+l.random.IntN(board.Size-2))
		text := l.set.Word(l.word(length))
		if ways := l.set.Spellings(text); len(ways) > 0 && len(ways[0]) > 1 && (length > 2 || l.random.IntN(2) == 0) {
			words = append(words, text)
		}
	}
	return must(lexicon.FromWords("invented", words, l.set))
}

// position scatters words of the list with some tiles moved to the rack, which leaves non-words and long plays.
func (l *language) position(words *lexicon.Lexicon) Position {
	r := l.random
	p := Position{Board: new(board.Board), Layout: board.Standard(), Rack: l.word(max(r.IntN(20)-12, r.IntN(2)*7)), Players: 2 + r.IntN(3)}
	if r.IntN(2) == 0 {
		for range 60 {
			p.Layout.Premiums[r.IntN(board.Squares)] = board.Premium(r.IntN(5))
		}
		p.Layout.Start = board.Square(r.IntN(board.Squares))
	}
	var listed [][]board.Tile
	for word := range words.Words(lexicon.All) {
		listed = append(listed, slices.Clone(word))
	}
	for range r.IntN(4) * r.IntN(12) {
		word, d := listed[r.IntN(len(listed))], board.Direction(r.IntN(2))
		start := board.At(r.IntN(board.Size), r.IntN(board.Size+1-len(word)))
		if d == board.Down {
			start = board.At(start.Column(), start.Row())
		}
		for i, tile := range word {
			at, _ := start.Step(d, i)
			switch n := r.IntN(100); {
			case n == 0:
				p.Board[at] = board.Blank
			case n < 8:
				p.Board[at] = tile | board.Blank
			case n < 75:
				p.Board[at] = tile
			case len(p.Rack) > 0:
				p.Rack = append(p.Rack[1:], tile)
			}
		}
	}
	for i := range min(len(p.Rack), []int{0, 0, 1, 1, 2, 2, 3}[r.IntN(7)]) {
		p.Rack[i] = board.Blank
	}
	return p
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	const seeds = 200
	ran, plays, long := 0, 0, 0
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			ran++
			l := newLanguage(t, seed)
			words := l.lexicon()
			options := Options{Strategic: l.random.IntN(2) == 0}
			for range l.random.IntN(2) * 10 {
				options.Extra = append(options.Extra, l.word(2+l.random.IntN(3)))
			}
			for _, hint := range holdAgainstBruteForce(t, must(New(words)), l.position(words), options) {
				if plays++; len(hint.Word().Tiles) >= longWord {
					long++
				}
			}
		})
	}
	if ran == seeds && (plays < 20000 || long < 100) { // -run may pick out one seed
		t.Errorf("the positions gave only %d plays, %d of them long", plays, long)
	}
}

func TestLevelsAgreeWithBruteForce(t *testing.T) {
	// A slice of real English, with every short word, keeps brute force quick.
	var words []string
	for word := range english().words.Words(lexicon.All) {
		if text := english().set.Word(word); len(word) <= 4 && strings.Trim(text, "AISTHEPO") == "" {
			words = append(words, text)
		}
	}
	solver := must(New(must(lexicon.FromWords("short", words, english().set))))
	p := position("SHITPO?", "8G HOPE", "J8 EAT", "10J TIP")
	counts := map[int]bool{}
	for _, level := range []lexicon.Level{lexicon.All, lexicon.Familiar, lexicon.Everyday} {
		for _, polite := range []bool{false, true} {
			extra := [][]board.Tile{must(solver.set.ParseTiles("TI")), must(solver.set.ParseTiles("HOPET"))}
			counts[len(holdAgainstBruteForce(t, solver, p, Options{Level: level, Polite: polite, Extra: extra}))] = true
		}
	}
	if len(counts) != 6 {
		t.Errorf("some options changed nothing: %v", counts)
	}
}

func holdAgainstBruteForce(t *testing.T, solver *Solver, p Position, o Options) []Hint {
	t.Helper()
	o.Threads = 1
	all, want := must(solver.Find(t.Context(), p, o)), bruteForce(solver.words, p, o)
	for i, hint := range all {
		play := hint.Play()
		name := fmt.Sprint(play)
		if score, ok := want[name]; !ok || score != hint.Score {
			t.Fatalf("%s scores %d; brute force says %d, %v", name, hint.Score, score, ok)
		}
		delete(want, name)
		value := float64(hint.Score)
		if kept, _ := p.Rack.Without(play.Rack()); o.Strategic {
			value += solver.Worth(p, kept)
		}
		if math.Abs(hint.Value()-value) > 0.006 || i > 0 && hint.Value() > all[i-1].Value() {
			t.Fatalf("play %d, %s, has the value %v: want %v, in order", i, name, hint.Value(), value)
		}
		if word := hint.Word(); !slices.Equal(word.Tiles, p.Board.With(play).WordAt(word.Start, word.Direction).Tiles) {
			t.Fatalf("%s gives the word %v", name, word)
		}
	}
	for name := range want {
		t.Fatalf("%d plays are missing, such as %s", len(want), name)
	}
	for _, o.Top = range []int{0, 1, 2, 20, 500} {
		for _, o.Threads = range []int{0, 1, 3} {
			first := all
			if o.Top > 0 {
				first = all[:min(o.Top, len(all))]
			}
			if got := must(solver.Find(t.Context(), p, o)); !slices.Equal(got, first) {
				t.Fatalf("the top %d on %d threads are not the first of all plays", o.Top, o.Threads)
			}
		}
	}
	return all
}
