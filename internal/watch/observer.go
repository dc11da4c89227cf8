package watch

import (
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// RestTime is how long the board must be still for the play on it to count as finished, until more is known.
const RestTime = 4 * time.Second

// An Observer turns the frames of any stream into glimpses of the board. It compares thumbnails, and has a frame read
// only when the board has changed and is still again. It is for one goroutine at a time.
type Observer struct {
	// Patience is how long the board must be still before it is read.
	Patience time.Duration
	// Doubts is how many more frames are read when a square is in doubt.
	Doubts int
	Reader Reader
	// Later runs what a sighting's Confirm asks of the Reader, on the Observer's goroutine. If nil, it is run at once.
	Later func(func())

	bounds     [4]float64       // where the board lay
	previous   camera.Thumbnail // of the frame before
	latest     time.Duration    // and its time
	stillSince time.Duration
	pause      time.Duration
	side       api.Side
	told       api.Stillness

	read     camera.Thumbnail // of the last frame that was read
	readAt   time.Duration
	armSince bool
	sighting *api.Sighting // from it; nil if it showed no board
	frames   int           // in the sighting
	pressed  bool          // a press has had the sighting
	err      error
}

// Err returns why the last frame that was read gave no sighting, or nil.
func (o *Observer) Err() error { return o.err }

// Step takes the next frame, and reports whether there is news.
func (o *Observer) Step(shot camera.Shot, known *board.Board) (api.Glimpse, bool) {
	small, err := shot.Thumbnail()
	if err != nil {
		return api.Glimpse{}, false // a torn frame
	}
	if o.moved(small, shot.At) {
		return o.tell(api.Moving, false)
	}
	still := shot.At - o.stillSince
	if still < o.Patience {
		return api.Glimpse{}, false
	}
	fresh := o.needsReading(small, shot.At, known)
	if fresh {
		o.take(shot, small, known)
	}
	o.pause = max(o.pause, still)
	switch {
	case o.sighting == nil || spoilt(o.sighting.Sight):
		return o.tell(api.Moving, false)
	case still >= RestTime:
		return o.tell(api.Rested, fresh)
	}
	return o.tell(api.Settled, fresh)
}

func (o *Observer) moved(small camera.Thumbnail, now time.Duration) bool {
	motion := compare(o.previous, small, o.bounds)
	o.previous, o.latest = small, now
	if motion.moving() {
		o.stillSince, o.side, o.armSince = now, motion.side(), true
	}
	return motion.moving()
}

func (o *Observer) needsReading(small camera.Thumbnail, now time.Duration, known *board.Board) bool {
	changed := !compare(o.read, small, o.bounds).slight()
	if o.armSince {
		return changed
	}
	// No arm has been seen since, so a flicker must not keep the reader busy.
	if changed {
		return now-o.readAt >= max(o.Patience, min(time.Duration(o.frames)*time.Second, RestTime))
	}
	return o.frames <= o.Doubts && o.sighting != nil && doubtful(o.sighting.Sight, known)
}

func (o *Observer) take(shot camera.Shot, small camera.Thumbnail, known *board.Board) {
	before := o.sighting
	if o.armSince {
		before, o.frames = nil, 0
	}
	o.read, o.readAt, o.armSince, o.pressed = small, shot.At, false, false
	o.frames++
	o.sighting, o.bounds, o.err = o.sight(shot, known)
	if o.err != nil {
		return
	}
	if before != nil {
		o.sighting.Sight = combine(before.Sight, min(o.frames, maxFrames)-1, o.sighting.Sight)
	}
	o.sighting.At, o.sighting.Side = o.stillSince, o.side
	o.sighting.Pause = max(o.pause, o.Patience)
	if !spoilt(o.sighting.Sight) {
		o.pause = 0
	}
}

func (o *Observer) sight(shot camera.Shot, known *board.Board) (seen *api.Sighting, bounds [4]float64, err error) {
	frame, err := shot.Frame()
	if err != nil {
		return nil, bounds, err
	}
	reading, err := o.Reader.Read(frame, known)
	if err != nil {
		return nil, bounds, err
	}
	confirm := reading.Confirm
	if o.Later != nil {
		confirm = func(now *board.Board) { o.Later(func() { reading.Confirm(now) }) }
	}
	return &api.Sighting{Sight: reading.Sight, Photo: reading.Photo(), Confirm: confirm}, reading.Bounds, nil
}

func (o *Observer) tell(stillness api.Stillness, fresh bool) (api.Glimpse, bool) {
	news := fresh || stillness != o.told
	o.told = stillness
	if stillness == api.Moving {
		return api.Glimpse{}, news
	}
	return api.Glimpse{Stillness: stillness, Sighting: o.sighting}, news
}

// Photo reads a picture that is no part of a stream.
func (o *Observer) Photo(frame camera.Frame, known *board.Board) (*api.Sighting, error) {
	seen, _, err := o.sight(camera.ShotOf(frame, 0), known)
	return seen, err
}

// Now returns what a frame shows without waiting for stillness, as for a press. The last sighting serves if it is
// plain and not one pixel has changed, but only once: whoever presses again wants another look.
func (o *Observer) Now(shot camera.Shot, known *board.Board) (*api.Sighting, error) {
	small, err := shot.Thumbnail()
	if err != nil {
		seen, _, err := o.sight(shot, known) // the reader may do with it, or says what is wrong
		return seen, err
	}
	o.moved(small, shot.At)
	unchanged := compare(o.read, small, o.bounds).none()
	if !unchanged || o.pressed || o.sighting == nil || doubtful(o.sighting.Sight, known) {
		// Even a slight change may be a tile, laid in the last instant, of which earlier frames know nothing.
		o.armSince = o.armSince || !unchanged && !o.pressed
		o.take(shot, small, known)
	}
	o.pressed = true
	return o.sighting, o.err
}

// Unread reports whether the last frame differs from the last that was read.
func (o *Observer) Unread() bool { return !compare(o.read, o.previous, o.bounds).slight() }

// Lose says that the stream has broken off. Anything may have happened by its next frame.
func (o *Observer) Lose() (api.Glimpse, bool) {
	o.previous = camera.Thumbnail{}
	return o.tell(api.Moving, false)
}
