package analysis

import (
	"math/bits"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

const (
	chainOrder = 3
	// A context seen this often is trusted as much as the shorter one behind it.
	chainDoubt = 2
	// The chain learns from words about as long as a rack.
	shortestTaught, longestTaught = 5, 9

	// In a history, edge is the place before a word. As a letter, Empty is its end.
	edge      board.Tile = 0xff
	wordStart            = history(edge)
)

// A history is the last letters of a walk, a byte each, the latest lowest.
type history uint32

func (h history) then(letter board.Tile) history { return (h<<8 | history(letter)).last(chainOrder) }

func (h history) last(n int) history { return h & (1<<(8*n) - 1) }

// A letterChain is a Markov chain of letters. For each history it holds, by letter,
// how many times likelier that letter is than it would be with no history.
type letterChain map[history][]float32

func newLetterChain(words *lexicon.Lexicon) letterChain {
	counts := countLetters(words)
	chances := letterChain{}
	var smooth func(h history) []float32
	smooth = func(h history) []float32 {
		if chances[h] != nil {
			return chances[h]
		}
		own, total := counts[h], float32(0)
		for _, n := range own {
			total += n
		}
		for letter := range own {
			behind := 1 / float32(len(own))
			if h != 0 {
				behind = smooth(h.shorter())[letter]
			}
			own[letter] = (own[letter] + chainDoubt*behind) / (total + chainDoubt)
		}
		chances[h] = own
		return own
	}
	for h := range counts {
		smooth(h)
	}
	alone := slices.Clone(chances[0])
	for _, next := range chances {
		for letter := range next {
			next[letter] /= alone[letter]
		}
	}
	return chances
}

func countLetters(words *lexicon.Lexicon) map[history][]float32 {
	letters := words.Tiles().Letters() + 1
	counts := map[history][]float32{0: make([]float32, letters)}
	count := func(h history, letter board.Tile) {
		for ; ; h = h.shorter() {
			if counts[h] == nil {
				counts[h] = make([]float32, letters)
			}
			if counts[h][letter]++; h == 0 {
				return
			}
		}
	}
	for word := range words.Words(lexicon.Everyday) {
		if len(word) < shortestTaught || len(word) > longestTaught || words.Offensive(word) {
			continue
		}
		h := wordStart
		for _, letter := range word {
			count(h, letter)
			h = h.then(letter)
		}
		count(h, board.Empty)
	}
	return counts
}

// shorter forgets the earliest letter.
func (h history) shorter() history { return h.last((bits.Len32(uint32(h)) - 1) / 8) }

func (c letterChain) after(h history) []float32 {
	for c[h] == nil {
		h = h.shorter()
	}
	return c[h]
}
