// Package native tames the threads and heaps of the C++ libraries, for which
// their Go bindings have no setting.
//
// Importing it keeps OpenCV to the calling thread, and all threads to one C
// heap: a goroutine that wanders between threads would otherwise leave a
// frame's worth of freed memory in the heap of each.
package native

// #cgo pkg-config: opencv4
// #cgo LDFLAGS: -ldl
// #include "native.h"
import "C"

import "runtime"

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
