package grid

import (
	"image"
	"math"
)

// marks records where each side of each square was seen when the view was
// fitted. Later pictures are aligned with these, flaws and all, rather than
// fitted afresh: a fresh fit would creep toward the tiles' faces as the board
// fills, and lurch when a hand hides a corner.
type marks struct {
	sides [2][(Size + 1) * Size]mark
	ruled float64
}

type mark struct{ offset, clarity float64 }

// clearMark is the least clarity of a mark that is worth comparing.
const clearMark = .2

func (s *survey) marks() marks {
	m := marks{ruled: s.ruling().mean(image.Point{}, half)}
	for family := range m.sides {
		for i := range m.sides[family] {
			side := &m.sides[family][i]
			side.offset, side.clarity = s.sides[family][i].peak()
		}
	}
	return m
}

// align is the view in which a survey's lines fall on the marks.
func (m *marks) align(s *survey) view {
	const tolerance = .06
	now := s.marks()
	var all []sighting
	for family := range m.sides {
		for i, old := range &m.sides[family] {
			if side := now.sides[family][i]; min(side.clarity, old.clarity) > clearMark {
				at := s.middle(family, i/Size, i%Size)
				all = append(all, sighting{s.view.effects(family, at), side.offset - old.offset, side.clarity * old.clarity})
			}
		}
	}
	return s.view.refitted(all, tolerance, rigid)
}

// shared is the share of the marks, of those clear in both, that lie in the same place.
func (m *marks) shared(old *marks) float64 {
	const samePlace = .07
	var same, both float64
	for family := range m.sides {
		for i, side := range &m.sides[family] {
			if was := old.sides[family][i]; min(side.clarity, was.clarity) > clearMark {
				if both++; math.Abs(side.offset-was.offset) < samePlace {
					same++
				}
			}
		}
	}
	return same / max(both, 1)
}

// turned renumbers the marks as view.turned does the lattice.
func (m *marks) turned() marks {
	t := marks{ruled: m.ruled}
	for line := range Size + 1 {
		for stretch := range Size {
			t.sides[upright][line*Size+stretch] = m.sides[lying][line*Size+Size-1-stretch]
			side := m.sides[upright][(Size-line)*Size+stretch]
			t.sides[lying][line*Size+stretch] = mark{-side.offset, side.clarity}
		}
	}
	return t
}
