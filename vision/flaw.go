package vision

import (
	"fmt"
	"math"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	// Below tooDark, a View's Brightness leaves too few grey levels to read by.
	tooDark = .035
	// Below dimLight, darkness is the likely reason for whatever else goes wrong.
	dimLight = .12
	// Below tooSoft, a View's Sharpness runs the strokes of letters together.
	tooSoft = .3
	// handSquares is the fewest covered squares that are taken for a hand.
	handSquares = 2
)

var errTooDark = fmt.Errorf("%w, which is too dark: switch on a light", ErrNoBoard)

// flaw is the worst thing that spoils the view.
func (v *View) flaw() board.Flaw {
	switch l := v.look; {
	case v.Brightness < tooDark:
		return board.Dark
	case v.Sharpness < tooSoft && l.count(covered) < handSquares,
		v.Sharpness < tooSoft && l.count(covered) > board.Squares*3/4:
		return board.Blurred
	case l.count(covered) >= handSquares:
		return board.Covered
	case l.count(glaring) > 0:
		return board.Glare
	}
	return board.Clear
}

// explainsLoss reports whether a view of the place where the board lay shows why its grid is not found.
func (v *View) explainsLoss() bool {
	switch v.Sight.Flaw {
	case board.Dark, board.Blurred:
		return true
	case board.Covered:
		return v.look.count(empty) > board.Size // a bare table is not a sleeve
	}
	return false
}

// count is the number of squares that are more likely than not of a kind.
func (l *look) count(kind int) (n int) {
	for s := range l.squares {
		if l.squares[s].kind[kind] > .5 {
			n++
		}
	}
	return n
}

// measure returns the brightness and sharpness of the board.
//
// Sharpness compares the change in brightness over a short step with that over
// one three times as long. Across a crisp edge they are the same; across a
// smeared one the longer step changes three times as much. The worst direction
// counts, as a shaken camera smears only one.
func (p *plate) measure() (brightness, sharpness float64) {
	const step, stride = 2, 3 // pixels; the stride shares no factor with the lines' spacing, row after row
	green := func(i int) float64 { return float64(p.bgr[3*i+1]) }
	var fine, coarse [4]float64
	var samples float64
	for row := plateSquare; row < plateSide-plateSquare; row += stride + 2 {
		for i := row*plateSide + plateSquare + row%stride; i < (row+1)*plateSide-plateSquare; i += stride {
			brightness += float64(max(p.bgr[3*i], p.bgr[3*i+1], p.bgr[3*i+2]))
			samples++
			for d, way := range [...]int{1, plateSide, plateSide + 1, plateSide - 1} {
				// Fourth powers let the edges count, and not the noise between them.
				short, long := green(i+way*step)-green(i), green(i+2*way*step)-green(i-way*step)
				fine[d] += short * short * short * short
				coarse[d] += long * long * long * long
			}
		}
	}
	sharpness = 1
	for d := range fine {
		ratio := math.Pow(fine[d]/(coarse[d]+1), .25)
		sharpness = min(sharpness, max(3*ratio-1, 0))
	}
	return brightness / samples / 255, sharpness
}
