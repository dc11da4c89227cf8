package grid

import (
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
	all := make([]colour, s.span*s.span)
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

// palette compares the colours of one picture's squares.
type palette struct {
	colours []colour
	spread  float64   // the squared distance at which colours cease to be alike
	common  []float64 // for each square, the share of the board that is like it
}

// newPalette learns from the squares listed in board what is alike and what is rare.
func newPalette(colours []colour, board []int) *palette {
	const finest = .03 * .03
	p := &palette{colours: colours, common: make([]float64, len(colours))}
	var steps []float64
	for i := 1; i < len(board); i++ {
		steps = append(steps, colours[board[i-1]].distance(colours[board[i]]))
	}
	p.spread = max(finest, quantile(steps, .75)/12, 4*quantile(steps, .2))
	for i, c := range colours {
		sum := 1.0
		for _, j := range board {
			sum += p.alike(c, colours[j])
		}
		p.common[i] = sum / float64(len(board)+1)
	}
	return p
}

func (p *palette) alike(a, b colour) float64 {
	k := 1 / (1 + a.distance(b)/p.spread)
	return k * k
}

// kinship is the log of the odds that two squares were printed alike, rather
// than picked at random. Sharing a rare colour says much; differing says
// little, since either may lie under a tile.
func (p *palette) kinship(i, j int) float64 {
	const bothBare = .5
	if !p.colours[i].seen || !p.colours[j].seen {
		return 0
	}
	return math.Log(1 - bothBare + bothBare*2*p.alike(p.colours[i], p.colours[j])/(p.common[i]+p.common[j]))
}

func (a colour) dot(b colour) float64 { return float64(a.red*b.red + a.blue*b.blue + a.light*b.light) }

// plus is a with k times b added.
func (a colour) plus(b colour, k float32) colour {
	return colour{a.red + k*b.red, a.blue + k*b.blue, a.light + k*b.light, a.seen}
}
