package vision

import (
	"math"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	// Below tooDark, a View's Brightness leaves too few grey levels to read by.
	tooDark = .035
	// Below dimLight, darkness is the likely reason for whatever else goes wrong.
	dimLight = .12
	// Below soft, a View's Sharpness makes letters doubtful; below tooSoft their strokes run together.
	soft, tooSoft = .4, .11
	// The fewest covered squares in one patch that are taken for a hand: reaching in over the edge, or anywhere.
	fingertip, handful = 2, 5
)

// flaw is the worst thing that spoils the view.
func (v *View) flaw() board.Flaw {
	l := v.look
	switch {
	case v.Brightness < tooDark:
		return board.Dark
	case v.Sharpness < tooSoft: // before hands, since a bad blur makes the board look like cloth
		return board.Blurred
	case l.showsHand():
		return board.Covered
	case l.cropped:
		return board.Cropped
	case l.count(glaring) > 0:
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

// soften flattens the odds, since the network stays sure of smears that it misreads.
func (g *guess) soften(softness float64) {
	const flattest = .55
	if softness == 0 {
		return
	}
	for _, head := range [][]float64{g.kind[:], g.letter[:]} {
		for i, p := range head {
			head[i] = math.Pow(p, 1-softness*(1-flattest))
		}
		normalise(head)
	}
}

// showsHand reports whether the covered squares make a patch that could be a hand.
// A stray one is only hidden, and is asked about if it matters.
func (l *look) showsHand() bool {
	var visited [board.Squares]bool
	var size, atEdge int
	var visit func(s board.Square)
	visit = func(s board.Square) {
		if visited[s] || l.squares[s].kind[covered] < .5 {
			return
		}
		visited[s] = true
		size++
		next := neighbours(s)
		atEdge += 4 - len(next)
		for _, n := range next {
			visit(n)
		}
	}
	for s := range board.Square(board.Squares) {
		size, atEdge = 0, 0
		if visit(s); size >= handful || size >= fingertip && atEdge > 0 {
			return true
		}
	}
	return false
}

// discountCover is for a picture with no hand in it, where what looks like skin is more likely bare wood.
func (l *look) discountCover() {
	const stray = .1
	for s := range l.squares {
		l.squares[s].kind[covered] *= stray
		normalise(l.squares[s].kind[:])
	}
}

// resembles reports whether the squares that are not covered have the pattern of colours that they had before.
func (l *look) resembles(before *[board.Squares]colour) bool {
	const alike = .6 // a correlation
	var both, now, then, pairs float64
	smeared := l.count(covered) > board.Squares*3/4
	for s := range board.Square(board.Squares - 1) {
		if smeared || max(l.squares[s].kind[covered], l.squares[s+1].kind[covered]) < .5 {
			a, b := l.colours[s].minus(l.colours[s+1]), before[s].minus(before[s+1])
			both, now, then, pairs = both+a.dot(b), now+a.dot(a), then+b.dot(b), pairs+1
		}
	}
	return pairs > board.Size && both > alike*math.Sqrt(now*then)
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
// smeared one the longer step changes three times as much. The worse direction
// counts, as a shaken camera smears only one.
func (p *plate) measure() (brightness, sharpness float64) {
	const step, stride = 4, 5 // pixels: the short step, and between samples
	const right, down = 1, plateSide
	green := func(i int) float64 { return float64(p.bgr[3*i+1]) }
	// An edge shows alike on both sides of a sample and noise does not, so noise cancels out of the sums.
	change := func(from, to, aside int) float64 {
		both := (green(to+aside) - green(from+aside)) * (green(to-aside) - green(from-aside))
		return both * math.Abs(both)
	}
	ways := [...]struct{ along, aside int }{{step * right, 2 * down}, {step * down, 2 * right}}
	var short, long [len(ways)]float64
	var samples float64
	for row := plateSquare; row < plateSide-plateSquare; row += stride {
		for i := row*down + plateSquare; i < (row+1)*down-plateSquare; i += stride {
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
