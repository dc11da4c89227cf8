package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

const jpegMagic = "\xff\xd8\xff"

// JPEG markers (ITU T.81, table B.1).
const (
	markBaseline    = 0xc0
	markProgressive = 0xc2
	markHuffman     = 0xc4
	markArithmetic  = 0xcc
	markLastFrame   = 0xcf
	markRestart0    = 0xd0
	markRestart7    = 0xd7
	markEnd         = 0xd9
	markScan        = 0xda
	markExif        = 0xe1
	markAdobe       = 0xee // says how the colours are coded, so it is kept
	markComment     = 0xfe
)

// maxScans bounds the decoder's work: each scan costs a pass over the whole
// picture, however few bytes it has. Encoders write about ten.
const maxScans = 64

// inspectJPEG walks the file's segments to its end marker. libjpeg would
// accept a file without one, and paint the missing part grey.
func inspectJPEG(data []byte) (*file, error) {
	f := &file{scalable: true, bare: append(make([]byte, 0, len(data)), data[:2]...)}
	scans := 0
	for rest := data[2:]; ; {
		rest = rest[nextMarker(rest):]
		if len(rest) >= 2 && rest[1] == markEnd {
			if scans == 0 || scans > maxScans || f.size.X == 0 {
				return nil, ErrDamaged
			}
			if scans == 1 && !f.progressive {
				f.perPixel = 0 // it is decoded a row at a time
			}
			f.bare = append(f.bare, rest[:2]...)
			return f, nil
		}
		if len(rest) < 4 {
			return nil, ErrTruncated
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		switch {
		case end < 4:
			return nil, ErrDamaged
		case end > len(rest):
			return nil, ErrTruncated
		case rest[1] == markScan:
			scans++
			end += nextMarker(rest[end:])
		}
		if err := f.addSegment(rest[:end]); err != nil {
			return nil, err
		}
		rest = rest[end:]
	}
}

// nextMarker is the offset of the next marker that begins a segment, or the
// length of data if there is none.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		skip := bytes.IndexByte(data[at:], 0xff)
		if at += skip; skip < 0 || at+1 == len(data) {
			return len(data)
		}
		if m := data[at+1]; m != 0 && m != 0xff && (m < markRestart0 || m > markRestart7) {
			return at
		}
	}
}

func (f *file) addSegment(segment []byte) error {
	marker, body := segment[1], segment[4:]
	switch {
	case marker >= markExif && marker <= markComment && marker != markAdobe:
		if tiff, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && f.orientation == 0 {
			f.orientation = exifOrientation(tiff)
		}
		return nil
	case marker >= markBaseline && marker <= markLastFrame && marker != markHuffman && marker != markArithmetic:
		if len(body) < 6 || f.size.X != 0 {
			return ErrDamaged
		}
		if marker > markProgressive || body[0] != 8 {
			return fmt.Errorf("%w of the usual kind: save it again as an ordinary JPEG", ErrFormat)
		}
		f.progressive, f.perPixel = marker == markProgressive, coefficientBytes(body[6:])
		height, width := binary.BigEndian.Uint16(body[1:]), binary.BigEndian.Uint16(body[3:])
		if err := f.setSize(int64(width), int64(height)); err != nil {
			return err
		}
	}
	f.bare = append(f.bare, segment...)
	return nil
}

// coefficientBytes is what a pixel takes while libjpeg gathers several scans: two bytes for each of its samples.
// A frame's header has three bytes for each component, the second of which says how densely it is sampled.
func coefficientBytes(components []byte) float64 {
	samples, widest, tallest := 0, 1, 1
	for ; len(components) >= 3; components = components[3:] {
		across, down := int(components[1]>>4), int(components[1]&0xf)
		samples, widest, tallest = samples+across*down, max(widest, across), max(tallest, down)
	}
	return 2 * float64(samples) / float64(widest*tallest)
}
