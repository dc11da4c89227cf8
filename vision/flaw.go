package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// flaw is the worst thing that spoils the view.
func (v *View) flaw() board.Flaw {
	a := v.analysis
	switch {
	case v.Brightness < tooDark:
		return board.Dark
	case v.Sharpness < tooSoft: // before hands, since a bad blur makes the board look like cloth
		return board.Blurred
	case a.showsHand():
		return board.Covered
	case a.cropped:
		return board.Cropped
	case a.count(glaring) > 0:
		return board.Glare
	}
	return board.Clear
}

// legible reports whether a play could be scored from the view.
func (v *View) legible() bool {
	flaw := v.Sight.Flaw
	return flaw != board.Dark && flaw != board.Blurred && flaw != board.Covered
}

// softness runs from 0 for a sharp picture to 1 for one that is barely legible.
func (v *View) softness() float64 { return clamp((soft-v.Sharpness)/(soft-tooSoft), 0, 1) }

// showsHand reports whether the covered squares make a patch that could be a hand.
// A stray one is only hidden, and is asked about if it matters. So is a pencil or a rack.
func (a *analysis) showsHand() bool {
	var hidden [board.Squares]bool
	for s := range hidden {
		hidden[s] = a.squares[s].kind[covered] > .5
	}
	for _, patch := range patches(hidden, math.Sqrt2) {
		stick := isStick(patch)
		for _, s := range patch {
			hidden[s] = !stick
		}
	}
	return slices.ContainsFunc(patches(hidden, 1), func(patch []board.Square) bool {
		return len(patch) >= handful || len(patch) >= fingertip && slices.ContainsFunc(patch, atEdge)
	})
}

func atEdge(s board.Square) bool { return len(neighbours(s)) < 4 }

// patches groups the marked squares that lie within reach of each other.
func patches(marked [board.Squares]bool, reach float64) (all [][]board.Square) {
	for first := range board.Square(board.Squares) {
		if !marked[first] {
			continue
		}
		patch := []board.Square{first}
		marked[first] = false
		for i := 0; i < len(patch); i++ {
			for s := first; s < board.Squares; s++ {
				if marked[s] && centreOf(s).minus(centreOf(patch[i])).length() <= reach {
					patch, marked[s] = append(patch, s), false
				}
			}
		}
		all = append(all, patch)
	}
	return all
}

// isStick reports whether a patch is long and thin. One that runs along the edge may be the rim of an arm.
func isStick(patch []board.Square) bool {
	var mean point
	var xx, xy, yy, onEdge float64
	share := 1 / float64(len(patch))
	for _, s := range patch {
		mean = mean.plus(centreOf(s).times(share))
	}
	for _, s := range patch {
		d := centreOf(s).minus(mean)
		xx, xy, yy = xx+share*d.x*d.x, xy+share*d.x*d.y, yy+share*d.y*d.y
		if atEdge(s) {
			onEdge += share
		}
	}
	middling, spread := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	return middling+spread > stickLength*stickLength && middling-spread < stickWidth*stickWidth && onEdge < .6
}

// discountCover is for a picture with no hand in it, where what looks like skin is more likely bare wood.
func (a *analysis) discountCover() {
	for s := range a.squares {
		a.squares[s].kind[covered] *= strayCover
		normalise(a.squares[s].kind[:])
	}
}

// resembles reports whether the squares that are not covered have the pattern of colours that they had before.
func (a *analysis) resembles(before *[board.Squares]colour) bool {
	var both, now, then, pairs float64
	smeared := a.count(covered) > board.Squares*3/4
	for s := range board.Square(board.Squares - 1) {
		if smeared || max(a.squares[s].kind[covered], a.squares[s+1].kind[covered]) < .5 {
			is, was := a.colours[s].minus(a.colours[s+1]), before[s].minus(before[s+1])
			both, now, then, pairs = both+is.dot(was), now+is.dot(is), then+was.dot(was), pairs+1
		}
	}
	return pairs > board.Size && both > sameBoard*math.Sqrt(now*then)
}

// count is the number of squares that are more likely than not of a kind.
func (a *analysis) count(kind int) (n int) {
	for s := range a.squares {
		if a.squares[s].kind[kind] > .5 {
			n++
		}
	}
	return n
}

// measure returns the brightness and sharpness of the board.
//
// Sharpness compares the change in brightness over a short step with that over
// one three times as long. Across a crisp edge they are the same; across a
// smeared one the longer step changes three times as much. The worse direction
// counts, as a shaken camera smears only one.
func (p *rectified) measure() (brightness, sharpness float64) {
	const step, stride = 4, 5 // pixels: the short step, and between samples
	const right, down = 1, boardPixels
	green := func(i int) float64 { return float64(p.bgr[3*i+1]) }
	// An edge shows alike on both sides of a sample and noise does not, so noise cancels out of the sums.
	change := func(from, to, aside int) float64 {
		both := (green(to+aside) - green(from+aside)) * (green(to-aside) - green(from-aside))
		return both * math.Abs(both)
	}
	ways := [...]struct{ along, aside int }{{step * right, 2 * down}, {step * down, 2 * right}}
	var short, long [len(ways)]float64
	var samples float64
	for row := squarePixels; row < boardPixels-squarePixels; row += stride {
		for i := row*down + squarePixels; i < (row+1)*down-squarePixels; i += stride {
			brightness += float64(max(p.bgr[3*i], p.bgr[3*i+1], p.bgr[3*i+2]))
			samples++
			for n, way := range ways {
				short[n] += change(i, i+way.along, way.aside)
				long[n] += change(i-way.along, i+2*way.along, way.aside)
			}
		}
	}
	sharpness = 1
	for n := range ways {
		ratio := math.Pow(max(short[n], 0)/max(long[n], 1), .25)
		sharpness = min(sharpness, max((3*ratio-1)/2, 0))
	}
	return brightness / samples / 255, sharpness
}
