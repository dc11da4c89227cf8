package watch

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	// frameInterval is the least time from one watched frame to the next. Decoding them is nearly all that watching a
	// still board costs.
	frameInterval = 350 * time.Millisecond
	// tablePatience is short, so that the score is there before the player's hand has reached the button.
	tablePatience = 300 * time.Millisecond
	// retryInterval is how often a camera that gives no stream is asked again.
	retryInterval = time.Second
)

// following is what the table wants watched, and the way back to it.
type following struct {
	wanted   *atomic.Pointer[position] // nil for nothing
	wake     chan struct{}
	glimpses chan api.Glimpse
}

// A position is the game that is on the board.
type position struct {
	set   *board.TileSet
	known *board.Board
}

func newFollowing() following {
	return following{new(atomic.Pointer[position]), make(chan struct{}, 1), make(chan api.Glimpse)}
}

// Follow has the board watched, given the tiles of the turns so far. With a nil set it is left alone, so that the
// camera can rest. It does not block.
func (f following) Follow(set *board.TileSet, known *board.Board) {
	if set == nil {
		f.wanted.Store(nil)
		return
	}
	f.wanted.Store(&position{set, known})
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// Glimpses carries the news while the board is followed.
func (f following) Glimpses() <-chan api.Glimpse { return f.glimpses }

func (w *Watcher) stream(ctx context.Context) {
	stream, ok := w.camera.(camera.Stream)
	if !ok {
		return
	}
	for ctx.Err() == nil {
		if w.wanted.Load() == nil {
			select {
			case <-w.wake:
			case <-ctx.Done():
			}
			continue
		}
		pause := w.watchFrame(ctx, stream)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// watchFrame deals with the next frame, and returns how long to wait for another.
func (w *Watcher) watchFrame(ctx context.Context, stream camera.Stream) time.Duration {
	shot, streamErr := stream.Next(ctx)
	came, at := time.Now(), w.wanted.Load()
	if at == nil {
		return 0
	}
	var glimpse api.Glimpse
	var news bool
	var before time.Duration
	late := w.do(ctx, w.urgent, func() {
		if streamErr != nil {
			glimpse, news = w.observer.Lose()
		} else if w.use(at.set) == nil {
			before = w.observer.latest
			glimpse, news = w.observer.Step(shot, at.known)
		}
	})
	if late == nil && news {
		select {
		case w.glimpses <- glimpse:
		case <-ctx.Done():
		}
	}
	switch {
	case late != nil || streamErr != nil:
		return retryInterval
	case shot.At-before >= 2*frameInterval:
		return 0 // the camera is slower than the watcher
	}
	return frameInterval - time.Since(came)
}
