package strategy

import (
	"context"
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A Strength is how well a computer opponent plays, from 1 to 5.
type Strength int

// The strengths. Only a list that has levels limits the words; the scores are limited in every language.
const (
	Child    Strength = iota + 1 // everyday words, and modest scores
	Beginner                     // everyday words, and fair scores
	Family                       // familiar words, and good scores
	Club                         // every word, by static equity
	Full                         // every word, and all the thinking that it is given time for
)

var strengthNames = [...]string{Child: "child", Beginner: "beginner", Family: "family", Club: "club", Full: "full"}

// limits are the words of the gentler strengths, and the score that they aim at on an average turn.
var limits = map[Strength]struct {
	level lexicon.Level
	aim   int32
}{Child: {lexicon.Everyday, 9}, Beginner: {lexicon.Everyday, 16}, Family: {lexicon.Familiar, 27}}

func (s Strength) String() string {
	if s < Child || s > Full {
		return fmt.Sprintf("Strength(%d)", int(s))
	}
	return strengthNames[s]
}

// ParseStrength reads what [Strength.String] gives.
func ParseStrength(name string) (Strength, error) {
	if s := Strength(slices.Index(strengthNames[:], name)); s >= Child {
		return s, nil
	}
	return 0, fmt.Errorf("%q is not a strength: choose child, beginner, family, club or full", name)
}

// Choose returns a computer opponent's move. Only [Full] takes time, as [Engine.Advise] does.
// The others answer at once, and give the same move for the same view and seed.
func (e *Engine) Choose(ctx context.Context, v View, strength Strength, o Options) (Move, error) {
	if strength < Child || strength > Full {
		return Move{}, fmt.Errorf("there is no strength %d: they run from %d to %d", strength, Child, Full)
	}
	limit, gentle := limits[strength]
	o.Level = max(o.Level, limit.level)
	q, err := e.ask(v, o)
	switch {
	case err != nil:
		return Move{}, err
	case gentle:
		// The aim varies from half to one and a half times its mean, so that the turns are not all alike.
		return q.root.nearest(limit.aim/2 + int32(mix(o.Seed, q.root.Hash())%uint64(limit.aim+1))), nil
	case strength == Club:
		return q.root.Best(), nil
	}
	return q.answer(ctx).Choices[0].Move, nil
}

// nearest returns the play whose score is nearest to an aim. It leans to longer
// words, which keep the board open, and to a rack that can be played from.
func (p *Position) nearest(aim int32) Move {
	const perTile, leaveShare = 60, 8
	r := &p.racks[p.turn]
	best, least := p.Best(), int32(infinity)
	for d := range board.Direction(2) {
		for line := range board.Size {
			p.found = p.grid.AppendLine(p.found[:0], r.held(), d, line)
			for _, found := range p.found {
				m := Move{found}
				cost := perPoint*max(found.Score-aim, aim-found.Score) - perTile*int32(m.size()) -
					p.worths[r.all()&^found.Used]/leaveShare
				if cost < least {
					best, least = m, cost
				}
			}
		}
	}
	return best
}
