package grid

import (
	"image"

	"gocv.io/x/gocv"
)

const (
	// searchPixels bounds the finest level that is searched for seeds.
	searchPixels = 1_100_000
	// triesPerLevel bounds the seeds that are grown.
	triesPerLevel = 8

	rigid, supple = 1e4, .3 // stiffnesses of the lens
)

// candidate is a lattice with the board placed on it.
type candidate struct {
	view view
	placing
}

// credible reports whether the candidate is a board, rather than a tiled floor,
// a keyboard or a board for another game.
func (c candidate) credible() bool {
	return c.ruled > .25 && c.beyond < .6*c.ruled && c.lead > .15
}

// certain reports whether it is pointless to look further.
func (c candidate) certain() bool { return c.credible() && c.ruled > .5 && c.lead > .7 }

// Find searches an 8-bit BGR picture for a board. Of the four ways to number
// its squares, it takes the one whose rows run most nearly left to right.
func Find(picture gocv.Mat) (*Grid, error) {
	if !usable(picture) {
		return nil, ErrNotFound
	}
	levels := newPyramid(picture)
	defer levels.close()
	return levels.find()
}

func (p *pyramid) find() (*Grid, error) {
	var best candidate
	for n := p.depth() - 1; n >= 0 && !best.certain(); n-- {
		l := p.level(n)
		if l.size.X*l.size.Y > searchPixels {
			break
		}
		tries := 0
		for _, sd := range seeds(l) {
			if tries++; tries > triesPerLevel || best.certain() {
				break
			}
			c, ok := p.grow(sd)
			if ok && c.credible() && (c.certain() || c.merit() > best.merit()) {
				best = c
			}
		}
	}
	if !best.credible() {
		return nil, ErrNotFound
	}
	return p.survey(best.view, half).grid().upright(), nil
}

// grow spreads a seed's lattice over the board, a little at a time, so that
// the lines are always within half a square of where they are expected.
func (p *pyramid) grow(sd seed) (candidate, bool) {
	v := p.survey(flatView(p.levels[0].size, sd.at, sd.across, sd.down), 2).inPhase()
	for _, radius := range [...]int{2, 3, 4, 6, 8, 10} {
		if !v.plausible() {
			return candidate{}, false
		}
		s := p.survey(v, radius)
		r := s.ruling()
		if radius > 3 && r.sum(image.Point{}, 3) < .2*7*7 {
			return candidate{}, false
		}
		stiffness := rigid
		if radius > 4 {
			stiffness = 10 * supple
		}
		heart := r.heart()
		v = v.refitted(s.sightings(1), .2, stiffness).shifted(float64(heart.X), float64(heart.Y))
	}
	return p.settle(v)
}

// settle places the board on a grown lattice and fits the view to the board
// alone, until the better view no longer changes the placing.
func (p *pyramid) settle(v view) (candidate, bool) {
	const rounds, reach = 4, 4
	for round := 0; round < rounds && v.plausible(); round++ {
		placed := p.survey(v, half+reach).place(reach)
		if round > 0 && placed.centre == (image.Point{}) {
			return candidate{v, placed}, true
		}
		v = v.shifted(float64(placed.centre.X), float64(placed.centre.Y))
		if v = v.refitted(p.survey(v, half).sightings(1), .2, supple); v.plausible() {
			v = p.survey(v, half).polished()
		}
	}
	return candidate{}, false
}

// inPhase slides the view so that its lines lie on the picture's.
func (s *survey) inPhase() view {
	var offset [2]float64
	for family := range offset {
		all := s.pooled(family, s.radius, s.radius, s.radius+1)
		offset[family], _ = all.peak()
	}
	return s.view.shifted(offset[upright], offset[lying])
}

// polished fits a view that is nearly right to each side on its own.
func (s *survey) polished() view { return s.view.refitted(s.sightings(0), .12, supple) }

func (s *survey) grid() *Grid {
	g := &Grid{Moved: true, view: s.view}
	all := s.colours()
	for i, square := range (ruling{radius: s.radius}).block(image.Point{}, half) {
		g.colours[i] = all[square]
	}
	return g
}
