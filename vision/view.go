package vision

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"runtime"

	"gocv.io/x/gocv"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	photoSquares = board.Size + 1
	photoSide    = photoSquares * squarePixels
	photoQuality = 80
)

// A View is one photo, read. It holds only Go memory, about 2 MB, and does not change.
type View struct {
	Sight board.Sight

	// Brightness is that of the board, from 0 for black to 1 for white.
	Brightness float64
	// Sharpness runs from 0 for a smear to 1 for crisp edges.
	Sharpness float64
	// SquarePixels is the side of the centre square in the picture that was read.
	SquarePixels float64
	// Margin is the least distance, in squares, from the grid's edge to the picture's. Below 0, the edge is
	// out of frame. Squares are lost only below about -0.25, which the flaw [board.Cropped] reports.
	Margin float64
	// Bounds are the left, top, right and bottom of the box around the grid, as fractions of the upright picture.
	Bounds [4]float64

	set      *board.TileSet
	analysis *analysis
}

func (r *Reader) newView(a *analysis) *View {
	v := &View{SquarePixels: a.image.grid.Pitch(), Margin: a.image.grid.Margin(), set: r.set, analysis: a}
	v.Bounds = a.image.grid.Bounds()
	v.Brightness, v.Sharpness = a.image.measure()
	return v
}

// Board returns the likeliest reading of every square. Blanks have no letter,
// and a square that cannot be seen is empty.
func (v *View) Board() *board.Board {
	var tiles board.Board
	for s := range tiles {
		reading := &v.Sight.Squares[s]
		if reading.Empty+reading.Hidden < .5 {
			tile := *reading
			tile.Empty = 0
			tiles[s], _ = tile.Best()
		}
	}
	return &tiles
}

// bare reports whether the view plainly shows an empty board.
func (v *View) bare() bool { return v.Sight.Flaw == board.Clear && v.Board().Count() == 0 }

// straightened is the picture that Photo encodes, centred on the tiles' faces. It shares the view's memory.
// The caller closes it.
func (v *View) straightened() gocv.Mat {
	whole := v.analysis.image.mat()
	defer closeMat(&whole)
	edge := func(shift float64) int { return int(clamp(shift+.5, 0, 1) * squarePixels) }
	corner := image.Pt(edge(v.analysis.parallax.shift.x), edge(v.analysis.parallax.shift.y))
	return whole.Region(image.Rect(0, 0, photoSide, photoSide).Add(corner))
}

// Photo returns a JPEG of the board, straightened and upright. It is 16 squares
// across: the grid, and half a square of margin on each side.
func (v *View) Photo() []byte {
	if v.analysis == nil {
		return nil
	}
	photo := v.straightened()
	defer closeMat(&photo)
	defer runtime.KeepAlive(v)
	encoded, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, photo, []int{gocv.IMWriteJpegQuality, photoQuality})
	if err != nil {
		return nil
	}
	defer encoded.Close()
	return bytes.Clone(encoded.GetBytes())
}

// Annotated returns the same JPEG as [View.Photo], with each reading written on
// its square: green if sure, orange if doubtful, and a red cross if hidden.
func (v *View) Annotated() []byte {
	if v.analysis == nil {
		return nil
	}
	photo := v.straightened()
	defer closeMat(&photo)
	rgba := gocv.NewMat()
	defer closeMat(&rgba)
	gocv.CvtColor(photo, &rgba, gocv.ColorBGRToRGBA)
	page := &image.RGBA{Pix: rgba.ToBytes(), Stride: 4 * photoSide, Rect: image.Rect(0, 0, photoSide, photoSide)}
	// None of these can fail: the font is embedded, and the picture is written to memory.
	typeface, _ := opentype.Parse(gobold.TTF)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: squarePixels / 3, DPI: 72})
	for s, tile := range v.Board() {
		if text, shade := v.label(&v.Sight.Squares[s], tile); text != "" {
			drawLabel(page, face, board.Square(s), text, shade)
		}
	}
	var out bytes.Buffer
	_ = jpeg.Encode(&out, page, &jpeg.Options{Quality: 90})
	return out.Bytes()
}

func (v *View) label(reading *board.Reading, tile board.Tile) (string, color.Color) {
	const clear = .9
	green, orange, red := color.RGBA{0, 120, 50, 255}, color.RGBA{220, 110, 0, 255}, color.RGBA{200, 0, 30, 255}
	switch {
	case reading.Hidden > .5:
		return "×", red
	case reading.Of(tile) >= clear:
		return v.set.Text(tile), green
	case tile == board.Empty:
		return "·", orange
	}
	return v.set.Text(tile), orange
}

// drawLabel frames a square and writes in its corner, leaving the letter to be seen.
func drawLabel(page *image.RGBA, face xfont.Face, s board.Square, text string, shade color.Color) {
	const height, pad = squarePixels / 3, 2
	corner := image.Pt(s.Column(), s.Row()).Mul(squarePixels).Add(image.Pt(squarePixels/2, squarePixels/2))
	last := squarePixels - 1
	for _, box := range [...]image.Rectangle{
		image.Rect(0, 0, squarePixels, 1), image.Rect(0, last, squarePixels, squarePixels),
		image.Rect(0, 0, 1, squarePixels), image.Rect(last, 0, squarePixels, squarePixels),
		image.Rect(0, 0, xfont.MeasureString(face, text).Ceil()+2*pad, height),
	} {
		draw.Draw(page, box.Add(corner), image.NewUniform(shade), image.Point{}, draw.Src)
	}
	pen := xfont.Drawer{Dst: page, Src: image.White, Face: face, Dot: fixed.P(corner.X+pad, corner.Y+height-pad)}
	pen.DrawString(text)
}
