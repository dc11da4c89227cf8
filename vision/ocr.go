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

// secondOpinions weighs this game's font and Tesseract into the most doubtful letters.
func (r *Reader) secondOpinions(view *View, known *board.Board, examples *font, most int) {
	l := view.look
	doubt := func(s board.Square) float64 {
		reading := &view.Sight.Squares[s]
		read, p := reading.Best()
		switch {
		case l.squares[s].tile() < .5, known[s] != board.Empty && read == known[s].OnRack():
			return 0
		case examples.misleads(read):
			return 1
		case l.squares[s].kind[lettered] < 1-sure:
			return 0
		}
		return 1 - float64(p)/l.squares[s].tile()
	}
	for _, s := range mostDoubtful(doubt, known, most) {
		examples.weigh(view, s)
		if doubt(s) > 1-sure && view.Sight.Squares[s].Blank < .1 { // Tesseract finds a letter in any mark
			r.ocr.weigh(l, s, &view.Sight.Squares[s])
		}
	}
}

// ocr is Tesseract. Without language data its client is nil, and it has no opinions.
type ocr struct {
	client   *gosseract.Client
	alphabet *alphabet
}

func newOCR(letters *alphabet) *ocr {
	o := &ocr{client: gosseract.NewClient(), alphabet: letters}
	var allowed strings.Builder
	for _, text := range letters.texts {
		allowed.WriteString(text + unaccented(text))
	}
	if letters.foreign > 0 {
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

// weigh favours the letter that Tesseract reads on a square. It is wrong on
// hard tiles too often to outweigh the network, except on letters that the network lacks.
func (o *ocr) weigh(l *look, s board.Square, reading *board.Reading) {
	const secondOpinion, onlyOpinion, nearMiss = 3, 60, 10
	if o.client == nil {
		return
	}
	page, ok := letterAlone(l.plate.grey(l.windowOn(s, ocrSpan), ocrPixels))
	if !ok {
		return
	}
	text, err := o.text(page, ocrPixels+2*ocrMargin)
	if err != nil || text == "" {
		return
	}
	part := !slices.Contains(o.alphabet.texts, text) // Tesseract drops letters from a tile of several
	for t, letter := range o.alphabet.texts {
		switch foreign := o.alphabet.output[t] < 0; {
		case foreign && letter == text:
			scale(reading, board.Tile(t), onlyOpinion)
		case foreign && (unaccented(letter) == text || part && strings.Contains(letter, text)):
			scale(reading, board.Tile(t), nearMiss)
		case unaccented(letter) == text || letter == text:
			// English has no accents, so an A says nothing against an Ä.
			scale(reading, board.Tile(t), secondOpinion)
		}
	}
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
