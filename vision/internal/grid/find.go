package grid

import (
	"image"
	"slices"

	"gocv.io/x/gocv"
)

const (
	// searchPixels bounds the finest level that is searched for seeds.
	searchPixels = 1_400_000
	// triesPerLevel bounds the seeds that are grown.
	triesPerLevel = 8
)

// candidate is a lattice with the board placed on it.
type candidate struct {
	view view
	placing
}

// bounded reports whether the lattice ends where the board should, as a tiled
// floor, a checked cloth or a larger game's board does not.
func (c candidate) bounded() bool { return c.ruled > .25 && c.beyond < .6*c.ruled }

// credible reports whether the candidate is a board, and could lie nowhere else.
func (c candidate) credible() bool { return c.bounded() && c.lead > clearLead && !c.cutOff() }

// certain reports whether it is pointless to look further.
func (c candidate) certain() bool { return c.credible() && c.ruled > .45 && c.lead > .9 }

// cutOff reports whether more than two rows' worth of squares are out of the picture.
func (c candidate) cutOff() bool {
	out := 0
	for i := range Size * Size {
		if !c.view.sees(float64(i%Size-half)+.5, float64(i/Size-half)+.5) {
			out++
		}
	}
	return out > 2*Size
}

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
	var board *survey // of the best
	var tried []seed
	refusal := ErrNotFound
	for n := p.depth() - 1; n >= 0 && !best.certain(); n-- {
		if size := p.level(n).size; size.X*size.Y > searchPixels {
			break
		}
		untried := seeds(p.level(n))
		for try := 0; try < triesPerLevel && len(untried) > 0 && !best.certain(); try++ {
			i := mostPromising(untried, tried)
			sd := untried[i]
			untried, tried = slices.Delete(untried, i, i+1), append(tried, sd)
			c, ok := p.grow(sd)
			switch {
			case ok && c.credible() && (c.certain() || c.lead > best.lead):
				if s := p.survey(c.view, half); s.evidence().convincing() {
					best, board = c, s
				}
			case ok && c.bounded() && c.cutOff():
				refusal = ErrCutOff
			}
		}
	}
	if board == nil {
		return nil, refusal
	}
	return newGrid(board).upright(), nil
}

// mostPromising picks the seed with the best score, but tires of those like the
// ones already tried, or a checked tablecloth would take every try.
func mostPromising(untried, tried []seed) int {
	best, bestScore := 0, 0.0
	for i, sd := range untried {
		score := sd.score
		for _, old := range tried {
			if sd.resembles(old) {
				score *= .6
			}
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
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
		if radius > 3 && r.mean(image.Point{}, 3) < .2 {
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
	const rounds, reach, hopeless = 4, 4, .1
	for round := 0; round < rounds && v.plausible(); round++ {
		placed := p.survey(v, half+reach).place(reach)
		if round > 0 && placed.centre == (image.Point{}) {
			return candidate{v, placed}, true
		}
		if placed.lead < hopeless && placed.beyond > .8*placed.ruled {
			break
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
