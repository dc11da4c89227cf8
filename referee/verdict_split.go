package referee

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

const splitChoices = 4

// A split is one way to see new tiles as two turns, after a forgotten press.
type split struct {
	plays   []board.Play
	label   *message.Message
	offRack int // how many of the plays the racks speak against
	invalid int // and the word list
}

// splits returns the best ways to divide tiles into two legal plays.
func (g *Game) splits(tiles board.Play) []split {
	var found []split
	for _, first := range runs(tiles) {
		if s, ok := g.trySplit(first, without(tiles, first)); ok {
			found = append(found, s)
		}
	}
	rank := func(a, b split) int { return cmp.Or(a.invalid-b.invalid, a.offRack-b.offRack) }
	slices.SortStableFunc(found, rank)
	found = slices.DeleteFunc(slices.Clone(found), func(s split) bool { return s.invalid > found[0].invalid })
	return found[:min(len(found), splitChoices)]
}

// liesAsTwoPlays judges the squares alone, since a misread letter can rule out every split.
func (g *Game) liesAsTwoPlays(tiles board.Play) bool {
	old, layout := &g.state.board, g.setup.Layout
	return slices.ContainsFunc(runs(tiles), func(first board.Play) bool {
		return layout.Check(old, first) == nil && layout.Check(old.With(first), without(tiles, first)) == nil
	})
}

func without(tiles, some board.Play) board.Play {
	return slices.DeleteFunc(slices.Clone(tiles), func(p board.Placement) bool { return slices.Contains(some, p) })
}

// runs returns every stretch of the tiles that lie in one row or one column, longest first.
func runs(tiles board.Play) []board.Play {
	var all []board.Play
	for i, first := range tiles {
		all = append(all, board.Play{first})
		for _, line := range []func(board.Square) int{board.Square.Row, board.Square.Column} {
			run := board.Play{first}
			for _, p := range tiles[i+1:] {
				if line(p.Square) == line(first.Square) {
					run = append(slices.Clip(run), p)
					all = append(all, run)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b board.Play) int { return len(b) - len(a) })
	return all
}

func (g *Game) trySplit(plays ...board.Play) (split, bool) {
	s := split{plays: plays}
	var labels []*message.Message
	for _, play := range plays {
		if g.state.checkPlay(play) != nil {
			return s, false
		}
		if g.state.checkAgainstRack(Event{Kind: Play, Tiles: play}) != nil {
			s.offRack++
		}
		if g.checksWords() && !g.makesWords(play) {
			s.invalid++
		}
		name, word := g.setup.Players[g.state.turn].Name, g.setup.Tiles.Word(g.state.board.Words(play)[0].Tiles)
		labels = append(labels, message.New("referee.choice.play", "name", name, "word", word))
		next, err := g.WithWords(nil).Apply(Event{Kind: Play, Tiles: play, Rack: play.Rack()})
		if err != nil {
			return s, false
		}
		g = next.WithWords(g.words)
	}
	s.label = message.New("common.verbatim", "text", labels)
	return s, true
}

func (q *Inquiry) askSplit(g *Game, splits []split, why error) error {
	seen := slices.Concat(splits[0].plays...).Sorted()
	if splits[0].invalid > 0 && why != nil && g.setup.Layout.Check(&g.state.board, seen) != nil {
		// Tiles that make no words as two plays either are more likely just out of line.
		return q.offerToLeaveOut(g, seen, why)
	}
	text := message.New("referee.ask.split")
	if why != nil {
		text = message.New("referee.ask.split_or_misplaced", "why", why)
	}
	question := newQuestion(AskSplit, "", text)
	for i, s := range splits {
		question.Choices = append(question.Choices, newChoice(strconv.Itoa(i+1), s.label, func() { q.split = s.plays }))
	}
	for _, s := range splits {
		if choice, ok := q.missedEarlier(g, s.plays[0]); ok {
			question.Choices = append(question.Choices, choice)
			break
		}
	}
	if spare, ok := g.spareTile(seen); ok {
		label := message.New("referee.choice.without", "square", spare.Square)
		question.Choices = append(question.Choices, q.leaveOut(spare, label))
	}
	return questionError{question}
}

// missedEarlier offers to add a lone tile to the last play, whose photo may not have shown it.
func (q *Inquiry) missedEarlier(g *Game, tiles board.Play) (Choice, bool) {
	if len(tiles) != 1 {
		return Choice{}, false
	}
	p := tiles[0]
	if p.Tile == board.Blank {
		p.Tile |= 1 // any letter will do for a trial
	}
	amend, err := g.lengthening(p)
	if err == nil {
		_, err = g.WithWords(nil).Apply(amend)
	}
	label := message.New("referee.choice.missed_tile", "tile", g.setup.Tiles.Text(p.Tile), "square", p.Square)
	if p.Tile.IsBlank() {
		label = message.New("referee.choice.missed_blank", "square", p.Square)
	}
	add := func() { q.repairs = append(q.repairs, Event{Kind: Amend, Tiles: tiles}) }
	return newChoice("missed", label, add), err == nil
}

// lengthening returns the [Amend] that adds a tile to the last play.
func (g *Game) lengthening(p board.Placement) (Event, error) {
	for _, line := range slices.Backward(g.state.sheet) {
		if line.Kind == Play && g.state.board[line.Tiles[0].Square] != board.Empty {
			return Event{Kind: Amend, Turn: line.Turn, With: &Event{Kind: Play, Tiles: append(slices.Clone(line.Tiles), p).Sorted()}}, nil
		}
	}
	return Event{}, refuse("referee.no_earlier_play", "square", p.Square)
}

// checkHiddenSplit looks for a forgotten press whose two plays lie in one line.
// Only the racks can show that: the first lacks some of the tiles, and the next has them.
func (q *Inquiry) checkHiddenSplit(g *Game, play board.Play) error {
	seats, next := g.state.seats, (g.state.turn+1)%len(g.state.seats)
	for seats[next].Resigned && next != g.state.turn {
		next = (next + 1) % len(seats)
	}
	if g.state.checkAgainstRack(Event{Kind: Play, Tiles: play}) == nil || !seats[next].RackKnown() {
		return nil
	}
	splits := slices.DeleteFunc(g.splits(play), func(s split) bool { return s.offRack+s.invalid > 0 })
	if len(splits) == 0 {
		return nil
	}
	return q.askSplit(g, splits, nil)
}
