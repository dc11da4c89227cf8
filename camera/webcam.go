package camera

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// webcams matches USB cameras by names that outlast unplugging. A Pi's own
// /dev/video devices are never among them.
const webcams = "/dev/v4l/by-id/usb-*-video-index0"

// A videoDevice is the part of gocv.VideoCapture that a running webcam needs.
type videoDevice interface {
	Grab(frames int)
	Read(into *gocv.Mat) bool
	Close() error
}

// webcam reads continuously, because V4L2 would otherwise hand over the frames
// it queued after the previous turn. An empty path means the first webcam.
func webcam(path string, open func(path string) (videoDevice, error)) source {
	return func(ctx context.Context, out *feed) error {
		path := path
		if path == "" {
			found, _ := filepath.Glob(webcams)
			if len(found) == 0 {
				return fault{errNoCamera, "nothing matches " + webcams}
			}
			path = found[0]
		}
		if err := reachable(path); err != nil {
			return err
		}
		device, err := open(path)
		if err != nil {
			return err
		}
		defer device.Close()
		out.queued, out.lag, out.settle = 5, 200*time.Millisecond, out.camera.timeouts.settle
		return stream(ctx, device, path, out)
	}
}

// reachable names the faults for which OpenCV gives no reason.
func reachable(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fault{errDenied, err.Error()}
	case err != nil:
		return fault{errNoCamera, err.Error()}
	}
	return f.Close()
}

func openV4L2(path string) (videoDevice, error) {
	device, err := gocv.VideoCaptureFileWithAPI(path, gocv.VideoCaptureV4L2)
	if err != nil {
		_ = device.Close()
		return nil, fault{message.New("camera.webcam_busy"), err.Error()}
	}
	// The format comes first: uncompressed, USB 2 carries only small sizes. The
	// driver picks the nearest size that the webcam has.
	device.Set(gocv.VideoCaptureFOURCC, device.ToCodec("MJPG"))
	device.Set(gocv.VideoCaptureFrameWidth, 2592)
	device.Set(gocv.VideoCaptureFrameHeight, 1944)
	device.Set(gocv.VideoCaptureFPS, 15)
	if device.CodecString() == "MJPG" {
		device.Set(gocv.VideoCaptureConvertRGB, 0) // Read then gives the JPEG itself, as one row of bytes
	}
	return device, nil
}

func stream(ctx context.Context, device videoDevice, path string, out *feed) error {
	// Frames that nobody wants are not decoded, but Grab hides failure, so one in
	// so many is read all the same.
	const checkEvery = 60
	// A crowded USB bus tears a frame now and then, which OpenCV cannot decode.
	const maxTorn = 3
	picture := gocv.NewMat()
	defer picture.Close()
	for n, torn := 0, 0; ctx.Err() == nil; {
		if n%checkEvery != 0 && torn == 0 && !out.wanted() && grabbed(device) {
			n++
			out.offer(nil)
			continue
		}
		read := device.Read(&picture) && !picture.Empty()
		if read && picture.Rows() == 1 {
			// Watching takes the webcam's own JPEG. A capture does not: it may be torn, or lack its Huffman tables.
			if n%checkEvery != 0 && torn == 0 && out.offerToStream(picture.ToBytes()) {
				n++
				continue
			}
			read = decodeInPlace(&picture)
		}
		if !read {
			if torn++; torn > maxTorn {
				return readFailure(path, n == 0)
			}
			continue
		}
		if n == 0 {
			logSize(out.camera.opts.Log, picture.Cols(), picture.Rows())
		}
		n, torn = n+1, 0
		jpeg, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, picture, []int{gocv.IMWriteJpegQuality, 95})
		if err != nil {
			return fault{errDied, err.Error()}
		}
		out.offer(jpeg.GetBytes())
		jpeg.Close()
	}
	return ctx.Err()
}

func decodeInPlace(picture *gocv.Mat) bool {
	decoded, err := gocv.IMDecode(picture.ToBytes(), gocv.IMReadColor)
	if err != nil {
		return false
	}
	defer decoded.Close()
	decoded.CopyTo(picture)
	return !decoded.Empty()
}

// logSize tells the size that the webcam granted, which need not be the one asked for.
func logSize(log *slog.Logger, width, height int) {
	const advised = 1080
	if size := fmt.Sprintf("%dx%d", width, height); min(width, height) < advised {
		log.Warn("the webcam gives less than 1080p, so letters may be misread", "size", size)
	} else {
		log.Info("found a webcam", "size", size)
	}
}

// grabbed skips a frame. It reports false when that took so long that the driver
// must have given up, which is not to be counted as a frame gone by.
func grabbed(device videoDevice) bool {
	start := time.Now()
	device.Grab(1)
	return time.Since(start) < time.Second
}

func readFailure(path string, first bool) error {
	switch {
	case reachable(path) != nil:
		return errUnplugged
	case first: // V4L2 lets anyone open a device, but only one stream from it
		return errBusy
	}
	return errStalled
}
