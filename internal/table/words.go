package table

import (
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A wordList is a game's lexicon with the family's own words.
type wordList struct {
	*lexicon.Lexicon
	language string
	own      map[saved.OwnWord]bool // nil where the rules do not count them
}

// listFor returns nil for a game with no list.
func (t *Table) listFor(setup referee.Setup, words *lexicon.Lexicon) *wordList {
	if words == nil {
		return nil
	}
	list := &wordList{Lexicon: words, language: setup.Tiles.Name()}
	if !isContested(setup.Rules) {
		list.own = t.own
	}
	return list
}

func (w *wordList) isOwn(word []board.Tile) bool {
	return len(w.own) > 0 && w.own[saved.OwnWord{Language: w.language, Word: w.Tiles().Word(word)}]
}

func (w *wordList) Has(word []board.Tile) bool { return w.Lexicon.Has(word) || w.isOwn(word) }

func (w *wordList) Within(word []board.Tile, level lexicon.Level) bool {
	return w.Lexicon.Within(word, level) || w.isOwn(word)
}

// list and extra also take a nil wordList.
func (w *wordList) list() *lexicon.Lexicon {
	if w == nil {
		return nil
	}
	return w.Lexicon
}

func (w *wordList) extra() [][]board.Tile {
	if w == nil {
		return nil
	}
	var words [][]board.Tile
	for own := range w.own {
		if own.Language == w.language {
			words = append(words, w.Tiles().Spellings(own.Word)...)
		}
	}
	return words
}

// wordsOf finds the list that a stored game was played by.
// If that is gone, the game goes on with the default, and a warning.
func (t *Table) wordsOf(setup referee.Setup) (words *lexicon.Lexicon, warning *message.Message) {
	words, err := t.Lists.Words(setup.Tiles, setup.WordList)
	if err != nil {
		words, _ = t.Lists.Words(setup.Tiles, t.Lists.Preferred(setup.Tiles))
		warning = message.New("warning.list_gone", "list", setup.WordList, "other", words.Name())
	}
	if setup.Friendly {
		t.dealer.train(words)
	}
	return words, warning
}

// ownWordChanges returns what new events add to the family's words, and what they take back.
func (t *Table) ownWordChanges(events []referee.Event) (add, forget []saved.OwnWord) {
	for _, e := range events {
		into := &add
		if e.Kind == referee.Undo {
			e, _ = t.game.Undoable()
			into = &forget
		}
		for _, word := range e.Allowed {
			if e.Added {
				*into = append(*into, saved.OwnWord{Language: t.tiles().Name(), Word: word})
			}
		}
	}
	return add, forget
}

func (t *Table) forgetWord(c *call) error {
	word := saved.OwnWord{Language: t.tiles().Name(), Word: strings.ToUpper(strings.TrimSpace(c.Value))}
	if !t.own[word] {
		return api.Deny(api.CauseRules, "table.not_own_word", "word", strconv.Quote(word.Word), "language",
			message.TileSet(word.Language))
	}
	change := saved.Change{Forget: []saved.OwnWord{word}}
	change.Game = t.game
	if t.game.Game != nil {
		change.Saved = len(t.game.Events())
	}
	if err := t.save(c, change, api.Reply{Status: api.StatusOK}); err != nil {
		return err
	}
	t.publish()
	t.ok(c)
	return nil
}
