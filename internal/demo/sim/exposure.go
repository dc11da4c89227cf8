package sim

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"
)

// expose projects the tabletop into a photo, and lights it.
func (s Scene) expose(top canvas, lens optics) *image.RGBA {
	photo := image.NewRGBA(image.Rectangle{Max: s.Size})
	table := [3]float64{float64(s.Style.Table.R), float64(s.Style.Table.G), float64(s.Style.Table.B)}
	wood, arm := woodGrain(), s.Hand.limbs()
	for y := range s.Size.Y {
		for x := range s.Size.X {
			p := lens.toTable(point{float64(x), float64(y)})
			c := top.sample(p)
			if c[3] < 255 {
				k := (1 - c[3]/255) * wood.at(p)
				c[0], c[1], c[2] = c[0]+k*table[0], c[1]+k*table[1], c[2]+k*table[2]
			}
			arm.cover(&c, p)
			s.illuminate(&c, p)
			out := photo.Pix[y*photo.Stride+4*x:][:4]
			out[0], out[1], out[2], out[3] = level(c[0]), level(c[1]), level(c[2]), 0xff
		}
	}
	return photo
}

func (s *Scene) illuminate(c *[4]float64, p point) {
	fromBulb := p.minus(point{6, 5})
	room := s.Light * (.55 + .47/(1+fromBulb.dot(fromBulb)/500))
	var lamp, glare float64
	if s.Lamp {
		room, lamp = .68*room, .5/(1+p.dot(p)/200) // the camera stops down for it
	}
	if s.Shadow != nil {
		room *= 1 - .55*s.Shadow.within(p, .3)
	}
	if s.Glare != nil {
		glare = s.Glare.within(p, 1.5)
		glare *= 255 * glare
	}
	c[0] = c[0]*(room+lamp) + glare
	c[1] = c[1]*(room+.75*lamp) + glare
	c[2] = c[2]*(room+.35*lamp) + glare
}

// within is 1 inside the spot, and fades to 0 across a fringe around it.
func (s *Spot) within(p point, fringe float64) float64 {
	return unit(1 - (p.minus(centreOf(s.Centre)).length()-s.Radius)/fringe)
}

// grain is the brightness across a plank. It repeats.
type grain [1024]float64

var woodGrain = sync.OnceValue(func() *grain {
	var g grain
	r := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // repeatable on purpose
	for range 40 {
		waves, phase := float64(2+r.IntN(170)), r.Float64()
		for i := range g {
			g[i] += .06 / math.Sqrt(waves) * math.Sin(2*math.Pi*(waves*float64(i)/float64(len(g))+phase))
		}
	}
	return &g
})

func (g *grain) at(p point) float64 {
	const last = len(g) - 1
	drift := p.x * (1.2 + .02*p.x + .015*p.y)
	return 1 + g[int(4096+p.y*30+drift)&last] + .4*g[int(4096+p.y*9-drift)&last]
}

// blur averages over a square twice, which is close to what a lens does out of focus.
func blur(photo *image.RGBA, radius int) {
	if radius < 1 {
		return
	}
	size := photo.Rect.Size()
	for range 2 {
		for channel := range 3 {
			for y := range size.Y {
				blurLine(photo.Pix[y*photo.Stride+channel:], size.X, 4, radius)
			}
			for x := range size.X {
				blurLine(photo.Pix[4*x+channel:], size.Y, photo.Stride, radius)
			}
		}
	}
}

func blurLine(pixels []uint8, n, stride, radius int) {
	sums := make([]int32, n+1)
	for i := range n {
		sums[i+1] = sums[i] + int32(pixels[i*stride])
	}
	for i := range n {
		from, to := max(i-radius, 0), min(i+radius+1, n)
		pixels[i*stride] = level(float64(sums[to]-sums[from]) / float64(to-from))
	}
}

func addNoise(photo *image.RGBA, deviation float64, seed uint64) {
	const spreadOfTwoBytes = 104.5
	r := rand.NewPCG(seed, 0)
	k := deviation / spreadOfTwoBytes
	for i := 0; i < len(photo.Pix); i += 4 {
		bits := r.Uint64()
		for c := range 3 {
			photo.Pix[i+c] = level(float64(photo.Pix[i+c]) + k*float64(int(bits&0xff)-int(bits>>8&0xff)))
			bits >>= 16
		}
	}
}
