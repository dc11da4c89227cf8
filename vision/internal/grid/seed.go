package grid

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"gocv.io/x/gocv"
)

const (
	patchSide = 64
	// A patch shows between so many and so many squares along a side.
	fewestWaves, mostWaves = 3, 12
	// minSeedScore is how far both waves must stand above the rest of the spectrum.
	minSeedScore = 2.6
)

// seed is a place where the picture looks like a lattice.
type seed struct {
	at, across, down Point
	score            float64
}

// resembles reports whether two seeds could be of one lattice, or of its overtones.
func (s seed) resembles(t seed) bool {
	for _, side := range [...]Point{s.across, s.down} {
		p := side.along(t.across, t.down)
		long, short := max(math.Abs(p.X), math.Abs(p.Y)), min(math.Abs(p.X), math.Abs(p.Y))
		if octaves := math.Log2(long); short > .08*long || math.Abs(octaves-math.Round(octaves)) > .12 {
			return false
		}
	}
	return true
}

// wave is a peak in a patch's spectrum: a family of evenly spaced lines.
type wave struct {
	k      Point // cycles a patch
	height float64
}

// slope is the structure tensor at a pixel: how steeply the colour changes,
// and in which direction, with the angle doubled so that both sides of a line agree.
type slope struct{ steepness, cos, sin float32 }

// seeds lists the patches of a level that look like a lattice, best first.
func seeds(l level) []seed {
	s := newSpectrum()
	defer s.close()
	slopes := slopesOf(l)
	var found []seed
	for _, y := range patchStarts(l.size.Y) {
		for _, x := range patchStarts(l.size.X) {
			s.analyse(slopes[y*l.size.X+x:], l.size.X)
			if sd, ok := s.lattice(); ok {
				sd.at = Point{float64(x + patchSide/2), float64(y + patchSide/2)}.times(l.shrink)
				sd.across, sd.down = sd.across.times(l.shrink), sd.down.times(l.shrink)
				found = append(found, sd)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b seed) int { return cmp.Compare(b.score, a.score) })
	return found
}

// patchStarts spreads patches along a side so that they overlap by half or more.
func patchStarts(length int) []int {
	const stride = patchSide / 2
	room := length - patchSide
	starts := make([]int, (room+stride-1)/stride+1)
	for i := 1; i < len(starts); i++ {
		starts[i] = i * room / (len(starts) - 1)
	}
	return starts
}

func slopesOf(l level) []slope {
	pixels, width, stride := l.pixels(), l.size.X, 3*l.size.X
	slopes := make([]slope, width*l.size.Y)
	for y := range l.size.Y - 1 {
		upper, lower := pixels[y*stride:][:stride], pixels[(y+1)*stride:][:stride]
		for x := range width - 1 {
			var xx, yy, xy int
			for i := 3 * x; i < 3*x+3; i++ {
				falling, rising := int(lower[i+3])-int(upper[i]), int(upper[i+3])-int(lower[i])
				dx, dy := falling+rising, falling-rising
				xx, yy, xy = xx+dx*dx, yy+dy*dy, xy+dx*dy
			}
			slopes[y*width+x] = slope{float32(math.Sqrt(float64(xx + yy))), float32(xx - yy), float32(2 * xy)}
		}
	}
	return slopes
}

// reach is the highest frequency that a spectrum keeps.
const reach = mostWaves + 1

// spectrum measures, for each direction and spacing, how strongly a patch has
// edges that both lie that way and repeat that way.
type spectrum struct {
	patch, transform gocv.Mat
	window           [patchSide]float32
	height           [2*reach + 1][2*reach + 1]float64
}

func newSpectrum() *spectrum {
	s := &spectrum{
		patch:     gocv.NewMatWithSize(patchSide, patchSide, gocv.MatTypeCV32FC2),
		transform: gocv.NewMatWithSize(patchSide, patchSide, gocv.MatTypeCV32FC2),
	}
	for i := range s.window {
		s.window[i] = float32(math.Sin(math.Pi * (float64(i) + .5) / patchSide))
	}
	return s
}

func (s *spectrum) close() {
	closeMat(&s.patch)
	closeMat(&s.transform)
}

func (s *spectrum) analyse(slopes []slope, stride int) {
	// Edges steeper than is usual in the patch all count the same, so that
	// printed letters do not drown faint lines.
	var usual float32
	for y := range patchSide {
		for _, g := range slopes[y*stride:][:patchSide] {
			usual += g.steepness
		}
	}
	usual = .6*usual/(patchSide*patchSide) + 1
	in, _ := s.patch.DataPtrFloat32() // cannot fail: the Mat is ours, and of floats
	for y := range patchSide {
		for x, g := range slopes[y*stride:][:patchSide] {
			k := s.window[x] * s.window[y] / (g.steepness*g.steepness + usual*usual)
			in[2*(y*patchSide+x)], in[2*(y*patchSide+x)+1] = k*g.cos, k*g.sin
		}
	}
	gocv.DFT(s.patch, &s.transform, gocv.DftForward)
	out, _ := s.transform.DataPtrFloat32()
	bin := func(x, y int) complex128 {
		i := 2 * (y&(patchSide-1)*patchSide + x&(patchSide-1))
		return complex(float64(out[i]), float64(out[i+1]))
	}
	for y := 0; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			k := 1 / float64(max(x*x+y*y, 1))
			doubled := complex(float64(x*x-y*y)*k, float64(2*x*y)*k)
			z := bin(x, y)*cmplx.Conj(doubled) + cmplx.Conj(bin(-x, -y))*doubled
			h := Point{real(z), imag(z)}.length()
			s.height[reach+y][reach+x], s.height[reach-y][reach-x] = h, h
		}
	}
}

func (s *spectrum) at(p image.Point) float64 { return s.height[reach+p.Y][reach+p.X] }

// waves lists the spectrum's peaks, highest first, and gives its mean height.
func (s *spectrum) waves() (peaks []wave, mean float64) {
	bins := 0
	for y := 0; y <= mostWaves; y++ {
		for x := -mostWaves; x <= mostWaves; x++ {
			if r := x*x + y*y; r < fewestWaves*fewestWaves || r > mostWaves*mostWaves || y == 0 && x < 0 {
				continue
			}
			h := s.at(image.Pt(x, y))
			mean, bins = mean+h, bins+1
			left, right, up, down := s.at(image.Pt(x-1, y)), s.at(image.Pt(x+1, y)), s.at(image.Pt(x, y-1)), s.at(image.Pt(x, y+1))
			if h > max(left, right, up, down) {
				peaks = append(peaks, wave{Point{float64(x) + vertex(left, h, right), float64(y) + vertex(up, h, down)}, h})
			}
		}
	}
	slices.SortFunc(peaks, func(a, b wave) int { return cmp.Compare(b.height, a.height) })
	return peaks, mean / float64(bins)
}

// vertex is the offset of the top of the parabola through three values.
func vertex(before, peak, after float64) float64 {
	bend := 2*peak - before - after
	if bend <= 0 {
		return 0
	}
	return max(-.5, min(.5, (after-before)/(2*bend)))
}

// lattice pairs the highest wave with the highest that crosses it.
func (s *spectrum) lattice() (seed, bool) {
	const minSine, maxStretch = .64, 2.4
	peaks, mean := s.waves()
	if len(peaks) == 0 {
		return seed{}, false
	}
	a := fundamental(peaks[0], peaks)
	for _, peak := range peaks[1:] {
		if peak.height < minSeedScore*mean {
			break
		}
		b := fundamental(peak, peaks)
		la, lb, area := a.length(), b.length(), a.cross(b)
		if math.Abs(area) < minSine*la*lb || max(la, lb) > maxStretch*min(la, lb) {
			continue
		}
		if area < 0 {
			b, area = b.times(-1), -area
		}
		k := patchSide / area
		return seed{across: Point{b.Y, -b.X}.times(k), down: Point{-a.Y, a.X}.times(k), score: peak.height / mean}, true
	}
	return seed{}, false
}

// fundamental is the wave's frequency, or half of it if it is an overtone.
func fundamental(w wave, peaks []wave) Point {
	for _, low := range peaks {
		if low.height < w.height/2 {
			break
		}
		if twice := low.k.times(2); min(twice.minus(w.k).length(), twice.plus(w.k).length()) < 1 {
			return w.k.times(.5)
		}
	}
	return w.k
}
