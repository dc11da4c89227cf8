package grid

import (
	"image"
	"math"

	"gocv.io/x/gocv"
)

// Follow finds the board in a later picture. That is quick if it has moved by
// less than a third of a square; otherwise the whole picture is searched.
//
// The squares keep their numbers if the tiles show how the board has turned.
// If they do not, it is taken to have turned as little as possible.
func (g *Grid) Follow(picture gocv.Mat) (*Grid, error) {
	if !usable(picture) {
		return nil, ErrNotFound
	}
	levels := newPyramid(picture)
	defer levels.close()
	next, ok := levels.track(g.view)
	if !ok {
		found, err := levels.find()
		if err != nil {
			return nil, err
		}
		across, _ := g.view.axes(.5, .5)
		next = found.facing(across)
	}
	if quarters := next.turnsToMatch(g); quarters != 0 {
		next = next.Turned(quarters)
		next.Moved = true
	}
	return next, nil
}

// track looks for the board close to where it was.
func (p *pyramid) track(was view) (*Grid, bool) {
	const still, nudged = .04, .15 // squares
	if was.size != p.levels[0].size {
		return nil, false
	}
	s := p.survey(was, half+1)
	v := s.inner().polished()
	if moved := was.distance(v); moved > still {
		if moved > nudged {
			v = was.refitted(s.inner().sightings(1), .25, supple)
		}
		if !v.plausible() {
			return nil, false
		}
		if v = p.survey(v, half).polished(); !v.plausible() {
			return nil, false
		}
		s = p.survey(v, half+1)
	}
	placed := s.place(1)
	if placed.centre != (image.Point{}) || !(candidate{s.view, placed}).certain() {
		return nil, false
	}
	g := s.grid()
	g.Moved = s.view != was
	return g, true
}

// inner is the lines of the board alone, from a survey of one square more.
func (s *survey) inner() *survey {
	in := &survey{view: s.view, radius: half, span: Size}
	for family, sides := range s.sides {
		for line := 1; line <= Size+1; line++ {
			in.sides[family] = append(in.sides[family], sides[line*s.span+1:][:Size]...)
		}
	}
	return in
}

// turnsToMatch is the turn that makes the grid look as it did before, or 0 if
// no turn is clearly better than none.
func (g *Grid) turnsToMatch(before *Grid) int {
	const clearly = .5
	was := before.oddities()
	best, bestMatch := 0, clearly
	for quarters := range 4 {
		now := g.Turned(quarters).oddities()
		var both, old, current float64
		for i := range now {
			both, old, current = both+now[i].dot(was[i]), old+was[i].dot(was[i]), current+now[i].dot(now[i])
		}
		if match := both / math.Sqrt(old*current+1e-9); match > bestMatch {
			best, bestMatch = quarters, match
		}
	}
	return best
}

// oddities says how each square differs from those that a turn would put in its
// place: that leaves the tiles, without the print. What its neighbours share is
// taken off, since that is the light, which does not turn with the board.
func (g *Grid) oddities() (odd [Size * Size]colour) {
	var raw [Size * Size]colour
	for i, c := range g.colours {
		j := i
		for range 3 {
			if j = j%Size*Size + Size - 1 - j/Size; c.seen && g.colours[j].seen {
				raw[i] = raw[i].plus(c, 1).plus(g.colours[j], -1)
			}
		}
	}
	for i, c := range raw {
		for _, j := range (ruling{radius: half}).block(image.Pt(i%Size-half, i/Size-half), 1) {
			odd[i] = odd[i].plus(c, 1).plus(raw[j], -1)
		}
	}
	return odd
}
