package table

import (
	"slices"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A feed is the latest update, and those who follow them.
type feed struct {
	mu        sync.Mutex
	latest    api.Update // without its events
	stateAt   time.Time
	listeners []*func(api.Update)
}

// Subscribe calls a listener with all that the table knows now, and then after each change until cancel returns.
// The table waits for it, so it must not block, and of the table's methods it may call only Submit and Photo.
func (t *Table) Subscribe(listener func(api.Update)) (cancel func()) {
	f := &t.feed
	f.mu.Lock()
	defer f.mu.Unlock()
	f.listeners = append(f.listeners, &listener)
	listener(f.latest)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.listeners = slices.DeleteFunc(f.listeners, func(l *func(api.Update)) bool { return l == &listener })
	}
}

// State returns the public state, with the clocks as they stand now.
func (t *Table) State() api.State {
	t.feed.mu.Lock()
	defer t.feed.mu.Unlock()
	state := t.feed.latest.State
	if state.Clock != nil && state.Clock.Running {
		clock := *state.Clock
		clock.LeftMs = slices.Clone(clock.LeftMs)
		clock.LeftMs[state.Turn] -= time.Since(t.feed.stateAt).Milliseconds()
		state.Clock = &clock
	}
	return state
}

// Photo returns the latest photo of the game, a JPEG cropped to the board, or nil.
func (t *Table) Photo() []byte {
	if jpeg := t.photo.Load(); jpeg != nil {
		return *jpeg
	}
	return nil
}

func (f *feed) send(update api.Update) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.latest = api.Update{State: update.State, Hands: update.Hands, Hints: update.Hints}
	if !update.AdviceOnly {
		f.stateAt = time.Now()
	}
	for _, listener := range f.listeners {
		(*listener)(update)
	}
}

func (t *Table) send(update api.Update) { t.feed.send(t.translator().Update(update)) }

// sendAdvice is for the table's goroutine, which alone writes the feed's latest update.
func (t *Table) sendAdvice() {
	t.send(api.Update{State: t.feed.latest.State, Hands: t.hands(), Hints: t.hints(), AdviceOnly: true})
}
