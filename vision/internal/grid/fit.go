package grid

import (
	"math"
	"slices"
)

// terms are the eight ways in which a plane's perspective can change, then the lens.
const terms = 9

// The stiffnesses of the lens.
const rigid, supple = 1e6, .3

// sighting is one measurement of how far a line is from where the view puts it.
type sighting struct {
	effect         [terms]float64 // how far each term would move the line there
	offset, weight float64
}

// sightings measures every side, pooled with those within reach.
func (s *survey) sightings(reach int) []sighting {
	var all []sighting
	for family := range s.sides {
		for i := range s.sides[family] {
			line, stretch := i/s.span, i%s.span
			p := s.pooled(family, line, stretch, reach)
			offset, clarity := p.peak()
			if reach > 0 {
				// A table's edge or the grain of wood has lines one way only.
				crossing := s.pooled(1-family, stretch, min(line, s.span-1), reach)
				_, crossed := crossing.peak()
				clarity = min(clarity, 1.5*crossed)
			}
			if at := s.middle(family, line, stretch); clarity > .05 && s.view.sees(at.X, at.Y) {
				all = append(all, sighting{s.view.effects(family, at), offset, clarity * clarity})
			}
		}
	}
	return all
}

func (v view) effects(family int, at Point) [terms]float64 {
	x, y := at.X, at.Y
	p, _ := v.ideal(x, y)
	bent := p.times(p.dot(p) * v.radius()).along(v.axes(x, y))
	if family == upright {
		return [terms]float64{x, y, 1, 0, 0, 0, -x * x, -x * y, bent.X}
	}
	return [terms]float64{0, 0, 0, x, y, 1, -x * y, -y * y, bent.Y}
}

// refitted is the view that best explains the sightings. Those further off
// than tolerance, in squares, end with no say. Stiffness draws the lens toward
// none, but a rigid one stays as it is.
func (v view) refitted(all []sighting, tolerance, stiffness float64) view {
	var d [terms]float64
	for _, slack := range [...]float64{2, 1.5, 1, 1} {
		var normal [terms][terms + 1]float64
		for i, prior := range [terms]float64{.1, .1, .01, .1, .1, .01, 5, 5, stiffness} {
			normal[i][i] = prior
		}
		if stiffness < rigid {
			normal[terms-1][terms] = -stiffness * v.lens
		}
		for i := range all {
			all[i].addTo(&normal, &d, slack*tolerance)
		}
		d = solve(&normal)
	}
	v.lens += d[8]
	return v.after(matrix{1 + d[0], d[1], d[2], d[3], 1 + d[4], d[5], d[6], d[7], 1})
}

// addTo adds the sighting to the normal equations, with Tukey's weight for its
// distance from the solution so far.
func (s *sighting) addTo(normal *[terms][terms + 1]float64, sofar *[terms]float64, tolerance float64) {
	miss := s.offset
	for i, e := range s.effect {
		miss -= e * sofar[i]
	}
	w := 1 - miss*miss/(tolerance*tolerance)
	if w <= 0 {
		return
	}
	w *= w * s.weight
	for i, e := range s.effect {
		if e == 0 {
			continue
		}
		for j, f := range s.effect {
			normal[i][j] += w * e * f
		}
		normal[i][terms] += w * e * s.offset
	}
}

// solve is Gauss-Jordan elimination. The priors make the matrix positive
// definite, so it needs no pivoting.
func solve(m *[terms][terms + 1]float64) (x [terms]float64) {
	for i := range terms {
		for row := range terms {
			if row == i {
				continue
			}
			k := m[row][i] / m[i][i]
			for col := i; col <= terms; col++ {
				m[row][col] -= k * m[i][col]
			}
		}
	}
	for i := range x {
		x[i] = m[i][terms] / m[i][i]
	}
	return x
}

// quantile sorts values, and returns the one that lies a share of the way along.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(math.Round(share*float64(len(values)-1)))]
}
