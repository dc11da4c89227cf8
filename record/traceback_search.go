package record

import (
	"context"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// maxDeadEnds keeps the search's memory to some 20 MB.
const maxDeadEnds = 1 << 18

// squares is a set of squares, a bit each.
type squares [4]uint64

func (m *squares) add(s board.Square) { m[s/64] |= 1 << (s % 64) }

func (m *squares) has(s board.Square) bool { return m[s/64]>>(s%64)&1 != 0 }

func (m *squares) and(o *squares) squares {
	return squares{m[0] & o[0], m[1] & o[1], m[2] & o[2], m[3] & o[3]}
}

// A lastWord is a word of the final board.
type lastWord struct {
	board.Word
	own, near squares // its squares, and those with their neighbours
}

func newLastWord(word board.Word) lastWord {
	w := lastWord{Word: word}
	for i := range word.Tiles {
		w.own.add(word.Square(i))
		for step := -1; step <= 1; step++ {
			if beside, ok := word.Square(i).Step(word.Direction.Cross(), step); ok {
				w.near.add(beside)
			}
		}
	}
	return w
}

// progress is all that the rest of a game depends on. Many orders of its earlier turns share one.
type progress struct {
	down squares // whose tiles have been laid
	held [referee.MaxPlayers]int8
	turn int
	laid int
}

// A search lays the final board's tiles turn by turn, depth first, trying each
// play that earns the turn's score. Every play is a stretch of one of that board's words.
type search struct {
	*Evidence
	ctx   context.Context
	words []lastWord
	value [board.Squares]int
	tiles int // on the final board

	onlyListed bool
	turns      []board.Play
	deadEnds   map[progress]struct{}
	furthest   progress
	orders     []Order
	stopped    bool
}

func newSearch(ctx context.Context, e *Evidence) *search {
	s := &search{Evidence: e, ctx: ctx, tiles: e.Board.Count(), deadEnds: map[progress]struct{}{}}
	for square := range board.Square(board.Squares) {
		s.value[square] = e.Set.Value(e.Board[square])
		for _, direction := range [...]board.Direction{board.Across, board.Down} {
			if word := e.Board.WordAt(square, direction); word.Start == square && len(word.Tiles) > 1 {
				s.words = append(s.words, newLastWord(word))
			}
		}
	}
	return s
}

// run adds the orders that make only listed words, or else all the others.
func (s *search) run(onlyListed bool) {
	var opening progress
	for player := range s.Players {
		opening.held[player] = board.RackSize
	}
	s.onlyListed = onlyListed
	clear(s.deadEnds)
	s.from(opening)
}

// from reports whether any order of play goes on from a point to the end of the sheet.
func (s *search) from(at progress) bool {
	if _, dead := s.deadEnds[at]; dead || s.stopped {
		return false
	}
	if s.stopped = s.ctx.Err() != nil || len(s.orders) > s.MaxOrders; s.stopped {
		return false
	}
	if at.turn > s.furthest.turn || at.turn == s.furthest.turn && at.laid > s.furthest.laid {
		s.furthest = at
	}
	if at.laid == s.tiles {
		fits := s.isEnding(s.Scores[at.turn:])
		if fits {
			s.keep(s.order(s.turns))
		}
		return fits
	}
	if at.turn == len(s.Scores) || slices.Contains(at.held[:s.Players], 0) {
		return false
	}
	found := false
	for _, play := range s.candidates(&at) {
		next := s.after(at, play)
		if s.onlyListed && s.makesUnlisted(&next, play) {
			continue
		}
		s.turns = append(s.turns, play)
		found = s.from(next) || found
		s.turns = s.turns[:at.turn]
	}
	if !found {
		if len(s.deadEnds) == maxDeadEnds {
			clear(s.deadEnds)
		}
		s.deadEnds[at] = struct{}{}
	}
	return found
}

func (s *search) keep(order Order) {
	if foundBefore := s.Words != nil && !s.onlyListed && order.unlisted == 0; !foundBefore {
		s.orders = append(s.orders, order)
	}
}

func (s *search) makesUnlisted(after *progress, play board.Play) bool {
	var b board.Board
	for square := range board.Square(board.Squares) {
		if after.down.has(square) {
			b[square] = s.Board[square]
		}
	}
	for _, p := range play {
		b[p.Square] = board.Empty
	}
	return slices.ContainsFunc(b.Words(play), s.isUnlisted)
}

func (s *search) after(at progress, play board.Play) progress {
	// A board with more tiles than its set tells nothing of the bag.
	if total := s.Set.Total(); s.tiles <= total {
		bag := max(0, total-s.Players*board.RackSize-at.laid)
		at.held[at.turn%s.Players] -= int8(max(0, len(play)-bag))
	}
	for _, p := range play {
		at.down.add(p.Square)
	}
	at.turn, at.laid = at.turn+1, at.laid+len(play)
	return at
}

// candidates returns the plays that earn the turn's score, and an empty one for a pass.
func (s *search) candidates(at *progress) []board.Play {
	var plays []board.Play
	if s.Scores[at.turn] == 0 {
		plays = append(plays, nil)
	}
	var buffer [board.Size]spot
	for w := range s.words {
		word := &s.words[w]
		if at.down.and(&word.own) == word.own || at.down.and(&word.near) == (squares{}) && !word.own.has(s.Layout.Start) {
			continue // it is finished, or out of reach
		}
		spots := buffer[:len(word.Tiles)]
		for i := range spots {
			spots[i] = s.spot(at, word.Square(i), word.Direction)
		}
		for start := range spots {
			if start == 0 || !spots[start-1].down {
				plays = s.stretches(plays, at, spots[start:], word.Direction)
			}
		}
	}
	return plays
}

// A spot is a square of a word, as it stands before a turn.
type spot struct {
	square  board.Square
	down    bool
	joins   bool // a play that covers it touches the board, or starts it
	crosses bool
	cross   int // what the cross-word scores when the tile is laid
}

func (s *search) spot(at *progress, square board.Square, along board.Direction) spot {
	if at.down.has(square) {
		return spot{square: square, down: true, joins: true}
	}
	premium, here := s.Layout.Premiums[square], spot{square: square}
	sum := s.value[square] * premium.Letter()
	for _, step := range [...]int{-1, 1} {
		for next, ok := square.Step(along.Cross(), step); ok && at.down.has(next); next, ok = next.Step(along.Cross(), step) {
			sum, here.crosses = sum+s.value[next], true
		}
	}
	if here.crosses {
		here.cross = sum * premium.Word()
	}
	here.joins = here.crosses || square == s.Layout.Start
	return here
}

// stretches adds the fitting plays whose word begins on the first spot.
func (s *search) stretches(plays []board.Play, at *progress, spots []spot, along board.Direction) []board.Play {
	var sum, cross, laid int
	var joins, crosses bool
	times, held := 1, int(at.held[at.turn%s.Players])
	for end, here := range spots {
		premium := board.Plain
		if !here.down {
			premium, laid = s.Layout.Premiums[here.square], laid+1
		}
		if laid > held {
			break
		}
		sum, times, cross = sum+s.value[here.square]*premium.Letter(), times*premium.Word(), cross+here.cross
		joins, crosses = joins || here.joins, crosses || here.crosses
		// A single tile that makes two words is one play, and is found across.
		if end == 0 || laid == 0 || !joins || end+1 < len(spots) && spots[end+1].down || laid == 1 && crosses && along == board.Down {
			continue
		}
		if sum*times+cross+laid/board.RackSize*board.Bingo == s.Scores[at.turn] {
			plays = append(plays, s.play(spots[:end+1]))
		}
	}
	return plays
}

func (s *search) play(spots []spot) board.Play {
	var play board.Play
	for _, here := range spots {
		if !here.down {
			play = append(play, board.Placement{Square: here.square, Tile: s.Board[here.square]})
		}
	}
	return play
}
