package grid

import (
	"image"
	"math"
	"slices"
)

// colour is a square's ground colour: two ratios that a shadow leaves alone,
// and a brightness that counts for less.
type colour struct {
	red, blue, light float32
	seen             bool
}

func (a colour) distance(b colour) float64 {
	r, u, l := a.red-b.red, a.blue-b.blue, a.light-b.light
	return float64(r*r + u*u + l*l)
}

// colours gives each surveyed square's colour, row by row.
func (s *survey) colours() []colour {
	if s.ground != nil {
		return s.ground
	}
	all := make([]colour, s.span*s.span)
	s.ground = all
	for i := range all {
		col, row := i%s.span, i/s.span
		if s.view.sees(float64(col-s.radius)+.5, float64(row-s.radius)+.5) {
			all[i] = s.colourOf(col, row)
		}
	}
	return all
}

// colourOf takes each channel's middle values, which leaves out what is printed there.
func (s *survey) colourOf(col, row int) colour {
	const inset, n, black = 3, 6, 12
	var logs [3]float32
	for c := range logs {
		var samples [n * n]uint8
		for i := range samples {
			x, y := col*grain+grain/2+inset+2*(i%n), row*grain+grain/2+inset+2*(i/n)
			samples[i] = s.pixels[3*(y*s.width+x)+c]
		}
		slices.Sort(samples[:])
		sum := 0
		for _, v := range samples[n*n/3 : 2*n*n/3] {
			sum += int(v)
		}
		logs[c] = float32(math.Log(float64(sum)/(n*n/3) + black))
	}
	return colour{logs[2] - logs[1], logs[0] - logs[1], (logs[0] + logs[1] + logs[2]) / 8, true}
}

func (a colour) dot(b colour) float64 { return float64(a.red*b.red + a.blue*b.blue + a.light*b.light) }

// plus is a with k times b added.
func (a colour) plus(b colour, k float32) colour {
	return colour{a.red + k*b.red, a.blue + k*b.blue, a.light + k*b.light, a.seen}
}

// palette compares the colours of one survey's squares.
type palette struct {
	ruling
	colours []colour
	spread  float64   // the squared distance at which colours cease to be alike
	common  []float64 // for each square, the share of the board, or of its neighbours, that is like it
}

// newPalette learns what is alike and what is rare from a board around centre.
func newPalette(colours []colour, r ruling, centre image.Point) *palette {
	const finest = .03 * .03
	p := &palette{ruling: r, colours: colours, common: make([]float64, len(colours))}
	board := r.around(centre, half)
	var steps []float64
	for i := 1; i < len(board); i++ {
		steps = append(steps, colours[board[i-1]].distance(colours[board[i]]))
	}
	p.spread = max(finest, quantile(steps, .75)/12, 4*quantile(steps, .2))
	for i := range colours {
		p.common[i] = max(p.share(i, board), p.share(i, r.around(r.square(i), 2)))
	}
	return p
}

func (p *palette) share(i int, among []int) (share float64) {
	for _, j := range among {
		share += p.alike(i, j)
	}
	return share / float64(len(among))
}

func (p *palette) alike(i, j int) float64 {
	k := 1 / (1 + p.colours[i].distance(p.colours[j])/p.spread)
	return k * k
}

// kinship is the log of the odds that two squares were printed alike, rather
// than picked at random. Sharing a rare colour says much; differing says
// little, since either may lie under a tile. A square with no lines around it
// is under a hand, or no square, and says nothing.
func (p *palette) kinship(i, j int) float64 {
	const bothBare = .2
	if !p.colours[i].seen || !p.colours[j].seen {
		return 0
	}
	odds := 1 - bothBare + bothBare*2*p.alike(i, j)/(p.common[i]+p.common[j])
	return min(1, 2*p.values[i], 2*p.values[j]) * math.Log(odds)
}

// symmetry is the mean kinship of the squares that a half turn, a quarter turn
// or a mirror would exchange. The diagonal mirrors are left out: they also
// hold for a board that is placed a square too far along a diagonal.
func (p *palette) symmetry(centre image.Point) float64 {
	var sum float64
	for _, i := range p.around(centre, half) {
		d := p.square(i).Sub(centre)
		for _, twin := range [...]image.Point{{-d.X, d.Y}, {d.X, -d.Y}, {-d.X, -d.Y}, {-d.Y, d.X}, {d.Y, -d.X}} {
			if j, ok := p.index(centre.Add(twin)); ok && i < j {
				sum += p.kinship(i, j)
			}
		}
	}
	return sum / (Size * Size * 5 / 2)
}
