package vision

import (
	"math"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/vision/internal/grid"
)

// parallax is how the plane of the tiles' faces appears against the board: being
// nearer the camera, it is shifted and a little larger.
type parallax struct {
	shift  point // at the centre
	growth float64
}

// face is where a tile appears that stands on a point.
func (p parallax) face(foot point) point {
	return foot.plus(p.shift).plus(foot.minus(middle).times(p.growth))
}

// distance is about the most by which two parallaxes disagree.
func (p parallax) distance(q parallax) float64 {
	return p.shift.minus(q.shift).length() + math.Abs(p.growth-q.growth)*board.Size/2
}

// expectedParallax judges by the camera's slant: squares look squashed along the
// line of sight, and faces lean towards the side where squares look smaller.
func expectedParallax(g *grid.Grid) parallax {
	axes := func(at point) (across, down point) {
		o, x, y := g.At(at.x, at.y), g.At(at.x+1, at.y), g.At(at.x, at.y+1)
		return point{x.X - o.X, x.Y - o.Y}, point{y.X - o.X, y.Y - o.Y}
	}
	area := func(at point) float64 {
		across, down := axes(at)
		return math.Abs(across.turned(1).dot(down))
	}
	across, down := axes(middle)
	xx, xy, yy := across.dot(across), across.dot(down), down.dot(down)
	mean, spread := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	angle := math.Atan2(2*xy, xx-yy)/2 + math.Pi/2
	away := point{math.Cos(angle), math.Sin(angle)}
	// Oblong squares look squashed from straight above too, but then show no perspective.
	const clearPerspective = .15
	perspective := math.Log(area(middle.minus(away.times(5))) / area(middle.plus(away.times(5))))
	slant := math.Sqrt(2*spread/(mean-spread)) * clamp(perspective/clearPerspective, -1, 1)
	if math.IsNaN(slant) {
		slant = 0
	}
	return parallax{away.times(tileHeight * clamp(slant, -3, 3)), usualGrowth}
}

// measuredParallax fits the places of the lettered tiles. A few tiles, which may
// just be laid carelessly, move it only a little from the one that was allowed for.
func (a *analysis) measuredParallax() parallax {
	const shiftInertia, growthInertia = 2, 400 // in tiles, and in tiles times squares squared
	var weight, reach, outward float64
	var place, miss point
	for s := range board.Square(board.Squares) {
		g := &a.squares[s]
		w, from := g.kind[lettered], centreOf(s).minus(middle)
		off := g.face.minus(a.parallax.face(centreOf(s)))
		weight, place, miss = weight+w, place.plus(from.times(w)), miss.plus(off.times(w))
		reach, outward = reach+w*from.dot(from), outward+w*from.dot(off)
	}
	weight += shiftInertia
	growth := (outward - place.dot(miss)/weight) / (reach - place.dot(place)/weight + growthInertia)
	shift := miss.minus(place.times(growth)).times(1 / weight)
	// A parallax of over half a square would put tiles on their neighbours' squares.
	shift = a.parallax.shift.plus(shift)
	return parallax{point{clamp(shift.x, -.5, .5), clamp(shift.y, -.5, .5)}, clamp(a.parallax.growth+growth, -.02, .04)}
}
