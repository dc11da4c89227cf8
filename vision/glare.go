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

// doubtGlinting partly hides the letters that have a small glint on them. The
// network is sure of what is left, and an E without its foot is a good F.
func (l *look) doubtGlinting(tiles []board.Square) {
	const speck, stroke, hidden = .02, .06, .3
	shares := make([]float64, len(tiles))
	for i, s := range tiles {
		shares[i] = l.burntShare(s)
	}
	if len(tiles) == 0 || median(shares) > speck {
		return // white on most tiles is their ink
	}
	for i, s := range tiles {
		if g := &l.squares[s]; shares[i] > stroke {
			g.setKind(glaring, max(g.kind[glaring], hidden))
		}
	}
}

// burntShare is how much of the middle of a tile is far whiter than its ground.
func (l *look) burntShare(s board.Square) float64 {
	const samples, span = 9, .56
	ground, burnt := l.colours[s].whiteness(), 0.0
	for i := range samples * samples {
		offset := sampleOffset(i, samples, span/(samples-1))
		if veil(float64(slices.Min(l.plate.at(l.squares[s].face.plus(offset)))), ground) > burntOut {
			burnt++
		}
	}
	return burnt / (samples * samples)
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
	return median(levels)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[(len(values)-1)/2] }
