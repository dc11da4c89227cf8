// Package camera takes a fresh picture of the table: from a Raspberry Pi
// camera module, a USB webcam or a file.
//
// A live camera is kept running, so that a picture is ready a few frames after
// it is asked for and is never older than the request. A camera that is absent,
// busy, stalled or unplugged is retried until it works; meanwhile Capture fails
// at once with a sentence that can be shown to the players.
//
// Frames are passed on undecoded and unchecked, but never exceed MaxFrameBytes.
package camera

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
)

// MaxFrameBytes is the size of the largest frame that a camera delivers.
const MaxFrameBytes = 32 << 20

// A Frame is one picture.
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

// Options tune a camera. The zero value suits most tables.
type Options struct {
	// Log receives changes in the camera's health. Nil discards them.
	Log *slog.Logger
}

// Open returns the camera that spec names:
//
//	file:PATH  the picture at PATH, read anew at each capture
//	none       no camera; every capture fails
//
// It fails only when spec is malformed. A camera that is not there yet is
// reported by Capture.
func Open(spec string, opts Options) (Camera, error) {
	kind, arg, _ := strings.Cut(spec, ":")
	switch {
	case kind == "file" && arg != "":
		return file(arg), nil
	case spec == "none":
		return none{}, nil
	}
	return nil, fmt.Errorf("unknown camera %q: use file:PATH or none", spec)
}

type none struct{}

func (none) Capture(context.Context) (Frame, error) {
	return Frame{}, errors.New("this table has no camera")
}
func (none) Live() bool   { return false }
func (none) Close() error { return nil }
