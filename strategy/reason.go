package strategy

import (
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// A ReasonKind is the chief merit of a move. Its message has the key "advice." and the kind.
type ReasonKind string

// The kinds of reason, with what their Tiles are.
const (
	GoesOut      ReasonKind = "goes_out"
	GoesOutNext  ReasonKind = "goes_out_next"
	Bingo        ReasonKind = "bingo"
	Swaps        ReasonKind = "swaps"     // those kept
	SwapsAll     ReasonKind = "swaps_all" // the whole rack goes back
	NoPlay       ReasonKind = "no_play"
	Waits        ReasonKind = "waits" // a pass, although there is a play
	TakesTriple  ReasonKind = "takes_triple"
	BlocksTriple ReasonKind = "blocks_triple"
	KeepsBlank   ReasonKind = "keeps_blank"
	KeepsTile    ReasonKind = "keeps_tile"  // a good one, which the highest score would use
	KeepsTiles   ReasonKind = "keeps_tiles" // those kept, which go well together
	Sheds        ReasonKind = "sheds"       // awkward ones, which the highest score would keep
	ScoresMost   ReasonKind = "scores_most"
	BestChance   ReasonKind = "best_chance" // nothing simpler explains it
)

// notable is the least worth of tiles, in hundredths of a point, that a reason speaks of.
const notable = 4 * perPoint

// A Reason says why a move is advised, in terms that a learner knows.
type Reason struct {
	Kind  ReasonKind `json:"kind"`
	Tiles string     `json:"tiles,omitempty"` // as the tile set writes them; empty for most kinds
}

// Message returns the reason for the catalogue to put into words.
func (r Reason) Message() *message.Message {
	if r.Tiles == "" {
		return message.New("advice." + string(r.Kind))
	}
	return message.New("advice."+string(r.Kind), "tiles", r.Tiles)
}

func (q *question) reason(m Move, ending *Ending) Reason {
	p := q.root
	kept, highest := p.racks[0].only(^m.packed.Used), p.Highest()
	switch {
	case m.size() == 0 && highest.isPlay():
		return Reason{Kind: Waits}
	case m.size() == 0:
		return Reason{Kind: NoPlay}
	case !m.isPlay() && kept.size == 0:
		return Reason{Kind: SwapsAll}
	case !m.isPlay():
		return Reason{Swaps, q.engine.set.Format(kept.held())}
	case kept.size == 0 && q.bag == 0:
		return Reason{Kind: GoesOut}
	case kept.size == 0:
		return Reason{Kind: Bingo}
	case ending != nil && len(ending.Line) == 3 && ending.Line[2].size() == int(kept.size):
		return Reason{Kind: GoesOutNext}
	case m.Score() >= highest.Score() && q.coversTriple(&m.packed):
		return Reason{Kind: TakesTriple}
	case m.Score() >= highest.Score():
		return Reason{Kind: ScoresMost}
	}
	if r, ok := q.rackReason(m, highest); ok && q.bag > 0 {
		return r
	}
	switch {
	case q.coversTriple(&m.packed):
		return Reason{Kind: TakesTriple}
	case q.blocksTriple(m):
		return Reason{Kind: BlocksTriple}
	}
	return Reason{Kind: BestChance}
}

// rackReason says how a play's leave is better than that of the highest score, if it is.
func (q *question) rackReason(m, highest Move) (Reason, bool) {
	p, e := q.root, q.engine
	r := &p.racks[0]
	p.weighLeaves()
	worth := p.worths[r.all()&^m.packed.Used]
	if worth < p.worths[r.all()&^highest.packed.Used]+notable {
		return Reason{}, false
	}
	kept, saved := r.only(^m.packed.Used), r.only(highest.packed.Used&^m.packed.Used)
	if slices.Contains(saved.held(), board.Blank) {
		return Reason{Kind: KeepsBlank}, true
	}
	for _, tile := range saved.held() {
		if e.leaves.Alone(tile) >= notable {
			return Reason{KeepsTile, e.set.Text(tile)}, true
		}
	}
	shed := r.only(m.packed.Used &^ highest.packed.Used)
	awkward := slices.DeleteFunc(shed.held(), func(tile board.Tile) bool {
		return e.leaves.Alone(tile) > -notable && r.held().Count(tile) == 1
	})
	if len(awkward) > 0 {
		return Reason{Sheds, e.set.Format(awkward)}, true
	}
	return Reason{KeepsTiles, e.set.Format(kept.held())}, worth > 0 && kept.size > 1
}

func (q *question) coversTriple(m *hints.Move) bool {
	for rest := m.Squares; rest != 0; rest &= rest - 1 {
		if q.root.layout.Premiums[m.Square(bits.TrailingZeros16(rest))] == board.TripleWord {
			return true
		}
	}
	return false
}

// blocksTriple reports whether some racks of unseen tiles reach a triple word square before a play, and none after it.
func (q *question) blocksTriple(m Move) bool {
	const samples = 6
	var racks [samples]rack
	unseen := slices.Clone(q.unseen)
	for i := range racks {
		shuffle(unseen, uint64(i))
		racks[i] = rackOf(unseen[:q.held[0]])
	}
	grid := q.root.newGrid(Vocabulary{Extra: q.Extra}, nil)
	for square, premium := range q.root.layout.Premiums {
		if premium != board.TripleWord || reach(grid, racks[:], board.Square(square)) < samples/3 {
			continue
		}
		grid.Lay(&m.packed)
		after := reach(grid, racks[:], board.Square(square))
		grid.Lift(&m.packed)
		if after == 0 {
			return true
		}
	}
	return false
}

// reach counts the racks that can lay a tile on a square.
func reach(grid *hints.Grid, racks []rack, square board.Square) (count int) {
	at := [2]int{square.Column(), square.Row()}
	for _, r := range racks {
		moves := grid.AppendLine(nil, r.held(), board.Across, square.Row())
		moves = grid.AppendLine(moves, r.held(), board.Down, square.Column())
		if slices.ContainsFunc(moves, func(m hints.Move) bool { return m.Squares>>at[m.Direction]&1 != 0 }) {
			count++
		}
	}
	return count
}
