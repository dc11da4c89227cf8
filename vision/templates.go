package vision

import (
	"maps"
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	printPixels = 24  // across the part of a tile that is compared
	printSpan   = .75 // the same, in squares
	printSlack  = 3   // pixels by which two prints are slid over each other
)

// templates are the tiles confirmed in this game, as examples of how this set prints its letters.
type templates [board.Squares]*template

type template struct {
	tile  board.Tile
	print []float64 // brightness, with a mean of 0 and a length of 1
	// mistaken is the letter that the tile was read as before the players corrected it, or Empty.
	mistaken board.Tile
}

// forgetAllBut drops the examples that were taken back or corrected.
func (f *templates) forgetAllBut(tiles *board.Board) {
	for s, e := range f {
		if e != nil && e.tile != tiles[s] {
			f[s] = nil
		}
	}
}

func (f *templates) learn(view *View, tiles *board.Board) {
	f.forgetAllBut(tiles)
	a := view.analysis
	for s, tile := range tiles {
		if tile == board.Empty || f[s] != nil || a.squares[s].tile() < .9 {
			continue
		}
		if tile.IsBlank() && a.squares[s].kind[lettered] < 1-sure {
			continue // only a blank whose mark passes for a letter has anything to teach
		}
		face := a.image.grey(a.windowOn(board.Square(s), printSpan), printPixels)
		f[s] = &template{tile: tile, print: standardised(face)}
		if read, _ := view.Sight.Squares[s].Best(); read != tile.OnRack() {
			f[s].mistaken = read
		}
	}
}

// windowOn is a window on the tile of a square.
func (a *analysis) windowOn(s board.Square, span float64) window {
	return window{a.squares[s].face, span, a.turns[s]}
}

// misleads reports whether some tile of this set was wrongly read as this one.
func (f *templates) misleads(read board.Tile) bool {
	for _, e := range f {
		if e != nil && read != board.Empty && e.mistaken == read {
			return true
		}
	}
	return false
}

// matches is, for each tile with examples, the best correlation with the tile on a square.
// A tile is no example for itself, or a misreading could never come to light.
func (f *templates) matches(a *analysis, s board.Square) map[board.Tile]float64 {
	const side = printPixels + 2*printSlack
	var slid [][]float64
	matches := map[board.Tile]float64{}
	for from, e := range f {
		if e == nil || board.Square(from) == s {
			continue
		}
		if slid == nil {
			slid = slidPrints(a.image.grey(a.windowOn(s, printSpan*side/printPixels), side), side)
		}
		for _, print := range slid {
			var sum float64
			for i, v := range print {
				sum += v * e.print[i]
			}
			matches[e.tile.OnRack()] = max(matches[e.tile.OnRack()], sum)
		}
	}
	return matches
}

// slidPrints is every print that can be cut from a larger picture.
func slidPrints(grey []byte, side int) (prints [][]float64) {
	for top := range side - printPixels + 1 {
		for left := range side - printPixels + 1 {
			cut := make([]byte, 0, printPixels*printPixels)
			for row := range printPixels {
				cut = append(cut, grey[(top+row)*side+left:][:printPixels]...)
			}
			prints = append(prints, standardised(cut))
		}
	}
	return prints
}

func standardised(grey []byte) []float64 {
	var sum, squares float64
	for _, v := range grey {
		sum, squares = sum+float64(v), squares+float64(v)*float64(v)
	}
	mean := sum / float64(len(grey))
	length := math.Sqrt(squares - sum*mean + 1)
	values := make([]float64, len(grey))
	for i, v := range grey {
		values[i] = (float64(v) - mean) / length
	}
	return values
}

// weigh favours the letters whose examples the tile on a square resembles.
// A letter with no example yet is neither helped nor harmed. It returns the tiles that do match.
func (f *templates) weigh(view *View, s board.Square) (recognised []board.Tile) {
	matches, reading := f.matches(view.analysis, s), &view.Sight.Squares[s]
	read, p := reading.Best()
	for _, e := range f {
		if e == nil || e.mistaken != read || read == board.Empty {
			continue
		}
		tile := e.tile.OnRack()
		if matches[tile] > max(matchTwin, matches[read]) && reading.Of(tile) < correctedOnce*p {
			scale(reading, tile, float64(correctedOnce*p/max(reading.Of(tile), 1e-9)))
		}
	}
	// Under a shadow or a crumb a tile is like no example, which says nothing against any.
	inPlainView := len(matches) > 0 && slices.Max(slices.Collect(maps.Values(matches))) > matchAlike
	for tile, match := range matches {
		if tile == board.Blank && match < matchTwin {
			continue // the set's other blank may be bare
		}
		if match > matchAlike {
			recognised = append(recognised, tile)
		}
		evidence := clamp(matchSteepness*(match-matchAlike), matchWorst, matchBest)
		if match < matchUnlike {
			evidence += matchWorst
		}
		if !inPlainView {
			evidence = max(evidence, 0)
		}
		scale(reading, tile, math.Exp(evidence*(1-view.softness()))) // smears are all alike
		if match > matchTwin && tile != board.Blank {
			scale(reading, board.Blank, math.Exp(matchWorst)) // no blank's mark is a letter's twin
		}
	}
	return recognised
}

// scale multiplies the odds of one tile against the others, and leaves the chance of some tile as it was.
func scale(reading *board.Reading, tile board.Tile, factor float64) {
	some := float64(reading.Blank)
	for _, p := range reading.Letters {
		some += float64(p)
	}
	if some == 0 {
		return
	}
	was := float64(reading.Of(tile))
	keep := some / (some + was*(factor-1))
	reading.Blank *= float32(keep)
	for t := range reading.Letters {
		reading.Letters[t] *= float32(keep)
	}
	if tile.IsBlank() {
		reading.Blank = float32(was * factor * keep)
	} else {
		reading.Letters[tile] = float32(was * factor * keep)
	}
}
