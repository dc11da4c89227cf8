package sim

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/scrabbletron/scrabbletron/camera"
)

// A Camera is a live camera.Camera that photographs scenes.
type Camera struct {
	mu       sync.Mutex
	scenes   []Scene
	captures uint64
	closed   bool
}

var _ camera.Camera = (*Camera)(nil)

// NewCamera returns a camera that is pointed at a scene.
func NewCamera(scene Scene) *Camera { return &Camera{scenes: []Scene{scene}} }

// Show changes what the camera sees. Each scene lasts for one capture, but the
// last one stays: a hand can be there for two frames, and then gone.
func (c *Camera) Show(scene Scene, then ...Scene) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scenes = slices.Concat([]Scene{scene}, then)
}

// Capture photographs the scene. No two frames have the same noise.
func (c *Camera) Capture(ctx context.Context) (camera.Frame, error) {
	if err := ctx.Err(); err != nil {
		return camera.Frame{}, err
	}
	scene, err := c.next()
	if err != nil {
		return camera.Frame{}, err
	}
	return scene.Frame(), nil
}

func (c *Camera) next() (Scene, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return Scene{}, errors.New("the camera is switched off")
	}
	scene := c.scenes[0]
	if len(c.scenes) > 1 {
		c.scenes = c.scenes[1:]
	}
	c.captures++
	scene.Seed += c.captures
	return scene, nil
}

// Live reports true: as with a lens, each capture is a new picture.
func (c *Camera) Live() bool { return true }

// Close makes every later capture fail.
func (c *Camera) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	return nil
}
