package vision

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/otiai10/gosseract/v2"
	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/vision/internal/native"
)

const (
	ocrPixels = 56  // across a tile's face
	ocrSpan   = .86 // the same, in squares
	ocrMargin = 12
	// maxLanguages bounds Tesseract's memory where many languages are installed.
	maxLanguages = 3
)

// ocr is Tesseract. Without language data its client is nil, and it has no opinions.
type ocr struct {
	client   *gosseract.Client
	alphabet *alphabet
}

func newOCR(letters *alphabet) *ocr {
	o := &ocr{client: gosseract.NewClient(), alphabet: letters}
	var allowed strings.Builder
	for _, l := range letters.letters {
		allowed.WriteString(l.text + unaccented(l.text))
	}
	if letters.unknown > 0 {
		o.client.Languages = languages()
	}
	// As variables, these outlast Tesseract's lazy start; the setters' effects do not.
	o.client.Variables = map[gosseract.SettableVariable]string{
		"tessedit_pageseg_mode": "6", "tessedit_do_invert": "0",
		gosseract.TESSEDIT_CHAR_WHITELIST: allowed.String(), gosseract.DEBUG_FILE: "/dev/null",
	}
	if _, err := o.text(slices.Repeat([]byte{255}, ocrMargin*ocrMargin), ocrMargin); err != nil {
		o.close()
	}
	return o
}

// languages is English and what else is installed: whoever plays with other letters can add their language.
func languages() []string {
	installed, _ := gosseract.GetAvailableLanguages() // with none, starting fails and says so
	others := slices.DeleteFunc(installed, func(name string) bool { return name == "eng" || name == "osd" })
	return append(others[:min(len(others), maxLanguages-1)], "eng")
}

func (o *ocr) close() {
	if o.client != nil {
		_ = o.client.Close() // never fails
		o.client = nil
	}
}

// text reads a square grey picture.
func (o *ocr) text(grey []byte, side int) (text string, err error) {
	pgm := append(fmt.Appendf(nil, "P5 %d %d 255\n", side, side), grey...)
	native.Serially(func() {
		if err = o.client.SetImageFromBytes(pgm); err == nil {
			text, err = o.client.Text()
		}
	})
	return strings.TrimSpace(text), err
}

// weigh favours the letters that Tesseract may have read on a square, and returns them. It is wrong on
// hard tiles too often to count for much, except on letters that the networks lack.
func (o *ocr) weigh(a *analysis, s board.Square, reading *board.Reading) (recognised []board.Tile) {
	if o.client == nil {
		return nil
	}
	page, ok := letterAlone(a.image.grey(a.windowOn(s, ocrSpan), ocrPixels))
	if !ok {
		return nil
	}
	text, err := o.text(page, ocrPixels+2*ocrMargin)
	if err != nil || text == "" {
		return nil
	}
	// Tesseract drops letters from a tile of several.
	part := !slices.ContainsFunc(o.alphabet.letters, func(l letter) bool { return l.text == text })
	for i, l := range o.alphabet.letters {
		var odds float64
		switch unknown := l.tileOutput < 0; {
		case unknown && l.text == text:
			odds = ocrUnknown
		case unknown && (unaccented(l.text) == text || part && strings.Contains(l.text, text)):
			odds = ocrNearMiss
		case unaccented(l.text) == text || l.text == text:
			odds = ocrKnown // English has no accents, so an A says nothing against an Ä
		default:
			continue
		}
		scale(reading, board.Tile(i+1), odds)
		recognised = append(recognised, board.Tile(i+1))
	}
	return recognised
}

// letterAlone redraws a tile's letter black on white, without the value in its
// corner or the edges of its neighbours. It is not ok if there is no letter.
func letterAlone(grey []byte) (page []byte, ok bool) {
	face, _ := gocv.NewMatFromBytes(ocrPixels, ocrPixels, gocv.MatTypeCV8U, grey) // fails only for no bytes
	ink, labels, stats, centres := gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat()
	for _, m := range []*gocv.Mat{&face, &ink, &labels, &stats, &centres} {
		defer closeMat(m)
	}
	gocv.Threshold(face, &ink, 0, 255, gocv.ThresholdBinary|gocv.ThresholdOtsu)
	if gocv.CountNonZero(ink) > len(grey)/2 { // ink is what there is less of
		gocv.BitwiseNot(ink, &ink)
	}
	keep := make([]bool, gocv.ConnectedComponentsWithStats(ink, &labels, &stats, &centres))
	for n := 1; n < len(keep); n++ {
		stat := func(i int) int { return int(stats.GetIntAt(n, i)) }
		keep[n] = partOfLetter(image.Rect(stat(0), stat(1), stat(0)+stat(2), stat(1)+stat(3)))
	}
	const side = ocrPixels + 2*ocrMargin
	page = slices.Repeat([]byte{255}, side*side)
	for i := range grey {
		if row, column := i/ocrPixels, i%ocrPixels; keep[labels.GetIntAt(row, column)] {
			page[(row+ocrMargin)*side+column+ocrMargin], ok = 0, true
		}
	}
	return page, ok
}

// partOfLetter reports whether a blot of ink is a letter, or an accent above one.
func partOfLetter(box image.Rectangle) bool {
	centre := box.Min.Add(box.Max).Div(2)
	inner := image.Rect(0, 0, ocrPixels, ocrPixels).Inset(ocrPixels / 8)
	tall := box.Dy() > ocrPixels/4 && box.Dy() < ocrPixels && centre.In(inner) && box.Min.Y < ocrPixels/2
	accent := box.Max.Y < ocrPixels/3 && box.Min.X > ocrPixels/5 && box.Max.X < ocrPixels*4/5
	return tall || accent
}
