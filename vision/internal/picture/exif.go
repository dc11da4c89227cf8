package picture

import (
	"encoding/binary"

	"gocv.io/x/gocv"
)

// exifOrientation reads the orientation tag from EXIF's first TIFF directory.
// It is 0 if there is none: bad metadata is no reason to refuse good pixels.
func exifOrientation(tiff []byte) int {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[start+2:]
	for n := order.Uint16(tiff[start:]); n > 0 && len(entries) >= entrySize; n-- {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 0
}

// turnUpright undoes an EXIF orientation.
func turnUpright(pixels *gocv.Mat, orientation int) {
	const topToBottom, leftToRight, bothWays = 0, 1, -1
	if orientation >= 5 && orientation <= 8 {
		transposed := gocv.NewMat()
		gocv.Transpose(*pixels, &transposed)
		_ = pixels.Close()
		*pixels = transposed
	}
	switch orientation {
	case 2, 6:
		gocv.Flip(*pixels, pixels, leftToRight)
	case 3, 7:
		gocv.Flip(*pixels, pixels, bothWays)
	case 4, 8:
		gocv.Flip(*pixels, pixels, topToBottom)
	}
}
