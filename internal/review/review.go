// Package review judges stored games in the background, one at a time, and keeps what it has made.
package review

import (
	"context"
	"encoding/json"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// A Store keeps a value with a game until that game changes.
type Store interface {
	Attach(g saved.Game, key string, value []byte) error
	Attachment(g saved.Game, key string) (value []byte, found bool)
}

// The stages of a Status.
const (
	NotMade = "not_made"
	Working = "working"
	Waiting = "waiting" // for the game on the table
	Made    = "made"
)

// A Status is a game's review, or how far that has come.
type Status struct {
	Stage  string           `json:"stage"`
	Done   int              `json:"done"` // turns
	Total  int              `json:"total"`
	Advice *strategy.Review `json:"advice,omitempty"` // once it is Made
}

// recheck is how often a review that waits asks whether it may go on.
const recheck = 250 * time.Millisecond

// A Reviewer makes reviews. Its methods are safe to call from any goroutine.
type Reviewer struct {
	Store Store
	Log   *slog.Logger
	// Table says whether a game is in play, which leaves a review one core, and whether
	// the table has work of its own just now, for which a review waits between turns.
	Table func() (inPlay, busy bool)

	mu      sync.Mutex
	job     *job // the latest, which may have ended
	workers sync.WaitGroup
}

// A subject is what a review is of.
type subject struct {
	game, key string
	events    int
}

type job struct {
	subject
	cancel context.CancelFunc
	status Status
}

func subjectOf(game saved.Game, solver *hints.Solver) subject {
	return subject{game.ID, "review/1/" + solver.Lexicon().Name(), len(game.Events())}
}

// Status returns a game's review by a word list, or how far that has come.
func (r *Reviewer) Status(game saved.Game, solver *hints.Solver) Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status(game, subjectOf(game, solver))
}

func (r *Reviewer) status(game saved.Game, of subject) Status {
	if r.job != nil && r.job.subject == of {
		return r.job.status
	}
	var kept strategy.Review
	if value, found := r.Store.Attachment(game, of.key); found && json.Unmarshal(value, &kept) == nil {
		return madeStatus(&kept)
	}
	return Status{Stage: NotMade}
}

func madeStatus(advice *strategy.Review) Status {
	return Status{Stage: Made, Done: len(advice.Turns), Total: len(advice.Turns), Advice: advice}
}

// Start begins a review, unless it is made or begun already. It fails while another game's is being made.
func (r *Reviewer) Start(game saved.Game, solver *hints.Solver) (Status, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	of := subjectOf(game, solver)
	switch status := r.status(game, of); {
	case status.Stage != NotMade:
		return status, nil
	case r.job != nil && r.job.status.Stage != Made && r.job.game != game.ID:
		return status, message.New("review.another")
	}
	r.stop()
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{subject: of, cancel: cancel, status: Status{Stage: Working}}
	r.job = j
	r.workers.Go(func() { r.work(ctx, j, game, solver) })
	return j.status, nil
}

// Cancel drops the review of a game, if it is still being made.
func (r *Reviewer) Cancel(game string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.job != nil && r.job.game == game && r.job.status.Stage != Made {
		r.stop()
	}
}

// Close cancels any review, and waits for it to end.
func (r *Reviewer) Close() {
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	r.workers.Wait()
}

func (r *Reviewer) stop() {
	if r.job != nil {
		r.job.cancel()
		r.job = nil
	}
}

func (r *Reviewer) tell(j *job, status Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	j.status = status
}

func (r *Reviewer) threads() int {
	if inPlay, _ := r.Table(); inPlay {
		return 1
	}
	return max(1, runtime.GOMAXPROCS(0)-1)
}

func (r *Reviewer) work(ctx context.Context, j *job, game saved.Game, solver *hints.Solver) {
	defer j.cancel()
	progress := func(done, total int) {
		for _, busy := r.Table(); busy && done < total && ctx.Err() == nil; _, busy = r.Table() {
			r.tell(j, Status{Stage: Waiting, Done: done, Total: total})
			time.Sleep(recheck)
		}
		r.tell(j, Status{Stage: Working, Done: done, Total: total})
	}
	options := strategy.ReviewOptions{Vocabulary: polite, Threads: r.threads(), Progress: progress}
	advice, err := strategy.New(solver).Review(ctx, game.Game, options)
	if err != nil {
		if ctx.Err() == nil {
			r.Log.Error("a review failed", "game", game.ID, "error", err)
			r.Cancel(game.ID)
		}
		return
	}
	value, _ := json.Marshal(advice) // it holds only text and numbers
	if err := r.Store.Attach(game, j.key, value); err != nil {
		r.Log.Warn("a review was not kept", "game", game.ID, "error", err)
	}
	r.tell(j, madeStatus(advice))
}
