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
	// Read reads a frame, given the tiles of earlier turns.
	Read func(frame camera.Frame, known *board.Board) (*api.Sighting, error)

	bounds     [4]float64       // where the board lay
	previous   camera.Thumbnail // of the frame before
	stillSince time.Duration
	pause      time.Duration
	side       api.Side
	told       api.Stillness

	read     camera.Thumbnail // of the last frame that was read
	readAt   time.Duration
	sighting *api.Sighting // from it; nil if it showed no board
	frames   int           // in the sighting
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
	motion := compare(o.previous, small, o.bounds)
	o.previous = small
	if motion.moving() {
		o.stillSince, o.side = shot.At, motion.side()
		return o.tell(api.Moving, shot.At, false)
	}
	still := shot.At - o.stillSince
	if still < o.Patience {
		return api.Glimpse{}, false
	}
	fresh := o.needsReading(small, shot.At, known)
	if fresh {
		o.take(shot, small, known)
	}
	if o.sighting == nil || spoilt(o.sighting.Sight) {
		return o.tell(api.Moving, shot.At, false)
	}
	stillness := api.Settled
	if still >= RestTime {
		stillness = api.Rested
	}
	glimpse, news := o.tell(stillness, shot.At, fresh)
	if fresh {
		o.pause = 0
	}
	o.pause = max(o.pause, still)
	return glimpse, news
}

func (o *Observer) needsReading(small camera.Thumbnail, now time.Duration, known *board.Board) bool {
	changed := !compare(o.read, small, o.bounds).slight()
	if o.readAt <= o.stillSince {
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
	if o.readAt <= o.stillSince {
		before, o.frames = nil, 0
	}
	o.read, o.readAt, o.sighting = small, shot.At, nil
	frame, err := shot.Frame()
	if err == nil {
		o.sighting, err = o.Read(frame, known)
	}
	o.err = err
	if err != nil {
		o.bounds = [4]float64{}
	} else {
		o.bounds = o.sighting.Bounds
	}
	if err == nil && before != nil {
		o.sighting.Sight = combine(before.Sight, min(o.frames, maxFrames-1), o.sighting.Sight)
	}
	o.frames++
}

func (o *Observer) tell(stillness api.Stillness, now time.Duration, fresh bool) (api.Glimpse, bool) {
	news := fresh || stillness != o.told
	o.told = stillness
	if stillness == api.Moving {
		return api.Glimpse{At: now}, news
	}
	return api.Glimpse{Stillness: stillness, Sighting: o.sighting, At: o.stillSince, Pause: o.pause, Side: o.side}, news
}

// Finish reads a stream's last frame if the board has changed, although it has not been still for long.
func (o *Observer) Finish(last camera.Shot, known *board.Board) (api.Glimpse, bool) {
	if compare(o.read, o.previous, o.bounds).slight() {
		return api.Glimpse{}, false
	}
	o.take(last, o.previous, known)
	if o.sighting == nil || spoilt(o.sighting.Sight) {
		return api.Glimpse{}, false
	}
	return o.tell(api.Settled, last.At, true)
}
