package sim

import (
	"context"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/camera"
)

// A Watched camera is also a camera.Stream. Each scene is drawn once, since drawing is slow.
type Watched struct {
	start time.Time

	mu    sync.Mutex
	frame camera.Frame
}

var _ camera.Stream = (*Watched)(nil)

// NewWatched returns a camera that is pointed at a scene.
func NewWatched(scene Scene) *Watched { return &Watched{start: time.Now(), frame: scene.Frame()} }

// Show changes what the camera sees.
func (w *Watched) Show(scene Scene) {
	frame := scene.Frame()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.frame = frame
}

// Capture returns the scene's picture, which the caller must not change.
func (w *Watched) Capture(ctx context.Context) (camera.Frame, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.frame, ctx.Err()
}

// Next does not wait: the scene is always there.
func (w *Watched) Next(ctx context.Context) (camera.Shot, error) {
	frame, err := w.Capture(ctx)
	return camera.ShotOf(frame, time.Since(w.start)), err
}

// Live reports true.
func (*Watched) Live() bool { return true }

// Close has nothing to release.
func (*Watched) Close() error { return nil }
