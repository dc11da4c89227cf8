package vision

import "github.com/scrabbletron/scrabbletron/board"

// tilesFitGrid reports whether the tiles lie on the grid's squares. Tiles had no part in finding the grid, and
// on a false one they lie anywhere. Package grid has checked its lines, its shape and its premium pattern.
func (a *analysis) tilesFitGrid() bool {
	lean := a.measuredParallax()
	var misses []float64
	for s := range board.Square(board.Squares) {
		if g := &a.squares[s]; g.kind[lettered] > .5 {
			misses = append(misses, g.face.minus(lean.face(centreOf(s))).length())
		}
	}
	return len(misses) < spacingTiles || median(misses) < spacingMiss
}
