package display

import (
	_ "embed"
	"encoding/hex"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

//go:generate fonts/generate.sh

var (
	//go:embed fonts/5x8.hex
	cellGlyphs string
	//go:embed fonts/6x10.hex
	smallGlyphs string
	//go:embed fonts/10x20.hex
	largeGlyphs string

	cellFont  = sync.OnceValue(func() *font { return parseFont(cellGlyphs, 5, 8) })
	smallFont = sync.OnceValue(func() *font { return parseFont(smallGlyphs+squareDots, 6, 10) })
	largeFont = sync.OnceValue(func() *font { return parseFont(largeGlyphs, 10, 20) })
)

// squareDots replace the small font's full stop and colon, which look like plus signs.
const squareDots = "002E:00000000000030300000 003A:00003030000030300000"

// A font has glyphs of one size. Each is its rows from the top, padded to whole
// bytes, with the leftmost pixel in the highest bit.
type font struct {
	width, height int
	glyphs        map[rune][]byte
}

func parseFont(lines string, width, height int) *font {
	f := &font{width, height, map[rune][]byte{}}
	for line := range strings.FieldsSeq(lines) {
		code, rows, _ := strings.Cut(line, ":")
		r, _ := strconv.ParseInt(code, 16, 32)
		f.glyphs[rune(r)], _ = hex.DecodeString(rows)
	}
	return f
}

// glyph falls back on the letter without its accent, and then on a mark.
func (f *font) glyph(r rune) []byte {
	if g := f.glyphs[r]; g != nil {
		return g
	}
	if g := f.glyphs[unaccented(r)]; g != nil {
		return g
	}
	if g := cellFont().glyphs[r]; g != nil && f == smallFont() {
		return append(append([]byte{0}, g...), 0)
	}
	return f.glyphs['\uFFFD']
}

func unaccented(r rune) rune { return []rune(norm.NFD.String(string(r)))[0] }

func (f *font) inked(glyph []byte, x, y int) bool {
	return glyph[y*((f.width+7)/8)+x/8]&(0x80>>(x%8)) != 0
}
