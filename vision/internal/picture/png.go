package picture

import (
	"encoding/binary"
	"hash/crc32"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// inspectPNG walks the file's chunks to the last, and keeps those that hold pixels.
func inspectPNG(data []byte) (*file, error) {
	const framing = 12 // a chunk's length, name and checksum
	f := &file{perPixel: 3, bare: append(make([]byte, 0, len(data)), pngMagic...)}
	for rest := data[len(pngMagic):]; ; {
		if len(rest) < framing || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-framing) {
			return nil, ErrTruncated
		}
		chunk := rest[:framing+int(binary.BigEndian.Uint32(rest))]
		rest = rest[len(chunk):]
		sumAt := len(chunk) - 4
		name, body := string(chunk[4:8]), chunk[8:sumAt]
		if first := f.size.X == 0; first != (name == "IHDR") {
			return nil, ErrDamaged
		}
		switch name {
		case "eXIf":
			f.orientation = exifOrientation(body)
		case "IHDR", "PLTE", "IDAT", "IEND":
			if crc32.ChecksumIEEE(chunk[4:sumAt]) != binary.BigEndian.Uint32(chunk[sumAt:]) {
				return nil, ErrDamaged
			}
			f.bare = append(f.bare, chunk...)
		}
		switch name {
		case "IHDR":
			if err := f.readPNGHeader(body); err != nil {
				return nil, err
			}
		case "IEND":
			return f, nil
		}
	}
}

func (f *file) readPNGHeader(body []byte) error {
	if len(body) != 13 {
		return ErrDamaged
	}
	return f.setSize(int64(binary.BigEndian.Uint32(body)), int64(binary.BigEndian.Uint32(body[4:])))
}
