package grid

import "math"

// grain is the number of samples across a square.
const grain = 16

// The two families of lines.
const (
	upright = iota // lines of constant x
	lying          // lines of constant y
)

// profile says where, within half a square either way of where it is expected,
// one side of a square shows a line. It sums to nearly 1 if there is any line.
type profile [grain]float32

// survey is what the picture shows on the squares around a view's centre square.
type survey struct {
	view   view
	radius int // squares on each side of the centre square
	span   int // squares along a side
	// sides holds, for each family, the span+1 lines, each in span stretches.
	sides  [2][]profile
	pixels []uint8 // straightened, with half a square of margin
	width  int
	ground []colour // taken when first wanted
}

func (p *pyramid) survey(v view, radius int) *survey {
	s := &survey{view: v, radius: radius, span: 2*radius + 1}
	s.width = (s.span+1)*grain + 1
	s.pixels = p.redraw(v, s.width, -float64(radius)-.5, 1./grain)
	for family := range s.sides {
		s.sides[family] = make([]profile, (s.span+1)*s.span)
		for i := range s.sides[family] {
			line, stretch := i/s.span, i%s.span
			if at := s.middle(family, line, stretch); v.sees(at.X, at.Y) {
				s.sides[family][i] = s.measure(family, line, stretch)
			}
		}
	}
	s.level()
	return s
}

// middle is the lattice point halfway along one side of a square.
func (s *survey) middle(family, line, stretch int) Point {
	across, along := float64(line-s.radius), float64(stretch-s.radius)+.5
	if family == upright {
		return Point{across, along}
	}
	return Point{along, across}
}

// measure looks for edges that run the whole length of a square's side. The
// strokes of letters are darker than lines, but shorter.
func (s *survey) measure(family, line, stretch int) (p profile) {
	const bands = 4
	across, along := 3, 3*s.width
	if family == lying {
		across, along = along, across
	}
	start := line*grain*across + (stretch*grain+grain/2+1)*along
	var before [bands][3]int32
	for i := 0; i <= grain; i++ {
		var change [bands][3]int32
		var sum [3]int32
		for b := range bands {
			at := start + i*across + b*grain/bands*along
			p0, p1, p2 := s.pixels[at:][:3], s.pixels[at+along:][:3], s.pixels[at+2*along:][:3]
			for c := range 3 {
				now := int32(p0[c]) + int32(p1[c]) + int32(p2[c])
				change[b][c], before[b][c] = now-before[b][c], now
				sum[c] += change[b][c]
			}
		}
		energy := sum[0]*sum[0] + sum[1]*sum[1] + sum[2]*sum[2]
		if i == 0 || energy == 0 {
			continue
		}
		least := energy
		for _, d := range change {
			least = min(least, d[0]*sum[0]+d[1]*sum[1]+d[2]*sum[2])
		}
		p[i-1] = (float32(max(least, 0)) + float32(energy)/(bands*10)) / float32(math.Sqrt(float64(energy)))
	}
	return p
}

// level gives every side that shows a line the same say, however faint the line.
func (s *survey) level() {
	const noise = 4
	var totals []float64
	for family := range s.sides {
		for i := range s.sides[family] {
			totals = append(totals, float64(s.sides[family][i].total()))
		}
	}
	floor := float32(quantile(totals, .6))/8 + noise
	for family := range s.sides {
		for i := range s.sides[family] {
			p := &s.sides[family][i]
			k := 1 / (p.total() + floor)
			for j := range p {
				p[j] *= k
			}
		}
	}
}

// pooled is the mean profile of the sides within reach of one.
func (s *survey) pooled(family, line, stretch, reach int) (mean profile) {
	k := 1 / float32((2*reach+1)*(2*reach+1))
	for l := max(line-reach, 0); l <= min(line+reach, s.span); l++ {
		for t := max(stretch-reach, 0); t <= min(stretch+reach, s.span-1); t++ {
			for i, v := range &s.sides[family][l*s.span+t] {
				mean[i] += k * v
			}
		}
	}
	return mean
}

func (p *profile) total() (sum float32) {
	for _, v := range p {
		sum += v
	}
	return sum
}

// peak is how far, in squares, the line lies from where it was expected, and
// how clearly, from 0 to about 1. The blur joins the two edges of a thick line.
func (p *profile) peak() (offset, clarity float64) {
	var blurred [grain]float64
	top := 0
	for i := range blurred {
		for j, k := range [...]float32{.3, .7, .95, 1, .95, .7, .3} {
			blurred[i] += float64(k * p[(i+j-3)&(grain-1)])
		}
		if blurred[i] > blurred[top] {
			top = i
		}
	}
	at := float64(top) + vertex(blurred[(top-1)&(grain-1)], blurred[top], blurred[(top+1)&(grain-1)])
	const even = 4.9 / grain // what the blur makes of a profile with no peak
	return (at+.5)/grain - .5, (blurred[top] - even*float64(p.total())) / (1 - even)
}

// agreement says, from 0 to 1, how clearly there is a line so many samples from where it was expected.
func (p *profile) agreement(shift int) float64 {
	const near = 3
	var sum float32
	for i := grain/2 - near; i < grain/2+near; i++ {
		sum += p[(i+shift)&(grain-1)]
	}
	return max(0, min(1, 2.5*float64(sum-p.total()*2*near/grain)))
}

// lean is the number of samples by which the sides that miss their line mostly
// miss it. From a slant, those are the edges of the tiles' raised faces.
func (s *survey) lean(family int) int {
	const shared = .12 // the least clarity of a common miss
	var misses profile
	for i := range s.sides[family] {
		if p := &s.sides[family][i]; p.agreement(0) < .5 {
			_, clarity := p.peak()
			for j, v := range p {
				misses[j] += v * float32(clarity)
			}
		}
	}
	offset, clarity := misses.peak()
	if clarity < shared*float64(misses.total()) {
		return 0
	}
	return int(math.Round(offset * grain))
}

// ruled says, from 0 to 1, how clearly a square has lines both ways. A tile's
// edges, at each family's lean, count for a little less than the lines they hide.
func (s *survey) ruled(col, row int, lean [2]int) float64 {
	both := func(family, line, stretch int) (mean float64) {
		for _, l := range [...]int{line, line + 1} {
			p := &s.sides[family][l*s.span+stretch]
			mean += max(p.agreement(0), .8*p.agreement(lean[family])) / 2
		}
		return mean
	}
	return math.Sqrt(both(upright, col, row) * both(lying, row, col))
}
