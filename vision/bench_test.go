package vision

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
)

// BenchmarkPress reads, confirms and photographs presses of which some are
// spoilt or doubtful, and reports how the process has grown after warming up.
func BenchmarkPress(b *testing.B) {
	const warmUp = 40
	scene := midGame(b)
	moved, soft := scene, scene
	moved.Pose.Turn += 90
	soft.Blur = .07
	frames := []camera.Frame{scene.Frame(), soft.Frame(), moved.Frame(), {Data: scene.Frame().Data[:9000]}}
	r := openReader(b, scene.Set)
	presses := 0
	press := func() {
		presses++
		view, err := r.Read(frames[presses%len(frames)], &board.Board{})
		if cut := presses%len(frames) == len(frames)-1; (err != nil) != cut {
			b.Fatalf("press %d: %v", presses, err)
		}
		if err == nil {
			r.Confirm(view, &scene.Board)
			view.Photo()
		}
	}
	for range warmUp {
		press()
	}
	before := residentMB(b)
	for b.Loop() {
		press()
	}
	b.ReportMetric(residentMB(b)-before, "MB-grown")
	b.ReportMetric(residentMB(b), "MB-resident")
}

// residentMB counts OpenCV's and Tesseract's memory too, which Go's own statistics do not.
func residentMB(b *testing.B) float64 {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		b.Skip("needs Linux: ", err)
	}
	var size, resident int
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
		b.Fatal(err)
	}
	return float64(resident*os.Getpagesize()) / (1 << 20)
}
