package lexicon

import (
	"cmp"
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
// lists in a language that has a built-in one; in any other, every word is within every level.
func (l *Lexicon) Graded() bool { return l != nil && l.levels() != nil }

// Within reports whether a word is in the list and belongs to a level.
func (l *Lexicon) Within(word []board.Tile, level Level) bool {
	return l == nil || l.level(level).has(word) && (level == All || l.Has(word))
}

// Offensive reports whether a word is a slur, an obscenity or otherwise unfit to
// suggest at a family's table, whether or not it is in the list. It knows
// the languages that have a built-in list.
func (l *Lexicon) Offensive(word []board.Tile) bool { return l != nil && l.offensive().has(word) }

// Commonness returns how often a word is spoken in English, on the Zipf scale:
// log10 of its uses in a billion words. THE is above 7, CAT near 5, and a word
// heard once 1.3. It is 0 for a word never heard, and in a list that is not English.
func (l *Lexicon) Commonness(word []board.Tile) float64 {
	if l.Language() != "english" {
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

type levels struct {
	language           string
	familiar, everyday *graph
}

func (l *Lexicon) level(level Level) *graph {
	switch {
	case level == All || !l.Graded():
		return l.words
	case level == Familiar:
		return l.levels().familiar
	}
	return l.levels().everyday
}

// loadLevels goes by the words, because people play other languages with English tiles, and English with others.
func (l *Lexicon) loadLevels() *levels {
	const tooFewToTell = 1000
	if language := sharedLanguage(l.name); language != "" {
		return sharedLevels(language, l.set)
	}
	if l.name == Builtin || l.Len() < tooFewToTell && l.set.Equal(board.English()) {
		return englishLevels(l.set)
	}
	if v := sharedLevels(languageOf(l.set), l.set); v != nil && v.fit(l) {
		return v
	}
	if v := englishLevels(l.set); v.fit(l) {
		return v
	}
	return nil
}

func englishLevels(set *board.TileSet) *levels {
	familiar, everyday := newSpeller(set, 0), newSpeller(set, 0)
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
	return &levels{"english", newGraph(familiar.entries), newGraph(everyday.entries)}
}

// sharedLevels returns nil for a language that has no levels installed.
func sharedLevels(language string, set *board.TileSet) *levels {
	familiar, familiarErr := readShared(language, Familiar, set, "")
	everyday, everydayErr := readShared(language, Everyday, set, "")
	if familiarErr != nil || everydayErr != nil {
		return nil
	}
	return &levels{language, familiar, everyday}
}

// fit reports whether a list is in the levels' language: it holds most everyday words, or many of its own are familiar.
func (v *levels) fit(l *Lexicon) bool {
	return 2*l.count(v.everyday) > v.everyday.words || 4*l.count(v.familiar) > l.Len()
}

// loadOffensive takes one language's list, because BITE, POT and CON are harmless in another.
func (l *Lexicon) loadOffensive() *graph {
	words, err := offensiveWords.ReadFile("data/offensive-" + cmp.Or(l.Language(), languageOf(l.set)) + ".txt.gz")
	if err != nil {
		words, _ = offensiveWords.ReadFile("data/offensive-english.txt.gz")
	}
	return spellAll(l.set, unpack(words))
}
