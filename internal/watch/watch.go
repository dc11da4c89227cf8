// Package watch owns the camera and the reader: frames go in, and sightings of the board come out.
package watch

import (
	"context"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// handTimeout is how long a live camera waits for a hand to leave the board.
const handTimeout = 3 * time.Second

// A Watcher reads the board for a table. Its methods are safe to call from any goroutine, and need Run.
type Watcher struct {
	camera    camera.Camera
	newReader func(*board.TileSet) (Reader, error)
	worker
	following

	// These belong to the worker.
	set      *board.TileSet
	reader   Reader
	observer *Observer
}

// New returns a Watcher that is ready for a tile set. The caller closes the camera.
func New(cam camera.Camera, newReader func(*board.TileSet) (Reader, error), set *board.TileSet) (*Watcher, error) {
	w := &Watcher{camera: cam, newReader: newReader, worker: newWorker(), following: newFollowing()}
	return w, w.use(set)
}

// Run does the reading until the context ends.
func (w *Watcher) Run(ctx context.Context) {
	var streaming sync.WaitGroup
	streaming.Go(func() { w.stream(ctx) })
	w.work(ctx)
	streaming.Wait()
	w.reader.Close()
}

// Ping returns nil once the worker has answered.
func (w *Watcher) Ping(ctx context.Context) error { return w.do(ctx, w.urgent, func() {}) }

// Live reports whether the camera shows the board as it is, and not a file.
func (w *Watcher) Live() bool { return w.camera.Live() }

func (w *Watcher) use(set *board.TileSet) error {
	if w.reader != nil && w.set.Equal(set) {
		return nil
	}
	reader, err := w.newReader(set)
	if err != nil {
		return err
	}
	if w.reader != nil {
		w.reader.Close()
	}
	w.set, w.reader = set, reader
	w.forget()
	return nil
}

// Read reads the board after a turn, given the tiles that lay there before. A photo stands in for the camera.
// Every error is an [*api.Denial].
func (w *Watcher) Read(
	ctx context.Context, set *board.TileSet, known *board.Board, photo []byte,
) (*api.Sighting, error) {
	if photo != nil {
		return w.read(ctx, set, camera.Frame{Data: photo}, known)
	}
	live := w.Live()
	for start, frames := time.Now(), 1; ; frames++ {
		frame, err := w.camera.Capture(ctx)
		if err != nil {
			return nil, &api.Denial{Cause: api.CauseCamera, Reason: message.Of(err)}
		} else if !live {
			return w.read(ctx, set, frame, known)
		}
		seen, err := w.observe(ctx, set, func(o *Observer) (*api.Sighting, error) {
			return o.Now(camera.ShotOf(frame, o.latest), known)
		})
		mayPass := err != nil || seen.Sight.Flaw == board.Covered || seen.Sight.Flaw == board.Blurred ||
			frames < maxFrames && doubtful(seen.Sight, known)
		if !mayPass || time.Since(start) >= handTimeout || ctx.Err() != nil {
			return seen, err
		}
	}
}

func (w *Watcher) read(
	ctx context.Context, set *board.TileSet, frame camera.Frame, known *board.Board,
) (*api.Sighting, error) {
	return w.observe(ctx, set, func(o *Observer) (*api.Sighting, error) { return o.Photo(frame, known) })
}

func (w *Watcher) observe(
	ctx context.Context, set *board.TileSet, look func(*Observer) (*api.Sighting, error),
) (*api.Sighting, error) {
	var seen *api.Sighting
	var err error
	late := w.do(ctx, w.urgent, func() {
		if err = w.use(set); err == nil {
			seen, err = look(w.observer)
		}
	})
	if late != nil {
		return nil, api.Deny(api.CauseCamera, "watch.slow")
	}
	if err != nil {
		return nil, &api.Denial{Cause: api.CauseNoBoard, Reason: message.Of(err)}
	}
	return seen, nil
}

// Reset forgets the last game. It does not block.
func (w *Watcher) Reset() {
	w.post(func() {
		w.reader.Reset()
		w.forget()
	})
}

func (w *Watcher) forget() {
	w.observer = &Observer{Patience: tablePatience, Doubts: maxFrames - 1, Reader: w.reader, Later: w.post}
}

// LearnEmptyBoard shows the reader the board before a game, if it is in plain view and empty.
func (w *Watcher) LearnEmptyBoard(ctx context.Context, set *board.TileSet) {
	frame, err := w.camera.Capture(ctx)
	if err != nil {
		return
	}
	seen, err := w.read(ctx, set, frame, &board.Board{})
	if err != nil || seen.Sight.Flaw != board.Clear {
		return
	}
	for i := range seen.Sight.Squares {
		if tile, _ := seen.Sight.Squares[i].Best(); tile != board.Empty {
			return
		}
	}
	seen.Confirm(&board.Board{})
}

// ReadStill reads a photo of any board, without disturbing the game. A press goes first.
func (w *Watcher) ReadStill(ctx context.Context, set *board.TileSet, photo []byte) (api.Still, error) {
	var still api.Still
	var err error
	late := w.do(ctx, w.spare, func() {
		reader := w.reader
		if !w.set.Equal(set) {
			if reader, err = w.newReader(set); err != nil {
				return
			}
			defer reader.Close()
		}
		var reading *Reading
		if reading, err = reader.ReadStill(camera.Frame{Data: photo}); err == nil {
			still = api.Still{
				Sight: reading.Sight, Photo: reading.Photo(), Annotated: reading.Annotated(), Clipped: reading.Clipped,
			}
		}
	})
	if late != nil {
		return api.Still{}, message.New("watch.busy")
	}
	return still, err
}

// Capture returns what the camera sees, for aiming it. The whole frame may show racks.
func (w *Watcher) Capture(ctx context.Context) ([]byte, error) {
	frame, err := w.camera.Capture(ctx)
	return frame.Data, err
}

// Faults carries a camera's latest fault, or nil when it has mended. It exists before the table, as a camera does.
type Faults chan error

// NewFaults returns a channel with room for the latest fault.
func NewFaults() Faults { return make(Faults, 1) }

// Report replaces any fault that has yet to be received. Calls must not overlap, and never block.
func (f Faults) Report(fault error) {
	select {
	case <-f:
	default:
	}
	f <- fault
}
