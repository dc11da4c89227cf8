package camera

import (
	"bytes"
	"errors"
	"image/color"
	"image/jpeg"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gocv.io/x/gocv"
)

// v4l2 queues four frames as the driver does, each a plain grey.
type v4l2 struct {
	path  string
	grey  *atomic.Int32 // negative while another program streams
	queue []int32
	reads int
}

func (v *v4l2) next() (int32, bool) {
	if _, err := os.Stat(v.path); err != nil || v.grey.Load() < 0 {
		return 0, false
	}
	for len(v.queue) <= 4 {
		v.queue = append(v.queue, v.grey.Load())
	}
	time.Sleep(60 * time.Millisecond) // slow, so that waiting for a fixed time is not enough
	grey := v.queue[0]
	v.queue = v.queue[1:]
	return grey, true
}

func (v *v4l2) Grab(int)     { v.next() }
func (v *v4l2) Close() error { return nil }

func (v *v4l2) Read(into *gocv.Mat) bool {
	grey, ok := v.next()
	if v.reads++; v.reads%2 == 1 { // a torn frame does not decode
		return false
	}
	g := float64(grey)
	frame := gocv.NewMatWithSizeFromScalar(gocv.NewScalar(g, g, g, 0), 16, 16, gocv.MatTypeCV8UC3)
	defer frame.Close()
	frame.CopyTo(into)
	return ok
}

func TestWebcam(t *testing.T) {
	path := filepath.Join(t.TempDir(), "video0")
	var grey atomic.Int32
	grey.Store(-1)
	open := func(string) (videoDevice, error) { return &v4l2{path: path, grey: &grey}, nil }
	c := watch(t, webcam(path, open), testTimeouts)
	c.reports(errNoCamera)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c.reports(errBusy)
	grey.Store(0)
	c.reports(nil)
	for _, want := range []uint8{50, 200, 100} {
		grey.Store(int32(want))
		frame, err := c.Capture(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(frame.Data))
		if err != nil {
			t.Fatal(err)
		}
		if got := color.GrayModel.Convert(picture.At(8, 8)).(color.Gray).Y; got != want {
			t.Errorf("saw grey %d, want %d: an old frame", got, want)
		}
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	c.reports(errNoCamera)
}

// mjpegDevice gives a JPEG undecoded, as OpenCV does when it is told not to convert.
type mjpegDevice []byte

func (mjpegDevice) Grab(int)     { time.Sleep(10 * time.Millisecond) }
func (mjpegDevice) Close() error { return nil }

func (m mjpegDevice) Read(into *gocv.Mat) bool {
	m.Grab(1)
	row, err := gocv.NewMatFromBytes(1, len(m), gocv.MatTypeCV8UC1, m)
	if err != nil {
		return false
	}
	defer row.Close()
	row.CopyTo(into)
	return true
}

func TestOnlyAStreamGetsTheWebcamsOwnJPEG(t *testing.T) {
	own := grey(light)
	c := startLive(webcam(os.DevNull, func(string) (videoDevice, error) { return mjpegDevice(own), nil }),
		Options{}, testTimeouts)
	defer c.Close()
	frame, err := c.Capture(t.Context())
	if err != nil || bytes.Equal(frame.Data, own) || !isLight(t, ShotOf(frame, 0)) {
		t.Errorf("a capture was not decoded and made anew: %v", err)
	}
	for range 2 { // now and then a frame is decoded as a check
		if shot, _ := c.Next(t.Context()); bytes.Equal(shot.encoded.Data, own) {
			return
		}
	}
	t.Error("the stream's frames were decoded")
}

func TestACoarseWebcamIsLogged(t *testing.T) {
	var log bytes.Buffer
	device := &v4l2{path: os.DevNull, grey: new(atomic.Int32)}
	c := startLive(webcam(os.DevNull, func(string) (videoDevice, error) { return device, nil }),
		Options{Log: slog.New(slog.NewTextHandler(&log, nil))}, testTimeouts)
	_, err := c.Capture(t.Context())
	if err := errors.Join(err, c.Close()); err != nil {
		t.Fatal(err)
	}
	if got := log.String(); !strings.Contains(got, "less than 1080p") || !strings.Contains(got, "size=16x16") {
		t.Errorf("logged %q", got)
	}
}

func TestOpenCVRefusesWhatIsNotACamera(t *testing.T) {
	if device, err := openV4L2(os.DevNull); err == nil {
		device.Close()
		t.Error("opened the null device as a webcam")
	}
}
