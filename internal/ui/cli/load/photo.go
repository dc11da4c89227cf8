package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision"
)

// maxPhotoBytes holds the best JPEG of the largest picture that vision reads.
const maxPhotoBytes = 60 << 20

// flaws are each flaw's name in JSON, and the warning that goes with it.
var flaws = map[board.Flaw]struct{ name, warning string }{
	board.Covered: {"covered", "something covers part of the board: those squares are shown empty"},
	board.Glare:   {"glare", "glare hides some squares: they are shown empty"},
	board.Cropped: {"cropped", "part of the board is outside the picture: those squares are shown empty"},
	board.Dark:    {"dark", "the picture is too dark to trust this reading"},
	board.Blurred: {"blurred", "the picture is too blurred to trust this reading"},
}

// FlawName returns the name of a flaw in JSON, which is empty for none.
func FlawName(flaw board.Flaw) string { return flaws[flaw].name }

// Photo reads the board in a file, and writes any warning about the reading.
func Photo(path string, set *board.TileSet, warnings io.Writer) (*vision.View, error) {
	data, err := PhotoBytes(path)
	if err != nil {
		return nil, err
	}
	reader, err := vision.NewReader(set)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	view, err := reader.ReadStill(camera.Frame{Data: data})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range []string{reader.Notice(), flaws[view.Sight.Flaw].warning} {
		if warning != "" {
			_, _ = fmt.Fprintln(warnings, "Note:", warning)
		}
	}
	return view, nil
}

// PhotoBytes reads a photo's file, up to the limit of its size.
func PhotoBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no such file", path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	// Sized first, because a buffer that grows leaves as much again behind it.
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), maxPhotoBytes+1)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, maxPhotoBytes+1))
	if data.Len() > maxPhotoBytes {
		return nil, fmt.Errorf("%s: the file is larger than %d MB", path, maxPhotoBytes>>20)
	}
	return data.Bytes(), err
}

// IsPhoto reports whether a file holds a picture. It looks only into regular files, as looking would use up a pipe.
func IsPhoto(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 16))
	// HEIC and WebP count too, so that the photo reader can say what to do with them.
	marks := []string{"\xff\xd8\xff", "\x89PNG", "ftyp", "WEBPVP8"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(string(head), mark) })
}
