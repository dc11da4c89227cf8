package lexicon

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Level is a vocabulary. Each is a part of the one before it.
type Level uint8

// The levels.
const (
	All      Level = iota // every word in the list
	Familiar              // words that a well-read adult knows
	Everyday              // words of ordinary talk
)

var levelNames = []string{"all", "familiar", "everyday"}

func (v Level) String() string {
	if int(v) >= len(levelNames) {
		return "level " + strconv.Itoa(int(v))
	}
	return levelNames[v]
}

// MarshalText writes "all", "familiar" or "everyday".
func (v Level) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a level's name in any case. An empty text is [All].
func (v *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelNames, strings.ToLower(string(text)))
	if i < 0 && len(text) > 0 {
		return fmt.Errorf("%q is not a vocabulary level: choose everyday, familiar or all", text)
	}
	*v = Level(max(i, 0))
	return nil
}

// Graded reports whether the levels tell this list's words apart. They do for
// English lists; in any other, every word is within every level.
func (l *Lexicon) Graded() bool { return l != nil && l.levels() != nil }

// Within reports whether a word is in the list and belongs to a level.
func (l *Lexicon) Within(word []board.Tile, level Level) bool {
	return l == nil || l.level(level).has(word) && (level == All || l.Has(word))
}

// Offensive reports whether a word is a slur, an obscenity or otherwise unfit to
// suggest at a family's table, whether or not it is in the list. It knows
// English, Dutch, French, German and Spanish.
func (l *Lexicon) Offensive(word []board.Tile) bool { return l != nil && l.offensive().has(word) }

// Commonness returns how often a word is spoken in English, on the Zipf scale:
// log10 of its uses in a billion words. THE is above 7, CAT near 5, and a word
// heard once 1.3. It is 0 for a word never heard, and in a list that is not [Lexicon.Graded].
func (l *Lexicon) Commonness(word []board.Tile) float64 {
	if !l.Graded() {
		return 0
	}
	lines, key := commonnessLines(), strings.ToLower(l.set.Word(word))+" "
	if i, _ := slices.BinarySearch(lines, key); i < len(lines) && strings.HasPrefix(lines[i], key) {
		tenths, _ := strconv.Atoi(lines[i][len(key)+2:])
		return float64(tenths) / 10
	}
	return 0
}

// Each line of the commonness table is a word, its level's number and its Zipf value in tenths.
var commonnessLines = sync.OnceValue(func() []string { return strings.Split(unpack(englishCommonness), "\n") })

type levels struct{ familiar, everyday *graph }

func (l *Lexicon) level(level Level) *graph {
	switch {
	case level == All || !l.Graded():
		return l.words
	case level == Familiar:
		return l.levels().familiar
	}
	return l.levels().everyday
}

func (l *Lexicon) loadLevels() *levels {
	familiar, everyday := newSpeller(l.set, 0), newSpeller(l.set, 0)
	for line := range strings.Lines(unpack(englishCommonness)) {
		word, rest, _ := strings.Cut(line, " ")
		level := Level(rest[0] - '0')
		if level >= Familiar {
			_ = familiar.add(word) // a word that the set cannot spell needs no level
		}
		if level >= Everyday {
			_ = everyday.add(word)
		}
	}
	v := &levels{newGraph(familiar.entries), newGraph(everyday.entries)}
	if !l.isEnglish(v) {
		return nil
	}
	return v
}

// isEnglish goes by the words, because people play other languages with English tiles.
// An English list holds most everyday words, or is mostly made of familiar ones.
func (l *Lexicon) isEnglish(v *levels) bool {
	const tooFewToTell = 1000
	if l.name == Builtin || l.Len() < tooFewToTell && l.set.Equal(board.English()) {
		return true
	}
	shared := func(g *graph) (n int) {
		g.each(g.root, make([]board.Tile, 0, board.Size), func(word []board.Tile) bool {
			if l.Has(word) {
				n++
			}
			return true
		})
		return n
	}
	return 2*shared(v.everyday) > v.everyday.words || 4*shared(v.familiar) > l.Len()
}

// loadOffensive takes one language's list, because BITE, POT and CON are harmless in another.
func (l *Lexicon) loadOffensive() *graph {
	language := "english"
	if !l.Graded() {
		language = l.set.Name()
	}
	words, err := offensiveWords.ReadFile("data/offensive-" + language + ".txt.gz")
	if err != nil {
		words, _ = offensiveWords.ReadFile("data/offensive-english.txt.gz")
	}
	return spellAll(l.set, unpack(words))
}
