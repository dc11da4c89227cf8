package advice

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// Plays is how many plays a search keeps.
const Plays = 5

const (
	// leastThought is how long a hint is thought about, even if it is asked for at once.
	leastThought = time.Second

	// A computer does a fixed amount of work, so that it names the same move again after an undo or a restart.
	// The limit on its time is for a machine that is far too busy.
	computerIterations, computerEndgameIterations = 768, 4096
	computerPatience                              = 30 * time.Second
)

// A Move is a play or an exchange or, with neither, a pass.
type Move struct {
	Play     board.Play
	Exchange board.Rack
	Score    int
}

// A Result is what a search has found.
type Result struct {
	Best   Move
	Reason strategy.Reason // for Best; it has no kind for a computer, or if the tiles do not add up
	Plays  []Move          // the best first; none for a computer
}

// A Search is the work on one position. Any goroutine may use it.
type Search struct {
	position
	began  time.Time
	cancel context.CancelFunc
	first  chan struct{} // closed once there is a result, or will be none
	done   chan struct{}
	latest atomic.Pointer[Result]
	err    error
}

func (a *Adviser) begin(now position, view strategy.View, words strategy.Vocabulary) *Search {
	limit := a.Think
	if now.strength > 0 {
		limit = computerPatience
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	s := &Search{
		position: now, began: time.Now(), cancel: cancel, first: make(chan struct{}), done: make(chan struct{}),
	}
	// One core is left to the camera and the buttons.
	options := strategy.Options{Vocabulary: words, Seed: now.seed, Threads: max(1, runtime.GOMAXPROCS(0)-1)}
	solverOf, begun := a.Solver, sync.OnceFunc(func() { close(s.first) })
	go func() {
		defer cancel()
		defer begun()
		defer close(s.done)
		solver, err := solverOf(now.words)
		if err == nil {
			err = s.think(ctx, solver, view, options, begun)
		}
		s.err = err
	}()
	return s
}

func (s *Search) think(
	ctx context.Context, solver *hints.Solver, view strategy.View, o strategy.Options, begun func(),
) error {
	plays, err := staticPlays(context.WithoutCancel(ctx), solver, view, o.Vocabulary)
	if err != nil {
		return err
	}
	engine := strategy.New(solver)
	switch {
	case engine.Check(view) != nil:
		// The set has lost tiles, so the unseen ones cannot be shared out.
		result := &Result{Plays: plays}
		if len(plays) > 0 {
			result.Best = plays[0]
		}
		s.latest.Store(result)
		return nil
	case s.strength > 0:
		return s.choose(ctx, engine, solver.Lexicon().Tiles(), view, o)
	}
	o.Top = Plays
	o.Progress = func(advice strategy.Advice) {
		s.latest.Store(resultOf(advice, plays))
		begun()
	}
	advice, err := engine.Advise(ctx, view, o)
	if err == nil {
		s.latest.Store(resultOf(advice, plays))
	}
	return err
}

func (s *Search) choose(
	ctx context.Context, engine *strategy.Engine, set *board.TileSet, view strategy.View, o strategy.Options,
) error {
	o.Iterations = computerIterations
	if unseen := len(set.Unseen(view.Board)) - len(view.Rack); len(view.Held) == 1 && unseen == view.Held[0] {
		o.Iterations = computerEndgameIterations
	}
	move, err := engine.Choose(ctx, view, s.strength, o)
	if err == nil {
		s.latest.Store(&Result{Best: moveOf(move)})
	}
	return err
}

func staticPlays(ctx context.Context, solver *hints.Solver, v strategy.View, w strategy.Vocabulary) ([]Move, error) {
	found, err := solver.Find(ctx,
		hints.Position{Board: v.Board, Layout: v.Layout, Rack: v.Rack, Players: len(v.Scores)},
		hints.Options{Top: Plays, Strategic: true, Level: w.Level, Polite: w.Polite, Extra: w.Extra, Threads: 1})
	plays := make([]Move, len(found))
	for i, hint := range found {
		plays[i] = Move{Play: hint.Play(), Score: hint.Score}
	}
	return plays, err
}

func moveOf(m strategy.Move) Move {
	return Move{Play: m.Play(), Exchange: m.Exchange(), Score: m.Score()}
}

// resultOf fills the list of plays from the static ones, since the advice's choices may all be exchanges.
func resultOf(advice strategy.Advice, static []Move) *Result {
	result := &Result{Best: moveOf(advice.Choices[0].Move), Reason: advice.Reason}
	var ranked []Move
	for _, choice := range advice.Choices {
		ranked = append(ranked, moveOf(choice.Move))
	}
	for _, move := range append(ranked, static...) {
		listed := slices.ContainsFunc(result.Plays, func(m Move) bool { return slices.Equal(m.Play, move.Play) })
		if move.Play != nil && !listed && len(result.Plays) < Plays {
			result.Plays = append(result.Plays, move)
		}
	}
	return result
}

// WaitForFirst blocks until there is a result, or the search has failed.
func (s *Search) WaitForFirst() { <-s.first }

// Wait blocks until the search has ended, and says whether it failed.
func (s *Search) Wait() error {
	<-s.done
	return s.err
}

// Conclude ends the search once it has had the least time that a hint deserves, and is then like Wait.
func (s *Search) Conclude() error {
	select {
	case <-s.done:
	case <-time.After(leastThought - time.Since(s.began)):
		s.cancel()
	}
	return s.Wait()
}

// GiveWay ends the thinking about a hint, which keeps its best answer so far. It takes a nil Search.
func (s *Search) GiveWay() {
	if s != nil && s.strength == 0 {
		s.cancel()
	}
}

// Latest returns the best answer so far, or nil. It takes a nil Search.
func (s *Search) Latest() *Result {
	if s == nil {
		return nil
	}
	return s.latest.Load()
}

// Ended reports whether Latest will change no more. It takes a nil Search, which has not.
func (s *Search) Ended() bool {
	if s == nil {
		return false
	}
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}
