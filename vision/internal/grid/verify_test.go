package grid

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

func TestOnlyTheTrueLatticeIsConvincing(t *testing.T) {
	photo := matOf(t, scene(30).Draw())
	levels := newPyramid(photo)
	defer levels.close()
	g, err := levels.find()
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []float64{1, 7. / 5, 4. / 3, 6. / 5, 5. / 6, 3. / 4, 1. / 2} {
		e := levels.survey(g.view.after(matrix{width, 0, 0, 0, 1, 0, 0, 0, 1}), half).evidence()
		if e.convincing() != (width == 1) {
			t.Errorf("columns %.2f squares wide: convincing is %v, by %+.2v", width, e.convincing(), e)
		}
	}
}

func TestEverySizeAndCropOfAPictureHasTheSameGrid(t *testing.T) {
	s := scene(12)
	s.Style, s.Size, s.Pose = sim.Sunny, image.Pt(1000, 900), sim.Pose{Turn: 1, Tilt: 8, Fill: .8}
	photo, random := matOf(t, s.Draw()), rand.New(rand.NewPCG(3, 4))
	small := gocv.NewMat()
	defer closeMat(&small)
	for scale := .4; scale < 1; scale += .03 {
		crop := image.Rect(random.IntN(100), random.IntN(60), 1000-random.IntN(100), 900-random.IntN(60))
		part := photo.Region(crop)
		gocv.Resize(part, &small, image.Point{}, scale, scale, gocv.InterpolationArea)
		closeMat(&part)
		g, err := Find(small)
		if err != nil {
			t.Fatalf("%v at %.2f: %v", crop, scale, err)
		}
		for _, corner := range [...]Point{{0, 0}, {Size, 0}, {Size, Size}, {0, Size}} {
			x, y := s.At(corner.X, corner.Y)
			want := Point{x - float64(crop.Min.X), y - float64(crop.Min.Y)}.times(scale)
			if off := g.At(corner.X, corner.Y).minus(want).length() / g.Pitch(); off > .2 {
				t.Errorf("%v at %.2f: corner %v is %.2f squares out", crop, scale, corner, off)
			}
		}
	}
}

func TestMarginIsNegativeWhenAnEdgeIsOutOfFrame(t *testing.T) {
	s := scene(20)
	for _, down := range []float64{0, 1.5} {
		s.Pose = sim.Pose{Fill: .9, Down: down}
		_, top := s.At(0, 0)
		_, bottom := s.At(0, Size)
		want := (float64(s.Size.Y) - bottom) / (bottom - top) * Size
		if got := find(t, s).Margin(); math.Abs(got-want) > .15 || (got < 0) != (down > 0) {
			t.Errorf("moved down by %v, the margin is %.2f, want %.2f", down, got, want)
		}
	}
}
