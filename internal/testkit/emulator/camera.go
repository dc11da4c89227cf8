// Package emulator stands in for the table's hardware in tests: GPIO pins with a
// keypad and buttons on them, an I2C bus with display controllers, and the Pi
// camera's program. Each behaves as the device does, awkward parts included,
// and fails the test when it is used in a way that would harm or hang a real one.
package emulator

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A CameraFault is a way in which a Pi camera fails.
type CameraFault string

// The faults. Stalled, Absent and Crash also strike a running stream.
const (
	Healthy  CameraFault = ""
	Absent   CameraFault = "absent"
	Vanished CameraFault = "vanished" // listed, but gone when opened
	Busy     CameraFault = "busy"
	NoMemory CameraFault = "no-memory"
	NoHeap   CameraFault = "no-heap"
	Legacy   CameraFault = "legacy"
	Stalled  CameraFault = "stalled"
	Crash    CameraFault = "crash" // dies half way through a frame
)

// A Camera controls a copy of the rpicam-vid stand-in.
type Camera struct {
	t   testing.TB
	Dir string // holds the program, for PATH
}

// NewCamera builds the stand-in under the given name.
func NewCamera(t testing.TB, program string) *Camera {
	t.Helper()
	c := &Camera{t: t, Dir: t.TempDir()}
	const source = "github.com/scrabbletron/scrabbletron/internal/testkit/emulator/rpicam-vid"
	build := exec.Command("go", "build", "-buildvcs=false", "-o", filepath.Join(c.Dir, program), source)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the camera stand-in: %v\n%s", err, out)
	}
	return c
}

// Path is a value for PATH under which the stand-in is found first.
func (c *Camera) Path() string { return c.Dir + string(os.PathListSeparator) + os.Getenv("PATH") }

// Show puts a JPEG in front of the lens.
func (c *Camera) Show(jpeg []byte) { c.order("scene", jpeg) }

// Fit changes the sensor, from the next start.
func (c *Camera) Fit(sensor string) { c.order("sensor", []byte(sensor)) }

// Set breaks or mends the camera.
func (c *Camera) Set(fault CameraFault) { c.order("fault", []byte(fault)) }

// Runs lists each stream started so far, as its process id and arguments.
func (c *Camera) Runs() []string { return c.lines("runs") }

// Listings counts the times that the cameras have been listed.
func (c *Camera) Listings() int { return len(c.lines("listings")) }

func (c *Camera) lines(name string) []string {
	text, _ := os.ReadFile(filepath.Join(c.Dir, name))
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func (c *Camera) order(name string, content []byte) {
	c.t.Helper()
	path := filepath.Join(c.Dir, name)
	if err := os.WriteFile(path+".new", content, 0o644); err != nil {
		c.t.Fatal(err)
	}
	if err := os.Rename(path+".new", path); err != nil {
		c.t.Fatal(err)
	}
}
