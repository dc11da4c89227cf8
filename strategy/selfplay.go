package strategy

import (
	"context"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Player chooses a move for whoever is on turn.
type Player func(ctx context.Context, p *Position) (Move, error)

// StaticPlayer plays [Position.Best].
func StaticPlayer(_ context.Context, p *Position) (Move, error) { return p.Best(), nil }

// HighestPlayer plays [Position.Highest].
func HighestPlayer(_ context.Context, p *Position) (Move, error) { return p.Highest(), nil }

// PlayOut plays to the end of the game, with a player for each seat. If each is
// not nil, it is told of every move once that has been made.
func (p *Position) PlayOut(ctx context.Context, players []Player, each func(seat int, m Move)) error {
	for !p.over && ctx.Err() == nil {
		seat := p.turn
		m, err := players[seat](ctx, p)
		if err != nil {
			return err
		}
		p.Play(m)
		if each != nil {
			each(seat, m)
		}
	}
	return ctx.Err()
}

// PlayMany plays numbered games on every core, and tallies them one at a time in
// any order. Tallies of whole numbers thus give the same result on any number of cores.
func PlayMany[T any](ctx context.Context, games int, play func(context.Context, int) (T, error), tally func(T)) error {
	group, ctx := errgroup.WithContext(ctx)
	var tallying sync.Mutex
	lanes := runtime.GOMAXPROCS(0)
	for lane := range lanes {
		group.Go(func() error {
			for number := lane; number < games; number += lanes {
				result, err := play(ctx, number)
				if err != nil {
					return err
				}
				tallying.Lock()
				tally(result)
				tallying.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

// A MatchResult is how one player fared against another.
type MatchResult struct {
	Games, Wins, Ties int
	Points, Lead      int // over all the games

	shareSquares, leadSquares int // of each pair of games: its half wins, and its lead
}

// Share is the part of the games won, with a tie as half a win.
func (r MatchResult) Share() float64 {
	return (float64(r.Wins) + float64(r.Ties)/2) / float64(r.Games)
}

// Margins returns half the width of the 95% interval of the share, and of the mean lead.
func (r MatchResult) Margins() (share, lead float64) {
	pairs := float64(r.Games / 2)
	margin := func(sum, squares int) float64 {
		variance := (float64(squares) - float64(sum)*float64(sum)/pairs) / max(pairs-1, 1)
		return 1.96 * math.Sqrt(variance/pairs)
	}
	return margin(2*r.Wins+r.Ties, r.shareSquares) / 4, margin(r.Lead, r.leadSquares) / 2
}

// Match sets a player against a rival. Each of some deals is played twice, from both sides.
func (e *Engine) Match(ctx context.Context, player, rival Player, seed uint64, deals int) (MatchResult, error) {
	var r MatchResult
	err := PlayMany(ctx, deals, func(ctx context.Context, number int) (scores [2][2]int, err error) {
		p := e.NewGame(2, Vocabulary{}, mix(seed, uint64(number)))
		for seat, players := range [][]Player{{player, rival}, {rival, player}} {
			if err := p.PlayOut(ctx, players, nil); err != nil {
				return scores, err
			}
			scores[seat] = [2]int{p.Score(seat), p.Score(1 - seat)}
			p.rewind(0)
		}
		return scores, nil
	}, r.add)
	return r, err
}

// rewind takes moves back until only some stand.
func (p *Position) rewind(moves int) {
	for len(p.history) > moves {
		p.Unplay()
	}
}

func (r *MatchResult) add(pair [2][2]int) {
	before := *r
	for _, scores := range pair {
		r.Games++
		r.Points += scores[0]
		r.Lead += scores[0] - scores[1]
		if scores[0] > scores[1] {
			r.Wins++
		} else if scores[0] == scores[1] {
			r.Ties++
		}
	}
	halves, lead := 2*(r.Wins-before.Wins)+r.Ties-before.Ties, r.Lead-before.Lead
	r.shareSquares += halves * halves
	r.leadSquares += lead * lead
}

// PlayerAt returns a computer opponent that thinks on one thread. At full strength it thinks until the context
// that it is given is done.
func (e *Engine) PlayerAt(strength Strength) Player {
	return func(ctx context.Context, p *Position) (Move, error) {
		return e.Choose(ctx, p.View(), strength, Options{Threads: 1})
	}
}
