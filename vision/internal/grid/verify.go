package grid

import (
	"image"
	"math"
)

// evidence is what speaks for a grid, apart from what found it.
type evidence struct {
	// faintest is how clearly the least clear quarter of the lines show, against the clearest quarter.
	faintest float64
	// mirrored is the mean kinship of the squares across the diagonals, which the search leaves out.
	mirrored float64
	// oblong is the ratio of a square's sides, after allowing for as much slant as the perspective shows.
	oblong float64
}

// convincing reports whether every line is where the grid has it, and the squares are square. A lattice that
// meets the board's only every few squares fails the first. The premium pattern can vouch for oblong squares.
func (e evidence) convincing() bool {
	const (
		faintestLines = .3  // true grids on real photos have 0.5 or more, and false ones had 0.12 or less
		mostOblong    = 1.2 // true ones have 1.09 or less, and false ones had 1.26
		patterned     = .05 // reached by boards that tiles have not yet covered
	)
	return e.faintest > faintestLines && (e.oblong < mostOblong || e.mirrored > patterned)
}

func (s *survey) evidence() evidence {
	return evidence{s.faintestLines(), s.diagonalSymmetry(), s.view.oblong()}
}

func (s *survey) faintestLines() float64 {
	faintest := 1.0
	for family := range s.sides {
		var lines []float64
		for line := range s.span + 1 {
			var sum, seen float64
			for _, side := range s.sides[family][line*s.span:][:s.span] {
				if side.total() > 0 {
					sum, seen = sum+side.agreement(0), seen+1
				}
			}
			if seen > 0 {
				lines = append(lines, sum/seen)
			}
		}
		faintest = min(faintest, quantile(lines, .25)/(quantile(lines, .75)+1e-9))
	}
	return faintest
}

func (s *survey) diagonalSymmetry() float64 {
	p := newPalette(s.colours(), s.ruling(), image.Point{})
	var sum float64
	for i := range Size * Size {
		d := p.square(i)
		for _, twin := range [...]image.Point{{d.Y, d.X}, {-d.Y, -d.X}} {
			if j, _ := p.index(twin); i < j {
				sum += p.kinship(i, j)
			}
		}
	}
	return sum / (Size * (Size - 1))
}

// oblong allows for a camera that is up to farthest squares away. A slant shortens squares, but also makes
// the far ones smaller: squares that are short without that are not the board's.
func (v view) oblong() float64 {
	const farthest = 120
	across, down := v.axes(.5, .5)
	xx, xy, yy := across.dot(across), across.dot(down), down.dot(down)
	mean, spread := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	shortest := math.Atan2(2*xy, xx-yy)/2 + math.Pi/2
	receding := math.Abs(v.plane[6]*math.Cos(shortest) + v.plane[7]*math.Sin(shortest))
	sine := min(receding*farthest, 1)
	return max(1, math.Sqrt((mean+spread)/(mean-spread)*(1-sine*sine)))
}
