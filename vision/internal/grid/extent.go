package grid

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// placing is one way to lay the board on a surveyed lattice.
type placing struct {
	centre   image.Point // from the survey's centre square
	ruled    float64     // the mean of its squares' ruling
	symmetry float64     // the mean kinship of its mirrored squares
	beyond   float64     // the mean ruling of the row of squares just outside its worst side
	lead     float64     // by how much its merit beats the next placing's
}

// merit weighs the two signs. One row too far loses a fifteenth of the ruling,
// and nearly all of the symmetry.
func (p placing) merit() float64 { return Size*p.ruled + 4*p.symmetry }

// ruling is survey.ruled for every square.
type ruling struct {
	radius int
	values []float64
}

func (s *survey) ruling() ruling {
	r := ruling{s.radius, make([]float64, s.span*s.span)}
	for i := range r.values {
		r.values[i] = s.ruled(i%s.span, i/s.span)
	}
	return r
}

// index is the place in a survey's lists of a square, counted from its centre square.
func (r ruling) index(p image.Point) (int, bool) {
	span := 2*r.radius + 1
	x, y := p.X+r.radius, p.Y+r.radius
	return y*span + x, x >= 0 && y >= 0 && x < span && y < span
}

// block lists the surveyed squares within reach of centre.
func (r ruling) block(centre image.Point, reach int) []int {
	squares := make([]int, 0, (2*reach+1)*(2*reach+1))
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if i, ok := r.index(centre.Add(image.Pt(x, y))); ok {
				squares = append(squares, i)
			}
		}
	}
	return squares
}

func (r ruling) sum(centre image.Point, reach int) (sum float64) {
	for _, i := range r.block(centre, reach) {
		sum += r.values[i]
	}
	return sum
}

// row is the mean ruling of a board's length of squares.
func (r ruling) row(middle, step image.Point) (mean float64) {
	for k := -half; k <= half; k++ {
		if i, ok := r.index(middle.Add(step.Mul(k))); ok {
			mean += r.values[i] / Size
		}
	}
	return mean
}

// heart is the square at the centre of the clearly ruled ones.
func (r ruling) heart() image.Point {
	var sum Point
	total := 1e-9
	for y := -r.radius; y <= r.radius; y++ {
		for x := -r.radius; x <= r.radius; x++ {
			w := r.sum(image.Pt(x, y), 1)
			sum, total = sum.plus(Point{float64(x), float64(y)}.times(w*w)), total+w*w
		}
	}
	return image.Pt(int(math.Round(sum.X/total)), int(math.Round(sum.Y/total)))
}

// place finds the best placing of the board within reach of the survey's centre.
func (s *survey) place(reach int) placing {
	const shortlist = 30
	r := s.ruling()
	var all []placing
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			all = append(all, placing{centre: image.Pt(x, y), ruled: r.sum(image.Pt(x, y), half) / (Size * Size)})
		}
	}
	byMerit := func(a, b placing) int { return cmp.Compare(b.merit(), a.merit()) }
	slices.SortStableFunc(all, byMerit)
	all = all[:min(len(all), shortlist)]
	colours := newPalette(s.colours(), r.block(all[0].centre, half))
	for i := range all {
		all[i].symmetry = r.symmetry(all[i].centre, colours)
	}
	slices.SortStableFunc(all, byMerit)
	best := all[0]
	best.lead = best.merit() - all[1].merit()
	for _, out := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		best.beyond = max(best.beyond, r.row(best.centre.Add(out.Mul(half+1)), image.Pt(out.Y, out.X)))
	}
	return best
}

// symmetry is the mean kinship of the squares that a half turn, a quarter turn
// or a mirror would exchange. The diagonal mirrors are left out: they also
// hold for a board that is placed a square too far along a diagonal.
func (r ruling) symmetry(centre image.Point, colours *palette) float64 {
	var sum float64
	for y := -half; y <= half; y++ {
		for x := -half; x <= half; x++ {
			i, ok := r.index(centre.Add(image.Pt(x, y)))
			for _, twin := range [...]image.Point{{-x, y}, {x, -y}, {-x, -y}, {-y, x}, {y, -x}} {
				if j, also := r.index(centre.Add(twin)); ok && also && i < j {
					sum += colours.kinship(i, j)
				}
			}
		}
	}
	return sum / (Size * Size * 5 / 2)
}
