// Package table is the one goroutine that owns the game and carries out commands.
//
// Button, keypad, phones and MQTT all reach it through [Table.Submit]. It stores a
// change, then publishes it, then replies. The disk is all that it waits for,
// since nothing may follow a move until that move is safe. Capture, vision, hints
// and word lists are dealt with beside it, and a result that comes back to a game
// that has moved on is dropped.
package table

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// queueLength is how many commands may wait their turn.
const queueLength = 256

// A Store keeps what must outlast a power cut. [*store.Store] is one.
type Store interface {
	Tabletop() (store.Tabletop, error)
	OwnWords() ([]store.OwnWord, error)
	Load(id string) (store.Game, error)
	Commit(store.Change) error
	SavePhoto(game string, event int, jpeg []byte) error
	Notice() string
}

// A Shelf is the tile sets and word lists on offer.
type Shelf interface {
	Menu() []api.Language
	Layout() *board.Layout
	Tiles(language string) (*board.TileSet, error)
	Words(set *board.TileSet, name string) (*lexicon.Lexicon, error)
	Solver(words *lexicon.Lexicon) (*hints.Solver, error)
}

// Config is what a table is made of.
type Config struct {
	Store        Store
	Shelf        Shelf
	Camera       camera.Camera
	CameraHealth CameraHealth // may be nil
	NewReader    func(*board.TileSet) (Reader, error)
	Publisher    api.Publisher
	Log          *slog.Logger

	OffensiveHints bool // hints may suggest offensive words
}

// A Table referees one game at a time. Its methods are safe to call from any goroutine.
type Table struct {
	Config
	eye    *eye
	dealer dealer

	requests chan api.Request
	results  chan func() // what work done beside the table has come back with
	done     chan struct{}
	closing  sync.RWMutex
	beside   sync.WaitGroup

	published atomic.Pointer[snapshot]
	photo     atomic.Pointer[[]byte]

	// The rest belongs to the goroutine in Run.
	game     store.Game
	words    *wordList
	own      map[store.OwnWord]bool
	menu     []api.Language
	revision uint64
	settled  uint64 // the last revision that makes earlier ones stale
	photos   uint64
	receipts receipts
	clock    clock
	held     bool
	waiting  *call // no other command is taken until this one's work comes back
	press    *press
	attempt  *attempt
	refusal  *refusal
	advice   advice
	warnings map[string]string
	damage   string // the store's last notice
}

// New sets a table as the store left it, and publishes its state.
func New(config Config) (*Table, error) {
	t := &Table{
		Config:   config,
		requests: make(chan api.Request, queueLength), results: make(chan func()),
		done: make(chan struct{}),
		own:  map[store.OwnWord]bool{}, warnings: map[string]string{}, menu: config.Shelf.Menu(),
	}
	if err := t.resume(); err != nil {
		return nil, err
	}
	var err error
	if t.eye, err = newEye(config.Camera, config.NewReader, t.tiles()); err != nil {
		return nil, err
	}
	t.publish()
	return t, nil
}

// unsavedRevisions keeps a restart from reusing revisions that were published but had nothing to store.
const unsavedRevisions = 1000

func (t *Table) resume() error {
	own, err := t.Store.OwnWords()
	if err != nil {
		return fmt.Errorf("reading the players' own words: %w", err)
	}
	for _, word := range own {
		t.own[word] = true
	}
	top, err := t.Store.Tabletop()
	if err != nil {
		return fmt.Errorf("reading the last game: %w", err)
	}
	t.revision = 1
	if top.Revision > 0 {
		t.revision = top.Revision + unsavedRevisions
	}
	t.settled = t.revision
	t.receipts.restore(top.Receipts)
	t.noteDamage()
	if top.Game.Game != nil {
		words, warning := t.wordsOf(top.Game.Setup())
		t.seat(top.Game, words, warning)
	}
	return nil
}

// tiles returns the game's tile set, or the daemon's own before any game.
func (t *Table) tiles() *board.TileSet {
	if t.game.Game != nil {
		return t.game.Setup().Tiles
	}
	set, _ := t.Shelf.Tiles("")
	return set
}

// Run carries out commands until the context ends. Every request has had its reply when it returns.
func (t *Table) Run(ctx context.Context) {
	t.beside.Go(func() { t.eye.run(ctx) })
	defer t.close()
	t.seekAdvice(ctx)
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for ctx.Err() == nil {
		requests := t.requests
		if t.waiting != nil {
			requests = nil
		}
		if timer.Stop(); t.clock.running() {
			timer.Reset(t.untilTick())
		}
		select {
		case <-ctx.Done():
		case request := <-requests:
			t.receive(ctx, request)
		case result := <-t.results:
			result()
		case t.warnings[warnCamera] = <-t.CameraHealth:
			t.announce()
		case <-timer.C:
			t.tick()
		}
		t.seekAdvice(ctx)
	}
}

var errClosing = &denial{api.CauseBusy, "the table is shutting down"}

func (t *Table) close() {
	t.closing.Lock()
	close(t.done)
	t.closing.Unlock()
	if t.waiting != nil {
		t.refuse(t.waiting, errClosing)
	}
	t.dropPress(errClosing)
	for len(t.requests) > 0 {
		turnAway(<-t.requests, errClosing)
	}
	if t.clock.ticking() && t.game.Phase() == referee.Playing {
		// Stored so that the time since the last move is not lost.
		t.apply(&call{}, referee.Event{Kind: referee.Pause})
	}
	t.beside.Wait()
}

// Submit hands the table a command. It never blocks.
func (t *Table) Submit(request api.Request) {
	t.closing.RLock()
	defer t.closing.RUnlock()
	select {
	case <-t.done:
		turnAway(request, errClosing)
		return
	default:
	}
	select {
	case t.requests <- request:
	default:
		turnAway(request, &denial{api.CauseBusy, "the table has too many commands waiting"})
	}
}

// Ping returns nil once both the table and the vision worker have answered.
func (t *Table) Ping(ctx context.Context) error {
	select {
	case t.results <- func() {}:
	case <-ctx.Done():
		return fmt.Errorf("the table does not answer: %w", ctx.Err())
	}
	if err := t.eye.do(ctx, t.eye.urgent, func() {}); err != nil {
		return fmt.Errorf("the vision worker does not answer: %w", err)
	}
	return nil
}

// aside runs work beside the table, and then what it returns on the table's goroutine.
func (t *Table) aside(work func() (then func())) {
	t.beside.Go(func() {
		select {
		case t.results <- work():
		case <-t.done:
		}
	})
}

// await is aside for a command that those behind it depend on.
func (t *Table) await(c *call, work func() (then func())) {
	t.waiting = c
	t.aside(func() func() {
		then := work()
		return func() {
			t.waiting = nil
			then()
		}
	})
}
