// Package leave values the tiles that a play leaves on the rack.
//
// A leave is worth the sum of its features' weights. The features are each
// further copy of a tile, each pair of different tiles, and the leave's numbers
// of vowels and consonants.
package leave

import (
	"embed"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	maxCopies = 4 // further copies weigh as much as this one
	shapes    = board.RackSize + 1
	// maxFeatures bounds the features of one leave.
	maxFeatures = 1 + board.RackSize*(board.RackSize+1)/2
)

// learned has a file for each built-in tile set that has a word list, named after the set.
//
//go:embed *.txt
var learned embed.FS

// Values are the weights for one tile set.
type Values struct {
	Weights []float64 // by feature, in points

	set   *board.TileSet
	kinds int // the letters and the blank, which is kind 0
	vowel [board.MaxLetters + 1]bool
}

// For returns the values that were learned for a set, or [Estimate] if none were.
func For(set *board.TileSet) *Values {
	for _, name := range board.TileSetNames() {
		text, err := learned.ReadFile(name + ".txt")
		if err != nil {
			continue
		}
		builtin, err := board.OpenTileSet(name)
		if err != nil || !set.Equal(builtin) {
			continue
		}
		v := Zero(set)
		if err := v.UnmarshalText(text); err != nil {
			panic(fmt.Errorf("built-in leave values for %s: %w", name, err))
		}
		return v
	}
	return Estimate(set)
}

// Zero returns values under which no leave is worth anything.
func Zero(set *board.TileSet) *Values {
	v := &Values{set: set, kinds: set.Letters() + 1}
	v.Weights = make([]float64, v.pair(v.kinds, 0))
	for kind := 1; kind < v.kinds; kind++ {
		first := []rune(norm.NFD.String(set.Text(board.Tile(kind))))[0]
		v.vowel[kind] = strings.ContainsRune("AEIOUÆØŒΑΕΗΙΟΥΩАЕИІОУЫЭЮЯ", first)
	}
	return v
}

func (v *Values) shape(vowels, consonants int) int { return vowels*shapes + consonants }

// nth numbers the feature for a kind of tile's n-th copy, counted from 0.
func (v *Values) nth(kind, n int) int { return shapes*shapes + kind*maxCopies + min(n, maxCopies-1) }

func (v *Values) pair(a, b int) int {
	high, low := max(a, b), min(a, b)
	return v.nth(v.kinds, 0) + high*(high-1)/2 + low
}

// Features appends the features of a sorted leave of at most seven tiles.
func (v *Values) Features(features []int, kept board.Rack) []int {
	var distinct [board.RackSize]int
	vowels, consonants, copies, seen := 0, 0, 0, 0
	for i, tile := range kept {
		kind := int(tile.OnRack().Letter())
		if copies++; i == 0 || tile != kept[i-1] {
			for _, other := range distinct[:seen] {
				features = append(features, v.pair(kind, other))
			}
			distinct[seen], seen, copies = kind, seen+1, 0
		}
		features = append(features, v.nth(kind, copies))
		if v.vowel[kind] {
			vowels++
		} else if kind != 0 {
			consonants++
		}
	}
	if vowels+consonants > 0 {
		features = append(features, v.shape(vowels, consonants))
	}
	return features
}

// Worth returns what a sorted leave is worth, compared with keeping nothing.
func (v *Values) Worth(kept board.Rack) (points float64) {
	var room [maxFeatures]int
	for _, feature := range v.Features(room[:0], kept) {
		points += v.Weights[feature]
	}
	return points
}

// names gives each feature that can arise its name in the file.
func (v *Values) names() []string {
	names := make([]string, len(v.Weights))
	for vowels := range shapes {
		for consonants := range shapes - vowels {
			names[v.shape(vowels, consonants)] = fmt.Sprintf("%dv%dc", vowels, consonants)
		}
	}
	text := func(kind int) string {
		if kind == 0 {
			return "?"
		}
		return v.set.Text(board.Tile(kind))
	}
	for kind := range v.kinds {
		for n := range maxCopies {
			names[v.nth(kind, n)] = text(kind) + strings.Repeat("+"+text(kind), n)
		}
		for other := range kind {
			names[v.pair(kind, other)] = text(other) + "+" + text(kind)
		}
	}
	return names
}

// MarshalText writes a feature and its weight a line.
func (v *Values) MarshalText() (text []byte, err error) {
	for feature, name := range v.names() {
		if name != "" && v.Weights[feature] != 0 {
			text = fmt.Appendf(text, "%s %.2f\n", name, v.Weights[feature])
		}
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote, and lines of comment that begin with #.
func (v *Values) UnmarshalText(text []byte) error {
	features := map[string]int{}
	for feature, name := range v.names() {
		features[name] = feature
	}
	for line := range strings.Lines(string(text)) {
		if line[0] == '#' {
			continue
		}
		name, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		feature, ok := features[name]
		weight, err := strconv.ParseFloat(number, 64)
		if !ok || err != nil {
			return fmt.Errorf("%q is not a feature and its weight", line)
		}
		v.Weights[feature] = weight
	}
	return nil
}
