// Package lexicon holds a word list as a compact graph, and knows which
// words are common and which words give offence.
//
// [Open] reads a built-in list, none of which is an official one, or a
// file as people save it: in UTF-8, UTF-16 or Latin-1, in any case, with or
// without a title and definitions; or a .kwg graph; or either in a zip or gzip
// file. Accents are dropped where the tile set lacks
// the letter. Entries that the tiles cannot spell are left out, and
// [Lexicon.Notice] says so. A file may be at most [MaxFileSize] bytes and hold at
// most [MaxWords] words.
//
// A word is a slice of tiles; a blank counts as the letter it stands for. A
// Lexicon does not change, and is safe to share. A nil *Lexicon accepts every word.
package lexicon

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

// The names that [Open] takes besides a path.
const (
	Builtin = "builtin"
	None    = "none"
)

// The limits on a word list.
const (
	MaxFileSize = 64 << 20
	MaxWords    = 4_000_000
)

// A Lexicon is a word list spelt in one tile set.
type Lexicon struct {
	name   string
	set    *board.TileSet
	words  *graph
	notice string
	path   string // of a text that can be read again for its meanings, or ""

	// Made at first use, because many games never ask.
	levels    func() *levels
	offensive func() *graph
}

// Open returns the list that spec names: [Builtin], which is English, a name from
// [BuiltinFor], the path of a file, or [None], which gives nil. An empty spec means
// Builtin for the English tiles and None for others.
//
// The graph is kept in cacheDir, unless that is empty. A cache that is stale,
// damaged or unwritable costs only the time to build the graph again.
func Open(spec string, set *board.TileSet, cacheDir string) (*Lexicon, error) {
	switch {
	case spec == None, spec == "" && !set.Equal(board.English()):
		return nil, nil
	case spec == Builtin, spec == "":
		return openEnglish(set, cacheDir), nil
	case IsBuiltin(spec):
		words, err := readShared(sharedLanguage(spec), All, set, cacheDir)
		if err != nil {
			return nil, err
		}
		return newLexicon(spec, set, words, ""), nil
	}
	list, err := openSource(spec)
	if err != nil {
		return nil, fmt.Errorf("word list %w", err)
	}
	defer func() { _ = list.close() }()
	sum, lines, err := list.survey()
	if err != nil {
		return nil, fmt.Errorf("word list %s: %w", spec, err)
	}
	cache := newCache(cacheDir, spec, set, sum)
	words, notice, ok := cache.load()
	if !ok {
		if words, notice, err = parse(list, lines, set); err != nil {
			return nil, fmt.Errorf("word list %s: %w", spec, err)
		}
		cache.store(words, notice)
	}
	name := filepath.Base(spec)
	if IsBuiltin(name) || name == None {
		name = "./" + name
	}
	l := newLexicon(name, set, words, notice)
	if info, err := os.Stat(spec); err == nil && info.Mode().IsRegular() && !list.isKWG() {
		l.path = spec
	}
	return l, nil
}

// FromWords makes a lexicon of the given words, in any case. It fails on one
// that is not 2 to 15 tiles of the set.
func FromWords(name string, words []string, set *board.TileSet) (*Lexicon, error) {
	s := newSpeller(set, len(words))
	for _, word := range words {
		if err := s.add(norm.NFC.String(word)); err != nil {
			return nil, fmt.Errorf("%q %w", word, err)
		}
	}
	return newLexicon(name, set, newGraph(s.entries), ""), nil
}

func newLexicon(name string, set *board.TileSet, words *graph, notice string) *Lexicon {
	l := &Lexicon{name: name, set: set, words: words, notice: notice}
	l.levels, l.offensive = sync.OnceValue(l.loadLevels), sync.OnceValue(l.loadOffensive)
	return l
}

// Name is that of a built-in list, [None], or the name of the list's file.
func (l *Lexicon) Name() string {
	if l == nil {
		return None
	}
	return l.name
}

// Notice returns what the list's owner should be told about it, such as which
// entries were left out, or "" if there is nothing to tell.
func (l *Lexicon) Notice() string {
	switch {
	case l == nil:
		return "there is no word list, so every word is accepted and there are no hints"
	case l.notice == "":
		return ""
	}
	return fmt.Sprintf("word list %s: %s", l.name, l.notice)
}

// Tiles returns the set that the words are spelt in, and nil for a nil Lexicon.
func (l *Lexicon) Tiles() *board.TileSet {
	if l == nil {
		return nil
	}
	return l.set
}

// Len returns the number of words. Each way to lay a word counts.
func (l *Lexicon) Len() int {
	if l == nil {
		return 0
	}
	return l.words.words
}

// Has reports whether a word is in the list.
func (l *Lexicon) Has(word []board.Tile) bool { return l == nil || l.words.has(word) }

// Hooks returns the letters that make a word when laid between two runs of
// tiles, either of which may be empty. Bit n stands for tile n, in the result
// and in among, which holds the letters worth trying.
func (l *Lexicon) Hooks(before, after []board.Tile, among uint64) uint64 {
	if l == nil {
		return among
	}
	return l.words.hooks(before, after, among)
}

// Words yields the words of a level in the order of the tile set. The slice is
// reused: clone it to keep it. A nil Lexicon yields none.
func (l *Lexicon) Words(level Level) iter.Seq[[]board.Tile] {
	return func(yield func([]board.Tile) bool) {
		if l == nil {
			return
		}
		words := l.level(level)
		if words == l.words {
			words.each(words.root, make([]board.Tile, 0, board.Size), yield)
			return
		}
		words.each(words.root, make([]board.Tile, 0, board.Size), func(word []board.Tile) bool {
			return !l.Has(word) || yield(word)
		})
	}
}
