package vision

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

// twins replaces the capitals that are drawn like another, under which the networks know them.
var twins = strings.NewReplacer(strings.Fields(
	"А A В B Е E Ё Ë І I Ї Ï Ј J К K М M Н H О O Р P С C Ѕ S Т T Х X " +
		"Α A Β B Γ Г Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Π П Ρ P Τ T Υ Y Φ Ф Χ X Ð Đ Ș Ş Ț Ţ ’ ' ʼ '")...)

// struckLetters replaces those whose mark Unicode does not split off.
var struckLetters = strings.NewReplacer("Ł", "L", "Ø", "O", "Đ", "D", "Ħ", "H", "Æ", "AE", "·", "")

// unaccented is how a reader that knows only A to Z would see a letter.
func unaccented(text string) string {
	return struckLetters.Replace(twins.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))))
}

// A letter says where one of a set's letters is among the networks' outputs. An output is -1 if there is none.
type letter struct {
	text        string
	boardOutput int
	boardKin    []int // the board network's outputs for the same letter with any accent or none
	tileOutput  int
	bareOutput  int // the tile network's, for the letter without its accent
	valueOutput int
}

// An alphabet is the letters of a tile set, in its order. Only these compete for a tile.
type alphabet struct {
	letters []letter
	unknown int // how many the tile network lacks
}

func newAlphabet(set *board.TileSet) *alphabet {
	a := &alphabet{}
	for t := range board.Tile(set.Letters()) {
		text := set.Text(t + 1)
		l := letter{
			text:        text,
			boardOutput: slices.Index(boardLetters[:], twins.Replace(text)),
			tileOutput:  slices.Index(tileLetters, twins.Replace(text)),
			bareOutput:  slices.Index(tileLetters, unaccented(text)),
			valueOutput: slices.Index(printedValues[:], set.Value(t+1)),
		}
		for output, other := range boardLetters {
			if unaccented(other) == unaccented(text) {
				l.boardKin = append(l.boardKin, output)
			}
		}
		if l.tileOutput < 0 {
			a.unknown++
		}
		a.letters = append(a.letters, l)
	}
	return a
}

// fromBoardNet is the likelihood of each letter by the board network. It sees no difference between letters
// that differ by an accent which it was not taught, and has little to say of other letters that it lacks.
func (a *alphabet) fromBoardNet(g *prediction) []float64 {
	likely, other := make([]float64, len(a.letters)), g.letter[len(boardLetters)]
	for i, l := range a.letters {
		var kin float64
		for _, output := range l.boardKin {
			kin += g.letter[output]
		}
		switch {
		case l.boardOutput >= 0:
			likely[i] = g.letter[l.boardOutput] + speck*(kin-g.letter[l.boardOutput]+other) + boardLetterError
		case l.boardKin != nil:
			likely[i] = kin + other + untaughtAccent
		default:
			likely[i] = other + untaughtLetter
		}
		if g.turn[0] < askew { // it was never taught the letters of tiles that are not upright
			likely[i] = 1
		}
	}
	return likely
}

// fromTileNet is the probability of each letter by the tile network. A tile like none of them stays doubtful.
func (a *alphabet) fromTileNet(c *closeup) []float64 {
	likely := make([]float64, len(a.letters))
	outside := 1.0
	for _, l := range a.letters {
		if l.tileOutput >= 0 {
			outside -= c.letter[l.tileOutput]
		}
	}
	for i, l := range a.letters {
		likely[i] = tileLetterError
		if l.tileOutput >= 0 {
			likely[i] += c.letter[l.tileOutput]
			continue
		}
		likely[i] += max(outside, 0) / float64(a.unknown)
		if l.bareOutput >= 0 {
			likely[i] += missedAccent * c.letter[l.bareOutput]
		}
	}
	normalise(likely)
	return likely
}

// untaught is the most that the tile network gives to one of the set's letters that the board network lacks.
func (a *alphabet) untaught(c *closeup) (most float64) {
	for _, l := range a.letters {
		if l.boardOutput < 0 && l.tileOutput >= 0 {
			most = max(most, c.letter[l.tileOutput])
		}
	}
	return most
}

// agreement is how likely the board network finds a square to hold a tile, whatever its accent.
func (a *alphabet) agreement(g *prediction, tile board.Tile) float64 {
	if tile.IsBlank() || int(tile) > len(a.letters) {
		return g.kind[blank]
	}
	l := &a.letters[tile-1]
	if l.boardOutput >= 0 {
		return g.kind[lettered] * g.letter[l.boardOutput]
	}
	var kin float64
	for _, output := range l.boardKin {
		kin += g.letter[output]
	}
	return g.kind[lettered] * kin
}
