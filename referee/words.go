package referee

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A WordList judges words. A [*lexicon.Lexicon] is one. Blanks count as their letters.
type WordList interface {
	Has(word []board.Tile) bool
	Within(word []board.Tile, level lexicon.Level) bool
}

// checksWords is false wherever knowing a word's validity is a challenger's business.
func (g *Game) checksWords() bool { return g.words != nil && g.setup.Rules.Challenge == Void }

// isWord gives a word with an unnamed blank the benefit of the doubt.
func (g *Game) isWord(word board.Word) bool {
	return slices.Contains(word.Tiles, board.Blank) || g.words.Has(word.Tiles)
}

// Valid reports whether the game's list has every word of a play, for settling a
// challenge. With no list it cannot say, and known is false.
func (g *Game) Valid(play Line) (valid, known bool) {
	if g.words == nil {
		return false, false
	}
	return !slices.ContainsFunc(play.Words, func(w board.Word) bool { return !g.isWord(w) }), true
}

// checkNewWords refuses an event that puts a word on the sheet which was not there before and may not be played.
func (g *Game) checkNewWords(next *Game, e Event) error {
	if !g.checksWords() || e.Kind != Play && !e.Kind.isCorrection() {
		return nil
	}
	for _, line := range next.state.sheet {
		var before []board.Word
		if i := slices.IndexFunc(g.state.sheet, func(old Line) bool { return old.Event == line.Event }); i >= 0 {
			before = g.state.sheet[i].Words
		}
		level := lexicon.All
		allowed := slices.Concat(line.Allowed, e.Allowed)
		if e.Kind == Play {
			level = g.state.seats[line.Player].PlayLevel
		}
		refusal := g.checkWords(line.Words, before, allowed, level)
		if refusal == nil {
			continue
		}
		if e.Kind != Play {
			failed := turnError{refusal, line.Turn, g.setup.Players[line.Player].Name, Play}
			return failed.misfit()
		}
		return refusal
	}
	return nil
}

func (g *Game) checkWords(words, before []board.Word, allowed []string, level lexicon.Level) *Refusal {
	var invalid, rare []string
	for _, word := range words {
		text := g.setup.Tiles.Word(word.Tiles)
		switch {
		case slices.Contains(allowed, text) || slices.Contains(invalid, text) || slices.Contains(rare, text):
		case slices.ContainsFunc(before, func(old board.Word) bool { return slices.Equal(old.Tiles, word.Tiles) }):
		case !g.isWord(word):
			invalid = append(invalid, text)
		case level != lexicon.All && !slices.Contains(word.Tiles, board.Blank) && !g.words.Within(word.Tiles, level):
			rare = append(rare, text)
		}
	}
	switch {
	case len(invalid) > 0:
		why := message.New("referee.not_a_word", "count", len(invalid), "words", message.And(invalid))
		return newRefusal(NotAWord, why, invalid)
	case len(rare) > 0:
		name := message.New("referee.level." + level.String())
		why := message.New("referee.beyond_level", "level", name, "words", message.And(rare))
		return newRefusal(BeyondLevel, why, rare)
	}
	return nil
}
