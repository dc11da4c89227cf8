// Package camera takes a fresh picture of the table: from a Raspberry Pi
// camera module, a USB webcam, a network camera, a phone or a file. All but the
// file are also a [Stream], and [Film] reads a video.
//
// A live camera is kept running, so that a picture is ready a few frames after
// it is asked for and is never older than the request. A camera that is absent,
// busy, stalled or unplugged is retried until it works; meanwhile Capture fails
// with a sentence that can be shown to the players.
//
// Frames are passed on undecoded and unchecked, but never exceed MaxFrameBytes.
package camera

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// MaxFrameBytes is the size of the largest frame that a camera delivers.
const MaxFrameBytes = 32 << 20

// A Frame is one picture. Its Data belongs to the caller: the camera does not use it again.
type Frame struct {
	Data []byte // an encoded JPEG or PNG
}

// A Camera takes pictures. Its methods may be called from any goroutine.
type Camera interface {
	// Capture returns a picture that was taken after the call began. Its errors
	// are sentences for the players.
	Capture(ctx context.Context) (Frame, error)
	// Live reports whether a second Capture can show something new, as it can
	// from a lens and cannot from a file.
	Live() bool
	// Close stops the camera and waits until it is released.
	Close() error
}

// Options tune a live camera. The zero value suits most tables.
type Options struct {
	// Distance is how far the lens is from the board, in metres. A Pi module that
	// can focus is fixed there, so that a hand does not pull it away. Zero means 0.6.
	Distance float64
	// Args are further arguments for rpicam-vid. A flag among them replaces the
	// usual one of that name.
	Args []string
	// Health is told when the camera fails, or fails in a new way, and gets nil
	// when it works again. It must not block.
	Health func(error)
	// Log receives the same changes with their technical cause. Nil discards them.
	Log *slog.Logger
}

// Open starts the camera that spec names:
//
//	auto       a Pi camera module, or failing that the first USB webcam
//	rpicam     a Pi camera module, through rpicam-vid or libcamera-vid
//	usb        the first USB webcam
//	usb:DEV    the webcam at DEV, best given as a path in /dev/v4l/by-id
//	file:PATH  the picture at PATH, read anew at each capture
//	video:PATH a film, played once at its own speed; its last picture then stays
//	http://…   a network camera that sends MJPEG; https too
//	rtsp://…   a network camera, through FFmpeg; rtsps too
//	none       no camera; every capture fails
//
// It fails only when its arguments are malformed. A camera that is not there
// yet is reported by Capture and to Options.Health.
func Open(spec string, opts Options) (Camera, error) {
	if d := opts.Distance; d != 0 && !(d >= 0.1 && d <= 10) {
		return nil, fmt.Errorf("the camera's distance must be between 0.1 and 10 metres, not %v", d)
	}
	kind, arg, hasArg := strings.Cut(spec, ":")
	switch {
	case spec == "auto":
		return startLive(auto(rpicam(opts), webcam("", openV4L2)), opts, usualTimeouts), nil
	case spec == "rpicam":
		return startLive(rpicam(opts), opts, usualTimeouts), nil
	case kind == "usb" && hasArg == (arg != ""):
		return startLive(webcam(arg, openV4L2), opts, usualTimeouts), nil
	case kind == "file" && arg != "":
		return file(arg), nil
	case kind == "video" && arg != "":
		return startLive(video(arg), opts, usualTimeouts), nil
	case kind == "http" || kind == "https" || kind == "rtsp" || kind == "rtsps":
		src, err := network(spec)
		if err != nil {
			return nil, err
		}
		return startLive(src, opts, usualTimeouts), nil
	case spec == "none":
		return none{}, nil
	}
	return nil, fmt.Errorf("unknown camera %q: use auto, rpicam, usb, usb:DEVICE, file:PATH, video:PATH, "+
		"an http:// or rtsp:// address, or none", spec)
}

// auto asks rpicam first: probing a Pi module with OpenCV would make it busy.
// A webcam that was only resting is reopened without asking again.
func auto(module, usb source) source {
	webcamRests := false
	useWebcam := func(ctx context.Context, out *feed) error {
		err := usb(ctx, out)
		webcamRests = errors.Is(context.Cause(ctx), errResting)
		return err
	}
	return func(ctx context.Context, out *feed) error {
		if webcamRests {
			if err := useWebcam(ctx, out); !errors.Is(err, errNoCamera) {
				return err
			}
		}
		piErr := module(ctx, out)
		// rpicam-vid complains of the legacy stack and of permissions even with no module fitted.
		if !errors.Is(piErr, errNoCamera) && !errors.Is(piErr, errLegacy) && !errors.Is(piErr, errDenied) {
			return piErr
		}
		if err := useWebcam(ctx, out); !errors.Is(err, errNoCamera) {
			return err
		}
		return piErr
	}
}

// What the players are told.
var (
	errNoCamera  = message.New("camera.no_camera")
	errBusy      = message.New("camera.busy")
	errStalled   = message.New("camera.stalled")
	errUnplugged = message.New("camera.unplugged")
	errDied      = message.New("camera.died")
	errDenied    = message.New("camera.denied")
	errMemory    = message.New("camera.memory")
	errLegacy    = message.New("camera.legacy")
	errClosed    = message.New("camera.closed")
)

// A fault is a sentence for the players with its cause for the log.
type fault struct {
	sentence error
	cause    string
}

func (f fault) Error() string             { return f.sentence.Error() }
func (f fault) Message() *message.Message { return message.Of(f.sentence) }
func (f fault) Unwrap() error             { return f.sentence }

type none struct{}

func (none) Capture(context.Context) (Frame, error) {
	return Frame{}, message.New("camera.none")
}
func (none) Live() bool   { return false }
func (none) Close() error { return nil }
