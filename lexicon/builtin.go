package lexicon

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
)

// sharedLanguages have their lists in files beside the program, since most of their licences forbid embedding.
var sharedLanguages = []string{"dutch", "french", "german", "italian", "polish", "romanian", "spanish"}

// BuiltinFor returns the name under which [Open] has the list of a tile set's own language: [Builtin] for English,
// "builtin-french" and the like, or [None] if there is no such list or its files are not installed.
func BuiltinFor(set *board.TileSet) string {
	if set.Equal(board.English()) {
		return Builtin
	}
	name := Builtin + "-" + languageOf(set)
	if _, ok := OriginOf(name); !ok {
		return None
	}
	return name
}

// IsBuiltin reports whether a name is that of a built-in list, in any language.
func IsBuiltin(name string) bool { return name == Builtin || sharedLanguage(name) != "" }

// sharedLanguage returns "french" for "builtin-french", and "" for a name that is not of that kind.
func sharedLanguage(name string) string {
	if language, ok := strings.CutPrefix(name, Builtin+"-"); ok && slices.Contains(sharedLanguages, language) {
		return language
	}
	return ""
}

// languageOf goes by a set's name, or else by its tiles, for a set that was read from a file.
func languageOf(set *board.TileSet) string {
	for _, language := range sharedLanguages {
		if strings.EqualFold(set.Name(), language) {
			return language
		}
	}
	for _, language := range sharedLanguages {
		if own, err := board.OpenTileSet(language); err == nil && own.Equal(set) {
			return language
		}
	}
	return ""
}

// An Origin says where a built-in list comes from.
type Origin struct {
	Source  string `json:"source"`
	Licence string `json:"licence"`
	Words   int    `json:"words"`
}

var englishOrigin = Origin{"npm an-array-of-english-words 2.0.0 and SCOWL", "MIT and SCOWL's", 271_287}

// OriginOf describes a built-in list without loading it. It reports false for any other, or one that is not installed.
func OriginOf(name string) (origin Origin, ok bool) {
	language := sharedLanguage(name)
	if language == "" {
		return englishOrigin, name == Builtin
	}
	data, err := os.ReadFile(filepath.Join(sharedDir(), language, "origin.json"))
	if err == nil {
		err = json.Unmarshal(data, &origin)
	}
	return origin, err == nil
}

func openEnglish(set *board.TileSet, cacheDir string) *Lexicon {
	sum := sha256.Sum256(englishWords)
	cache := newCache(cacheDir, Builtin, set, sum[:])
	words, _, ok := cache.load()
	if !ok {
		words = spellAll(set, unpack(englishWords))
		cache.store(words, "")
	}
	return newLexicon(Builtin, set, words, "")
}

// readShared returns one level of a language's list, spelt in any set.
func readShared(language string, level Level, set *board.TileSet, cacheDir string) (*graph, error) {
	path := filepath.Join(sharedDir(), language, level.String()+".kwg")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("the %s word list is not installed: %w", language, err)
	}
	sum := sha256.Sum256(data)
	cache := newCache(cacheDir, path, set, sum[:])
	if words, _, ok := cache.load(); ok {
		return words, nil
	}
	alphabet, err := board.OpenTileSet(language)
	if err != nil {
		return nil, err
	}
	words, err := readKWG(data, alphabet, set)
	if err != nil {
		return nil, fmt.Errorf("word list %s: %w", path, err)
	}
	cache.store(words, "")
	return words, nil
}
