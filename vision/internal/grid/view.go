package grid

import (
	"image"
	"math"
)

// view maps a lattice to the picture: a plane in perspective, seen through a
// lens that bends it about the picture's centre. Lattice lines have whole
// coordinates, and the square from (0, 0) to (1, 1) is the centre square.
type view struct {
	plane matrix // to the ideal picture: origin at its centre, corners at distance 1
	lens  float64
	size  image.Point
}

// matrix is a homography, row by row.
type matrix [9]float64

func (a matrix) times(b matrix) (c matrix) {
	for i := range c {
		row, col := i/3*3, i%3
		c[i] = a[row]*b[col] + a[row+1]*b[col+3] + a[row+2]*b[col+6]
	}
	return c
}

// flatView is the view with a lattice corner at origin and the given axes.
func flatView(size image.Point, origin, across, down Point) view {
	v := view{size: size}
	k := 1 / v.radius()
	o := origin.minus(v.centre())
	v.plane = matrix{across.X * k, down.X * k, o.X * k, across.Y * k, down.Y * k, o.Y * k, 0, 0, 1}
	return v
}

func (v view) centre() Point   { return Point{float64(v.size.X-1) / 2, float64(v.size.Y-1) / 2} }
func (v view) radius() float64 { return v.centre().length() }

// ideal is where a lattice point would be with a perfect lens. It is not ok
// near the horizon or far outside the picture, where the model means nothing.
func (v view) ideal(x, y float64) (p Point, ok bool) {
	const nearestDepth, furthest = .2, 1.5
	h := &v.plane
	depth := h[6]*x + h[7]*y + h[8]
	p = Point{h[0]*x + h[1]*y + h[2], h[3]*x + h[4]*y + h[5]}.times(1 / max(depth, nearestDepth))
	return p, depth > nearestDepth && p.dot(p) < furthest*furthest
}

func (v view) at(x, y float64) (Point, bool) {
	p, ok := v.ideal(x, y)
	return v.centre().plus(p.times(v.radius() * (1 + v.lens*min(p.dot(p), 1.2)))), ok
}

func (v view) holds(p Point) bool {
	return p.X >= 0 && p.Y >= 0 && p.X <= float64(v.size.X-1) && p.Y <= float64(v.size.Y-1)
}

// sees reports whether a lattice point is in the picture.
func (v view) sees(x, y float64) bool {
	p, ok := v.at(x, y)
	return ok && v.holds(p)
}

// axes are the sides, in the picture, of a square centred on a lattice point.
func (v view) axes(x, y float64) (across, down Point) {
	left, _ := v.at(x-.5, y)
	right, _ := v.at(x+.5, y)
	top, _ := v.at(x, y-.5)
	bottom, _ := v.at(x, y+.5)
	return right.minus(left), bottom.minus(top)
}

func (v view) pitch() float64 {
	across, down := v.axes(.5, .5)
	return math.Sqrt(math.Abs(across.cross(down)))
}

// after is the view of a lattice that m maps to this one.
func (v view) after(m matrix) view {
	v.plane = v.plane.times(m)
	depth := v.plane[8]
	for i := range v.plane {
		v.plane[i] /= depth
	}
	return v
}

// shifted moves the origin to (x, y).
func (v view) shifted(x, y float64) view { return v.after(matrix{1, 0, x, 0, 1, y, 0, 0, 1}) }

// turned turns the lattice a quarter clockwise about its centre square.
func (v view) turned() view { return v.after(matrix{0, -1, 1, 1, 0, 0, 0, 0, 1}) }

// plausible reports whether a camera could see squares so, and read them. It
// is false for a view that holds a NaN.
func (v view) plausible() bool {
	const minPitch, maxStretch, minSine, maxLens = 5, 3, .5, .3
	across, down := v.axes(.5, .5)
	a, d := across.length(), down.length()
	return v.sees(.5, .5) && min(a, d) > minPitch && max(a, d) < maxStretch*min(a, d) &&
		across.cross(down) > minSine*a*d && math.Abs(v.lens) < maxLens
}

// distance is how far, in squares, the board's corners and centre lie at most
// from those of another view.
func (v view) distance(w view) float64 {
	var most float64
	for _, c := range [...]Point{{-half, -half}, {half + 1, -half}, {-half, half + 1}, {half + 1, half + 1}, {.5, .5}} {
		p, _ := v.at(c.X, c.Y)
		q, _ := w.at(c.X, c.Y)
		most = max(most, p.minus(q).along(v.axes(c.X, c.Y)).length())
	}
	return most
}
