package hints

import (
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// pairHooks are the letters that make a word before (0) or after (1) a lone tile, which most cross-checks ask for.
type pairHooks [2][board.MaxLetters + 1]letterSet

func newPairHooks(words *lexicon.Lexicon) *pairHooks {
	pairs := new(pairHooks)
	for tile := range board.Tile(len(pairs[0])) {
		lone := []board.Tile{tile}
		pairs[0][tile], pairs[1][tile] = words.Hooks(nil, lone, ^letterSet(0)), words.Hooks(lone, nil, ^letterSet(0))
	}
	return pairs
}

// A vocabulary is the words that one search may use.
type vocabulary struct {
	words  *lexicon.Lexicon
	pairs  *pairHooks
	level  lexicon.Level
	polite bool
	extra  [][]board.Tile // sorted, with no blanks
	// unlisted finds the extra words that the list lacks. It is nil if there are none.
	unlisted *anagrams
}

func newVocabulary(s *Solver, o Options) vocabulary {
	v := vocabulary{words: s.words, pairs: s.pairs, level: o.Level, polite: o.Polite}
	for _, word := range o.Extra {
		letters := make([]board.Tile, len(word))
		for i, tile := range word {
			letters[i] = tile.Letter()
		}
		foreign := func(t board.Tile) bool { return !s.set.Has(t) }
		if len(word) >= 2 && len(word) <= board.Size && !slices.ContainsFunc(letters, foreign) {
			v.extra = append(v.extra, letters)
		}
	}
	slices.SortFunc(v.extra, slices.Compare)
	v.extra = slices.CompactFunc(v.extra, slices.Equal)
	if unlisted := slices.DeleteFunc(slices.Clone(v.extra), s.words.Has); len(unlisted) > 0 {
		v.unlisted = newAnagrams(slices.Values(unlisted))
	}
	return v
}

// narrowed reports whether some words of the list may not be used.
func (v *vocabulary) narrowed() bool { return v.level != lexicon.All || v.polite }

func (v *vocabulary) allows(word *packedWord, length int) bool {
	var room [board.Size]board.Tile
	letters := room[:length]
	for i := range letters {
		letters[i] = board.Tile(word[i]).Letter()
	}
	known := v.words.Within(letters, v.level)
	if !known {
		_, known = slices.BinarySearchFunc(v.extra, 0, func(extra []board.Tile, _ int) int { return slices.Compare(extra, letters) })
	}
	return known && (!v.polite || !v.words.Offensive(letters))
}

// hooks returns which of some letters make a word of a run of tiles, when laid in its gap.
func (v *vocabulary) hooks(run []board.Tile, gap int, among letterSet) letterSet {
	var hooks letterSet
	if len(run) == 2 {
		hooks = v.pairs[gap][run[1-gap].Letter()] & among
	} else {
		hooks = v.words.Hooks(run[:gap], run[gap+1:], among)
	}
	if !v.narrowed() && v.unlisted == nil {
		return hooks
	}
	for _, extra := range v.extra {
		if len(extra) == len(run) {
			hooks |= among & (1 << extra[gap])
		}
	}
	var word packedWord
	for i, tile := range run {
		word[i] = byte(tile)
	}
	for rest := hooks; rest != 0; rest &= rest - 1 {
		word[gap] = byte(bits.TrailingZeros64(rest))
		if !v.allows(&word, len(run)) {
			hooks &^= 1 << word[gap]
		}
	}
	return hooks
}
