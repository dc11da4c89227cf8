package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// Shares of the way from a thing's usual colour to white.
const (
	burntOut = .8 // a letter would be gone
	matt     = .25
)

// whiteness is the level of a colour's darkest channel, from 0 to 255.
func (c colour) whiteness() float64 {
	green := c[0] - (c[1]+c[2])/3
	return math.Exp(green+min(0, c[1], c[2])) - black
}

// hideBurntOut marks the squares that glare has whitened. A spot the size of a
// tile passes with the network for a blank or an empty square.
func (l *look) hideBurntOut(tiles, empties []board.Square) {
	const pale = 190 // nothing darker is burnt out
	var asTile, asEmpty [board.Squares]float64
	tileLevel := l.usualWhiteness(tiles)
	for s := range board.Square(board.Squares) {
		level := l.colours[s].whiteness()
		if asTile[s] = veil(level, tileLevel); level > pale && !slices.Contains(tiles, s) {
			asEmpty[s] = veil(level, l.usualWhiteness(l.printedLike(s, empties)))
		}
	}
	for s := range board.Square(board.Squares) {
		g := &l.squares[s]
		if asTile[s] > burntOut {
			g.hide(blank)
		}
		// Where a shiny board glares around tiles that do not, one more would be seen too.
		var wide, mattTile bool
		for _, n := range neighbours(s) {
			wide = wide || asEmpty[n] > burntOut
			mattTile = mattTile || l.squares[n].kind[lettered] > sure && asTile[n] < matt
		}
		if asEmpty[s] > burntOut && (!wide || !mattTile) {
			g.hide(empty)
		}
	}
}

func (g *guess) hide(kind int) { g.kind[glaring], g.kind[kind] = g.kind[glaring]+g.kind[kind], 0 }

// veil is how far a level has gone from its usual one to white. What is nearly white anyway cannot tell.
func veil(level, usual float64) float64 {
	const headroom = 35
	if usual > 255-headroom {
		return 0
	}
	return (level - usual) / (255 - usual)
}

// usualWhiteness is the median over some squares, or white if there are none.
func (l *look) usualWhiteness(squares []board.Square) float64 {
	if len(squares) == 0 {
		return 255
	}
	levels := make([]float64, len(squares))
	for i, s := range squares {
		levels[i] = l.colours[s].whiteness()
	}
	slices.Sort(levels)
	return levels[(len(levels)-1)/2]
}
