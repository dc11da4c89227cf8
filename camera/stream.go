package camera

import (
	"bytes"
	"context"
	"image"
	_ "image/jpeg" // for the size of a frame
	_ "image/png"
	"time"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

const (
	// thumbnailSide is the least that a thumbnail's shorter side is shrunk to. A square of the board then keeps
	// enough pixels for one letter to differ from another.
	thumbnailSide = 200
	// maxShotPixels is the size of the largest picture that a stream may hold.
	maxShotPixels = 16 << 20
)

var errUnusable = message.New("camera.bad_pictures")

// epoch is what live cameras count their time from.
var epoch = time.Now()

// A Stream gives one picture after another. Every camera that is live is one.
type Stream interface {
	// Next waits for the next picture. Unlike a Capture's, it may have been taken just before the call.
	// Pictures that nobody waits for are dropped, unless they are a film's.
	Next(ctx context.Context) (Shot, error)
}

// A Shot is one picture of a stream.
type Shot struct {
	At time.Duration // when it was taken; only differences between a stream's shots have a meaning

	encoded Frame
	planes  []byte // instead of that: Y, then Cb and Cr at half the width and height
	size    image.Point
}

// ShotOf returns a frame as a picture of a stream.
func ShotOf(frame Frame, at time.Duration) Shot { return Shot{At: at, encoded: frame} }

// A Thumbnail is a small copy of a picture, for noticing change. It can be compared only with others of its stream.
type Thumbnail struct {
	Size image.Point
	Pix  []byte // row by row, three bytes of colour for each pixel
}

// Frame returns the whole picture.
func (s Shot) Frame() (Frame, error) {
	if s.planes == nil {
		return s.encoded, nil
	}
	planes, err := gocv.NewMatFromBytes(s.size.Y*3/2, s.size.X, gocv.MatTypeCV8UC1, s.planes)
	if err != nil {
		return Frame{}, err
	}
	defer planes.Close()
	picture := gocv.NewMat()
	defer picture.Close()
	gocv.CvtColor(planes, &picture, gocv.ColorYUVToBGRIYUV)
	jpeg, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, picture, []int{gocv.IMWriteJpegQuality, 95})
	if err != nil {
		return Frame{}, err
	}
	defer jpeg.Close()
	return Frame{Data: bytes.Clone(jpeg.GetBytes())}, nil
}

// Thumbnail returns the picture shrunk, at far less cost than decoding all of it.
func (s Shot) Thumbnail() (Thumbnail, error) {
	if s.planes != nil {
		return s.shrinkPlanes(), nil
	}
	size, err := pictureSize(s.encoded.Data)
	if err != nil {
		return Thumbnail{}, err
	}
	shrink := gocv.IMReadColor
	switch side := min(size.X, size.Y); {
	case side >= 8*thumbnailSide:
		shrink = gocv.IMReadReducedColor8
	case side >= 4*thumbnailSide:
		shrink = gocv.IMReadReducedColor4
	case side >= 2*thumbnailSide:
		shrink = gocv.IMReadReducedColor2
	}
	small, err := gocv.IMDecode(s.encoded.Data, shrink)
	if err != nil {
		return Thumbnail{}, errUnusable
	}
	defer small.Close()
	if small.Empty() {
		return Thumbnail{}, errUnusable
	}
	return Thumbnail{Size: image.Pt(small.Cols(), small.Rows()), Pix: small.ToBytes()}, nil
}

// pictureSize refuses what OpenCV would answer with an exception.
func pictureSize(data []byte) (image.Point, error) {
	const least = 16
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || min(config.Width, config.Height) < least || config.Width > maxShotPixels/config.Height {
		return image.Point{}, errUnusable
	}
	return image.Pt(config.Width, config.Height), nil
}

// shrinkPlanes averages four pixels of each block for its brightness, and takes the colour of its middle.
func (s Shot) shrinkPlanes() Thumbnail {
	width, area := s.size.X, s.size.X*s.size.Y
	step := max(1, min(s.size.X, s.size.Y)/thumbnailSide)
	half := step / 2
	small := Thumbnail{Size: s.size.Div(step)}
	small.Pix = make([]byte, 0, 3*small.Size.X*small.Size.Y)
	for row := range small.Size.Y {
		upper, lower := s.planes[row*step*width:], s.planes[(row*step+half)*width:]
		blue := s.planes[area+(row*step+half)/2*(width/2):]
		red := blue[area/4:]
		for x := 0; x < small.Size.X*step; x += step {
			sum := int(upper[x]) + int(upper[x+half]) + int(lower[x]) + int(lower[x+half])
			small.Pix = append(small.Pix, byte(sum/4), blue[(x+half)/2], red[(x+half)/2])
		}
	}
	return small
}
