package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

const (
	maxJudged       = 8 // as many words as one play can make
	maxJudgedLength = 400
)

// permitJudge keeps players from looking up a word that they might have to risk, or to challenge.
func (t *Table) permitJudge(*call) error {
	if t.game.Phase() <= referee.LastPlay && t.isContest() {
		return api.Deny(api.CauseRules, "table.judge_shut")
	}
	return nil
}

// judge goes by the game's list, and where there is none by the one that a set-up would choose.
func (t *Table) judge(c *call) error {
	asked := strings.FieldsFunc(c.Value, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	if len(asked) == 0 || len(asked) > maxJudged || len(c.Value) > maxJudgedLength {
		return api.Deny(api.CauseCommand, "table.judge_what", "count", maxJudged)
	}
	set, list, own := t.tiles(), t.words.list(), t.words.extra()
	t.await(c, func() func() {
		var err error
		if list == nil {
			list, err = t.Lists.Words(set, t.Lists.Preferred(set))
		}
		if err == nil && list == nil {
			err = api.Deny(api.CauseRules, "table.judge_needs_list")
		}
		if err != nil {
			return func() { t.refuse(c, err) }
		}
		reply := api.Reply{Status: api.StatusOK}
		for _, word := range asked {
			reply.Verdicts = append(reply.Verdicts, verdictOn(word, list, own))
		}
		return func() { t.reply(c, reply) }
	})
	return nil
}

// Racks and the score sheet put brackets round a tile of several letters.
var unbracket = strings.NewReplacer("[", "", "]", "")

func verdictOn(word string, list *lexicon.Lexicon, own [][]board.Tile) api.Verdict {
	word = unbracket.Replace(word)
	verdict := api.Verdict{Word: list.Tiles().Upper(word)}
	for _, way := range list.Spell(word) {
		if list.Has(way) || slices.ContainsFunc(own, func(w []board.Tile) bool { return slices.Equal(w, way) }) {
			verdict.Valid = true
			for _, meaning := range list.Meanings(way) {
				verdict.Meanings = append(verdict.Meanings, api.Meaning(meaning))
			}
			break
		}
	}
	return verdict
}
