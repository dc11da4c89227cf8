package camera

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// A file is a camera that sees whatever picture lies at its path.
type file string

func (f file) Live() bool   { return false }
func (f file) Close() error { return nil }

func (f file) Capture(ctx context.Context) (Frame, error) {
	if err := ctx.Err(); err != nil {
		return Frame{}, err
	}
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	in, err := os.OpenFile(string(f), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return Frame{}, f.unreadable(err)
	}
	defer func() { _ = in.Close() }()
	if info, err := in.Stat(); err == nil && !info.Mode().IsRegular() {
		return Frame{}, fmt.Errorf("the camera file %s is not an ordinary file", f)
	}
	data, err := io.ReadAll(io.LimitReader(in, MaxFrameBytes+1))
	switch {
	case err != nil:
		return Frame{}, f.unreadable(err)
	case len(data) == 0:
		return Frame{}, fmt.Errorf("the camera file %s is empty", f)
	case len(data) > MaxFrameBytes:
		return Frame{}, fmt.Errorf("the camera file %s is larger than %d MB", f, MaxFrameBytes>>20)
	}
	return Frame{Data: data}, nil
}

func (f file) unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the camera file %s does not exist", f)
	}
	return fmt.Errorf("the camera file cannot be read: %w", err)
}
