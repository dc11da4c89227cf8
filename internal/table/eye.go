package table

import (
	"context"
	"errors"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// patience is how long a live camera waits for a hand to leave the board.
const patience = 3 * time.Second

// A Reader reads photos of one tile set. Only one goroutine uses it.
type Reader interface {
	// Read reads a photo of the game, given the tiles that lay there before the turn.
	Read(frame camera.Frame, known *board.Board) (*Look, error)
	// ReadStill reads a photo that has nothing to do with the game.
	ReadStill(frame camera.Frame) (*Look, error)
	// Reset forgets the last game.
	Reset()
	Close()
}

// A Look is what was made of one photo. Its functions may be called only on the Reader's goroutine.
type Look struct {
	Sight *board.Sight
	// Photo returns a JPEG of the board alone, and Annotated the same with each reading written on it.
	Photo, Annotated func() []byte
	// Confirm tells the Reader what the photo turned out to show.
	Confirm func(*board.Board)

	jpeg []byte
}

// CameraHealth carries a camera's latest fault to the table, which shows it to the players.
type CameraHealth chan string

// NewCameraHealth can be called before there is a table, as a camera starts first.
func NewCameraHealth() CameraHealth { return make(CameraHealth, 1) }

// Report replaces any fault that the table has yet to see, or clears it for nil. Calls must not overlap, and never block.
func (h CameraHealth) Report(fault error) {
	select {
	case <-h:
	default:
	}
	if fault == nil {
		h <- ""
	} else {
		h <- fault.Error()
	}
}

// The eye is the vision worker: the goroutine that owns the Reader.
type eye struct {
	camera    camera.Camera
	newReader func(*board.TileSet) (Reader, error)
	urgent    chan func() // the game's jobs, in order
	spare     chan func() // a phone's, when there are none of those

	set    *board.TileSet
	reader Reader
}

func newEye(cam camera.Camera, newReader func(*board.TileSet) (Reader, error), set *board.TileSet) (*eye, error) {
	e := &eye{camera: cam, newReader: newReader, urgent: make(chan func(), 64), spare: make(chan func())}
	return e, e.use(set)
}

func (e *eye) run(ctx context.Context) {
	defer func() { e.reader.Close() }()
	for ctx.Err() == nil {
		spare := e.spare
		if len(e.urgent) > 0 {
			spare = nil
		}
		select {
		case job := <-e.urgent:
			job()
		case job := <-spare:
			job()
		case <-ctx.Done():
		}
	}
}

// post queues a job that can be done without, if the worker is hopelessly behind.
func (e *eye) post(job func()) {
	select {
	case e.urgent <- job:
	default:
	}
}

// do runs a job and waits for it. After an error the job may still run, so what it writes must not be read.
func (e *eye) do(ctx context.Context, queue chan func(), job func()) error {
	done := make(chan struct{})
	select {
	case queue <- func() {
		if ctx.Err() == nil {
			job()
			close(done)
		}
	}:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *eye) use(set *board.TileSet) error {
	if e.reader != nil && e.set.Equal(set) {
		return nil
	}
	reader, err := e.newReader(set)
	if err != nil {
		return err
	}
	if e.reader != nil {
		e.reader.Close()
	}
	e.set, e.reader = set, reader
	return nil
}

// look reads the board, from the camera unless a photo is given.
func (e *eye) look(ctx context.Context, set *board.TileSet, known *board.Board, photo []byte) (*Look, error) {
	for start := time.Now(); ; {
		frame := camera.Frame{Data: photo}
		if photo == nil {
			var err error
			if frame, err = e.camera.Capture(ctx); err != nil {
				return nil, deny(api.CauseCamera, "%v", err)
			}
		}
		look, err := e.read(ctx, set, frame, known)
		passing := err != nil || look.Sight.Flaw == board.Covered || look.Sight.Flaw == board.Blurred
		if !passing || photo != nil || !e.camera.Live() || time.Since(start) >= patience || ctx.Err() != nil {
			return look, err
		}
	}
}

var errSlow = &denial{api.CauseCamera, "the board could not be read in time: press again"}

func (e *eye) read(ctx context.Context, set *board.TileSet, frame camera.Frame, known *board.Board) (*Look, error) {
	var look *Look
	var err error
	if e.do(ctx, e.urgent, func() {
		if err = e.use(set); err != nil {
			return
		}
		if look, err = e.reader.Read(frame, known); err == nil {
			look.jpeg = look.Photo()
		}
	}) != nil {
		return nil, errSlow
	}
	if err != nil {
		return nil, deny(api.CauseNoBoard, "%v", err)
	}
	return look, nil
}

// begin readies the Reader for a new game, and shows it the board if that is empty.
func (e *eye) begin(ctx context.Context, set *board.TileSet) {
	ctx, cancel := context.WithTimeout(ctx, pressLimit)
	defer cancel()
	frame, err := e.camera.Capture(ctx)
	if err != nil {
		return
	}
	look, err := e.read(ctx, set, frame, &board.Board{})
	if err != nil || look.Sight.Flaw != board.Clear {
		return
	}
	for i := range look.Sight.Squares {
		if tile, _ := look.Sight.Squares[i].Best(); tile != board.Empty {
			return
		}
	}
	e.post(func() { look.Confirm(&board.Board{}) })
}

// A Still is a photo that was read for its own sake.
type Still struct {
	Sight            *board.Sight
	Photo, Annotated []byte // JPEGs of the board alone
}

// ReadStill reads a photo of any board, without disturbing the game. A press goes first.
func (t *Table) ReadStill(ctx context.Context, set *board.TileSet, photo []byte) (Still, error) {
	var still Still
	var err error
	e := t.eye
	if e.do(ctx, e.spare, func() {
		reader := e.reader
		if !e.set.Equal(set) {
			if reader, err = e.newReader(set); err != nil {
				return
			}
			defer reader.Close()
		}
		var look *Look
		if look, err = reader.ReadStill(camera.Frame{Data: photo}); err == nil {
			still = Still{look.Sight, look.Photo(), look.Annotated()}
		}
	}) != nil {
		return Still{}, errors.New("the table is too busy to read a photo: try again")
	}
	return still, err
}

// Capture returns what the camera sees, for aiming it. The whole frame may show racks.
func (t *Table) Capture(ctx context.Context) ([]byte, error) {
	frame, err := t.Camera.Capture(ctx)
	return frame.Data, err
}

// Photo returns the latest photo of the game, cropped to the board, or nil.
func (t *Table) Photo() []byte {
	if jpeg := t.photo.Load(); jpeg != nil {
		return *jpeg
	}
	return nil
}
