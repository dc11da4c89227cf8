package sim

import (
	"image"
	"math"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Pose is how the camera stands to the board.
type Pose struct {
	Turn        float64 // degrees by which the board appears turned clockwise
	Tilt        float64 // degrees from straight overhead, toward the photo's foot; up to about 50
	Fill        float64 // the grid's width, as a share of the photo's shorter side
	Right, Down float64 // squares by which the board is off the photo's centre
	Barrel      float64 // the lens's distortion; 0.1 is a cheap wide-angle one
}

// distance is the camera's from the point that it looks at, in squares.
const distance = 30

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// turned is p turned clockwise by the angle of a unit vector.
func (p point) turned(by point) point { return point{p.x*by.x - p.y*by.y, p.x*by.y + p.y*by.x} }

func heading(degrees float64) point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return point{cos, sin}
}

func centreOf(s board.Square) point { return point{float64(s.Column()) + .5, float64(s.Row()) + .5} }

var boardCentre = centreOf(board.Centre)

// optics is a pinhole camera with a distorting lens.
type optics struct {
	turn, tilt    point // headings
	shift, centre point
	focal, barrel float64 // both for pixels
}

func newOptics(p Pose, size image.Point) optics {
	centre := point{float64(size.X-1) / 2, float64(size.Y-1) / 2}
	return optics{
		turn: heading(p.Turn), tilt: heading(p.Tilt), shift: point{p.Right, p.Down}, centre: centre,
		focal:  p.Fill * float64(min(size.X, size.Y)) / board.Size * distance,
		barrel: p.Barrel / centre.dot(centre),
	}
}

// pitch is the width of a square at the photo's centre, in pixels.
func (o optics) pitch() float64 { return o.focal / distance }

func (o optics) toPhoto(p point) point {
	t := p.minus(boardCentre).turned(o.turn).plus(o.shift)
	ideal := point{t.x, t.y * o.tilt.x}.times(o.focal / (distance - t.y*o.tilt.y))
	bent := ideal
	for range 12 { // toTable's distortion has no closed inverse
		bent = ideal.times(1 / (1 + o.barrel*bent.dot(bent)))
	}
	return bent.plus(o.centre)
}

func (o optics) toTable(pixel point) point {
	bent := pixel.minus(o.centre)
	ray := bent.times((1 + o.barrel*bent.dot(bent)) / o.focal)
	y := distance * ray.y / max(o.tilt.x+ray.y*o.tilt.y, .05)
	return o.toBoard(point{ray.x * (distance - y*o.tilt.y), y})
}

func (o optics) toBoard(t point) point {
	return t.minus(o.shift).turned(point{o.turn.x, -o.turn.y}).plus(boardCentre)
}

// raised is the point of the table that is hidden by something at a height above p.
func (o optics) raised(p point, height float64) point {
	foot := o.toBoard(point{0, distance * o.tilt.y})
	return p.plus(p.minus(foot).times(height / (distance*o.tilt.x - height)))
}
