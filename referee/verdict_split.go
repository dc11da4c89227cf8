package referee

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
)

const splitChoices = 4

// A split is one way to see new tiles as two turns, after a forgotten press.
type split struct {
	plays   []board.Play
	label   string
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
	var labels []string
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
		labels = append(labels, g.setup.Players[g.state.turn].Name+" "+g.setup.Tiles.Word(g.state.board.Words(play)[0].Tiles))
		next, err := g.WithWords(nil).Apply(Event{Kind: Play, Tiles: play, Rack: play.Rack()})
		if err != nil {
			return s, false
		}
		g = next.WithWords(g.words)
	}
	s.label = strings.Join(labels, ", ")
	return s, true
}

func (q *Inquiry) askSplit(g *Game, splits []split, why error) error {
	if splits[0].invalid > 0 && why != nil && g.setup.Layout.Check(&g.state.board, slices.Concat(splits[0].plays...)) != nil {
		// Tiles that make no words as two plays either are more likely just out of line.
		return why
	}
	question := &Question{Topic: AskSplit, Text: "Two plays on the board? If not, mend the tiles."}
	if why != nil {
		question.Text = fmt.Sprintf("%s. Two plays?", sentence(why.Error()))
	}
	for i, s := range splits {
		question.Choices = append(question.Choices, Choice{strconv.Itoa(i + 1), s.label, func() { q.split = s.plays }})
	}
	return doubt{question}
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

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
