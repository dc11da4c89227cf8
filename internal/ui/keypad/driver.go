package keypad

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A Table is what a Driver needs of package table, which has the contract of each method.
type Table interface {
	Submit(from api.Sender, command api.Command, reply func(api.Reply))
	Subscribe(listener func(api.Update)) (cancel func())
}

// A Driver runs a Dialogue at a table. Its methods are safe to call from any goroutine, and never block.
type Driver struct {
	table    Table
	dialogue *Dialogue
	wake     chan struct{}

	mu      sync.Mutex
	changes []func() // in order, so that a reply never overtakes the update before it
}

// NewDriver returns a Driver that does nothing until Run. It sets the config's Send.
func NewDriver(table Table, config Config) *Driver {
	r := &Driver{table: table, wake: make(chan struct{}, 1)}
	config.Send = func(command api.Command) {
		table.Submit(api.Sender{Role: api.RoleTable}, command, func(reply api.Reply) {
			r.post(func() { r.dialogue.Reply(reply) })
		})
	}
	r.dialogue = New(config)
	return r
}

// Press is [Dialogue.Press].
func (r *Driver) Press(key string) { r.post(func() { r.dialogue.Press(key) }) }

// Tell is [Dialogue.Tell].
func (r *Driver) Tell(m *message.Message) { r.post(func() { r.dialogue.Tell(m) }) }

// SetInfo is [Dialogue.SetInfo].
func (r *Driver) SetInfo(info api.Info) { r.post(func() { r.dialogue.SetInfo(info) }) }

// SetRoster is [Dialogue.SetRoster].
func (r *Driver) SetRoster(roster api.Roster) { r.post(func() { r.dialogue.SetRoster(roster) }) }

// Trial is [Dialogue.Trial]. Unlike the others it waits for Run, or for the context to end.
func (r *Driver) Trial(ctx context.Context, locale message.Locale) (pressed []string) {
	answer := make(chan []string, 1)
	r.post(func() { answer <- r.dialogue.Trial(locale) })
	select {
	case pressed = <-answer:
	case <-ctx.Done():
	}
	return pressed
}

// Alert sounds the buzzer and flashes the LED, as for a question.
func (r *Driver) Alert() { r.post(func() { r.dialogue.Alert() }) }

func (r *Driver) post(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changes = append(r.changes, change)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Driver) take() (changes []func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	changes, r.changes = r.changes, nil
	return changes
}

// Run calls show with each new screen until the context ends, and then with one that says so.
func (r *Driver) Run(ctx context.Context, show func(display.Screen)) {
	unsubscribe := r.table.Subscribe(func(update api.Update) { r.post(func() { r.dialogue.Update(update) }) })
	defer unsubscribe()
	var shown display.Screen
	var due <-chan time.Time
	refresh := func() {
		if screen := r.dialogue.Screen(); !reflect.DeepEqual(screen, shown) {
			shown = screen
			show(screen)
		}
	}
	for {
		select {
		case <-ctx.Done():
			show(r.dialogue.Stopped())
			return
		case <-due:
			refresh()
		case <-r.wake:
			for _, change := range r.take() {
				change()
				refresh()
			}
		}
		if wait, changes := r.dialogue.NextChange(); changes {
			due = time.After(wait)
		}
	}
}
