// Package picture turns the bytes of a JPEG or PNG file into pixels, safely.
//
// An OpenCV assertion aborts the process, so OpenCV sees a file only after its
// structure and size have been checked here, and never sees its metadata.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"gocv.io/x/gocv"
)

const (
	// MaxPixels is the size of the largest picture that is read. It admits a
	// phone's "50 megapixel" photo, which is 8192 by 6144 at most.
	MaxPixels = 8192 * 6144
	// MinSide is the shortest side, in pixels, that could show 15 squares.
	MinSide = 120

	maxSide = 32000 // OpenCV's warps assert above 32,767
	// workingPixels is enough to read a board that is small in the frame.
	workingPixels = 6_000_000
	// maxMemory is what a file, its bare copy, gocv's copy of that and the decoder may take together.
	maxMemory = 180 << 20
)

// The reasons for which Decode refuses a file.
var (
	ErrFormat    = errors.New("the picture is not a JPEG or PNG file")
	ErrTruncated = errors.New("the picture file is cut short")
	ErrDamaged   = errors.New("the picture file is damaged")
	ErrTooLarge  = errors.New("the picture is too large (the limit is 50 megapixels, and 32,000 pixels a side)")
	ErrTooSmall  = errors.New("the picture is too small to show a board")
)

// file is a picture whose structure has been checked.
type file struct {
	size        image.Point
	orientation int    // EXIF's, 1 to 8; anything else means upright
	bare        []byte // the file without its metadata
	scalable    bool   // the decoder can skip detail
	progressive bool
	perPixel    float64 // bytes that the decoder holds for each pixel of the full size
}

// Decode returns the picture as 8-bit BGR, the way up that its EXIF data asks
// for. A picture above 6 megapixels comes back at a half or a quarter of its
// width. The caller closes the Mat; with an error there is nothing to close.
func Decode(data []byte) (gocv.Mat, error) { return decode(data, 1) }

// DecodeHalf is [Decode] at half the width, rounded up, which is quicker for a JPEG.
func DecodeHalf(data []byte) (gocv.Mat, error) { return decode(data, 2) }

func decode(data []byte, shrink int) (gocv.Mat, error) {
	f, err := inspect(data)
	if err != nil {
		return gocv.Mat{}, err
	}
	if float64(len(data)+2*len(f.bare))+f.perPixel*float64(f.size.X*f.size.Y) > maxMemory {
		return gocv.Mat{}, fmt.Errorf("%w: one of this kind takes too much memory, so save it as an ordinary JPEG",
			ErrTooLarge)
	}
	pixels, err := f.decode(shrink)
	if err != nil {
		return gocv.Mat{}, err
	}
	turnUpright(&pixels, f.orientation)
	return pixels, nil
}

func inspect(data []byte) (*file, error) {
	switch {
	case len(data) == 0:
		return nil, fmt.Errorf("%w: it is empty", ErrTruncated)
	case bytes.HasPrefix(data, []byte(jpegMagic)):
		return inspectJPEG(data)
	case bytes.HasPrefix(data, []byte(pngMagic)):
		return inspectPNG(data)
	case bytes.HasPrefix([]byte(jpegMagic), data), bytes.HasPrefix([]byte(pngMagic), data):
		return nil, ErrTruncated
	}
	if name := otherFormat(data); name != "" {
		return nil, fmt.Errorf("%w: it is %s, so save it as JPEG first", ErrFormat, name)
	}
	return nil, ErrFormat
}

// otherFormat names the formats that people are likely to try.
func otherFormat(data []byte) string {
	for _, format := range []struct {
		offset      int
		magic, name string
	}{
		{4, "ftypavi", "AVIF"}, {4, "ftyphei", "HEIC"}, {4, "ftypmif1", "HEIC"},
		{8, "WEBP", "WebP"}, {0, "GIF8", "GIF"}, {0, "BM", "BMP"}, {0, "%PDF", "PDF"},
		{0, "II*\x00", "TIFF"}, {0, "MM\x00*", "TIFF"},
	} {
		if len(data) > format.offset && bytes.HasPrefix(data[format.offset:], []byte(format.magic)) {
			return format.name
		}
	}
	return ""
}

func (f *file) setSize(width, height int64) error {
	var err error
	switch {
	case max(width, height) > maxSide || width*height > MaxPixels:
		err = ErrTooLarge
	case width < MinSide || height < MinSide:
		err = ErrTooSmall
	default:
		f.size = image.Pt(int(width), int(height))
		return nil
	}
	return fmt.Errorf("%w: it is %d by %d pixels", err, width, height)
}

func (f *file) decode(shrink int) (gocv.Mat, error) {
	switch area := f.size.X * f.size.Y; {
	case area > 4*workingPixels:
		shrink *= 4
	case area > workingPixels:
		shrink *= 2
	}
	mode := map[int]gocv.IMReadFlag{
		1: gocv.IMReadColor, 2: gocv.IMReadReducedColor2, 4: gocv.IMReadReducedColor4, 8: gocv.IMReadReducedColor8,
	}[shrink]
	if !f.scalable {
		mode = gocv.IMReadColor
	}
	pixels, err := gocv.IMDecode(f.bare, mode)
	if err != nil {
		return gocv.Mat{}, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if pixels.Empty() {
		_ = pixels.Close()
		return gocv.Mat{}, ErrDamaged
	}
	if !f.scalable && shrink > 1 {
		// OpenCV's own reduction of a PNG skips pixels, which loses thin lines.
		gocv.Resize(pixels, &pixels, f.size.Add(image.Pt(shrink-1, shrink-1)).Div(shrink), 0, 0, gocv.InterpolationArea)
	}
	return pixels, nil
}
