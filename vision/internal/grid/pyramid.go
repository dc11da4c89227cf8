package grid

import (
	"image"

	"gocv.io/x/gocv"
)

// pyramid is a picture and its halvings, each made when it is first wanted.
type pyramid struct{ levels []level }

type level struct {
	mat    gocv.Mat
	size   image.Point
	shrink float64 // the picture's pixels to one of this level's
}

func newPyramid(picture gocv.Mat) *pyramid {
	return &pyramid{[]level{{picture, sizeOf(picture), 1}}}
}

// close frees all but the picture itself, which is the caller's.
func (p *pyramid) close() {
	for i := range p.levels[1:] {
		closeMat(&p.levels[i+1].mat)
	}
}

// depth is the number of levels that can hold a patch.
func (p *pyramid) depth() int {
	n := 0
	for size := p.levels[0].size; min(size.X, size.Y) >= patchSide; size = size.Div(2) {
		n++
	}
	return n
}

func (p *pyramid) level(n int) level {
	for len(p.levels) <= n {
		last := p.levels[len(p.levels)-1]
		next := level{gocv.NewMat(), last.size.Div(2), last.shrink * 2}
		even := last.mat.Region(image.Rectangle{Max: next.size.Mul(2)})
		gocv.Resize(even, &next.mat, next.size, 0, 0, gocv.InterpolationArea)
		closeMat(&even)
		p.levels = append(p.levels, next)
	}
	return p.levels[n]
}

// forPitch is the level from which squares of pitch pixels can be redrawn at
// wanted pixels without skipping a thin line.
func (p *pyramid) forPitch(pitch, wanted float64) level {
	const widestStride = 1.8
	n := 0
	for ; n+1 < p.depth() && pitch > widestStride*wanted; pitch /= 2 {
		n++
	}
	return p.level(n)
}

// pixels is the level's own memory, as rows of BGR.
func (l level) pixels() []uint8 {
	data, _ := l.mat.DataPtrUint8() // cannot fail: every level is continuous
	return data
}
