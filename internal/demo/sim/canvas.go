package sim

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// texels is the number of a canvas's pixels to a square.
const texels = 56

// canvas is a flat picture that is drawn on in squares. Its origin is (0, 0),
// so its bounds may be negative.
type canvas struct{ *image.RGBA }

func newCanvas(from, to point) canvas { return canvas{image.NewRGBA(texelsOf(from, to))} }

func texelsOf(from, to point) image.Rectangle {
	return image.Rect(int(math.Floor(from.x*texels)), int(math.Floor(from.y*texels)),
		int(math.Ceil(to.x*texels)), int(math.Ceil(to.y*texels)))
}

// shape is a figure within reach of its centre, given by the distance to its
// outline, which is negative inside.
type shape struct {
	centre, reach point
	distance      func(fromCentre point) float64
}

// slab is a rectangle with round corners, turned by a heading.
func slab(centre, size point, corner float64, turn point) shape {
	half, back := size.times(.5), point{turn.x, -turn.y}
	cos, sin := math.Abs(turn.x), math.Abs(turn.y)
	return shape{centre, point{half.x*cos + half.y*sin, half.x*sin + half.y*cos}, func(p point) float64 {
		p = p.turned(back)
		x, y := math.Abs(p.x)-half.x+corner, math.Abs(p.y)-half.y+corner
		if x > 0 && y > 0 {
			return point{x, y}.length() - corner
		}
		return max(x, y) - corner
	}}
}

func square(centre point, side, corner float64) shape {
	return slab(centre, point{side, side}, corner, heading(0))
}

func star(centre point, radius float64) shape {
	const wedge = 2 * math.Pi / 5
	return shape{centre, point{radius, radius}, func(p point) float64 {
		angle := math.Abs(math.Remainder(math.Atan2(p.x, -p.y), wedge))
		return p.length()*math.Cos(angle-wedge) - radius*math.Cos(wedge)
	}}
}

func (c canvas) fill(s shape, ink color.RGBA) { c.wash(s, ink, 1./texels, 1) }

// wash lays a colour over a shape, fading out across an edge of some width.
func (c canvas) wash(s shape, ink color.RGBA, edge, opacity float64) {
	reach := s.reach.plus(point{edge, edge})
	area := texelsOf(s.centre.minus(reach), s.centre.plus(reach)).Intersect(c.Rect)
	channels := [4]float64{float64(ink.R), float64(ink.G), float64(ink.B), 255}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := point{float64(x) + .5, float64(y) + .5}.times(1. / texels)
			cover := opacity * unit(.5-s.distance(p.minus(s.centre))/edge)
			if cover == 0 {
				continue
			}
			pixel := c.Pix[c.PixOffset(x, y):][:4]
			for i, v := range channels {
				pixel[i] = uint8(float64(pixel[i]) + cover*(v-float64(pixel[i])) + .5)
			}
		}
	}
}

// unit clamps v between 0 and 1.
func unit(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

var boldFont, mediumFont = fontOf(gobold.TTF), fontOf(gomedium.TTF)

func fontOf(file []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(file)
		if err != nil {
			panic("sim: a built-in font is damaged: " + err.Error())
		}
		return f
	})
}

// lettering is a way to write: capitals of a height, made smaller if a text
// would be wider than room.
type lettering struct {
	font         *opentype.Font
	height, room float64
	ink          color.RGBA
}

func (l lettering) face() font.Face {
	const capitalsToEm = .72
	face, _ := opentype.NewFace(l.font, &opentype.FaceOptions{Size: l.height * texels / capitalsToEm, DPI: 72}) // never fails
	return face
}

// write centres a text on a point.
func (c canvas) write(text string, centre point, l lettering) {
	const fixedToSquare = 64 * texels
	face := l.face()
	width := float64(font.MeasureString(face, text)) / fixedToSquare
	if width > l.room {
		l.height, width = l.height*l.room/width, l.room
		face = l.face()
	}
	dot := centre.plus(point{-width / 2, l.height / 2}).times(fixedToSquare)
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(l.ink), Face: face, Dot: fixed.Point26_6{X: fixed.Int26_6(dot.x), Y: fixed.Int26_6(dot.y)}}
	pen.DrawString(text)
}

// sample is the colour at a point, with its opacity last and multiplied in.
func (c canvas) sample(p point) (rgba [4]float64) {
	x, y := p.x*texels-.5-float64(c.Rect.Min.X), p.y*texels-.5-float64(c.Rect.Min.Y)
	if x < 0 || y < 0 || x >= float64(c.Rect.Dx()-1) || y >= float64(c.Rect.Dy()-1) {
		return rgba
	}
	col, row := int(x), int(y)
	right, down := int((x-float64(col))*256), int((y-float64(row))*256)
	upper := c.Pix[row*c.Stride+4*col:][:8]
	lower := c.Pix[(row+1)*c.Stride+4*col:][:8]
	for i := range rgba {
		top := int(upper[i])*(256-right) + int(upper[i+4])*right
		bottom := int(lower[i])*(256-right) + int(lower[i+4])*right
		rgba[i] = float64(top*(256-down)+bottom*down) / (256 * 256)
	}
	return rgba
}
