package vision

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

// latinTwins replaces the Cyrillic and Greek capitals that are drawn as Latin ones.
var latinTwins = strings.NewReplacer(strings.Fields(
	"А A В B Е E І I Ј J К K М M Н H О O Р P С C Т T У Y Х X " +
		"Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Υ Y Χ X")...)

// struckLetters replaces those whose mark Unicode does not split off.
var struckLetters = strings.NewReplacer("Ł", "L", "Ø", "O", "Đ", "D", "Ð", "D", "Ħ", "H", "Æ", "AE", "·", "")

// unaccented is how a reader that knows only A to Z would see a letter.
func unaccented(text string) string {
	return latinTwins.Replace(struckLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))))
}

// An alphabet shares the network's outputs among the letters of a tile set.
type alphabet struct {
	texts   []string // by Tile
	output  []int    // by Tile: the network's output for it, or -1 for a foreign letter
	bare    []int    // by Tile: the output for it without its accent, or -1
	spare   []int    // the outputs that are no letter of the set
	foreign int      // how many letters the network lacks
}

func newAlphabet(set *board.TileSet) *alphabet {
	a := &alphabet{texts: []string{""}, output: []int{-1}, bare: []int{-1}}
	for t := range board.Tile(set.Letters()) {
		text := set.Text(t + 1)
		output := slices.Index(networkLetters[:], latinTwins.Replace(text))
		if output < 0 {
			a.foreign++
		}
		a.texts, a.output = append(a.texts, text), append(a.output, output)
		a.bare = append(a.bare, slices.Index(networkLetters[:], unaccented(text)))
	}
	for output := range len(networkLetters) + 1 {
		if !slices.Contains(a.output, output) {
			a.spare = append(a.spare, output)
		}
	}
	return a
}

// reading is a guess in the terms of the tile set.
func (a *alphabet) reading(g *guess) board.Reading {
	const (
		missedAccent = .1   // how often an accent that the network never saw goes unnoticed
		speck        = .05  // how often what looks like a letter outside the set is a speck over a plain one
		unlike       = .002 // what is left for all letters, so that a tile like none of them stays doubtful
	)
	var odds [board.MaxLetters + 1]float64
	letters := odds[1:len(a.texts)]
	var spare float64
	for _, output := range a.spare {
		spare += g.letter[output]
	}
	for t := 1; t < len(a.texts); t++ {
		odds[t] = (unlike + spare*speck) / float64(len(letters))
		if a.output[t] >= 0 {
			odds[t] += g.letter[a.output[t]]
			continue
		}
		odds[t] += spare / float64(a.foreign)
		if a.bare[t] >= 0 {
			odds[t] += missedAccent * g.letter[a.bare[t]]
		}
	}
	normalise(letters)
	reading := board.Reading{
		Empty: float32(g.kind[empty]), Blank: float32(g.kind[blank]), Hidden: float32(g.kind[covered] + g.kind[glaring]),
	}
	for t, p := range odds {
		reading.Letters[t] = float32(p * g.kind[lettered])
	}
	return reading
}
