// Package table is the one goroutine that owns the game and carries out commands.
//
// The keypad, the pages and MQTT are its adapters: they send commands with [Table.Do] or [Table.Submit], and follow
// the game with [Table.Subscribe]. The table stores a change, then publishes it, then replies. The disk is all that it
// waits for, since nothing may follow a move until that move is safe. Photos, hints and word lists are dealt with in
// the background, and a result that comes back to a game that has moved on is dropped.
package table

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// queueLength is how many commands may wait their turn: far more than players send while a word list loads.
const queueLength = 256

// A Store keeps what must outlast a power cut.
type Store interface {
	Tabletop() (saved.Tabletop, error)
	OwnWords() ([]saved.OwnWord, error)
	Load(id string) (saved.Game, error)
	Commit(saved.Change) error
	Update(id string, change func(*referee.Game) (*referee.Game, error)) (saved.Game, error)
	Delete(id string) error
	Photo(game string, event int) ([]byte, error)
	SavePhoto(game string, event int, jpeg []byte) error
	Check(context.Context) error
	Damage() saved.Damage
	Changes() <-chan struct{}
}

// Lists are the tile sets and word lists on offer.
type Lists interface {
	Menu() []api.Language
	Layout() *board.Layout
	Tiles(language string) (*board.TileSet, error)
	Words(set *board.TileSet, name string) (*lexicon.Lexicon, error)
	Preferred(set *board.TileSet) string
	Solver(words *lexicon.Lexicon) (*hints.Solver, error)
}

// A Watcher reads the board. Package watch has the contract of each method.
type Watcher interface {
	Read(ctx context.Context, set *board.TileSet, known *board.Board, photo []byte) (*api.Sighting, error)
	Reset()
	LearnEmptyBoard(ctx context.Context, set *board.TileSet)
	Live() bool
}

// Config is what a table is made of.
type Config struct {
	Store        Store
	Lists        Lists
	Watcher      Watcher
	Stream       Stream       // nil if the board is seen only at a press
	HandsFree    Switch       // nil if that is not on offer
	CameraFaults <-chan error // each is shown until the next, which is nil for none; the channel may be nil
	Log          *slog.Logger

	Locale         message.Locale // of the texts in replies and updates; English if empty
	OffensiveHints bool           // hints may suggest offensive words
	LiveScore      bool           // a play is shown with its score before the press
	Think          time.Duration  // the longest that a hint is thought about; 0 is static play
	ComputerPause  time.Duration  // before a computer opponent does something by itself
}

// A Table referees one game at a time. Its methods are safe to call from any goroutine.
type Table struct {
	Config
	dealer dealer
	feed   feed
	photo  atomic.Pointer[[]byte]

	calls   chan *call
	results chan func() // what work in the background has come back with
	done    chan struct{}
	closing sync.RWMutex
	workers sync.WaitGroup

	// The rest belongs to the goroutine in Run.
	game     saved.Game
	turn     turn
	clock    clock
	watch    watching
	words    *wordList // nil if every word is accepted
	own      map[saved.OwnWord]bool
	menu     []api.Language
	adviser  advice.Adviser
	advice   *advice.Search // for the game as it stands, or nil
	computer computer
	blocking *call // no other command is taken until this one's work comes back
	receipts receipts
	warnings map[string]*message.Message // by kind; nil for none
	damage   saved.Damage                // the last that the players were told of

	revision        uint64
	settled         uint64 // the last revision that makes earlier ones stale
	photoRevision   uint64
	archiveRevision uint64
}

// New sets a table as the store left it. It takes commands once Run is called.
func New(config Config) (*Table, error) {
	t := &Table{
		Config: config, menu: config.Lists.Menu(),
		adviser: advice.Adviser{Solver: config.Lists.Solver, Offensive: config.OffensiveHints, Think: config.Think},
		calls:   make(chan *call, queueLength), results: make(chan func()), done: make(chan struct{}),
		own: map[saved.OwnWord]bool{}, warnings: map[string]*message.Message{},
	}
	if err := t.restore(); err != nil {
		return nil, err
	}
	t.publish()
	return t, nil
}

// unsavedRevisions keeps a restart from reusing revisions that were published but had nothing to store.
const unsavedRevisions = 1000

func (t *Table) restore() error {
	if err := t.readOwnWords(); err != nil {
		return fmt.Errorf("reading the players' own words: %w", err)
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
		t.setGame(top.Game, words, warning)
		t.recallPhoto()
	}
	return nil
}

func (t *Table) translator() present.Translator { return present.Translator{Locale: t.Locale} }

// tiles returns the game's tile set, or the daemon's own before any game.
func (t *Table) tiles() *board.TileSet {
	if t.game.Game != nil {
		return t.game.Setup().Tiles
	}
	set, _ := t.Lists.Tiles("") // the default was opened at the start
	return set
}

// Run carries out commands until the context ends. Every command has had its reply when it returns.
func (t *Table) Run(ctx context.Context) {
	defer t.close()
	t.workers.Go(func() { t.checkStore(ctx) })
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for ctx.Err() == nil {
		calls := t.calls
		if t.blocking != nil {
			calls = nil
		}
		timer.Stop()
		if wait, due := t.untilTick(); due {
			timer.Reset(wait)
		}
		select {
		case <-ctx.Done():
		case c := <-calls:
			t.receive(ctx, c)
		case result := <-t.results:
			result()
		case glimpse := <-t.glimpses():
			t.glimpsed(glimpse)
		case fault := <-t.CameraFaults:
			t.warnings[api.WarnCamera] = message.Of(fault)
			t.announce()
		case <-t.Store.Changes():
			t.followStore()
			t.announceArchive()
		case <-timer.C:
			t.tick()
		}
		t.scoreRested()
	}
}

var errClosing = api.Deny(api.CauseBusy, "table.closing")

func (t *Table) close() {
	t.closing.Lock()
	close(t.done)
	t.closing.Unlock()
	if t.blocking != nil {
		t.refuse(t.blocking, errClosing)
	}
	t.dropPress(errClosing)
	for len(t.calls) > 0 {
		(<-t.calls).respond(present.Refusal(errClosing))
	}
	if t.clock.ticking() && t.game.Phase() == referee.Playing {
		// Stored so that the time since the last move is not lost.
		t.apply(&call{}, referee.Event{Kind: referee.Pause})
	}
	t.adviser.Stop()
	t.workers.Wait()
}

// Do carries out a command and returns its reply. If the context ends first, the reply is a refusal,
// and the command may still be carried out.
func (t *Table) Do(ctx context.Context, from api.Sender, command api.Command) api.Reply {
	replies := make(chan api.Reply, 1)
	t.Submit(from, command, func(reply api.Reply) { replies <- reply })
	select {
	case reply := <-replies:
		return reply
	case <-ctx.Done():
		reply := present.Refusal(api.Deny(api.CauseBusy, "table.no_answer"))
		reply.ID = command.ID
		return t.translator().Reply(reply)
	}
}

// Submit is Do for an adapter that cannot wait. It never blocks, and commands are taken in the order of the calls.
// The reply function is called exactly once, from any goroutine, and must not block.
func (t *Table) Submit(from api.Sender, command api.Command, reply func(api.Reply)) {
	c := &call{Command: command, from: from}
	c.respond = func(r api.Reply) {
		r.ID = command.ID
		reply(t.translator().Reply(r))
	}
	t.closing.RLock()
	defer t.closing.RUnlock()
	select {
	case <-t.done:
		c.respond(present.Refusal(errClosing))
		return
	default:
	}
	select {
	case t.calls <- c:
	default:
		c.respond(present.Refusal(api.Deny(api.CauseBusy, "table.queue_full")))
	}
}

// Ping returns nil once the table's goroutine has answered.
func (t *Table) Ping(ctx context.Context) error {
	select {
	case t.results <- func() {}:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("the table does not answer: %w", ctx.Err())
	}
}

// background runs work on a goroutine of its own, and then what it returns on the table's.
func (t *Table) background(work func() (then func())) {
	t.workers.Go(func() {
		select {
		case t.results <- work():
		case <-t.done:
		}
	})
}

// await is background for a command that those behind it depend on.
func (t *Table) await(c *call, work func() (then func())) {
	t.blocking = c
	t.background(func() func() {
		then := work()
		return func() {
			t.blocking = nil
			then()
		}
	})
}
