// Package grid finds a board's 15 by 15 squares in a picture, and follows them
// from one picture to the next. It knows no colours and no premium layout.
//
// A search has three steps. The spectra of small patches suggest where there is
// a lattice (seed.go). A lattice is grown outward from a patch, by straightening
// the picture, measuring where the lines really are and fitting the camera again
// (survey.go, fit.go). Then the board is placed on the lattice where the lines
// end and the squares' colours are symmetric (extent.go). The result is believed
// only if other evidence bears it out (verify.go); if not, the search goes on.
//
// Board coordinates are in squares: (0, 0) is the outer corner of the first
// square and (15, 15) that of the last. They lie in the plane of the printed
// board, not of the tiles' faces.
package grid

import (
	"errors"
	"fmt"
	"image"
	"math"

	"gocv.io/x/gocv"
)

// Size is the number of squares along a side.
const Size = 15

// half is the number of squares on each side of the centre square.
const half = Size / 2

var (
	// ErrNotFound means that the picture shows no board.
	ErrNotFound = errors.New("no board is in the picture")
	// ErrCutOff is an ErrNotFound for a picture that seems to show a part of one.
	ErrCutOff = fmt.Errorf("%w, or only a part of one", ErrNotFound)
)

// Point is a place in a picture, in pixels. A pixel's centre has whole coordinates.
type Point struct{ X, Y float64 }

// Grid says where a board lies in a picture. It never changes, and holds no
// OpenCV memory.
type Grid struct {
	// Moved is false if Follow found the board exactly where it was before.
	Moved bool

	view    view
	colours [Size * Size]colour // what the board looked like, to tell how it has turned
	marks   marks
}

// newGrid keeps what a survey of just the board shows.
func newGrid(s *survey) *Grid {
	return &Grid{Moved: true, view: s.view, colours: [Size * Size]colour(s.colours()), marks: s.marks()}
}

// At is the place in the picture of a point in board coordinates.
func (g *Grid) At(x, y float64) Point {
	p, _ := g.view.at(x-half, y-half)
	return p
}

// Corners are the grid's outer corners, clockwise from (0, 0).
func (g *Grid) Corners() [4]Point {
	return [4]Point{g.At(0, 0), g.At(Size, 0), g.At(Size, Size), g.At(0, Size)}
}

// Pitch is the side of the centre square, in pixels.
func (g *Grid) Pitch() float64 { return g.view.pitch() }

// InFrame reports whether enough of a square is in the picture to read it.
func (g *Grid) InFrame(col, row int) bool {
	for _, d := range [4]Point{{.25, .25}, {.75, .25}, {.75, .75}, {.25, .75}} {
		if !g.view.holds(g.At(float64(col)+d.X, float64(row)+d.Y)) {
			return false
		}
	}
	return true
}

// Margin is the least distance, in squares, from the grid's outline to the picture's edge.
// It is negative if a part of the outline is outside the picture.
func (g *Grid) Margin() float64 {
	least := math.Inf(1)
	right, bottom := float64(g.view.size.X-1), float64(g.view.size.Y-1)
	for i := range Size + 1 {
		along := float64(i)
		for _, p := range [...]Point{g.At(along, 0), g.At(along, Size), g.At(0, along), g.At(Size, along)} {
			least = min(least, p.X, p.Y, right-p.X, bottom-p.Y)
		}
	}
	return least / g.Pitch()
}

// Bounds are the left, top, right and bottom of the box around the grid, as fractions of the picture.
func (g *Grid) Bounds() [4]float64 {
	box := [4]float64{1, 1, 0, 0}
	for _, p := range g.Corners() {
		x, y := p.X/float64(g.view.size.X), p.Y/float64(g.view.size.Y)
		box = [4]float64{min(box[0], x), min(box[1], y), max(box[2], x), max(box[3], y)}
	}
	return [4]float64{max(box[0], 0), max(box[1], 0), min(box[2], 1), min(box[3], 1)}
}

// Turned is the same grid, numbered from the corner that lies so many places
// further clockwise. Its Rectify gives a picture turned that many quarters
// anticlockwise.
func (g *Grid) Turned(quarters int) *Grid {
	turned := *g
	for range quarters & 3 {
		turned.view = turned.view.turned()
		turned.marks = turned.marks.turned()
		before := turned.colours
		for i := range before {
			turned.colours[i] = before[clockwise(i)]
		}
	}
	return &turned
}

// clockwise is the square that lies a quarter turn on from another.
func clockwise(square int) int { return square%Size*Size + Size - 1 - square/Size }

// Halved is the grid in the same picture at half its width. Doubled undoes it.
func (g *Grid) Halved() *Grid { return g.resized(g.view.size.Add(image.Pt(1, 1)).Div(2), .5) }

// Doubled is the grid in the same picture at twice its width, to within a pixel.
func (g *Grid) Doubled() *Grid { return g.resized(g.view.size.Mul(2), 2) }

func (g *Grid) resized(size image.Point, scale float64) *Grid {
	resized := *g
	resized.view.size = size
	k := scale * g.view.radius() / resized.view.radius()
	resized.view.plane = matrix{k, 0, 0, 0, k, 0, 0, 0, 1}.times(g.view.plane)
	return &resized
}

// Rectify draws the board as seen from straight above, with perSquare pixels to
// a square and margin pixels around the grid. Beyond the picture its edge is
// repeated. The picture is the one in which the grid was found. The result is
// rows of BGR, or nil if the picture cannot be used.
func (g *Grid) Rectify(picture gocv.Mat, perSquare, margin int) []uint8 {
	if !usable(picture) || perSquare < 1 || margin < 0 {
		return nil
	}
	levels := newPyramid(picture)
	defer levels.close()
	step := 1 / float64(perSquare)
	return levels.redraw(g.view, Size*perSquare+2*margin, (.5-float64(margin))*step-half, step)
}

// upright is the turn of the grid whose rows run most nearly left to right.
func (g *Grid) upright() *Grid { return g.facing(Point{1, 0}) }

// facing is the turn of the grid whose rows run most nearly in a direction.
func (g *Grid) facing(direction Point) *Grid {
	best, bestCos := g, math.Inf(-1)
	for quarters := range 4 {
		turned := g.Turned(quarters)
		across, _ := turned.view.axes(.5, .5)
		if cos := across.dot(direction) / across.length(); cos > bestCos {
			best, bestCos = turned, cos
		}
	}
	return best
}

// usable reports whether OpenCV can be given the picture without an assertion.
func usable(picture gocv.Mat) bool {
	const maxSide = math.MaxInt16 - 1 // so that places fit in fixed point
	return picture.Ptr() != nil && !picture.Empty() && picture.Type() == gocv.MatTypeCV8UC3 &&
		picture.IsContinuous() && min(picture.Cols(), picture.Rows()) >= patchSide &&
		max(picture.Cols(), picture.Rows()) <= maxSide
}

func sizeOf(m gocv.Mat) image.Point { return image.Pt(m.Cols(), m.Rows()) }

func closeMat(m *gocv.Mat) { _ = m.Close() } // Close never fails

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }

// along is p as a sum of multiples of u and v.
func (p Point) along(u, v Point) Point {
	return Point{p.cross(v), u.cross(p)}.times(1 / u.cross(v))
}
