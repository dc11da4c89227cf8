package vision

import (
	"image"
	"image/color"
	"math"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/vision/internal/grid"
)

const (
	squarePixels = 48 // pixels across a square
	boardPixels  = (board.Size + 2) * squarePixels
)

// A point is a place on the board, or a distance, in squares from its top left corner.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// turned is the distance after so many quarter turns clockwise.
func (p point) turned(quarters int) point {
	for range quarters & 3 {
		p = point{-p.y, p.x}
	}
	return p
}

var middle = centreOf(board.Centre)

func centreOf(s board.Square) point { return point{float64(s.Column()) + .5, float64(s.Row()) + .5} }

// neighbours are the squares beside, above and below one.
func neighbours(s board.Square) []board.Square {
	next := make([]board.Square, 0, 4)
	for _, d := range [...]board.Direction{board.Across, board.Down} {
		for _, n := range [...]int{-1, 1} {
			if other, ok := s.Step(d, n); ok {
				next = append(next, other)
			}
		}
	}
	return next
}

// turnedSquare is where a square lies after the board has made so many quarter turns clockwise.
func turnedSquare(s board.Square, quarters int) board.Square {
	for range quarters & 3 {
		s = board.At(s.Column(), board.Size-1-s.Row())
	}
	return s
}

// rectified is the board as seen from straight above, with a square of margin.
type rectified struct {
	grid *grid.Grid
	bgr  []byte
}

func rectify(photo gocv.Mat, g *grid.Grid) *rectified {
	bgr := g.Rectify(photo, squarePixels, squarePixels)
	if bgr == nil {
		bgr = make([]byte, boardPixels*boardPixels*3)
	}
	return &rectified{g, bgr}
}

// turned is the image of a board that lies so many quarter turns clockwise askew, put upright.
func (p *rectified) turned(quarters int) *rectified {
	upright := gocv.NewMat()
	defer closeMat(&upright)
	p.cut(window{middle, board.Size + 2, quarters}, image.Pt(boardPixels, boardPixels), &upright)
	return &rectified{p.grid.Turned(quarters), upright.ToBytes()}
}

// mat shares the image's memory. The caller closes it.
func (p *rectified) mat() gocv.Mat {
	m, _ := gocv.NewMatFromBytes(boardPixels, boardPixels, gocv.MatTypeCV8UC3, p.bgr) // fails only for no bytes
	return m
}

// A window is a square part of the rectified image.
type window struct {
	centre point
	span   float64 // squares across
	turn   int     // quarter turns clockwise by which its contents lie askew
}

// cut draws a window upright, at a size in pixels.
func (p *rectified) cut(w window, pixels image.Point, out *gocv.Mat) {
	source := p.mat()
	defer closeMat(&source)
	step := w.span * squarePixels / float64(pixels.X)
	across, down := point{step, 0}.turned(w.turn), point{0, step}.turned(w.turn)
	first := w.centre.plus(point{1, 1}).times(squarePixels).minus(point{.5, .5}).
		minus(across.times(float64(pixels.X-1) / 2).plus(down.times(float64(pixels.Y-1) / 2)))
	move := gocv.NewMatWithSize(2, 3, gocv.MatTypeCV64F)
	defer closeMat(&move)
	for i, v := range [...]float64{across.x, down.x, first.x, across.y, down.y, first.y} {
		move.SetDoubleAt(i/3, i%3, v)
	}
	const inverseMap = 16 // OpenCV's WARP_INVERSE_MAP, which gocv does not name
	gocv.WarpAffineWithParams(source, out, move, pixels,
		gocv.InterpolationLinear|inverseMap, gocv.BorderReplicate, color.RGBA{})
}

// grey is a window's brightness, row by row.
func (p *rectified) grey(w window, pixels int) []byte {
	cut := gocv.NewMat()
	defer closeMat(&cut)
	p.cut(w, image.Pt(pixels, pixels), &cut)
	gocv.CvtColor(cut, &cut, gocv.ColorBGRToGray)
	return cut.ToBytes()
}

// at is the blue, green and red at a point, or at the nearest one in the image.
func (p *rectified) at(where point) []byte {
	pixel := func(v float64) int { return min(max(int((v+1)*squarePixels), 0), boardPixels-1) }
	return p.bgr[3*(pixel(where.y)*boardPixels+pixel(where.x)):][:3]
}
