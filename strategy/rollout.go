package strategy

import (
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
)

// A simulator is one thread's position.
type simulator struct {
	*Position
	unseen, order board.Rack
}

type rollout struct {
	*candidate
	iteration int
}

// replies are the next player's best plays in one iteration, on the board as it is before any candidate.
// If a candidate leaves one of them standing, only the lines that it changes can hold a better one.
type replies struct {
	once  sync.Once
	room  [4]hints.Move
	moves []hints.Move
}

// roll plays one simulated line. Iterations that follow each other share a shuffle and
// deal successive parts of it, so that each tile is dealt about as often as it should be.
func (w *simulator) roll(q *question, job rollout, shared *replies) prospect {
	parts := max(len(q.unseen)/board.RackSize, 1)
	w.order = append(w.order[:0], q.unseen...)
	shuffle(w.order, mix(q.Seed, uint64(job.iteration/parts)))
	cut := job.iteration % parts * board.RackSize
	w.unseen = append(append(w.unseen[:0], w.order[cut:]...), w.order[:cut]...)
	w.deal(w.unseen, q.held)

	toEnd := w.inBag() < playOutBelow
	var leaves [maxPlayers]int32
	var standing *hints.Move
	if !toEnd && w.boardHash != 0 {
		standing = w.survivingReply(shared, &job.packed)
	}
	w.Play(job.Move)
	for turns := 0; !w.over && (turns < w.players || toEnd || w.inBag() == 0); turns++ {
		var best rated
		if turns == 0 && standing != nil {
			w.weighLeaves()
			best = w.bestOf(w.rate(Move{*standing}), job.changes)
		} else {
			best = w.best()
		}
		leaves[w.turn] = best.equity - best.packed.Score*perPoint
		w.Play(best.Move)
	}
	result := w.prospect(&leaves)
	w.rewind(0)
	return result
}

// survivingReply returns the best of the replies that a move is sure to leave as it is, or nil.
func (w *simulator) survivingReply(shared *replies, m *hints.Move) *hints.Move {
	shared.once.Do(func() {
		w.turn = 1
		w.weighLeaves()
		shared.moves = w.grid.AppendBest(shared.room[:0], w.racks[1].held(), &w.worths, len(shared.room))
		w.turn = 0
	})
	for i := range shared.moves {
		if zoneOf(w.grid, &shared.moves[i])[m.Direction][m.Line]&m.Squares == 0 {
			return &shared.moves[i]
		}
	}
	return nil
}

// changedBy returns the lines whose plays a move may alter.
func (p *Position) changedBy(m *hints.Move) (lines hints.Lines) {
	keys := func() (keys [2][board.Size]uint64) {
		for d := range keys {
			for i := range keys[d] {
				keys[d][i] = p.grid.LineKey(board.Direction(d), i)
			}
		}
		return keys
	}
	before := keys()
	p.grid.Lay(m)
	after := keys()
	p.grid.Lift(m)
	for d := range lines {
		for i := range board.Size {
			if before[d][i] != after[d][i] {
				lines[d] |= 1 << i
			}
		}
	}
	return lines
}
