package vision

import (
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision/internal/grid"
	"github.com/scrabbletron/scrabbletron/vision/internal/picture"
)

// A location is the result of the first stage: the board, straightened.
type location struct {
	// image is nil if there is no grid. If lost is set too, it shows the place where the board last lay.
	image *rectified
	lost  error
	dim   bool // the whole picture is
}

// locate finds the grid in a frame, starting from the game's last. Its error is about the file.
func locate(frame camera.Frame, game *history) (location, error) {
	if game.grid != nil && game.grid.Pitch() > halvingPitch {
		at, err := locateIn(frame, game.grid, true)
		if err != nil || at.lost == nil && at.image.grid.Pitch() > halvingPitch {
			return at, err
		}
	}
	return locateIn(frame, game.grid, false)
}

func locateIn(frame camera.Frame, last *grid.Grid, halved bool) (location, error) {
	decode := picture.Decode
	if halved {
		decode = picture.DecodeHalf
	}
	photo, err := decode(frame.Data)
	if err != nil {
		return location{}, err
	}
	defer closeMat(&photo)
	find := grid.Find
	if last != nil {
		find = last.Follow
	}
	if halved {
		find = last.Halved().Follow
	}
	found, lost := find(photo)
	if lost == nil {
		image := rectify(photo, found)
		if halved {
			image.grid = found.Doubled()
		}
		return location{image: image}, nil
	}
	mean := photo.Mean()
	at := location{lost: lost, dim: max(mean.Val1, mean.Val2, mean.Val3) < 255*dimLight}
	if last != nil && !halved {
		at.image = rectify(photo, last)
	}
	return at, nil
}
