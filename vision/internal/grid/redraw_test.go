package grid

import (
	"image"
	"math"
	"testing"

	"gocv.io/x/gocv"
)

// Each channel of the picture is a different ramp, which bilinear interpolation reproduces.
func TestRedrawInterpolatesEachChannel(t *testing.T) {
	const width, height, side, step = 200, 160, 45, .25
	ramps := func(x, y float64) [3]float64 { return [3]float64{x, y, 250 - (x+y)/2} }
	var pixels []uint8
	for i := range width * height {
		for _, v := range ramps(float64(i%width), float64(i/width)) {
			pixels = append(pixels, uint8(v))
		}
	}
	picture, err := gocv.NewMatFromBytes(height, width, gocv.MatTypeCV8UC3, pixels)
	if err != nil {
		t.Fatal(err)
	}
	defer closeMat(&picture)
	v := flatView(image.Pt(width, height), Point{90, 60}, Point{5, 2}, Point{-2, 5})
	for i, got := range newPyramid(picture).redraw(v, side, -3, step) {
		at, _ := v.at(-3+step*float64(i/3%side), -3+step*float64(i/3/side))
		if want := ramps(at.X, at.Y)[i%3]; math.Abs(float64(got)-want) > 1.3 {
			t.Fatalf("channel %d at %.1f is %d, want %.1f", i%3, at, got, want)
		}
	}
}
