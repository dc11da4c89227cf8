// Package sim is a drawn Scrabble table under a pretend camera, with pretend
// players, for the demo and for tests. It is pure Go, and a scene with the same
// seed always gives the same photo.
package sim

import (
	"bytes"
	"image"
	"image/jpeg"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
)

// A Scene is everything that one photo shows. Start from NewScene, and copy a
// scene to vary it. Lengths on the table are in squares.
type Scene struct {
	Set    *board.TileSet
	Layout *board.Layout
	Style  Style
	Board  board.Board // a blank is drawn blank, whatever it stands for
	Rack   board.Rack  // lies beside the board's last row
	Nudges []Nudge

	Pose Pose
	Size image.Point // of the photo, in pixels

	Light  float64 // 1 is a well-lit room, 0.4 a dim one, and 0.02 too dark to read
	Lamp   bool    // a warm lamp shines from beside A1
	Shadow *Spot   // hard-edged
	Glare  *Spot   // burnt out to white within its radius
	Hand   *Hand
	Blur   float64 // the radius of the blur, in squares; 0.3 is unreadable
	Noise  float64 // the sensor's, in grey levels
	Seed   uint64  // of the noise
}

// A Nudge is a tile that has been knocked off the middle of its square.
type Nudge struct {
	Square      board.Square
	Right, Down float64
	Turn        float64 // degrees clockwise
}

// A Spot is a round patch of the board.
type Spot struct {
	Centre board.Square
	Radius float64
}

// A Hand reaches in from beyond the last row.
type Hand struct {
	Over   board.Square // under the palm
	Sleeve bool         // the cuff comes down over the hand
}

// NewScene is an empty classic board in good light, under a camera that is a
// little askew, as any real one is.
func NewScene(set *board.TileSet) Scene {
	return Scene{
		Set: set, Layout: board.Standard(), Style: Classic,
		Pose: Pose{Turn: 2, Tilt: 10, Fill: .74, Down: -.8}, Size: image.Pt(1152, 864),
		Light: 1, Noise: 2,
	}
}

// With is the scene with a play laid on the board.
func (s Scene) With(play board.Play) Scene {
	s.Board = *s.Board.With(play)
	return s
}

// At is the place in the photo, in pixels, of a point on the board: (0, 0) is
// the outer corner of A1, and (15, 15) that of O15.
func (s Scene) At(x, y float64) (px, py float64) {
	p := newOptics(s.Pose, s.Size).toPhoto(point{x, y})
	return p.x, p.y
}

// Draw renders the scene as its camera would see it.
func (s Scene) Draw() *image.RGBA {
	lens := newOptics(s.Pose, s.Size)
	photo := s.expose(s.tabletop(lens), lens)
	blur(photo, int(s.Blur*lens.pitch()+.5))
	addNoise(photo, s.Noise, s.Seed)
	return photo
}

// Frame is the photo as a camera delivers it.
func (s Scene) Frame() camera.Frame {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, s.Draw(), &jpeg.Options{Quality: 88}); err != nil {
		panic("sim: the scene's size is beyond JPEG: " + err.Error())
	}
	return camera.Frame{Data: file.Bytes()}
}
