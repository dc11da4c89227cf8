package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision"
)

// The referee copes with somewhat less than these, but then asks more questions.
const (
	minBrightness   = .12
	minSharpness    = .6
	minSquarePixels = 28
)

const (
	moreLight = "Switch on a lamp, to one side of the board, and check that nothing covers the lens."
	refocus   = "Wipe the lens. Set --camera-distance to its height above the board, or turn the lens if it focuses by hand."
)

// Picture takes one photo and checks the camera, the board's place in the picture,
// the light and the focus. It also returns the board alone as a JPEG, if it was found.
func Picture(ctx context.Context, cam camera.Camera, reader *vision.Reader) (findings []Finding, photo []byte) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	frame, err := cam.Capture(ctx)
	if err != nil {
		return NoPicture(Fail("camera", err.Error(), cameraRemedy(cam, err))), nil
	}
	view, err := reader.ReadStill(frame)
	if err != nil && !errors.Is(err, vision.ErrNoBoard) {
		return NoPicture(Fail("camera", err.Error(), "The camera must give a JPEG or PNG picture. Check --camera.")), nil
	}
	works := Pass("camera", fmt.Sprintf("it took a picture of %d kB", len(frame.Data)>>10))
	if err != nil {
		return append([]Finding{works}, withoutBoard(err)...), nil
	}
	return []Finding{works, framing(view), light(view), focus(view)}, view.Annotated()
}

// NoPicture follows what is known of the camera with the checks that need a picture.
func NoPicture(cam Finding) []Finding {
	const why = "there is no picture"
	return []Finding{cam, Skip("board", why), Skip("light", why), Skip("focus", why)}
}

func cameraRemedy(cam camera.Camera, err error) string {
	switch {
	case !cam.Live():
		return "Check the file that --camera names."
	case strings.Contains(err.Error(), "in use"):
		return `If that is the table itself, run "sudo systemctl stop scrabbletrond" first, and start it again afterwards.`
	}
	return `Switch the Pi off, seat both ends of the camera's cable again, and see that "rpicam-vid --list-cameras" lists it.`
}

func withoutBoard(err error) []Finding {
	const why = "it is measured on the board"
	lit := Skip("light", why)
	if strings.Contains(err.Error(), "dark") {
		lit = Fail("light", "the picture is almost black", moreLight)
	}
	return []Finding{
		Fail("board", err.Error(), "Aim the camera so that all four corners of the board are in the picture. A badly blurred board is not found either."),
		lit, Skip("focus", why),
	}
}

func framing(view *vision.View) Finding {
	detail := fmt.Sprintf("in view, at %.0f pixels a square", view.SquarePixels)
	switch {
	case view.Sight.Flaw == board.Covered:
		return Fail("board", "part of it is hidden", "Take hands and other things off the board, and keep all of it in the picture.")
	case view.SquarePixels < minSquarePixels:
		return Fail("board", fmt.Sprintf("%s; it needs %d", detail, minSquarePixels), "Move the camera closer, until the board nearly fills the picture.")
	}
	return Pass("board", detail)
}

func light(view *vision.View) Finding {
	detail := fmt.Sprintf("brightness %.0f%%", 100*view.Brightness)
	switch {
	case view.Brightness < minBrightness:
		return Fail("light", fmt.Sprintf("%s; it needs %.0f%%", detail, 100*minBrightness), moreLight)
	case view.Sight.Flaw == board.Glare:
		return Fail("light", "glare hides some squares", "Move the lamp to one side, so that the camera does not see its reflection.")
	}
	return Pass("light", detail)
}

func focus(view *vision.View) Finding {
	detail := fmt.Sprintf("sharpness %.0f%%", 100*view.Sharpness)
	if view.Sharpness < minSharpness {
		return Fail("focus", fmt.Sprintf("%s; it needs %.0f%%", detail, 100*minSharpness), refocus)
	}
	return Pass("focus", detail)
}
