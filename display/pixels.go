package display

import (
	"image"
	"image/color"
	"strconv"
	"strings"
)

// The OLED's size, and the small font's.
const (
	width, height        = 128, 64
	charWidth, rowHeight = 6, 10
)

const scoresHeight = 44

// A bitmap is in the OLED's own order: a byte is eight pixels of a column, bit 0 on top.
type bitmap [height / 8][width]byte

// Image returns the screen as an OLED shows it: the first page, if it has several.
func (s Screen) Image() *image.Gray {
	b := s.pixels(0)
	img := image.NewGray(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if b[y/8][x]>>(y%8)&1 != 0 {
				img.SetGray(x, y, color.Gray{Y: 255})
			}
		}
	}
	return img
}

// flip inverts a rectangle. All drawing is made of this, so text on a lit box is dark.
func (b *bitmap) flip(x, y, w, h int) {
	for row := max(y, 0); row < min(y+h, height); row++ {
		for column := max(x, 0); column < min(x+w, width); column++ {
			b[row/8][column] ^= 1 << (row % 8)
		}
	}
}

// A pen is a font, stretched.
type pen struct {
	font       *font
	advance    int
	wide, tall int
	top        int // rows at the top of the glyphs to leave out
}

func small() pen { return pen{smallFont(), charWidth, 1, 1, 0} }
func large() pen { return pen{largeFont(), 10, 1, 1, 0} }

// figures are the large font's digits, set close and with nothing above them.
func figures(wide, tall int) pen { return pen{largeFont(), 9, wide, tall, 3} }

func (p pen) measure(text string) int { return length(text) * p.advance * p.wide }

func (b *bitmap) write(p pen, x, y int, text string) {
	for _, r := range text {
		glyph := p.font.glyph(r)
		for row := p.top; row < p.font.height; row++ {
			for column := range p.font.width {
				if p.font.inked(glyph, column, row) {
					b.flip(x+column*p.wide, y+(row-p.top)*p.tall, p.wide, p.tall)
				}
			}
		}
		x += p.advance * p.wide
	}
}

// centre writes text in the middle of a column, with the first pen that fits.
func (b *bitmap) centre(x, y, w int, text string, pens ...pen) {
	for _, p := range pens {
		if p.measure(text) <= w-2 {
			b.write(p, x+(w-p.measure(text))/2, y, text)
			return
		}
	}
	text = shorten(text, w/charWidth)
	b.write(small(), x+(w+1-small().measure(text))/2, y, text)
}

// pixels draws the nth page of the screen, going round.
func (s Screen) pixels(n int) *bitmap {
	s = s.tidy()
	if s.Large && len(s.QR) == 0 {
		return s.largePixels(n)
	}
	b := new(bitmap)
	left := 0
	if len(s.QR) > 0 {
		left = b.drawQR(s)
		s.Scores, s.Lines = nil, wrap(strings.Join(s.Lines, "\n"), (width-left)/charWidth)
	}
	w, y := width-left, 0
	if s.Title != "" {
		b.write(small(), left, 0, shorten(s.Title, w/charWidth))
		b.flip(left, rowHeight, w, 1)
		y = rowHeight + 2
	}
	if len(s.Scores) > 0 {
		y = b.drawScores(s.Scores, y)
	}
	if big := printable(s.Big); large().measure(big) > w {
		s.Lines = append(wrap(big, w/charWidth), s.Lines...)
	} else if big != "" {
		b.write(large(), left+(w-large().measure(big))/2, y, big)
		y += 19
	}

	rows := (height - y) / rowHeight
	menu := len(s.Scores)+len(s.Big)+len(s.Lines) == 0
	keys, _ := page(arrangeKeys(s.Keys, w, rows-len(s.Lines), menu), max(1, rows-min(len(s.Lines), 1)), n)
	keysTop := height - len(keys)*rowHeight
	if menu {
		keysTop = min(keysTop, y+2)
	}
	for i, row := range keys {
		for _, key := range row {
			b.drawKey(key, left, keysTop+i*rowHeight)
		}
	}
	lines, pages := page(s.Lines, rows-len(keys), n)
	for i, line := range lines {
		if len(s.Scores) > 0 || s.Big != "" && left == 0 {
			b.centre(0, y+i*rowHeight, width, line)
		} else {
			b.write(small(), left, y+i*rowHeight, line)
		}
	}
	if left == 0 {
		b.drawScrollBar(y, (rows-len(keys))*rowHeight, n, pages)
	}
	return b
}

// drawScrollBar shows which of several pages the nth is, beside the span of rows from y.
func (b *bitmap) drawScrollBar(y, span, n, pages int) {
	if pages > 1 {
		b.flip(width-2, y+n%pages*span/pages, 2, max(1, span/pages))
	}
}

// drawQR draws the code dark on light at the left, and returns where text may start.
func (b *bitmap) drawQR(s Screen) int {
	scale := max(1, (height-6)/len(s.QR))
	margin := (height - scale*len(s.QR)) / 2
	b.flip(0, 0, height, height)
	for y := range s.QR {
		for x := range s.QR {
			if s.dark(x, y) {
				b.flip(margin+x*scale, margin+y*scale, scale, scale)
			}
		}
	}
	return height + 3
}

// drawScores gives each player a column, and returns where they end.
func (b *bitmap) drawScores(scores []Score, y int) int {
	w := width / len(scores)
	wide := 1 // the same for all, with room for three digits
	if figures(2, 1).measure("000") < w {
		wide = 2
	}
	for i, score := range scores {
		x := i * w
		if score.Turn {
			b.flip(x, y, w, rowHeight+1)
		}
		b.centre(x, y+1, w, score.Name)
		if points := strconv.Itoa(score.Points); score.Clock == "" {
			b.centre(x, y+13, w, points, figures(wide, 2), figures(1, 2))
		} else {
			b.centre(x, y+13, w, points, figures(wide, 1), figures(1, 1))
			b.centre(x, y+29, w, printable(score.Clock), figures(1, 1))
		}
		if i > 0 {
			b.flip(x-1, y+13, 1, 28)
		}
	}
	return y + scoresHeight
}

// A keyLabel is a key and what it does, placed in its row.
type keyLabel struct {
	x          int
	name, does string
}

// gap is the space after the key. A keypad full of tiles has room for little.
func (k keyLabel) gap() int { return 1 + min(length(k.does)/4, 1) }

func (k keyLabel) width() int { return length(k.name+k.does)*charWidth + k.gap() }

func (b *bitmap) drawKey(k keyLabel, left, y int) {
	box := length(k.name)*charWidth + 1
	b.flip(left+k.x, y, box, rowHeight-1)
	b.write(small(), left+k.x+1, y, k.name)
	b.write(small(), left+k.x+box+k.gap(), y, k.does)
}

// arrangeKeys makes a list of a menu and two neat columns of other keys, if
// there are rows to spare, and otherwise sets them as close as they can be read.
func arrangeKeys(keys []string, w, spare int, menu bool) [][]keyLabel {
	flow := func(tab int) (rows [][]keyLabel) {
		x := w
		for _, key := range keys {
			name, does, _ := strings.Cut(shorten(key, w/charWidth), " ")
			k := keyLabel{(x + tab - 1) / tab * tab, name, does}
			if k.x+k.width() > w {
				rows, k.x = append(rows, nil), 0
			}
			rows[len(rows)-1] = append(rows[len(rows)-1], k)
			x = k.x + k.width() + 5
		}
		return rows
	}
	if menu && len(keys) <= spare {
		return flow(width)
	}
	tight := flow(1)
	if neat := flow(width / 2); len(neat) <= len(tight) || len(tight) > 1 && len(neat) <= spare {
		return neat
	}
	return tight
}
