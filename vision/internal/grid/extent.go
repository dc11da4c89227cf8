package grid

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// placing is one way to lay the board on a surveyed lattice.
type placing struct {
	centre image.Point // from the survey's centre square
	ruled  float64     // the mean ruling of its squares
	beyond float64     // the mean ruling of the row just outside its worst side
	merit  float64     // in rows of clearly ruled squares
	lead   float64     // by how much its merit beats the next placing's
}

// clearLead is the least lead that settles where the board lies.
const clearLead = .5

// block is the squares within a radius of a centre square, listed row by row.
type block int

// index is a square's place in the list, and whether it has one.
func (b block) index(p image.Point) (int, bool) {
	span := 2*int(b) + 1
	x, y := p.X+int(b), p.Y+int(b)
	return y*span + x, x >= 0 && y >= 0 && x < span && y < span
}

// around lists the places of the squares within reach of centre.
func (b block) around(centre image.Point, reach int) []int {
	squares := make([]int, 0, (2*reach+1)*(2*reach+1))
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if i, ok := b.index(centre.Add(image.Pt(x, y))); ok {
				squares = append(squares, i)
			}
		}
	}
	return squares
}

// square is the reverse of index.
func (b block) square(i int) image.Point {
	span := 2*int(b) + 1
	return image.Pt(i%span-int(b), i/span-int(b))
}

// ruling is survey.ruled for every square.
type ruling struct {
	block
	values []float64
}

func (s *survey) ruling() ruling { return s.leaningRuling([2]int{}) }

func (s *survey) leaningRuling(lean [2]int) ruling {
	r := ruling{block(s.radius), make([]float64, s.span*s.span)}
	for i := range r.values {
		r.values[i] = s.ruled(i%s.span, i/s.span, lean)
	}
	return r
}

func (r ruling) mean(centre image.Point, reach int) (mean float64) {
	for _, i := range r.around(centre, reach) {
		mean += r.values[i]
	}
	return mean / float64((2*reach+1)*(2*reach+1))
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
	for i := range r.values {
		at := r.square(i)
		w := r.mean(at, 1)
		sum, total = sum.plus(Point{float64(at.X), float64(at.Y)}.times(w*w)), total+w*w
	}
	return image.Pt(int(math.Round(sum.X/total)), int(math.Round(sum.Y/total)))
}

// place is the best placing within reach of the survey's centre. If the printed
// lines leave it in doubt, as they do when tiles hide the far rows from a
// slant, the tiles' edges are counted too.
func (s *survey) place(reach int) placing {
	best := s.placings(reach, s.ruling())[0]
	if best.lead > clearLead {
		return best
	}
	if raised := s.placings(reach, s.leaningRuling([2]int{s.lean(upright), s.lean(lying)}))[0]; raised.lead > clearLead {
		return raised
	}
	return best
}

// placings lists the likely placings within reach of the survey's centre, best first.
func (s *survey) placings(reach int, r ruling) []placing {
	const shortlist, symmetryInRows = 30, 12
	colours := s.colours()
	var all []placing
	for _, i := range r.around(image.Point{}, reach) {
		all = append(all, r.placing(r.square(i), colours))
	}
	byMerit := func(a, b placing) int { return cmp.Compare(b.merit, a.merit) }
	slices.SortStableFunc(all, byMerit)
	all = all[:min(len(all), shortlist)]
	kin := newPalette(colours, r, all[0].centre)
	for i := range all {
		all[i].merit += symmetryInRows * kin.symmetry(all[i].centre)
	}
	slices.SortStableFunc(all, byMerit)
	all[0].lead = all[0].merit - all[1].merit
	return all
}

// placing judges a placing by its lines alone: they should fill it, and stop at
// its edge. A square outside the picture gets half the benefit of the doubt.
func (r ruling) placing(centre image.Point, colours []colour) placing {
	p := placing{centre: centre, ruled: r.mean(centre, half)}
	p.merit = Size * p.ruled
	for _, i := range r.around(centre, half) {
		if !colours[i].seen {
			p.merit += p.ruled / 2 / Size
		}
	}
	for _, out := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		beyond := r.row(centre.Add(out.Mul(half+1)), image.Pt(out.Y, out.X))
		p.beyond, p.merit = max(p.beyond, beyond), p.merit-beyond/2
	}
	return p
}
