package demo

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"os"
	"strings"

	"golang.org/x/image/draw"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
)

// How long a frame stands, in hundredths of a second.
const (
	tileDelay  = 60
	scoreDelay = 220
)

// Where the camera's picture and the display stand in a frame.
var (
	frameArea   = image.Rect(0, 0, 800, 400)
	photoArea   = image.Rect(0, 0, 400, 400)
	displayArea = image.Rect(408, 104, 408+3*128, 104+3*64)
)

// layOneByOne records a frame for each tile of a play, with the live score wherever the tiles so far have one.
func (d *Demo) layOneByOne(ctx context.Context, turn sim.Turn) (err error) {
	if d.shown.Scores == nil {
		_, err = d.awaitScores(ctx)
	}
	before := d.scene.Board
	for n := 1; n <= len(turn.Play) && err == nil; n++ {
		d.scene.Board = *before.With(turn.Play[:n])
		d.camera.Show(d.scene)
		d.awaitLiveScore(ctx, n)
		if d.live != nil {
			_, err = d.awaitScreen(ctx, "the live score", func(screen display.Screen) bool {
				return strings.Contains(screen.String(), d.live.Words[0])
			})
		}
		err = cmp.Or(err, d.addFrame(ctx, tileDelay))
	}
	return err
}

func (d *Demo) addFrame(ctx context.Context, delay int) error {
	shot, err := d.camera.Capture(ctx)
	if err != nil {
		return err
	}
	photo, err := jpeg.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		return err
	}
	size := photo.Bounds().Size()
	middle := image.Rect(0, 0, size.Y, size.Y).Add(image.Pt((size.X-size.Y)/2, 0))
	picture, pixels := image.NewRGBA(frameArea), d.shown.Image()
	draw.CatmullRom.Scale(picture, photoArea, photo, middle, draw.Src, nil)
	draw.NearestNeighbor.Scale(picture, displayArea, pixels, pixels.Bounds(), draw.Src, nil)
	frame := image.NewPaletted(frameArea, palette.Plan9)
	draw.FloydSteinberg.Draw(frame, frameArea, picture, image.Point{})
	d.film.Image, d.film.Delay = append(d.film.Image, frame), append(d.film.Delay, delay)
	return nil
}

func (d *Demo) writeAnimation() error {
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &d.film); err != nil {
		return fmt.Errorf("the animation: %w", err)
	}
	return os.WriteFile(d.Animation, file.Bytes(), 0o644)
}
