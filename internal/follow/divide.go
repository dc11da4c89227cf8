package follow

import (
	"cmp"
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// The breadth of the search: for each number of tiles, so many positions within so much of the best.
const (
	beamWidth = 16
	beamDepth = 18.0
)

// A position is the board after some of the plays. Scores are logarithms of odds.
type position struct {
	board board.Board
	taken [board.Squares]bool // on the board, or set aside as strays
	ways  []way               // that lead here
	best  way

	score, before, after float64 // of the best way here, of all ways here, and of all ways on to the end
}

// A way is a play, or a stray tile, that leads from one position to another.
type way struct {
	from  *position
	tiles board.Play
	stray bool
	odds  float64
}

// A search finds every likely order of play for some laid tiles.
type search struct {
	*Game
	laid    []laid
	at      [board.Squares]*laid
	join    []float64
	byCount [][]*position
	known   map[[board.Squares]bool]*position
}

// divide returns the likeliest plays, and the plain tiles that are in none.
func (g *Game) divide() ([]Play, board.Play) {
	s := &search{Game: g, laid: g.tiles(), known: map[[board.Squares]bool]*position{}}
	for i := range s.laid {
		s.at[s.laid[i].Square] = &s.laid[i]
	}
	s.join = g.joinOdds(s.laid)
	s.byCount = make([][]*position, len(s.laid)+1)
	s.byCount[0] = []*position{{board: g.base, after: math.Inf(-1)}}
	for count := range s.laid {
		positions := s.byCount[count]
		slices.SortStableFunc(positions, func(a, b *position) int { return cmp.Compare(b.score, a.score) })
		least := s.bestFrom(count) - beamDepth
		for _, p := range positions[:min(len(positions), beamWidth)] {
			if p.score > least {
				s.expand(p, count)
			}
		}
	}
	end := s.byCount[len(s.laid)][0]
	end.after = 0
	for _, positions := range slices.Backward(s.byCount) {
		for _, p := range positions {
			for _, w := range p.ways {
				w.from.after = logSum(w.from.after, w.odds+p.after)
			}
		}
	}
	return s.trace(end)
}

// bestFrom returns the best score so far of the positions with at least so many tiles.
func (s *search) bestFrom(count int) float64 {
	best := math.Inf(-1)
	for _, positions := range s.byCount[count:] {
		for _, p := range positions {
			best = max(best, p.score)
		}
	}
	return best
}

func logSum(a, b float64) float64 {
	a, b = max(a, b), min(a, b)
	if math.IsInf(b, -1) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

// expand tries each play that holds one of the earliest tiles that are left, and the first of those as a stray.
func (s *search) expand(p *position, count int) {
	left := slices.DeleteFunc(slices.Clone(s.laid), func(t laid) bool { return p.taken[t.Square] })
	first := left[0]
	s.link(way{p, board.Play{first.Placement}, true, -first.costAsStray()}, count)
	earliest := func(t board.Placement) bool { return s.at[t.Square].look == first.look }
	for _, start := range left {
		for _, d := range [...]board.Direction{board.Across, board.Down} {
			var play board.Play
			for q, ok := start.Square, true; ok && len(play) < board.RackSize; q, ok = q.Step(d, 1) {
				if p.board[q] != board.Empty {
					continue
				} else if s.at[q] == nil || p.taken[q] {
					break
				}
				play = append(slices.Clip(play), s.at[q].Placement)
				repeat := len(play) == 1 && d == board.Down
				if !repeat && slices.ContainsFunc(play, earliest) && s.layout.Check(&p.board, play) == nil {
					s.link(way{p, play, false, s.oddsOf(p, play, left)}, count)
				}
			}
		}
	}
}

func (s *search) lastLook(play board.Play) int {
	last := 0
	for _, t := range play {
		last = max(last, s.at[t.Square].look)
	}
	return last
}

func (s *search) oddsOf(p *position, play board.Play, left []laid) float64 {
	last := s.lastLook(play)
	odds, shared := 0.0, false
	for i, t := range left {
		if t.look > last {
			break
		}
		if t.look < last && left[i+1].look != t.look {
			odds += s.join[t.look]
		}
		switch {
		case slices.Contains(play, t.Placement) || t.certainty < sureTile:
		case t.look < last:
			odds -= overtakenCost
		default:
			shared = true
		}
	}
	if shared {
		odds -= sharedLookCost
	}
	if !s.makesWords(&p.board, play) {
		odds -= noWordCost
	}
	return odds
}

func (s *search) link(w way, count int) {
	taken := w.from.taken
	for _, t := range w.tiles {
		taken[t.Square] = true
	}
	to := s.known[taken]
	if to == nil {
		none := math.Inf(-1)
		to = &position{taken: taken, score: none, before: none, after: none}
		s.known[taken] = to
		s.byCount[count+len(w.tiles)] = append(s.byCount[count+len(w.tiles)], to)
	}
	to.ways = append(to.ways, w)
	to.before = logSum(to.before, w.from.before+w.odds)
	if score := w.from.score + w.odds; score > to.score {
		to.score, to.best, to.board = score, w, w.from.board
		if !w.stray {
			to.board = *to.board.With(w.tiles)
		}
	}
}

// trace follows the best ways back from the end, and says how sure each is.
func (s *search) trace(end *position) (plays []Play, strays board.Play) {
	playsIn, straysIn := map[int]int{}, map[int]bool{}
	for p := end; p.best.from != nil; p = p.best.from {
		w := p.best
		last := s.lastLook(w.tiles)
		if w.stray {
			if s.at[w.tiles[0].Square].certainty >= sureTile {
				strays, straysIn[last] = append(strays, w.tiles[0]), true
			}
			continue
		}
		play := Play{
			Tiles: w.tiles, Score: s.layout.Score(&w.from.board, s.set, w.tiles),
			Look: last, At: s.looks[last].at, Side: s.looks[last].side,
		}
		switch {
		case s.unclear(&w.from.board, play):
			play.Doubt = DoubtTile
		case s.likelihood(w, end) < sureTurns:
			play.Doubt = DoubtTurns
		case !s.makesWords(&w.from.board, w.tiles):
			play.Doubt = DoubtWord
		}
		plays = append(plays, play)
		playsIn[last]++
	}
	slices.Reverse(plays)
	for i, play := range plays {
		if play.Doubt == Sure && straysIn[play.Look] {
			plays[i].Doubt = DoubtStray
		} else if play.Doubt == Sure && playsIn[play.Look] > 2 {
			plays[i].Doubt = DoubtTurns // with so many unseen, the fewest plays need not be the true ones
		}
	}
	return plays, strays
}

// likelihood is the share of all orders that make the same play on the same board.
func (s *search) likelihood(best way, end *position) float64 {
	total := 0.0
	for _, positions := range s.byCount {
		for _, p := range positions {
			for _, w := range p.ways {
				if !w.stray && slices.Equal(w.tiles, best.tiles) && w.from.board == best.from.board {
					total += math.Exp(w.from.before + w.odds + p.after - end.before)
				}
			}
		}
	}
	return total
}
