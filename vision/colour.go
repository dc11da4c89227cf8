package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// A colour is brightness, redness and blueness, as logarithms: a change of light adds the same to all colours.
type colour [3]float64

// black is added to every level, to keep the noise of dark pixels from looking like colour.
const black = 8

func (c colour) minus(d colour) colour { return colour{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func (c colour) dot(d colour) float64 { return c[0]*d[0] + c[1]*d[1] + c[2]*d[2] }

// colourAt is the median colour of a tile-sized patch, which is that of the ground and not of the print.
func (p *rectified) colourAt(centre point) colour {
	const samples, span = 11, .66
	var counts [3][256]uint8
	for i := range samples * samples {
		for c, v := range p.at(centre.plus(sampleOffset(i, samples, span/(samples-1)))) {
			counts[c][v]++
		}
	}
	var logs [3]float64
	for c := range counts {
		median := 0
		for below := counts[c][0]; below <= samples*samples/2; below += counts[c][median] {
			median++
		}
		logs[c] = math.Log(float64(median + black))
	}
	blue, green, red := logs[0], logs[1], logs[2]
	return colour{(blue + green + red) / 3, red - green, blue - green}
}

// sampleOffset is where the i-th of side by side samples, step apart, lies from their middle.
func sampleOffset(i, side int, step float64) point {
	return point{float64(i%side - side/2), float64(i/side - side/2)}.times(step)
}

// likeness is the probability density of a difference in colour, given its usual
// size. Shadows change brightness more than hue, and now and then by a lot.
func likeness(difference colour, usual float64) float64 {
	const shadows = 5
	difference[0] /= shadows
	tail := 1 + difference.dot(difference)/(3*usual*usual)
	return 1 / (tail * tail * tail * usual * usual * usual)
}

// A background is the colours of the empty squares in an earlier frame.
type background struct {
	colours [board.Squares]colour
	empty   [board.Squares]bool
}

func newBackground(a *analysis, tiles *board.Board) *background {
	b := &background{colours: a.colours}
	for s, tile := range tiles {
		b.empty[s] = tile == board.Empty && a.squares[s].kind[empty]+a.squares[s].kind[blank] > .9
	}
	return b
}

// weighColours settles what the network cannot: whether a square has the colour
// of this board's tiles, or of its empty squares. That decides between blank and
// empty, and counts a little between a letter and a premium's print. A square with
// the wrong colour for an empty one may have a fingertip on it.
func (a *analysis) weighColours(known *board.Board, before *background, tiles, empties []board.Square) {
	var blankOdds, letterOdds, coverOdds [board.Squares]float64
	for s := range board.Square(board.Squares) {
		if blankOdds[s] = blankRarity; known[s].IsBlank() {
			blankOdds[s] = blankSettled
		}
		g, alone := &a.squares[s], !a.touchesTile(s)
		if alone {
			blankOdds[s] += blankAlone
		}
		suspect := !alone || g.kind[blank] > trace
		if suspect && g.kind[lettered] < .995 && len(tiles) > 0 && len(empties) > board.Size {
			asEmpty := a.likenessAmong(s, a.printedLike(s, empties))
			if was, ok := a.likenessToBefore(s, empties, before); ok {
				asEmpty = .1*asEmpty + .9*was
			}
			asTile := math.Log(a.likenessAmong(s, tiles) / asEmpty)
			blankOdds[s] += clamp(asTile, -colourForBlank, colourForBlank)
			if !alone {
				letterOdds[s] = clamp(asTile, colourAgainstLetter, colourForLetter)
				coverOdds[s] = clamp(math.Log(anyColour/asEmpty), 0, colourForCover)
			}
		}
	}
	for s := range a.squares {
		a.squares[s].againstEmpty(blank, blankOdds[s])
		a.squares[s].againstEmpty(lettered, letterOdds[s])
		a.squares[s].againstEmpty(covered, coverOdds[s])
	}
}

// againstEmpty moves probability between one kind and empty, by so many log odds.
func (g *prediction) againstEmpty(kind int, evidence float64) {
	both := g.kind[empty] + g.kind[kind]
	odds := math.Exp(evidence) * (g.kind[kind] + 1e-9) / (g.kind[empty] + 1e-9)
	g.kind[empty], g.kind[kind] = both/(1+odds), both*odds/(1+odds)
}

// sampleColours takes every square's colour, and lists those that are plainly lettered or empty.
func (a *analysis) sampleColours() (tiles, empties []board.Square) {
	for s := range board.Square(board.Squares) {
		g := &a.squares[s]
		place := a.parallax.face(centreOf(s))
		a.colours[s] = a.image.colourAt(place.plus(g.face.minus(place).times(g.tile())))
		if g.kind[lettered] > .9 {
			tiles = append(tiles, s)
		} else if g.kind[empty] > .9 {
			empties = append(empties, s)
		}
	}
	return tiles, empties
}

func (a *analysis) touchesTile(s board.Square) bool {
	return slices.ContainsFunc(neighbours(s), func(n board.Square) bool {
		return a.squares[n].kind[empty] < .5 || a.squares[n].kind[blank] > perhapsBlank
	})
}

// printedLike picks the empty squares that show what a square would look like
// empty. Boards are symmetric, so those are the ones coloured like its mirror images.
func (a *analysis) printedLike(s board.Square, empties []board.Square) []board.Square {
	unlike := func(e board.Square) bool { return e == s || octant(e) != octant(s) }
	mirrors := slices.DeleteFunc(slices.Clone(empties), unlike)
	if len(mirrors) < 2 {
		return empties
	}
	return slices.DeleteFunc(slices.Clone(empties), func(e board.Square) bool {
		return !slices.ContainsFunc(mirrors, func(twin board.Square) bool {
			d := a.colours[e].minus(a.colours[twin])
			return d[1]*d[1]+d[2]*d[2] < samePrint*samePrint
		})
	})
}

// likenessAmong is how well a square's colour fits among others, of which the
// nearest count most, being lit alike.
func (a *analysis) likenessAmong(s board.Square, others []board.Square) float64 {
	var sum, weights float64
	for _, other := range others {
		if other == s {
			continue
		}
		distance := centreOf(s).minus(centreOf(other)).length()
		weight := 1 / (distance * distance)
		sum += weight * likeness(a.colours[s].minus(a.colours[other]), colourBeside+colourPerSquare*distance)
		weights += weight
	}
	if weights == 0 {
		return 1
	}
	return sum / weights
}

// octant is the same for all squares that mirror one another.
func octant(s board.Square) point {
	from := centreOf(s).minus(middle)
	x, y := math.Abs(from.x), math.Abs(from.y)
	return point{max(x, y), min(x, y)}
}

// likenessToBefore is how well a square's colour fits its own in the frame
// before, given how the light has changed on the empty squares around it.
func (a *analysis) likenessToBefore(s board.Square, empties []board.Square, before *background) (float64, bool) {
	const reach, enough = 3.2, 4
	if before == nil || !before.empty[s] {
		return 0, false
	}
	change := func(s board.Square) colour { return a.colours[s].minus(before.colours[s]) }
	var sum, count float64
	for _, other := range empties {
		if other != s && before.empty[other] && centreOf(s).minus(centreOf(other)).length() < reach {
			sum += likeness(change(s).minus(change(other)), colourSteady)
			count++
		}
	}
	return sum / max(count, 1), count >= enough
}
