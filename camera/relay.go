package camera

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// The limits of what a phone may send.
const (
	MaxPhoneFrameBytes = 4 << 20
	MaxPhoneRate       = 10 // frames a second
)

// phoneSilence is how long a phone may send nothing before it counts as stopped.
const phoneSilence = 5 * time.Second

// Why a frame is refused.
var (
	ErrTooFast    = errors.New("the frames come too fast")
	ErrOtherPhone = errors.New("another phone is the camera")
)

var (
	errPhoneStopped = message.New("camera.phone_stopped")
	errNoStream     = errors.New("this camera gives no stream")
)

// A Relay is a camera that a phone can stand in for. While the phone sends frames, they are its pictures.
type Relay struct {
	own     Camera
	health  func(error)
	silence time.Duration

	mu       sync.Mutex
	watchdog *time.Timer // nil unless the phone is sending
	stopped  bool        // the phone has gone without saying so
	ownFault error
	sender   string
	last     time.Time
	next     *arrival
}

// An arrival is the phone's next frame, or its silence.
type arrival struct {
	outcome
	came chan struct{}
}

// OpenRelay is [Open] for a camera that a phone can stand in for.
func OpenRelay(spec string, opts Options) (*Relay, error) {
	r := &Relay{health: opts.Health, silence: phoneSilence, next: &arrival{came: make(chan struct{})}}
	opts.Health = func(err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.ownFault = err
		r.stopped = r.stopped && err != nil
		r.report()
	}
	var err error
	r.own, err = Open(spec, opts)
	return r, err
}

// report is called with r.mu held.
func (r *Relay) report() {
	switch {
	case r.health == nil:
	case r.watchdog != nil:
		r.health(nil)
	case r.stopped:
		r.health(errPhoneStopped)
	default:
		r.health(r.ownFault)
	}
}

// deliver is called with r.mu held.
func (r *Relay) deliver(o outcome) {
	r.next.outcome = o
	close(r.next.came)
	r.next = &arrival{came: make(chan struct{})}
}

// Offer takes a frame from the phone, and keeps it only for those who wait. The sender is any name that
// tells one phone from another.
func (r *Relay) Offer(sender string, data []byte) error {
	if _, err := pictureSize(data); err != nil || len(data) > MaxPhoneFrameBytes {
		return errUnusable
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watchdog != nil && sender != r.sender {
		return ErrOtherPhone
	} else if time.Since(r.last) < time.Second/MaxPhoneRate {
		return ErrTooFast
	}
	r.sender, r.last = sender, time.Now()
	if r.watchdog == nil {
		r.watchdog = time.AfterFunc(r.silence, func() { r.end(sender, true) })
		r.report()
	}
	r.watchdog.Reset(r.silence)
	r.deliver(outcome{data: data})
	return nil
}

// Release goes back to the table's own camera, when the phone says that it has finished.
func (r *Relay) Release(sender string) { r.end(sender, false) }

func (r *Relay) end(sender string, unannounced bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if sender != r.sender {
		return
	}
	if r.watchdog != nil {
		r.watchdog.Stop()
	}
	r.watchdog, r.stopped = nil, unannounced
	r.deliver(outcome{err: errPhoneStopped})
	r.report()
}

// awaited returns the phone's next frame, or nil if the table's own camera is to be asked.
func (r *Relay) awaited() (*arrival, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.watchdog != nil:
		return r.next, nil
	case r.stopped && (r.ownFault != nil || r.own == none{}):
		return nil, errPhoneStopped
	}
	return nil, nil
}

func (a *arrival) wait(ctx context.Context) (Frame, error) {
	select {
	case <-a.came:
		return Frame{Data: append([]byte(nil), a.data...)}, a.err
	case <-ctx.Done():
		return Frame{}, errPhoneStopped
	}
}

// Capture passes over the phone's next frame, which may have been on its way already. The phone takes each frame only
// when the one before has been received.
func (r *Relay) Capture(ctx context.Context) (Frame, error) {
	var frame Frame
	for range 2 {
		next, err := r.awaited()
		if err != nil {
			return Frame{}, err
		} else if next == nil {
			return r.own.Capture(ctx)
		}
		if frame, err = next.wait(ctx); err != nil {
			return Frame{}, err
		}
	}
	return frame, nil
}

// Next fails at once while the relay is not live.
func (r *Relay) Next(ctx context.Context) (Shot, error) {
	next, err := r.awaited()
	if err != nil {
		return Shot{}, err
	} else if next != nil {
		frame, err := next.wait(ctx)
		return ShotOf(frame, time.Since(epoch)), err
	}
	if stream, ok := r.own.(Stream); ok {
		return stream.Next(ctx)
	}
	return Shot{}, errNoStream
}

// Live reports whether the phone is sending, or else the table's own camera is live.
func (r *Relay) Live() bool {
	next, _ := r.awaited()
	return next != nil || r.own.Live()
}

// Close closes the table's own camera.
func (r *Relay) Close() error {
	r.mu.Lock()
	sender := r.sender
	r.mu.Unlock()
	r.Release(sender)
	return r.own.Close()
}
