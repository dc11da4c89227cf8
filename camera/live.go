package camera

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// A source opens a device and offers its frames until it fails or ctx ends.
type source func(ctx context.Context, out *feed) error

// timeouts say how long a live camera waits at each step.
type timeouts struct {
	firstFrame time.Duration // from opening the device
	nextFrame  time.Duration
	settle     time.Duration // a webcam's exposure is still moving for this long after its first frame
	capture    time.Duration // leaves time to read the picture within a press's ten seconds
	retry      time.Duration // the first pause after a failure; it doubles up to 16 times this
	rest       time.Duration // an unused camera is stopped after this, to keep the Pi cool
	release    time.Duration // for a stuck driver to let go in Close
}

var usualTimeouts = timeouts{
	firstFrame: 10 * time.Second,
	nextFrame:  3 * time.Second,
	settle:     time.Second,
	capture:    6 * time.Second,
	retry:      time.Second,
	rest:       30 * time.Minute,
	release:    3 * time.Second,
}

var errResting = errors.New("the camera is resting")

// A live camera keeps one source running, and hands out its frames.
type live struct {
	opts     Options
	timeouts timeouts
	stop     context.CancelFunc
	stopped  chan struct{}
	wake     chan struct{} // a capture ends a rest or a pause between retries

	mu       sync.Mutex
	requests map[*request]bool
	lastUsed time.Time
	health   error
	closed   bool
}

// A request is a Capture that is waiting for its frame.
type request struct {
	made   time.Time
	passed int  // frames that have gone by since
	hasty  bool // the next frame will do, even one from the device's queue
	done   chan outcome
}

// An outcome is the frame or the error that ends a request.
type outcome struct {
	data []byte
	err  error
}

func startLive(src source, opts Options, p timeouts) *live {
	if opts.Log == nil {
		opts.Log = slog.New(slog.DiscardHandler)
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &live{
		opts: opts, timeouts: p, stop: stop,
		stopped: make(chan struct{}), wake: make(chan struct{}, 1),
		requests: map[*request]bool{}, lastUsed: time.Now(),
	}
	go c.keepRunning(ctx, src)
	return c
}

func (c *live) Live() bool { return true }

func (c *live) Close() error {
	c.mu.Lock()
	c.closed = true
	c.failRequests(errClosed)
	c.mu.Unlock()
	c.stop()
	select {
	case <-c.stopped:
		return nil
	case <-time.After(c.timeouts.release):
		return errors.New("the camera's driver did not let go")
	}
}

func (c *live) Capture(ctx context.Context) (Frame, error) { return c.request(ctx, false) }

func (c *live) Next(ctx context.Context) (Shot, error) {
	frame, err := c.request(ctx, true)
	return ShotOf(frame, time.Since(epoch)), err
}

func (c *live) request(ctx context.Context, hasty bool) (Frame, error) {
	r := &request{made: time.Now(), hasty: hasty, done: make(chan outcome, 1)}
	c.mu.Lock()
	if c.closed {
		c.mu.Unlock()
		return Frame{}, errClosed
	}
	c.requests[r], c.lastUsed = true, r.made
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.requests, r)
	}()
	select {
	case c.wake <- struct{}{}:
	default:
	}
	select {
	case o := <-r.done:
		return Frame{Data: o.data}, o.err
	case <-time.After(c.timeouts.capture):
		return Frame{}, errStalled
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return Frame{}, errStalled
		}
		return Frame{}, ctx.Err()
	}
}

func (c *live) keepRunning(ctx context.Context, src source) {
	defer close(c.stopped)
	pause := c.timeouts.retry
	for {
		worked, err := c.run(ctx, src)
		if ctx.Err() != nil {
			return
		}
		if worked {
			pause = c.timeouts.retry
		}
		var retry <-chan time.Time
		if !errors.Is(err, errResting) {
			retry, pause = time.After(pause), min(2*pause, 16*c.timeouts.retry)
		}
		if !c.await(ctx, retry) {
			return
		}
	}
}

// await waits for the retry or for someone to want a picture.
func (c *live) await(ctx context.Context, retry <-chan time.Time) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-retry:
			return true
		case <-c.wake:
			c.mu.Lock()
			wanted := len(c.requests) > 0
			c.mu.Unlock()
			if wanted {
				return true
			}
		}
	}
}

// run takes the source from opening to its end, and reports whether it gave any frame.
func (c *live) run(parent context.Context, src source) (bool, error) {
	ctx, end := context.WithCancelCause(parent)
	defer end(nil)
	f := &feed{camera: c, end: end}
	f.watchdog = time.AfterFunc(c.timeouts.firstFrame, func() { f.fail(errStalled) })
	defer f.watchdog.Stop()
	err := src(ctx, f)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else {
		f.fail(err)
	}
	return !f.first.IsZero(), err
}

// setHealth is called with c.mu held.
func (c *live) setHealth(err error) {
	if c.closed || err == nil && c.health == nil || err != nil && c.health != nil && err.Error() == c.health.Error() {
		return
	}
	c.health = err
	if err == nil {
		c.opts.Log.Info("the camera works")
	} else if f := (fault{}); errors.As(err, &f) {
		c.opts.Log.Warn(err.Error(), "cause", f.cause)
	} else {
		c.opts.Log.Warn(err.Error())
	}
	if c.opts.Health != nil {
		c.opts.Health(err)
	}
}

// failRequests is called with c.mu held.
func (c *live) failRequests(err error) {
	for r := range c.requests {
		r.done <- outcome{err: err}
	}
	clear(c.requests)
}

// A feed takes the frames of one run of a source.
type feed struct {
	// The source sets these before its first frame. A frame is fresh once as many
	// as the device can queue have gone by, and not in a burst from a backlog.
	queued int
	lag    time.Duration
	settle time.Duration // frames are passed over for this long after the first, while exposure moves

	camera   *live
	end      context.CancelCauseFunc
	watchdog *time.Timer
	first    time.Time
	failed   bool // guarded by camera.mu
}

// fail tells everyone at once: a stuck source may take seconds to end.
func (f *feed) fail(err error) {
	c := f.camera
	c.mu.Lock()
	defer c.mu.Unlock()
	if f.failed {
		return
	}
	f.failed = true
	c.setHealth(err)
	c.failRequests(err)
	f.end(err)
}

// wanted reports whether a request would take the next frame.
func (f *feed) wanted() bool {
	f.camera.mu.Lock()
	defer f.camera.mu.Unlock()
	for r := range f.camera.requests {
		if f.fresh(r) {
			return true
		}
	}
	return false
}

func (f *feed) fresh(r *request) bool {
	waited := r.passed >= f.queued && time.Since(r.made) >= f.lag
	return (waited || r.hasty) && time.Since(f.first) >= f.settle
}

// offer announces a frame. Its data, nil if the source skipped it, is copied
// for each request that takes it.
func (f *feed) offer(data []byte) {
	f.camera.mu.Lock()
	defer f.camera.mu.Unlock()
	f.deliver(data)
}

// offerToStream offers a frame that only a stream may have. It does nothing, and reports false, if a Capture would
// take it.
func (f *feed) offerToStream(data []byte) bool {
	f.camera.mu.Lock()
	defer f.camera.mu.Unlock()
	for r := range f.camera.requests {
		if !r.hasty && f.fresh(r) {
			return false
		}
	}
	f.deliver(data)
	return true
}

// deliver is offer, with camera.mu held.
func (f *feed) deliver(data []byte) {
	c := f.camera
	if f.failed {
		return
	}
	f.watchdog.Reset(c.timeouts.nextFrame)
	if f.first.IsZero() {
		f.first = time.Now()
	}
	if data != nil {
		c.setHealth(nil)
	}
	for r := range c.requests {
		if data != nil && f.fresh(r) {
			r.done <- outcome{data: append([]byte(nil), data...)}
			delete(c.requests, r)
		}
		r.passed++
	}
	if c.health == nil && len(c.requests) == 0 && time.Since(c.lastUsed) > c.timeouts.rest {
		f.failed = true
		f.end(errResting)
	}
}
