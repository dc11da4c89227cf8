package strategy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

const (
	reviewIterations = 256
	costliestTurns   = 3
)

// ReviewOptions say how to review. The same options give the same review.
type ReviewOptions struct {
	Vocabulary     // of the moves that are suggested
	Iterations int // for each turn; 256 if left at 0
	Threads    int // as in [Options]
	// Progress, if not nil, is called before each turn and at the end. It may block, to give way to other work.
	Progress func(done, total int)
}

// A Review judges each turn of a game. It is plain data, and can be kept as JSON.
type Review struct {
	WordList string         `json:"word_list"`
	Turns    []ReviewedTurn `json:"turns"`
	// Costliest indexes up to three of the Turns that lost anything, the worst first.
	Costliest []int `json:"costliest"`
}

// A ReviewedTurn is a play, a pass or an exchange.
type ReviewedTurn struct {
	Turn   int          `json:"turn"` // as in [referee.Line]
	Player int          `json:"player"`
	Kind   referee.Kind `json:"kind"` // Withdrawn for a play that was challenged off, which counts as a pass
	// Chances are each player's chance of winning after the turn, from 0 to 1.
	// After a turn that is not judged, they go by the scores alone.
	Chances []float64 `json:"chances"`
	// Judgement is nil unless the whole rack is known, and fits the board.
	Judgement *Judgement `json:"judgement,omitempty"`
}

// A Judgement sets a move beside the best one, by what its player could know.
type Judgement struct {
	Rack string `json:"rack"`
	// Played is, for an exchange whose tiles were not recorded, the best that it could have been.
	Played ReviewedMove `json:"played"`
	Best   ReviewedMove `json:"best"`
	Reason Reason       `json:"reason"` // for Best
	Method Method       `json:"method"`
	Exact  bool         `json:"exact"` // an endgame in which both moves' values are proved

	EquityLoss float64 `json:"equity_loss"` // in points of expected final lead
	WinLoss    float64 `json:"win_loss"`    // in the chance of winning, from 0 to 1
}

// A ReviewedMove is a move in writing. A pass has neither tiles nor an exchange.
type ReviewedMove struct {
	Tiles    map[string]string `json:"tiles,omitempty"`
	Place    string            `json:"place,omitempty"`
	Word     string            `json:"word,omitempty"` // the main one, with blanks in lower case
	Exchange string            `json:"exchange,omitempty"`
	Score    int               `json:"score"`
	Win      float64           `json:"win"` // its player's chance after it
}

// A Turn is a moment of a game at which a player had a choice.
type Turn struct {
	Line referee.Line // with the kind Withdrawn for a play that was challenged off
	View View         // its rack is what was known, and may be a part

	seats []referee.Seat
	bag   int // after the turn
}

// TurnsOf returns the turns of a game, in the order of a review's. Their views serve to try a turn again.
func TurnsOf(game *referee.Game) ([]Turn, error) {
	start, err := referee.Restore(game.Setup(), nil)
	if err != nil {
		return nil, err
	}
	var turns []Turn
	b, seats, bag, sheet := start.Board(), start.Seats(), start.Bag(), game.Sheet()
	for i, line := range sheet {
		if line.Player < 0 || line.Player >= len(seats) {
			continue
		}
		seat := &seats[line.Player]
		if isTurn(line) {
			seat.Rack = line.Rack
			turn := Turn{Line: line, View: viewFrom(game.Setup(), b, seats, line.Player), seats: slices.Clone(seats)}
			if withdrawn(sheet[i+1:]) {
				turn.Line.Kind, turn.Line.Score = referee.Withdrawn, 0
			} else if line.Kind == referee.Play {
				drawn := min(bag, len(line.Tiles))
				seat.Tiles -= len(line.Tiles) - drawn
				b, bag = b.With(line.Tiles), bag-drawn
			}
			turn.bag = bag
			turns = append(turns, turn)
		}
		seat.Score = line.Total
		seat.Resigned = seat.Resigned || line.Kind == referee.Resign || line.Kind == referee.Forfeit
	}
	return turns, nil
}

func isTurn(line referee.Line) bool {
	return line.Kind == referee.Play || line.Kind == referee.Pass || line.Kind == referee.Exchange
}

// withdrawn reports whether the lines after a play take it back.
func withdrawn(after []referee.Line) bool {
	i := slices.IndexFunc(after, func(line referee.Line) bool { return isTurn(line) || line.Kind == referee.Withdrawn })
	return i >= 0 && after[i].Kind == referee.Withdrawn
}

// Review judges a game as far as it has gone. It fails with the context's error once that is done.
func (e *Engine) Review(ctx context.Context, game *referee.Game, o ReviewOptions) (*Review, error) {
	if !e.set.Equal(game.Setup().Tiles) {
		return nil, errors.New("the word list is spelt in other tiles than the game's")
	}
	turns, err := TurnsOf(game)
	if err != nil {
		return nil, err
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	options := Options{
		Vocabulary: o.Vocabulary, Iterations: cmp.Or(max(o.Iterations, 0), reviewIterations), Threads: o.Threads,
	}
	r := &Review{WordList: e.solver.Lexicon().Name(), Turns: []ReviewedTurn{}}
	for i, turn := range turns {
		o.Progress(i, len(turns))
		judgement := e.judgeTurn(ctx, turn, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		line := turn.Line
		r.Turns = append(r.Turns, ReviewedTurn{line.Turn, line.Player, line.Kind, turn.chances(judgement), judgement})
	}
	o.Progress(len(turns), len(turns))
	r.conclude(game.Winners())
	return r, nil
}

func (r *Review) conclude(winners []int) {
	if len(winners) > 0 && len(r.Turns) > 0 {
		last := r.Turns[len(r.Turns)-1].Chances
		clear(last)
		for _, winner := range winners {
			last[winner] = 1 / float64(len(winners))
		}
	}
	r.Costliest = []int{}
	for i, turn := range r.Turns {
		if turn.Judgement.cost() > 0 {
			r.Costliest = append(r.Costliest, i)
		}
	}
	slices.SortStableFunc(r.Costliest, func(a, b int) int {
		return cmp.Compare(r.Turns[b].Judgement.cost(), r.Turns[a].Judgement.cost())
	})
	r.Costliest = r.Costliest[:min(len(r.Costliest), costliestTurns)]
}

func (j *Judgement) cost() float64 {
	if j == nil {
		return 0
	}
	return prospect{j.WinLoss, j.EquityLoss}.utility()
}

// chances takes the mover's chance from a judgement if there is one, and shares out the rest by the scores.
func (t Turn) chances(j *Judgement) []float64 {
	var playing []int // in the order of play, the mover last
	var standings []float64
	for i := range t.seats {
		seat := (t.Line.Player + 1 + i) % len(t.seats)
		if !t.seats[seat].Resigned || seat == t.Line.Player {
			playing, standings = append(playing, seat), append(standings, float64(t.seats[seat].Score))
		}
	}
	mover := len(playing) - 1
	standings[mover] += float64(t.Line.Score)
	chances, others := make([]float64, len(t.seats)), 0.0
	for i, seat := range playing {
		fromSeat := slices.Concat(standings[i:], standings[:i])
		chances[seat] = prospectOf(fromSeat, (len(playing)-i)%len(playing), scaleFor(t.bag)).win
		if i != mover {
			others += chances[seat]
		}
	}
	if j != nil && others > 0 {
		for _, seat := range playing {
			chances[seat] *= (1 - j.Played.Win) / others
		}
		chances[t.Line.Player] = j.Played.Win
	}
	return chances
}

func (e *Engine) judgeTurn(ctx context.Context, t Turn, o Options) *Judgement {
	if len(t.View.Rack) < t.seats[t.Line.Player].Tiles {
		return nil
	}
	q, err := e.ask(t.View, o)
	if err != nil {
		return nil
	}
	m, err := q.recorded(t.Line)
	if err != nil {
		return nil
	}
	return q.judge(ctx, m)
}

// recorded returns the move that a line of the score sheet stands for.
func (q *question) recorded(line referee.Line) (Move, error) {
	p := q.root
	r := &p.racks[0]
	switch {
	case line.Kind == referee.Play:
		return r.play(line.Tiles, line.Score)
	case line.Kind != referee.Exchange:
		return Move{}, nil
	case len(line.Returned) > 0:
		used, err := r.find(line.Returned)
		return r.exchange(used), err
	}
	p.weighLeaves()
	best := rated{equity: -infinity}
	for used := range p.eachExchange {
		m := p.rate(r.exchange(used))
		if (line.Count == 0 || m.size() == line.Count) && m.equity > best.equity {
			best = m
		}
	}
	return best.Move, nil
}

// Judge sets a play beside the best move, as a review does. The words of the play are not checked.
func (e *Engine) Judge(ctx context.Context, v View, play board.Play, o Options) (*Judgement, error) {
	o.Iterations = cmp.Or(max(o.Iterations, 0), reviewIterations)
	q, err := e.ask(v, o)
	if err != nil {
		return nil, err
	}
	if err := q.root.layout.Check(v.Board, play); err != nil {
		return nil, err
	}
	m, err := q.root.racks[0].play(play, q.root.layout.Score(v.Board, e.set, play))
	if err != nil {
		return nil, err
	}
	return q.judge(ctx, m), ctx.Err()
}
