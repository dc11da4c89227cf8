package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// whiteness is the level of a colour's darkest channel, from 0 to 255.
func (c colour) whiteness() float64 {
	green := c[0] - (c[1]+c[2])/3
	return math.Exp(green+min(0, c[1], c[2])) - black
}

// hideBurntOut marks the squares that glare has whitened. A spot the size of a
// tile passes with the network for a blank or an empty square.
func (a *analysis) hideBurntOut(tiles, empties []board.Square) {
	const pale = 190 // nothing darker is burnt out
	var asTile, asEmpty [board.Squares]float64
	tileLevel := a.usualWhiteness(tiles)
	for s := range board.Square(board.Squares) {
		level := a.colours[s].whiteness()
		if asTile[s] = veil(level, tileLevel); level > pale && !slices.Contains(tiles, s) {
			asEmpty[s] = veil(level, a.usualWhiteness(a.printedLike(s, empties)))
		}
	}
	for s := range board.Square(board.Squares) {
		g := &a.squares[s]
		if asTile[s] > burntOut {
			g.hide(blank)
		}
		// Where a shiny board glares around tiles that do not, one more would be seen too.
		var wide, mattTile bool
		for _, n := range neighbours(s) {
			wide = wide || asEmpty[n] > burntOut
			mattTile = mattTile || a.squares[n].kind[lettered] > sure && asTile[n] < matt
		}
		if asEmpty[s] > burntOut && (!wide || !mattTile) {
			g.hide(empty)
		}
	}
}

// doubtGlinting partly hides the letters that have a small glint on them. The
// network is sure of what is left, and an E without its foot is a good F.
func (a *analysis) doubtGlinting(tiles []board.Square) {
	shares := make([]float64, len(tiles))
	for i, s := range tiles {
		shares[i] = a.burntShare(s)
	}
	if len(tiles) == 0 || median(shares) > inkShare {
		return // white on most tiles is their ink
	}
	for i, s := range tiles {
		if g := &a.squares[s]; shares[i] > strokeShare {
			g.setKind(glaring, max(g.kind[glaring], glintHides))
		}
	}
}

// doubtBleached partly hides the letters whose ground glare has turned white. A stroke may have gone with it,
// and an O without its side is a good C. Tiles that are white anyway show glare by their paler ink.
func (a *analysis) doubtBleached(tiles []board.Square) {
	bleached := slices.DeleteFunc(slices.Clone(tiles), func(s board.Square) bool {
		return a.colours[s].whiteness() < bleachedGround
	})
	if len(bleached) == 0 {
		return
	}
	inks := make([]float64, len(tiles))
	for i, s := range tiles {
		inks[i] = a.darkestInk(s)
	}
	usualInk, usualGround := median(inks), a.usualWhiteness(tiles)
	for _, s := range bleached {
		if veil(a.darkestInk(s), usualInk) > matt || veil(a.colours[s].whiteness(), usualGround) > burntOut {
			g := &a.squares[s]
			g.setKind(glaring, max(g.kind[glaring], glintHides))
		}
	}
}

// darkestInk is the lowest level in the middle of a tile.
func (a *analysis) darkestInk(s board.Square) float64 {
	const span, pixels = .6, 24
	return float64(slices.Min(a.image.grey(a.windowOn(s, span), pixels)))
}

// burntShare is how much of the middle of a tile is far whiter than its ground.
func (a *analysis) burntShare(s board.Square) float64 {
	const samples, span = 9, .56
	ground, burnt := a.colours[s].whiteness(), 0.0
	for i := range samples * samples {
		offset := sampleOffset(i, samples, span/(samples-1))
		if veil(float64(slices.Min(a.image.at(a.squares[s].face.plus(offset)))), ground) > burntOut {
			burnt++
		}
	}
	return burnt / (samples * samples)
}

func (g *prediction) hide(kind int) { g.kind[glaring], g.kind[kind] = g.kind[glaring]+g.kind[kind], 0 }

// veil is how far a level has gone from its usual one to white. What is nearly white anyway cannot tell.
func veil(level, usual float64) float64 {
	const headroom = 35
	if usual > 255-headroom {
		return 0
	}
	return (level - usual) / (255 - usual)
}

// usualWhiteness is the median over some squares, or white if there are none.
func (a *analysis) usualWhiteness(squares []board.Square) float64 {
	if len(squares) == 0 {
		return 255
	}
	levels := make([]float64, len(squares))
	for i, s := range squares {
		levels[i] = a.colours[s].whiteness()
	}
	return median(levels)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[(len(values)-1)/2] }
