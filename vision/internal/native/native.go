// Package native tames the threads and heaps of the C++ libraries, for which
// their Go bindings have no setting, and holds the one loop that needs vector instructions.
//
// Importing it keeps OpenCV to the calling thread, and all threads to one C
// heap: a goroutine that wanders between threads would otherwise leave a
// frame's worth of freed memory in the heap of each.
package native

// #cgo pkg-config: opencv4
// #cgo LDFLAGS: -ldl
// #include "native.h"
import "C"

import (
	"image"
	"runtime"
	"unsafe"
)

// Pictures this small gain little from OpenCV's threads, whose waiting burns CPU.
func init() { C.native_frugal() }

// Serially runs f with OpenMP switched off, as OMP_THREAD_LIMIT=1 would.
// Tesseract's threads make it several times slower on a single letter.
func Serially(f func()) {
	runtime.LockOSThread() // the setting belongs to a thread
	defer runtime.UnlockOSThread()
	C.native_serial()
	f()
}

// Run is the number of pixels from one knot of [SampleRow] to the next.
const Run = C.NATIVE_RUN

// A Knot is a place in a picture, in 65,536ths of a pixel.
type Knot struct{ X, Y int32 }

// SampleRow interpolates a picture of BGR pixels bilinearly, at even steps along the lines between knots.
// Beyond the picture, its edge is repeated. It spoils the byte after the last pixel, and panics if
// the picture or out is too small.
func SampleRow(pixels []uint8, size image.Point, knots []Knot, out []uint8) {
	runs := len(knots) - 1
	if min(size.X, size.Y) < 3 || len(pixels) < 3*size.X*size.Y || len(out) <= 3*Run*runs {
		panic("native: a buffer is too small")
	}
	C.native_sample_row((*C.uint8_t)(&pixels[0]), C.int(size.X), C.int(size.Y),
		(*C.int32_t)(unsafe.Pointer(&knots[0])), C.int(runs), (*C.uint8_t)(&out[0]))
}
