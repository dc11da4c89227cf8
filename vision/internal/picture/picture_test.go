package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"gocv.io/x/gocv"
)

// flagged is grey, with a red top left corner.
func flagged(photo draw.Image) image.Image {
	draw.Draw(photo, photo.Bounds(), image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	draw.Draw(photo, image.Rect(0, 0, 32, 32), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	return photo
}

var small = image.Rect(0, 0, 160, 128)

func asJPEG(t testing.TB, photo image.Image) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, photo, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func asPNG(t testing.TB, photo image.Image) []byte {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, photo); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func exif(order binary.AppendByteOrder, orientation uint16) []byte {
	tiff := []byte("MM")
	if order == binary.LittleEndian {
		tiff = []byte("II")
	}
	tiff = order.AppendUint16(order.AppendUint32(order.AppendUint16(tiff, 42), 8), 2)
	for _, tag := range [][2]uint16{{0x0100, 7}, {0x0112, orientation}} {
		tiff = order.AppendUint32(order.AppendUint16(order.AppendUint16(tiff, tag[0]), 3), 1)
		tiff = append(order.AppendUint16(tiff, tag[1]), 0, 0)
	}
	return tiff
}

func withExif(file, tiff []byte) []byte {
	length := binary.BigEndian.AppendUint16(nil, uint16(len(tiff)+8))
	return slices.Concat(file[:2], []byte{0xff, markExif}, length, []byte("Exif\x00\x00"), tiff, file[2:])
}

func chunk(name string, body []byte) []byte {
	c := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name...), body...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

const afterPNGHeader = 33

// redCorner decodes a file, and gives its size and which corner is red.
func redCorner(t *testing.T, file []byte) (size image.Point, corner string) {
	t.Helper()
	m, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = m.Close() }()
	if m.Type() != gocv.MatTypeCV8UC3 {
		t.Fatalf("the type is %v", m.Type())
	}
	right, bottom := m.Cols()-3, m.Rows()-3
	for name, p := range map[string]image.Point{"NW": {2, 2}, "NE": {right, 2}, "SW": {2, bottom}, "SE": {right, bottom}} {
		if m.GetUCharAt(p.Y, 3*p.X+2) > 200 {
			corner += name
		}
	}
	return image.Pt(m.Cols(), m.Rows()), corner
}

func TestOrientation(t *testing.T) {
	photo := flagged(image.NewRGBA(small))
	j, p := asJPEG(t, photo), asPNG(t, photo)
	for orientation, want := range []string{"NW", "NW", "NE", "SE", "SW", "NW", "NE", "SE", "SW", "NW"} {
		wantSize := small.Max
		if orientation >= 5 && orientation <= 8 {
			wantSize = image.Pt(wantSize.Y, wantSize.X)
		}
		big, little := exif(binary.BigEndian, uint16(orientation)), exif(binary.LittleEndian, uint16(orientation))
		for i, file := range [][]byte{withExif(j, big), withExif(j, little), slices.Insert(slices.Clone(p), afterPNGHeader, chunk("eXIf", big)...)} {
			if size, corner := redCorner(t, file); size != wantSize || corner != want {
				t.Errorf("orientation %d, file %d: %v with red at %q, want %v and %q", orientation, i, size, corner, wantSize, want)
			}
		}
	}
}

func TestKindsOfFile(t *testing.T) {
	j := asJPEG(t, flagged(image.NewRGBA(small)))
	palette := color.Palette{color.Gray{Y: 128}, color.RGBA{R: 255, A: 255}}
	for name, tc := range map[string]struct {
		file   []byte
		corner string
	}{
		"grey JPEG":        {asJPEG(t, flagged(image.NewGray(small))), ""},
		"16-bit PNG":       {asPNG(t, flagged(image.NewNRGBA64(small))), "NW"},
		"paletted PNG":     {asPNG(t, flagged(image.NewPaletted(small, palette))), "NW"},
		"a video after it": {append(slices.Clone(j), "\x00\x00\x00\x18ftypmp42\xff\xd8"...), "NW"},
		"broken EXIF":      {withExif(j, []byte("MM\x00*\xff\xff\xff\xff")), "NW"},
		"a thumbnail":      {withExif(j, append(exif(binary.BigEndian, 1), j...)), "NW"},
	} {
		if size, corner := redCorner(t, tc.file); size != small.Max || corner != tc.corner {
			t.Errorf("%s: %v with red at %q", name, size, corner)
		}
	}
}

func TestBigPicturesAreReduced(t *testing.T) {
	photo := image.NewGray(image.Rect(0, 0, 3000, 2100))
	for _, file := range [][]byte{asJPEG(t, photo), asPNG(t, photo)} {
		if size, _ := redCorner(t, file); size != image.Pt(1500, 1050) {
			t.Errorf("came back as %v", size)
		}
	}
}

func TestRefusals(t *testing.T) {
	photo := flagged(image.NewRGBA(small))
	j, p := asJPEG(t, photo), asPNG(t, photo)
	frame, scan := bytes.Index(j, []byte{0xff, markBaseline}), bytes.Index(j, []byte{0xff, markScan})
	patched := func(file []byte, at int, with string) []byte {
		return slices.Concat(file[:at], []byte(with), file[at+len(with):])
	}
	pngSized := func(size string) []byte {
		return slices.Concat(p[:8], chunk("IHDR", append([]byte(size), p[24:29]...)), p[afterPNGHeader:])
	}
	// Progressive, 8000 by 6000, and with all of its colour kept.
	gathered := patched(patched(patched(j, frame+1, "\xc2"), frame+5, "\x17\x70\x1f\x40"), frame+11, "\x11")
	for name, tc := range map[string]struct {
		file []byte
		want error
		says string
	}{
		"empty":            {nil, ErrTruncated, "empty"},
		"text":             {[]byte("hello, world"), ErrFormat, "JPEG or PNG"},
		"HEIC":             {[]byte("\x00\x00\x00\x18ftypheic"), ErrFormat, "HEIC"},
		"WebP":             {[]byte("RIFF....WEBPVP8 "), ErrFormat, "WebP"},
		"12-bit JPEG":      {patched(j, frame+4, "\x0c"), ErrFormat, "ordinary JPEG"},
		"huge JPEG":        {patched(j, frame+5, "\x1f\x40\x1f\x40"), ErrTooLarge, "8000 by 8000"},
		"costly JPEG":      {gathered, ErrTooLarge, "too much memory"},
		"flat JPEG":        {patched(j, frame+5, "\x00\x00"), ErrTooSmall, "160 by 0"},
		"huge PNG":         {pngSized("\xff\xff\xff\xff\xff\xff\xff\xff"), ErrTooLarge, "50 megapixels"},
		"ribbon":           {pngSized("\x00\x00\x9c\x40\x00\x00\x00\x80"), ErrTooLarge, "40000 by 128"},
		"icon":             {asPNG(t, image.NewGray(image.Rect(0, 0, 1, 1))), ErrTooSmall, "1 by 1"},
		"flipped bits":     {patched(p, len(p)-30, "junk"), ErrDamaged, "damaged"},
		"too few rows":     {pngSized("\x00\x00\x00\xa0\x00\x00\x01\x00"), ErrDamaged, "damaged"},
		"no pixels":        {slices.Concat(j[:scan], j[len(j)-2:]), ErrDamaged, "damaged"},
		"two sizes":        {slices.Concat(j[:scan], j[frame:]), ErrDamaged, "damaged"},
		"a flood of scans": {slices.Concat(j[:scan], bytes.Repeat(j[scan:scan+14], maxScans), j[scan:]), ErrDamaged, "damaged"},
	} {
		if _, err := Decode(tc.file); !errors.Is(err, tc.want) || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, file := range [][]byte{withExif(j, append(exif(binary.BigEndian, 1), j...)), p} {
		for n := range file {
			if _, err := Decode(file[:n]); !errors.Is(err, ErrTruncated) {
				t.Fatalf("%d bytes of %d: got %v", n, len(file), err)
			}
		}
	}
}

// withGoodSums mends a PNG's checksums, so that the fuzzer's changes reach the decoder.
func withGoodSums(data []byte) []byte {
	rest, ok := bytes.CutPrefix(data, []byte(pngMagic))
	if !ok {
		return data
	}
	mended := []byte(pngMagic)
	for len(rest) >= 12 && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-12) {
		end := 8 + int(binary.BigEndian.Uint32(rest))
		mended, rest = append(mended, chunk(string(rest[4:8]), rest[8:end])...), rest[end+4:]
	}
	return append(mended, rest...)
}

func FuzzDecode(f *testing.F) {
	photo := flagged(image.NewRGBA(small))
	f.Add(withExif(asJPEG(f, photo), exif(binary.LittleEndian, 6)))
	f.Add(asPNG(f, photo))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(withGoodSums(data))
		if err != nil {
			return
		}
		defer func() { _ = m.Close() }()
		if m.Empty() || m.Type() != gocv.MatTypeCV8UC3 || !m.IsContinuous() || m.Total() > MaxPixels/3 {
			t.Errorf("decoded to %v of type %v", m.Size(), m.Type())
		}
	})
}
