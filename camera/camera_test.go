package camera

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
)

func TestOpenRefusesNonsense(t *testing.T) {
	for _, spec := range []string{"", "file", "file:", "usb:", "auto:1", "webcam"} {
		if _, err := Open(spec, Options{}); err == nil || !strings.Contains(err.Error(), "file:PATH") {
			t.Errorf("Open(%q) = %v, want the list of cameras", spec, err)
		}
	}
	if _, err := Open("none", Options{Distance: 60}); err == nil {
		t.Error("a distance in centimetres was accepted")
	}
}

func TestFileFaults(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(os.WriteFile(at("empty"), nil, 0o600), syscall.Mkfifo(at("pipe"), 0o600),
		os.WriteFile(at("huge"), nil, 0o600), os.Truncate(at("huge"), MaxFrameBytes+1))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"missing": "does not exist", "empty": "is empty", "pipe": "not an ordinary file", ".": "not an ordinary file", "huge": "larger than",
	} {
		if _, err := file(at(name)).Capture(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

// scene is enough of a JPEG to be split from a stream.
func scene(n int) []byte {
	return fmt.Appendf(nil, "\xff\xd8%s\xff\xd9", bytes.Repeat(fmt.Append(nil, n, " "), 9000))
}

func TestSplitFrames(t *testing.T) {
	stream := bytes.Join([][]byte{[]byte("noise\xff\xd9"), scene(1), scene(2)[:99], scene(3), scene(4)[:99]}, nil)
	for _, r := range []io.Reader{bytes.NewReader(stream), iotest.OneByteReader(bytes.NewReader(stream))} {
		var got []byte
		if err := splitFrames(r, func(frame []byte) { got = append(got, frame...) }); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, append(scene(1), scene(3)...)) {
			t.Errorf("got %d bytes, want just the two whole frames", len(got))
		}
	}
	if err := splitFrames(bytes.NewReader(make([]byte, MaxFrameBytes+1)), nil); err == nil {
		t.Error("an endless frame was accepted")
	}
}

var testTimeouts = timeouts{
	firstFrame: time.Minute, nextFrame: time.Minute, capture: time.Minute,
	retry: 20 * time.Millisecond, rest: time.Hour, release: time.Minute,
}

// watched is a running camera and the health that it last reported.
type watched struct {
	*live
	t      *testing.T
	mu     sync.Mutex
	health error
}

func watch(t *testing.T, src source, p timeouts) *watched {
	w := &watched{t: t}
	w.live = startLive(src, Options{Health: func(err error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.health = err
	}}, p)
	t.Cleanup(func() {
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

func (w *watched) reports(want error) {
	w.t.Helper()
	emulator.Eventually(w.t, func() error {
		w.mu.Lock()
		defer w.mu.Unlock()
		if !errors.Is(w.health, want) {
			return fmt.Errorf("health is %w, want %w", w.health, want)
		}
		return nil
	})
}

func (w *watched) sees(want []byte) {
	w.t.Helper()
	frame, err := w.Capture(w.t.Context())
	if err != nil || !bytes.Equal(frame.Data, want) {
		w.t.Fatalf("got %.12q, %v; want %.12q", frame.Data, err, want)
	}
}

func noWebcam(context.Context, *feed) error { return errNoCamera }

func steadyWebcam(ctx context.Context, out *feed) error {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		out.offer(scene(99))
	}
	return ctx.Err()
}

func TestRpicam(t *testing.T) {
	pi := emulator.NewCamera(t, "libcamera-vid") // the older name, looked for second
	t.Setenv("PATH", pi.Dir)
	fast := Options{Args: []string{"--framerate", "50"}}
	pi.Show(scene(0))

	t.Run("frames are newer than the press", func(t *testing.T) {
		c := watch(t, auto(rpicam(fast), noWebcam), testTimeouts)
		for n := range 10 {
			pi.Show(scene(n))
			c.sees(scene(n))
		}
		if runs := pi.Runs(); len(runs) != 1 {
			t.Errorf("want one long-running child, got %q", runs)
		}
	})
	pi.Show(scene(0))

	for _, sensor := range []string{"ov5647", "imx219", "imx477", "imx519", "imx708_wide_noir"} {
		t.Run("whole field of "+sensor, func(t *testing.T) {
			pi.Fit(sensor)
			watch(t, rpicam(fast), testTimeouts).sees(scene(0))
		})
	}

	for fault, want := range map[emulator.CameraFault]error{
		emulator.Absent: errNoCamera, emulator.Vanished: errNoCamera, emulator.Busy: errBusy, emulator.NoMemory: errMemory,
		emulator.NoHeap: errDenied, emulator.Legacy: errLegacy, emulator.Crash: errDied,
	} {
		t.Run("names and outlasts "+string(fault), func(t *testing.T) {
			pi.Set(fault)
			c := watch(t, rpicam(fast), testTimeouts)
			if _, err := c.Capture(t.Context()); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			c.reports(want)
			pi.Set(emulator.Healthy)
			c.reports(nil)
			c.sees(scene(0))
		})
	}

	for fault, want := range map[emulator.CameraFault]error{emulator.Absent: errNoCamera, emulator.Legacy: errLegacy, emulator.NoHeap: errDenied} {
		t.Run("a webcam stands in for "+string(fault), func(t *testing.T) {
			pi.Set(fault)
			defer pi.Set(emulator.Healthy)
			watch(t, auto(rpicam(fast), noWebcam), testTimeouts).reports(want)
			watch(t, auto(rpicam(fast), steadyWebcam), testTimeouts).sees(scene(99))
		})
	}

	t.Run("a stalled child is killed and replaced", func(t *testing.T) {
		p := testTimeouts
		p.nextFrame = 2 * time.Second
		c := watch(t, rpicam(fast), p)
		c.sees(scene(0))
		pi.Set(emulator.Stalled)
		if _, err := c.Capture(t.Context()); !errors.Is(err, errStalled) {
			t.Errorf("got %v, want a stall", err)
		}
		runs := len(pi.Runs())
		emulator.Eventually(t, func() error {
			if len(pi.Runs()) == runs {
				return errors.New("no new child")
			}
			return nil
		})
		pi.Set(emulator.Healthy)
		c.reports(nil) // and not busy: the old child has gone
	})

	t.Run("rests when unused and wakes for a press", func(t *testing.T) {
		p := testTimeouts
		p.rest = 0
		p.settle = time.Hour // no picture would come if a Pi module were waited for as a webcam is
		listed := pi.Listings()
		c := watch(t, rpicam(fast), p)
		c.sees(scene(0))
		emulator.Eventually(t, func() error { return allEnded(pi) })
		c.sees(scene(0))
		c.reports(nil)
		if n := pi.Listings() - listed; n != 1 {
			t.Errorf("the cameras were listed %d times, want once", n)
		}
	})

	t.Run("a webcam wakes with no listing", func(t *testing.T) {
		pi.Set(emulator.Absent)
		defer pi.Set(emulator.Healthy)
		p := testTimeouts
		p.rest = 0
		listed, rested := pi.Listings(), make(chan bool, 9)
		c := watch(t, auto(rpicam(fast), func(ctx context.Context, out *feed) error {
			defer func() { rested <- true }()
			return steadyWebcam(ctx, out)
		}), p)
		<-rested
		c.sees(scene(99))
		if n := pi.Listings() - listed; n != 1 {
			t.Errorf("the cameras were listed %d times, want once", n)
		}
	})

	t.Run("a wrong argument is quoted", func(t *testing.T) {
		c := watch(t, rpicam(Options{Args: []string{"--rotation", "90"}}), testTimeouts)
		if _, err := c.Capture(t.Context()); err == nil || !strings.Contains(err.Error(), "transpose") {
			t.Errorf("got %v", err)
		}
	})
	t.Run("a second camera that is not fitted", func(t *testing.T) {
		watch(t, rpicam(Options{Args: []string{"--camera=1"}}), testTimeouts).reports(errNoCamera)
	})
	if err := allEnded(pi); err != nil {
		t.Error(err)
	}
}

func allEnded(pi *emulator.Camera) error {
	for _, run := range pi.Runs() {
		var pid int
		if _, err := fmt.Sscan(run, &pid); err != nil || syscall.Kill(pid, 0) == nil {
			return fmt.Errorf("still running: %s", run)
		}
	}
	return nil
}
