package vision

import (
	"math"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func TestBoundsEncloseTheGrid(t *testing.T) {
	scene := midGame(t)
	scene.Pose.Turn, scene.Pose.Tilt, scene.Pose.Fill, scene.Pose.Right = 0, 0, .6, 2
	got := mustRead(t, openReader(t, scene.Set), scene, &scene.Board).Bounds
	left, top := scene.At(0, 0)
	right, bottom := scene.At(board.Size, board.Size)
	width, height := float64(scene.Size.X), float64(scene.Size.Y)
	for i, want := range [4]float64{left / width, top / height, right / width, bottom / height} {
		if math.Abs(got[i]-want) > .01 {
			t.Errorf("edge %d is at %.3f, want %.3f", i, got[i], want)
		}
	}
}
