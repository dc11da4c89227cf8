package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/watch"
)

// A rig is a table on a real store and word list. Its photos are text, "H8=Q I8=?" or
// "hand", so that a test can hold a press in mid-air; the daemon's own tests use real vision.
type rig struct {
	*testing.T
	*Table
	dir   string
	lists *wordlists.Library
	stop  func()
	sent  int
	equip func(*Config) // if set, it has the last word on the table's equipment

	mu      sync.Mutex
	frames  []string // the last one stays
	shutter chan struct{}
	disk    error
	events  []api.Event
	hands   []api.Hand
	best    api.Hints
	heard   []api.Update
}

func newRig(t *testing.T) *rig {
	lists, err := sharedLists()
	if err != nil {
		t.Fatal(err)
	}
	return newRigWith(t, lists)
}

func newRigWith(t *testing.T, lists *wordlists.Library) *rig {
	r := &rig{T: t, dir: t.TempDir(), lists: lists}
	r.open()
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// sharedLists spares each test the building of the built-in list.
var sharedLists = sync.OnceValues(func() (*wordlists.Library, error) {
	return wordlists.Open("/dev/null", "english", "", "")
})

func (r *rig) open() {
	games, err := store.Open(r.dir, store.DefaultPhotoCap)
	r.check(err)
	set, _ := r.lists.Tiles("")
	watcher, err := watch.New(textCamera{r}, func(*board.TileSet) (watch.Reader, error) { return textReader{}, nil },
		set)
	r.check(err)
	config := Config{Store: faultyDisk{games, r}, Lists: r.lists, Watcher: watcher, Log: slog.New(slog.DiscardHandler)}
	if r.equip != nil {
		r.equip(&config)
	}
	r.Table, err = New(config)
	r.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	r.Subscribe(r.record)
	running.Go(func() { watcher.Run(ctx) })
	running.Go(func() { r.Table.Run(ctx) })
	r.stop = func() {
		cancel()
		running.Wait()
		_ = games.Close()
	}
}

func (r *rig) restart() {
	r.stop()
	r.open()
}

func (r *rig) with(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *rig) show(frames ...string) { r.with(func() { r.frames = frames }) }

// holdShutter makes captures wait until the result is called.
func (r *rig) holdShutter() (release func()) {
	shutter := make(chan struct{})
	r.with(func() { r.shutter = shutter })
	return func() { close(shutter) }
}

func (r *rig) hand(player int) (hand api.Hand) {
	r.with(func() { hand = r.hands[player] })
	return hand
}

var (
	byTable = api.Sender{Role: api.RoleTable}
	byOwner = api.Sender{Role: api.RoleOwner}
	byAnn   = api.Sender{Role: api.RoleSeat, Player: "Ann"}
	byBo    = api.Sender{Role: api.RoleSeat, Player: "Bo"}
)

func (r *rig) raw(from api.Sender, payload string) <-chan api.Reply {
	reply := make(chan api.Reply, 2)
	command, err := api.ParseCommand([]byte(payload))
	if err != nil {
		refusal := present.Refusal(err)
		refusal.ID = command.ID
		reply <- refusal
		return reply
	}
	r.Submit(from, command, func(got api.Reply) { reply <- got })
	return reply
}

// send takes a command's name, and then any more fields as JSON with ' for ".
func (r *rig) send(from api.Sender, command string) <-chan api.Reply {
	name, fields, more := strings.Cut(strings.ReplaceAll(command, "'", `"`), " ")
	if more {
		fields = "," + fields
	}
	r.sent++
	return r.raw(from, fmt.Sprintf(`{"id":"%d","cmd":%q%s}`, r.sent, name, fields))
}

func gist(reply api.Reply) string {
	switch {
	case reply.Question != nil:
		return reply.Question.Kind + ": " + reply.Question.Text
	case reply.Status == api.StatusRefused:
		return reply.Cause + ": " + reply.Reason
	case reply.Move != nil:
		return fmt.Sprintf("ok %s %d", reply.Move.Words[0], reply.Move.Score)
	}
	return strings.TrimSpace("ok " + reply.Text)
}

func (r *rig) wantReply(reply <-chan api.Reply, want string) {
	r.Helper()
	if got := gist(<-reply); !strings.HasPrefix(got, want) {
		r.Fatalf("got %q, want %q", got, want)
	}
}

func (r *rig) as(from api.Sender, command, want string) {
	r.Helper()
	r.wantReply(r.send(from, command), want)
}

func (r *rig) ask(command, want string) {
	r.Helper()
	r.as(byTable, command, want)
}

func (r *rig) do(commands ...string) {
	r.Helper()
	for _, command := range commands {
		r.ask(command, "ok")
	}
}

const (
	newGame = "new_game 'players':['Ann','Bo']"
	playCat = "play 'tiles':{'H8':'C','I8':'A','J8':'T'}"
	playQZ  = "play 'tiles':{'H8':'Q','I8':'Z'}"
)

func (r *rig) wantSheet(want string) {
	r.Helper()
	var lines []string
	state := r.State()
	for _, line := range state.Sheet {
		lines = append(lines, fmt.Sprintf("%s %s %d", state.Players[line.Player].Name, line.Text, line.Score))
	}
	if got := strings.Join(lines, ", "); got != want {
		r.Errorf("the sheet is %q, want %q", got, want)
	}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

type faultyDisk struct {
	*store.Store
	r *rig
}

func (d faultyDisk) Commit(change saved.Change) (err error) {
	if d.r.with(func() { err = d.r.disk }); err != nil {
		return err
	}
	return d.Store.Commit(change)
}

func (r *rig) record(update api.Update) {
	r.with(func() {
		r.hands, r.best = update.Hands, update.Hints
		r.heard, r.events = append(r.heard, update), append(r.events, update.Events...)
	})
}

type textCamera struct{ r *rig }

func (c textCamera) Capture(ctx context.Context) (frame camera.Frame, err error) {
	var shutter chan struct{}
	if c.r.with(func() { shutter = c.r.shutter }); shutter != nil {
		select {
		case <-shutter:
		case <-ctx.Done():
			return frame, errors.New("the camera has stalled")
		}
	}
	c.r.with(func() {
		if len(c.r.frames) == 0 {
			err = errors.New("there is no camera")
			return
		}
		frame.Data = []byte(c.r.frames[0])
		c.r.frames = c.r.frames[min(1, len(c.r.frames)-1):]
	})
	return frame, err
}

func (c textCamera) Live() (live bool) {
	c.r.with(func() { live = len(c.r.frames) > 1 || c.r.shutter != nil })
	return live
}

func (textCamera) Close() error { return nil }

type textReader struct{}

func (textReader) Reset() {}
func (textReader) Close() {}

func (t textReader) ReadStill(frame camera.Frame) (*watch.Reading, error) { return t.Read(frame, nil) }

func (textReader) Read(frame camera.Frame, _ *board.Board) (*watch.Reading, error) {
	sight := &board.Sight{}
	for i := range sight.Squares {
		sight.Squares[i].Empty = 1
	}
	for field := range strings.FieldsSeq(string(frame.Data)) {
		name, text, _ := strings.Cut(field, "=")
		square, _ := board.ParseSquare(name)
		tile, _ := board.English().ParseTile(text)
		switch reading := &sight.Squares[square]; {
		case field == "hand":
			sight.Flaw = board.Covered
		case tile == board.Blank:
			reading.Empty, reading.Blank = 0, 1
		default:
			reading.Empty, reading.Letters[tile] = 0, 1
		}
	}
	photo := func() []byte { return frame.Data }
	return &watch.Reading{Sight: sight, Photo: photo, Annotated: photo, Confirm: func(*board.Board) {}}, nil
}
