package leave

import "github.com/scrabbletron/scrabbletron/board"

// Estimate returns values from what holds in any language: a blank is precious,
// a cheap letter combines well and a dear one badly, twins get in each other's
// way, and a rack wants vowels in the proportion that the bag has them.
func Estimate(set *board.TileSet) *Values {
	v := Zero(set)
	v.Weights[v.nth(0, 0)] = 24
	for n := 1; n < maxCopies; n++ {
		v.Weights[v.nth(0, n)] = 15
	}
	vowelTiles, letterTiles := 0, 0
	for kind := 1; kind < v.kinds; kind++ {
		count := set.Count(board.Tile(kind))
		if letterTiles += count; v.vowel[kind] {
			vowelTiles += count
		}
		first := max(2.5-1.25*float64(set.Value(board.Tile(kind))), -4)
		twin := 5.0
		if 10*count > set.Total() {
			twin = 3 // so common a letter is often needed twice
		}
		for n := range maxCopies {
			v.Weights[v.nth(kind, n)] = first - twin*float64(n)
		}
	}
	if vowelTiles == 0 || vowelTiles == letterTiles {
		return v // an alphabet whose vowels are not known
	}
	share := float64(vowelTiles) / float64(letterTiles)
	for vowels := range shapes {
		for consonants := range shapes - vowels {
			excess := float64(vowels) - share*float64(vowels+consonants)
			v.Weights[v.shape(vowels, consonants)] = -2.5 * excess * excess
		}
	}
	return v
}
