package watch

import (
	"log/slog"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision"
)

// A Reader reads photos of one tile set. Only one goroutine uses it.
type Reader interface {
	// Read reads a photo of the game, given the tiles that lay there before the turn.
	Read(frame camera.Frame, known *board.Board) (*Reading, error)
	// ReadStill reads a photo that has nothing to do with the game.
	ReadStill(frame camera.Frame) (*Reading, error)
	// Reset forgets the last game.
	Reset()
	Close()
}

// A Reading is what a Reader made of one photo. Its functions may be called only on the Reader's goroutine.
type Reading struct {
	Sight *board.Sight
	// Bounds are the board's left, top, right and bottom, as fractions of the photo. Zero stands for all of it.
	Bounds [4]float64
	// Clipped says that the edge of the grid is out of frame, even if no square is lost yet.
	Clipped bool
	// Photo returns a JPEG of the board alone, and Annotated the same with each reading written on it.
	Photo, Annotated func() []byte
	// Confirm tells the Reader what the photo turned out to show.
	Confirm func(*board.Board)
}

// VisionReaders returns a maker of Readers that use package vision.
func VisionReaders(log *slog.Logger) func(*board.TileSet) (Reader, error) {
	return func(set *board.TileSet) (Reader, error) {
		reader, err := vision.NewReader(set)
		if err != nil {
			return nil, err
		}
		if notice := reader.Notice(); notice != "" {
			log.Warn(notice)
		}
		return visionReader{reader}, nil
	}
}

type visionReader struct{ *vision.Reader }

func (r visionReader) Read(frame camera.Frame, known *board.Board) (*Reading, error) {
	return r.reading(r.Reader.Read(frame, known))
}

func (r visionReader) ReadStill(frame camera.Frame) (*Reading, error) {
	return r.reading(r.Reader.ReadStill(frame))
}

func (r visionReader) reading(view *vision.View, err error) (*Reading, error) {
	if err != nil {
		return nil, word(err)
	}
	confirm := func(now *board.Board) { r.Confirm(view, now) }
	return &Reading{
		Sight: &view.Sight, Photo: view.Photo, Annotated: view.Annotated, Confirm: confirm,
		Bounds: view.Bounds, Clipped: view.Margin < 0,
	}, nil
}
