package grid

import (
	"image"
	"math"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/vision/internal/picture"
)

// search takes a file as far as a reader would. An OpenCV assertion ends the test.
func search(t *testing.T, data []byte, known *Grid) {
	pixels, err := picture.Decode(data)
	if err != nil {
		return
	}
	defer closeMat(&pixels)
	g, err := known.Follow(pixels)
	if err != nil {
		return
	}
	for _, c := range g.Corners() {
		if math.IsNaN(c.X+c.Y) || math.IsInf(c.X+c.Y, 0) {
			t.Fatalf("a corner is at %v", c)
		}
	}
	if size := len(g.Rectify(pixels, 8, 4)); size != 3*128*128 {
		t.Fatalf("rectified to %d bytes", size)
	}
}

func tinyScene() sim.Scene {
	s := scene(10)
	s.Size, s.Pose, s.Noise = image.Pt(176, 168), sim.Pose{Fill: .9}, 0
	return s
}

func FuzzFile(f *testing.F) {
	known := find(f, tinyScene())
	f.Add(tinyScene().Frame().Data)
	f.Fuzz(func(t *testing.T, data []byte) { search(t, data, known) })
}

// FuzzPose reaches the geometry, which a damaged file seldom does.
func FuzzPose(f *testing.F) {
	known := find(f, tinyScene())
	f.Add(uint8(0), uint8(0), uint8(90), int8(0), int8(0), uint8(56))
	f.Add(uint8(30), uint8(200), uint8(150), int8(40), int8(-90), uint8(0))
	f.Fuzz(func(t *testing.T, turn, tilt, fill uint8, right, barrel int8, width uint8) {
		s := tinyScene()
		s.Size.X = picture.MinSide + int(width)
		s.Pose = sim.Pose{
			Turn: float64(turn), Tilt: float64(tilt) / 3, Fill: .05 + float64(fill)/100,
			Right: float64(right) / 10, Barrel: float64(barrel) / 400,
		}
		search(t, s.Frame().Data, known)
	})
}
