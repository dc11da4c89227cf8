package grid

import (
	"image"
	"math"
	"slices"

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
	next, ok := levels.track(g)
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
func (p *pyramid) track(was *Grid) (*Grid, bool) {
	const (
		still, nudged = .035, .1 // squares
		clearer       = .1       // of ruling
	)
	if was.view.size != p.levels[0].size {
		return nil, false
	}
	s := p.survey(was.view, half+1)
	v := was.marks.align(s.inner())
	if moved := was.view.distance(v); moved > still {
		if moved > nudged {
			v = was.view.refitted(s.inner().sightings(1), .25, rigid)
		}
		if v.plausible() {
			v = was.marks.align(p.survey(v, half))
		}
		if !v.plausible() {
			return nil, false
		}
		s = p.survey(v, half+1)
	}
	board := s.inner()
	g := newGrid(board)
	if !s.centred() || g.marks.shared(&was.marks) < .5 {
		return nil, false
	}
	if g.marks.ruled > was.marks.ruled+clearer {
		return newGrid(p.survey(board.polished(), half)), true
	}
	g.Moved, g.marks = s.view != was.view, was.marks
	return g, true
}

// centred reports whether the board is where the survey expected it, and has
// not slid by a whole square. It need not be proved again: a hand may hide the proof.
func (s *survey) centred() bool {
	const doubt = .3
	all := s.placings(1, s.ruling())
	here := all[slices.IndexFunc(all, func(p placing) bool { return p.centre == image.Point{} })]
	return here.merit > all[0].merit-doubt && candidate{s.view, here}.bounded()
}

// inner is the board alone, from a survey of one square more.
func (s *survey) inner() *survey {
	in := &survey{view: s.view, radius: half, span: Size, width: s.width, pixels: s.pixels[3*grain*(s.width+1):]}
	for row := 1; row <= Size; row++ {
		in.ground = append(in.ground, s.colours()[row*s.span+1:][:Size]...)
	}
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
			if j = clockwise(j); c.seen && g.colours[j].seen {
				raw[i] = raw[i].plus(c, 1).plus(g.colours[j], -1)
			}
		}
	}
	for i, c := range raw {
		for _, j := range block(half).around(block(half).square(i), 1) {
			odd[i] = odd[i].plus(c, 1).plus(raw[j], -1)
		}
	}
	return odd
}
